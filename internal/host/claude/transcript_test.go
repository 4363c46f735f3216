package claude_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/host/claude"
	"spotter/internal/session"
)

const transcript = `{"type":"queue-operation"}
{"type":"user","message":{"content":[{"type":"text","text":"Fix it"},{"type":"image","source":{"data":"AAAA"}}]}}
{"type":"assistant","message":{"stop_reason":"tool_use","content":[{"type":"text","text":"Looking."}]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"go test"}},{"type":"tool_use","id":"2","name":"Edit","input":{"file_path":"a"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"2","is_error":true,"content":"Exit code 1"}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":"Exit code 3\nFAIL"}]}}
{"type":"attachment","attachment":{"type":"queued_command","prompt":"and be quick"}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"3","name":"Bash","input":{"command":"go test"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"3","content":[{"type":"text","text":"started"}]}]},"toolUseResult":{"backgroundTaskId":"b"}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"Waiting."}]}}
{"type":"user","promptSource":"system","message":{"content":"<task-notification>done"}}
{"type":"user","isMeta":true,"message":{"content":"Stop hook feedback"}}
{"type":"user","isCompactSummary":true,"message":{"content":"This session is being continued"}}
{"type":"user","message":{"content":"<command-name>/compact</command-name>"}}
{"type":"assistant","message":{"content":[{"type":"text","text":"All te"}]}}
{"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]}}
{"type":"user","message":{"content":"Go on"}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Done."}]}}
`

func readTranscript(t *testing.T, content string) ([]session.Event, error) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return claude.ReadTranscript(path)
}

func TestReadTranscript(t *testing.T) {
	test := func(id string, more map[string]any) session.Call {
		more["command"] = "go test"
		return session.Call{ID: id, Name: "bash", Args: more}
	}
	want := []session.Event{
		{Type: session.User, Text: "Fix it", Attachments: []string{"image"}},
		{Type: session.Assistant, Text: "Looking."},
		{Type: session.Tool, Call: session.Call{ID: "2", Name: "edit", Args: map[string]any{"file_path": "a"}}, Output: "Exit code 1", Error: true},
		{Type: session.Tool, Call: test("1", map[string]any{}), Output: "FAIL", Exit: new(3)},
		{Type: session.User, Text: "and be quick"},
		{Type: session.Tool, Call: test("3", map[string]any{"run_in_background": true}), Output: "started"},
		{Type: session.Assistant, Text: "Waiting."},
		{Type: session.End},
		{Type: session.Assistant, Text: "All te"},
		{Type: session.User, Text: "Go on"},
		{Type: session.Assistant, Text: "Done."},
		{Type: session.End},
	}
	for name, content := range map[string]string{
		"as written":          transcript,
		"saved on Windows":    "\uFEFF" + strings.ReplaceAll(transcript, "\n", "\r\n\r\n"),
		"still being written": transcript + `{"type":"user","mess`,
	} {
		got, err := readTranscript(t, content)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestReadTranscriptNamesTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"{}\noops\n" + transcript: "line 2: not valid JSON",
		`{"type":"session_meta"}`: "no messages of a Claude Code session",
	} {
		if _, err := readTranscript(t, content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReadTranscript(f *testing.F) {
	f.Add(transcript)
	f.Fuzz(func(t *testing.T, content string) {
		if events, err := readTranscript(t, content); (err == nil) == (len(events) == 0) {
			t.Errorf("%d events, and error %v", len(events), err)
		}
	})
}
