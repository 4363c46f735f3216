package qwen

import (
	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/session"
)

func (Host) Call(_ *hook.Exchange, tool hook.Tool) session.Call { return translate(tool) }

func translate(tool hook.Tool) session.Call { return geminiform.Call(tool, kindOf(tool.Name)) }

// kindOf knows the tools that Gemini CLI lacks.
func kindOf(name string) (kind session.ToolKind) {
	if tool, own := hook.OwnTool(name, "__"); own {
		return session.Like(tool)
	}
	switch name {
	case "todo_write", "skill", "lsp", "web_search", "ask_user_question", "list_agents", "send_message", "workflow",
		"get_goal", "update_goal":
		return session.Like(name)
	case "agent", "task":
		return session.Like("subagent")
	case "task_create", "task_update", "task_list":
		return session.Like("todo_write")
	case "task_stop", "cron_delete":
		return session.Like("job_kill")
	case "structured_output", "report_findings":
		return session.Like("report")
	case "tool_search", "cron_list", "zoom_image", "display_image":
		kind.Class = session.Read
	}
	return kind
}
