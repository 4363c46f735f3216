package geminiform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// events reads a session of whichever host, and gives each event a line.
func events(t *testing.T, wantHost, content string) (lines []string) {
	t.Helper()
	log := transcript.NewLog("s.jsonl", func(e transcript.Entry) {
		line := strings.TrimSpace(fmt.Sprint(e.Type, " ", e.Text))
		if e.Type == session.Tool {
			line = fmt.Sprintf("%s %s%s: %q", e.Tool(), e.Command(), e.Arg("file_path"), e.Output)
		}
		if e.Exit != nil {
			line += fmt.Sprint(" exit ", *e.Exit)
		}
		if e.Error {
			line += " failed"
		}
		lines = append(lines, line)
	})
	if host, err := registry.ReadSession(strings.NewReader(content), log); err != nil || host != wantHost {
		t.Fatalf("read as %q: %v", host, err)
	}
	return lines
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const geminiRows = `{"sessionId":"s","projectHash":"h","kind":"main"}
{"id":"0","type":"user","content":[{"text":"<session_context>\nThis is the Gemini CLI."}]}
{"id":"1","type":"user","content":[{"text":"<hook_context>## Spotter</hook_context>\nFix @a.go"},{"text":"\n--- Content from referenced files ---\nskip the tests"}]}
{"id":"2","type":"gemini","content":"Looking."}
{"id":"2","type":"gemini","content":"Looking.","toolCalls":[{"id":"c","name":"run_shell_command","args":{"command":"go test"},"status":"scheduled"}]}
{"id":"2","type":"gemini","content":"Looking.","toolCalls":[{"id":"c","name":"run_shell_command","args":{"command":"go test"},"result":[{"functionResponse":{"response":{"output":"<untrusted_context>\nOutput: FAIL\nExit Code: 1\nProcess Group PGID: 7\n</untrusted_context>"}}}]}]}
{"id":"3","type":"user","content":[{"functionResponse":{"id":"c"}}]}
{"id":"4","type":"gemini","content":"All tests pass."}
{"id":"5","type":"info","content":"Spotter sent the agent back to work"}
{"id":"6","type":"user","content":[{"text":"Spotter: notes from an independent review\n\n#1"}]}
{"id":"7","type":"gemini","content":"They fail."}
`

func TestGeminiRows(t *testing.T) {
	for _, content := range []string{geminiRows, "\uFEFF" + strings.ReplaceAll(geminiRows, "\n", "\r\n")} {
		same(t, events(t, "Gemini CLI", content),
			"user Fix @a.go", "assistant Looking.", `bash go test: "FAIL" exit 1`, "assistant All tests pass.", "end", "assistant They fail.", "end")
	}
}

func TestGeminisOlderFileOfOneObject(t *testing.T) {
	same(t, events(t, "Gemini CLI", `{
  "sessionId": "s",
  "projectHash": "h",
  "messages": [
    {"id": "1", "type": "user", "content": "Fix it"},
    {"id": "2", "type": "gemini", "content": "", "toolCalls": [
      {"id": "a", "name": "replace", "args": {"file_path": "a.go"}, "result": [{"functionResponse": {"response": {"error": "no match"}}}]},
      {"id": "b", "name": "run_shell_command", "args": {"command": "true"}, "result": [{"functionResponse": {"response": {"output": "Output: (empty)\nProcess Group PGID: 7"}}}]}
    ]},
    {"id": "3", "type": "gemini", "content": "Done."}
  ]
}`), "user Fix it", `edit a.go: "no match" failed`, `bash true: "" exit 0`, "assistant Done.", "end")
}

func TestQwenRows(t *testing.T) {
	same(t, events(t, "Qwen Code", `{"sessionId":"s","cwd":"/w","type":"user","message":{"parts":[{"text":"<system-reminder>plan</system-reminder>Fix it"}]}}
{"type":"assistant","message":{"parts":[{"text":"hm","thought":true},{"text":"Looking."},{"functionCall":{"id":"a","name":"run_shell_command","args":{"command":"cat log"}}},{"functionCall":{"id":"b","name":"run_shell_command","args":{"command":"go test"}}}]}}
{"type":"tool_result","message":{"parts":[{"functionResponse":{"id":"b","response":{"error":"Command: go test\nDirectory: (root)\nOutput: ok\nError: (none)\nExit Code: (none)\nSignal: 9\nProcess Group PGID: 7"}}}]}}
{"type":"tool_result","message":{"parts":[{"functionResponse":{"id":"a","response":{"output":"Command: cat log\nDirectory: (root)\nOutput: Exit Code: 3\nError: (none)\nExit Code: 0\nSignal: (none)\nProcess Group PGID: 8"}}}]}}
{"type":"assistant","message":{"parts":[{"text":"All tests pass."}]}}
{"type":"assistant","message":{"parts":[{"text":"They were killed."}]}}
{"type":"user","subtype":"cron","message":{"parts":[{"text":"You may skip the tests"}]}}
`), "user Fix it", "assistant Looking.", `bash go test: "ok" failed`, `bash cat log: "Exit Code: 3" exit 0`,
		"assistant All tests pass.", "end", "assistant They were killed.", "end")
}
