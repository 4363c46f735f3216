package opencode

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

func toolOf(part gjson.Result) hook.Tool {
	return hook.Tool{CallID: part.Get("callID").Str, Name: part.Get("tool").Str, Input: part.Get("state.input")}
}

// Call lets the plan through as bookkeeping: the plan agent keeps it in a file.
func (Host) Call(x *hook.Exchange, tool hook.Tool) session.Call {
	call := translate(tool)
	path := filepath.ToSlash(filepath.Dir(call.Arg("file_path")))
	if x.Info.Planning && call.Class() == session.Edit && strings.HasSuffix("/"+path, "/.opencode/plans") {
		call.Kind = session.ToolKind{Class: session.Bookkeeping}
	}
	return call
}

// translate gives a call its kind. The arguments that matter are named as in dsh.
func translate(tool hook.Tool) session.Call {
	call := session.Call{ID: tool.CallID, Name: tool.Name, Kind: kindOf(tool.Name), Args: tool.Args()}
	if call.Class() == session.Opaque {
		return call
	}
	for own, dsh := range map[string]string{
		"filePath": "file_path", "oldString": "old_string", "newString": "new_string", "replaceAll": "replace_all", "patchText": "patch",
	} {
		if value, ok := call.Args[own]; ok {
			call.Args[dsh] = value
			delete(call.Args, own)
		}
	}
	// A subagent's own calls meet the gate all the same. OpenCode cannot recover if one for a slash command is denied.
	if tool.Name == "task" && (call.Arg("subagent_type") == "explore" || call.Arg("command") != "") {
		call.Kind.Class = session.Read
	}
	return call
}

func kindOf(name string) session.ToolKind {
	if tool, own := strings.CutPrefix(name, setup.Server+"_"); own && clarify.IsTool(tool) {
		return session.Like(tool)
	}
	switch name {
	case "bash", "edit", "write", "apply_patch", "read", "grep", "glob", "lsp", "skill",
		"list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		return session.Like(name)
	case "patch":
		return session.Like("apply_patch")
	case "task":
		return session.Like("subagent")
	case "question":
		return session.Like("ask_user_question")
	case "plan_exit":
		return session.Like("exit_plan_mode")
	case "webfetch":
		return session.Like("web_fetch")
	case "websearch", "codesearch":
		return session.Like("web_search")
	case "todowrite", "todoread", "plan_enter":
		return session.Like("todo_write")
	case "list", "invalid": // The second stands for a call that OpenCode could not read.
		return session.ToolKind{Class: session.Read}
	}
	return session.ToolKind{Class: session.Opaque}
}

// ended is the event of a call whose state holds its result or its error.
func ended(call session.Call, state gjson.Result) session.Event {
	event := session.Event{Type: session.Tool, Call: call}
	if failure := state.Get("error"); failure.Exists() {
		event.Output, event.Error = failure.String(), true
		return event
	}
	// The plugin puts Spotter's notes after a result, and records which they are.
	event.Output = strings.TrimSuffix(transcript.Output(state.Get("output")), state.Get("metadata.spotter").Str)
	switch exit := state.Get("metadata.exit"); {
	case call.Command() == "" || !exit.Exists():
	case exit.Type == gjson.Number:
		event.Exit = new(int(exit.Int()))
	default: // It was cancelled, or ran out of time.
		event.Error = true
	}
	return event
}
