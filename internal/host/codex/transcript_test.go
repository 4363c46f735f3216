package codex

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/session"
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

func TestReadTranscript(t *testing.T) {
	call := func(id, name, arg, value string) session.Call {
		return session.Call{ID: id, Name: name, Args: map[string]any{arg: value}}
	}
	const patch = "*** Begin Patch\n*** Add File: /a\n+x\n+y\n*** Update File: /b\n*** Move to: /c\n@@\n-old\n+new\n*** Delete File: /d\n*** End Patch"
	want := []session.Event{
		{Type: session.User, Text: "Fix it", Attachments: []string{"local_image"}},
		{Type: session.Tool, Call: call("1", "bash", "command", "go test"), Output: "FAIL", Exit: new(3)},
		{Type: session.Tool, Call: call("2", "pwsh", "command", "rm a"), Error: true},
		{Type: session.Tool, Call: call("3", "apply_patch", "patch", patch), Output: "ok"},
		{Type: session.Tool, Call: call("4", "grill_start", "task", "t"), Output: "{}"},
		{Type: session.Assistant, Text: "The plan"},
		{Type: session.End},
		{Type: session.Assistant, Text: "Done."},
		{Type: session.End},
	}
	got, err := ReadTranscript(save(t, rollout))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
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

func TestLinesBackward(t *testing.T) {
	path := save(t, "")
	rapid.Check(t, func(t *rapid.T) {
		var want, got []string
		for i, size := range rapid.SliceOfN(rapid.IntRange(1, 70_000), 1, 6).Draw(t, "sizes") {
			want = append(want, strings.Repeat(string(rune('a'+i)), size))
		}
		if err := os.WriteFile(path, []byte(strings.Join(want, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		for line := range linesBackward(path) {
			got = slices.Insert(got, 0, string(line))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %d lines, want %d", len(got), len(want))
		}
	})
}

func FuzzReadTranscript(f *testing.F) {
	f.Add(rollout)
	f.Fuzz(func(t *testing.T, content string) {
		if events, err := ReadTranscript(save(t, content)); (err == nil) == (len(events) == 0) {
			t.Errorf("%d events, and error %v", len(events), err)
		}
	})
}
