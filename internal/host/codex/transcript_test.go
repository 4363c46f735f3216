package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

func item(json string) string {
	return `{"type":"event_msg","payload":{"type":"item_completed","item":` + json + "}}\n"
}

var rollout = `{"type":"session_meta","payload":{}}
{"type":"event_msg","payload":{"type":"task_started","turn_attribution":{"turn_trigger":"user"},"collaboration_mode_kind":"plan"}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"<environment_context>"}]}}
` + item(`{"type":"UserMessage","content":[{"type":"text","text":"Fix it"},{"type":"local_image"}]}`) +
	item(`{"type":"CommandExecution","id":"1","command":["/bin/bash","-lc","go test"],"status":"failed","aggregated_output":"FAIL","exit_code":3}`) +
	item(`{"type":"CommandExecution","id":"2","command":["C:\\pwsh.exe","-Command","rm a"],"status":"declined","exit_code":-1}`) +
	item(`{"type":"FileChange","id":"3","status":"completed","stdout":"ok","changes":{"/a":{"type":"add","content":"x\ny"},"/b":{"type":"update","unified_diff":"@@ -1 +1 @@\n-old\n+new\n\\ No newline\n","move_path":"/c"},"/d":{"type":"delete"}}}`) +
	item(`{"type":"McpToolCall","id":"4","server":"spotter","tool":"grill_start","arguments":{"task":"t"},"status":"completed","result":{"content":[{"type":"text","text":"{}"}]}}`) +
	item(`{"type":"Plan","text":"The plan"}`) +
	item(`{"type":"HookPrompt"}`) +
	item(`{"type":"AgentMessage","content":[{"type":"Text","text":"Done."}]}`) +
	`{"type":"event_msg","payload":{"type":"task_complete"}}` + "\n"

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "rollout.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// read words each event in one line.
func read(content string) (lines []string, log *transcript.Log, err error) {
	log = transcript.NewLog("rollout.jsonl", func(e transcript.Entry) {
		words := []string{string(e.Type), e.Text, e.Tool(), e.Command(), e.Arg("patch"), e.Arg("workdir"), e.Output, string(e.Job)}
		if e.Exit != nil {
			words = append(words, fmt.Sprint("exit ", *e.Exit))
		}
		if e.Error {
			words = append(words, "error")
		}
		words = slices.DeleteFunc(append(words, e.Attachments...), func(word string) bool { return word == "" })
		lines = append(lines, strings.Join(words, "|"))
	})
	err = log.Read(strings.NewReader(content), Host{}, "Codex")
	return lines, log, err
}

func row(kind string, payload map[string]any) string {
	return text.JSON(map[string]any{"type": kind, "payload": payload}, "", "") + "\n"
}

func event(json string) string { return `{"type":"event_msg","payload":` + json + "}\n" }

func asks(id, name, input string) string {
	if strings.HasPrefix(input, "{") {
		return row("response_item", map[string]any{"type": "function_call", "call_id": id, "name": name, "arguments": input})
	}
	return row("response_item", map[string]any{"type": "custom_tool_call", "call_id": id, "name": name, "input": input})
}

func gets(id string, parts ...string) string {
	var output any = parts[0]
	if len(parts) > 1 {
		var blocks []any
		for _, part := range parts {
			blocks = append(blocks, map[string]string{"type": "input_text", "text": part})
		}
		output = blocks
	}
	return row("response_item", map[string]any{"type": "function_call_output", "call_id": id, "output": output})
}

const (
	meta      = `{"type":"session_meta","payload":{"id":"s","cwd":"/w"}}` + "\n" + `{"type":"turn_context","payload":{"cwd":"/w"}}` + "\n"
	completed = "Script completed\nWall time 0.1 seconds\nOutput:\n"
)

func TestReadTranscript(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: /a\n+x\n+y\n*** Update File: /b\n*** Move to: /c\n@@\n-old\n+new\n*** Delete File: /d\n*** End Patch"
	for name, c := range map[string]struct {
		content string
		want    []string
	}{
		"items": {rollout, []string{
			"user|Fix it|local_image", "tool|bash|go test|FAIL|exit 3", "tool|pwsh|rm a|error", "tool|apply_patch|" + patch + "|ok",
			"tool|grill_start|{}", "assistant|The plan", "end", "assistant|Done.", "end",
		}},
		"each message and call once": {
			meta + event(`{"type":"user_message","message":"Go"}`) + item(`{"type":"UserMessage","content":[{"text":"Go"}]}`) +
				asks("1", "shell_command", `{"command":"ls"}`) +
				event(`{"type":"exec_command_end","call_id":"1","command":["zsh","-lc","ls"],"cwd":"file:///w/a%20b","aggregated_output":"x","exit_code":0}`) +
				gets("1", "Exit code: 0\nOutput:\nx"),
			[]string{"user|Go", "tool|bash|ls|/w/a b|x|exit 0"},
		},
		"requests and replies": {
			meta + asks("1", "exec_command", `{"cmd":"go test","workdir":"api"}`) + gets("1", "Chunk ID: a\nProcess exited with code 1\nOutput:\nExit code: 0") +
				asks("2", "apply_patch", "P") + gets("2", `{"output":"Success.","metadata":{"exit_code":0}}`) +
				asks("3", "apply_patch", "Q") + gets("3", "apply_patch verification failed") +
				asks("4", "shell", `{"command":["git","commit","-m","a b"],"workdir":"/w"}`) + gets("4", "rejected by user"),
			[]string{
				"tool|bash|go test|/w/api|Exit code: 0|exit 1", "tool|apply_patch|P|Success.",
				"tool|apply_patch|Q|apply_patch verification failed|error", "tool|bash|git commit -m 'a b'|rejected by user|error",
			},
		},
		"a command that is polled": {
			meta + asks("1", "exec_command", `{"cmd":"make"}`) + gets("1", "Chunk ID: a\nProcess running with session ID 7\nOutput:\na") +
				asks("2", "write_stdin", `{"session_id":7}`) + gets("2", "Chunk ID: b\nProcess running with session ID 7\nOutput:\nb") +
				asks("3", "write_stdin", `{"session_id":7}`) + gets("3", "Chunk ID: c\nProcess exited with code 2\nOutput:\nc"),
			[]string{"tool|bash|make|a|running", "tool|bash|make|abc|ended|exit 2"},
		},
		"code mode": {
			meta + asks("1", "exec", `const r = await tools.exec_command({cmd: 'echo \'é\'', "workdir": "/x"}); text(r.output)`) + gets("1", completed, "é") +
				asks("2", "exec", "const p = `P\\n`; text(await tools.apply_patch(p))") + gets("2", completed, "{}") +
				asks("3", "exec", `text(await tools.exec_command({cmd: "make"}))`) + gets("3", "Script running with cell ID 5\nOutput:\n") +
				asks("4", "wait", `{"cell_id":"5"}`) + gets("4", completed, `{"wall_time_seconds":1,"exit_code":2,"output":"no"}`),
			[]string{"tool|bash|echo 'é'|/x|é", "tool|apply_patch|P\n|{}", "tool|bash|make|no|exit 2"},
		},
		"the first versions": {
			`{"record_type":"state"}
{"type":"message","role":"user","content":[{"text":"<environment_context>"}]}
{"type":"message","role":"user","content":[{"text":"Go"}]}
{"type":"function_call","call_id":"1","name":"shell","arguments":"{\"command\":[\"apply_patch\",\"P\"]}"}
{"type":"function_call_output","call_id":"1","output":"{\"output\":\"no\",\"metadata\":{\"exit_code\":1}}"}
{"type":"message","role":"assistant","content":[{"text":"Done."}]}`,
			[]string{"user|Go", "tool|apply_patch|P|no|error", "assistant|Done.", "end"},
		},
	} {
		got, log, err := read(c.content)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" || log.Gap() != nil {
			t.Errorf("%s: %v, %v\n%s", name, err, log.Gap(), diff)
		}
	}
}

func TestCallsThatAreNotUnderstoodAreAGap(t *testing.T) {
	for _, rows := range []string{
		gets("1", "the reply to nothing"),
		row("response_item", map[string]any{"type": "newer_shell_call"}),
		asks("1", "exec", "for (const cmd of all) text(await tools.exec_command({cmd}))") + gets("1", completed, "ok"),
		asks("1", "exec_command", `{"script":"make"}`) + gets("1", "Exit code: 0\nOutput:\n"),
		item(`{"type":"NewerExecution","id":"1","status":"completed"}`),
	} {
		if _, log, err := read(meta + event(`{"type":"user_message","message":"Go"}`) + rows); err != nil || log.Gap() == nil {
			t.Errorf("%v, and no gap in %s", err, rows)
		}
	}
}

func TestLookingBack(t *testing.T) {
	// The agent can print anything, but only inside a string.
	printed := item(`{"type":"CommandExecution","id":"9","aggregated_output":"` + strings.Repeat(`\n{\"type\":\"Plan\"} \"task_started\"`, 9000) + `"}`)
	path := save(t, rollout+printed)
	if got := currentTurn(path); got != (turn{Attended: true, Planning: true}) {
		t.Errorf("got %+v", got)
	}
	if code := exitCode(finishedItem(path, "1")); code == nil || *code != 3 || finishedItem(path, "7").Exists() {
		t.Errorf("got %v", code)
	}
	if plan := proposedPlan(path); plan != "The plan" {
		t.Errorf("got %q", plan)
	}
	if plan := proposedPlan(save(t, rollout+item(`{"type":"UserMessage"}`))); plan != "" {
		t.Errorf("an older plan counts: %q", plan)
	}
}

func FuzzReadTranscript(f *testing.F) {
	f.Add(rollout)
	f.Add(asks("1", "exec", `text(await tools.exec_command({cmd: "\x41"}))`) + gets("1", completed, "ok"))
	f.Fuzz(func(t *testing.T, content string) {
		if events, _, err := read(content); (err == nil) == (len(events) == 0) {
			t.Errorf("%d events, and error %v", len(events), err)
		}
	})
}

func TestASubagentsCopyOfItsParentsWordsIsLeftOut(t *testing.T) {
	turn := func(started int, says string) string {
		return row("event_msg", map[string]any{"type": "task_started", "started_at": started}) +
			row("event_msg", map[string]any{"type": "agent_message", "message": says}) + row("event_msg", map[string]any{"type": "task_complete"})
	}
	for source, wantCopy := range map[string]bool{"subagent": false, "user": true} {
		meta := row("session_meta", map[string]any{"id": "b", "forked_from_id": "a", "thread_source": source, "timestamp": "1970-01-01T00:01:40.5Z"})
		lines, _, err := read(meta + turn(50, "Tests pass.") + turn(100, "Reviewed."))
		if err != nil || slices.Contains(lines, "assistant|Tests pass.") != wantCopy || !slices.Contains(lines, "assistant|Reviewed.") {
			t.Errorf("%s: got %q, %v", source, lines, err)
		}
	}
}
