package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/session"
)

// ReadTranscript reads a rollout file from Codex's sessions folder.
func ReadTranscript(path string) ([]session.Event, error) {
	return hook.ReadTranscript(path, Title, func(t *hook.Transcript, row gjson.Result) {
		if row.Get("type").Str != "event_msg" {
			return
		}
		switch event := row.Get("payload"); event.Get("type").Str {
		case "item_completed":
			addItem(t, event.Get("item"))
		case "task_complete":
			t.End()
		}
	})
}

// addItem reads the items, which cover the calls made in code mode too.
func addItem(t *hook.Transcript, item gjson.Result) {
	call := session.Call{ID: item.Get("id").Str}
	failed := item.Get("status").Str != "completed"
	switch item.Get("type").Str {
	case "UserMessage":
		words, images := hook.Message(item.Get("content"))
		t.Add(session.Event{Type: session.User, Text: words, Attachments: images})
	case "AgentMessage":
		words, _ := hook.Message(item.Get("content"))
		t.Add(session.Event{Type: session.Assistant, Text: words})
	case "Plan":
		t.Add(session.Event{Type: session.Assistant, Text: item.Get("text").Str})
	case "HookPrompt": // A Stop hook has answered.
		t.End()
	case "CommandExecution":
		call.Name, call.Args = shellCall(item.Get("command").Array())
		t.Add(commandEvent(call, item))
	case "FileChange":
		call.Name, call.Args = "apply_patch", map[string]any{"patch": patchOf(item.Get("changes"))}
		t.Add(session.Event{Type: session.Tool, Call: call, Output: item.Get("stdout").Str + item.Get("stderr").Str, Error: failed})
	case "McpToolCall":
		call.Name = dshName("mcp__" + item.Get("server").Str + "__" + item.Get("tool").Str)
		call.Args = hook.Tool{Input: []byte(item.Get("arguments").Raw)}.Args()
		t.Add(session.Event{Type: session.Tool, Call: call, Output: hook.Output(item.Get("result")) + item.Get("error.message").Str, Error: failed})
	case "CollabAgentToolCall":
		call.Name, call.Args = dshName(item.Get("tool").Str), map[string]any{"prompt": item.Get("prompt").Str}
		t.Add(session.Event{Type: session.Tool, Call: call, Output: item.Get("agents_states").Raw, Error: failed})
	}
}

// shellCall reads a command line such as ["/bin/bash", "-lc", SCRIPT]. The
// transcript may come from another system than this one.
func shellCall(words []gjson.Result) (tool string, args map[string]any) {
	if len(words) == 0 {
		return "bash", nil
	}
	tool = "bash"
	if program := strings.ToLower(words[0].Str); strings.Contains(program, "powershell") || strings.Contains(program, "pwsh") {
		tool = "pwsh"
	}
	return tool, map[string]any{"command": words[len(words)-1].Str}
}

func commandEvent(call session.Call, item gjson.Result) session.Event {
	event := session.Event{Type: session.Tool, Call: call, Output: item.Get("aggregated_output").Str, Exit: exitCode(item)}
	event.Error = event.Exit == nil
	return event
}

// exitCode is nil for a command that never ran.
func exitCode(item gjson.Result) *int {
	if code := item.Get("exit_code"); code.Type == gjson.Number && code.Int() != -1 {
		return new(int(code.Int()))
	}
	return nil
}

// patchOf turns an item's changes back into the text that apply_patch takes.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n")
			for line := range strings.Lines(change.Get("content").Str) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		default:
			patch.WriteString("*** Update File: " + path.Str + "\n")
			if moved := change.Get("move_path").Str; moved != "" {
				patch.WriteString("*** Move to: " + moved + "\n")
			}
			writeHunks(&patch, change.Get("unified_diff").Str)
		}
		return true
	})
	return patch.String() + "*** End Patch"
}

func writeHunks(patch *strings.Builder, diff string) {
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '@':
			patch.WriteString("@@\n")
		case ' ', '+', '-':
			patch.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
}
