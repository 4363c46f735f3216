package codex

import (
	"cmp"
	"runtime"
	"strings"

	"spotter/internal/host/hook"
	"spotter/internal/session"
)

// Call gives a patch that was typed as a shell command the ID of that command:
// Codex announces both, and reports the end of the patch alone.
func (Host) Call(x *hook.Exchange, tool hook.Tool) session.Call {
	call := session.Call{ID: tool.CallID, Name: tool.Name, Kind: kindOf(tool.Name), Args: tool.Args()}
	if tool.Name == "apply_patch" {
		call.ID = cmp.Or(x.Field("parent_tool_use_id").Str, call.ID)
		call.Args = map[string]any{"patch": call.Arg("command")}
	}
	return x.Workdir(call)
}

func kindOf(name string) session.ToolKind {
	if tool, own := hook.OwnTool(name, "__"); own {
		return session.Like(tool)
	}
	// The hooks run a namespace and a name together.
	switch name := strings.TrimPrefix(name, "collaboration"); name {
	case "Bash": // The hooks call every shell that.
		if runtime.GOOS == "windows" {
			return session.Like("pwsh")
		}
		return session.Like("bash")
	case "apply_patch", "wait_agent", "list_agents", "interrupt_agent", "followup_task", "send_message",
		"get_goal", "create_goal", "update_goal", "web_search":
		return session.Like(name)
	case "view_image":
		return session.Like("read_image")
	case "request_user_input", "request_user_input_async":
		return session.Like("ask_user_question")
	case "send_message_to_user_async":
		return session.Like("report")
	case "clocksleep":
		return session.Like("wait_agent")
	case "update_plan":
		return session.Like("todo_write")
	case "spawn_agent", "resume_agent":
		return session.Like("subagent")
	case "send_input":
		return session.Like("send_message")
	case "close_agent":
		return session.Like("interrupt_agent")
	case "tool_search", "list_agent_models", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource", "clockcurr_time":
		return session.ToolKind{Class: session.Read}
	}
	return session.ToolKind{Class: session.Opaque}
}
