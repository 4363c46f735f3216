package gemini

import (
	"os"
	"path/filepath"
	"strings"

	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/session"
)

const subagentTool = "invoke_agent"

// Call lets a plan through as bookkeeping: it is a file in a folder of Gemini CLI's own.
func (Host) Call(_ *hook.Exchange, tool hook.Tool) session.Call {
	call := translate(tool.WithOwnID())
	path := call.Arg("file_path")
	if filepath.IsAbs(path) && filepath.Dir(path) == os.Getenv("GEMINI_PLANS_DIR") && call.Kind.Class == session.Edit {
		call.Kind = session.ToolKind{Class: session.Bookkeeping}
	}
	return call
}

func translate(tool hook.Tool) session.Call { return geminiform.Call(tool, kindOf(tool.Name)) }

// kindOf knows the tools that Qwen Code lacks.
func kindOf(name string) (kind session.ToolKind) {
	if tool, own := hook.OwnTool(name, "_"); own {
		return session.Like(tool)
	}
	switch name {
	case subagentTool:
		return session.Like("subagent")
	case "ask_user":
		return session.Like("ask_user_question")
	case "google_web_search":
		return session.Like("web_search")
	case "activate_skill":
		return session.Like("skill")
	case "write_todos":
		return session.Like("todo_write")
	case "get_internal_docs", "list_background_processes", "read_background_output":
		kind.Class = session.Read
	case "update_topic", "complete_task":
		kind.Class = session.Bookkeeping
	}
	if strings.HasPrefix(name, "tracker_") {
		kind.Class = session.Bookkeeping
	}
	return kind
}
