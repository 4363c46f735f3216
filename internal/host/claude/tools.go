package claude

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/session"
	"spotter/internal/store"
)

// Call lets the plan through as bookkeeping: in plan mode it is a file, and the
// user cannot approve it until it is written.
func (Host) Call(x *hook.Exchange, tool hook.Tool) session.Call {
	call := translate(tool)
	path := call.Arg("file_path")
	if x.Info.Planning && (call.Name == "write" || call.Name == "edit") &&
		filepath.Dir(path) == filepath.Join(configDir(store.FindHome()), "plans") && filepath.Ext(path) == ".md" {
		call.Name = "todo_write"
	}
	return call
}

// translate gives a tool dsh's name. The arguments that matter are named alike.
func translate(tool hook.Tool) session.Call {
	call := session.Call{ID: tool.CallID, Name: dshName(tool.Name), Args: tool.Args()}
	if tool.Name == "Grep" && call.Args["glob"] != nil {
		call.Args["include"] = call.Args["glob"]
		delete(call.Args, "glob")
	}
	return call
}

func dshName(name string) string {
	if tool, own := hook.OwnTool(name); own {
		return tool
	}
	switch name {
	case "Bash", "Edit", "Write", "Read", "Grep", "Glob", "LSP", "Skill", "Workflow":
		return strings.ToLower(name)
	case "PowerShell":
		return "pwsh"
	case "Agent":
		return "subagent"
	case "SendMessage":
		return "send_message"
	case "ListAgents":
		return "list_agents"
	case "AskUserQuestion":
		return "ask_user_question"
	case "ExitPlanMode":
		return "exit_plan_mode"
	case "WebFetch":
		return "web_fetch"
	case "WebSearch":
		return "web_search"
	case "TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "EnterPlanMode":
		return "todo_write"
	case "TaskOutput", "ReadNotifications":
		return "job_output"
	case "TaskStop", "CronDelete":
		return "job_kill"
	case "CronList":
		return "schedule_list"
	case "ReportFindings", "StructuredOutput":
		return "report"
	case "ToolSearch", "RefreshMcpTools", "ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		return "search_context"
	}
	return hook.Foreign(name)
}

// output words a hook's tool_response. That of an edit holds the whole file,
// which the engine has already.
func output(call session.Call, response gjson.Result) string {
	switch {
	case call.Command() != "":
		return strings.TrimSuffix(response.Get("stdout").Str+"\n"+response.Get("stderr").Str, "\n")
	case call.Name == "read" && response.Get("type").Str != "text":
		return "[" + response.Get("type").Str + "]"
	case call.Name == "read":
		return response.Get("file.content").Str
	case response.Get("structuredPatch").Exists():
		return "ok"
	}
	return hook.Output(response)
}

// succeeded is the event of a call that Claude Code did not see fail. details is
// the structured form of its result.
func succeeded(call session.Call, output string, details gjson.Result) session.Event {
	event := session.Event{Type: session.Tool, Call: call, Output: output}
	switch {
	case call.Command() == "":
	case details.Get("interrupted").Bool():
		event.Error = true
	case details.Get("backgroundTaskId").Exists(): // A slow command is moved there unasked.
		event.Args["run_in_background"] = true
	case details.Get("returnCodeInterpretation").Exists(): // Such as grep's "no matches".
		event.Exit = new(1)
	default:
		event.Exit = new(0)
	}
	return event
}

// failed is the event of a call that ended in an error message.
func failed(call session.Call, message string) session.Event {
	first, rest, _ := strings.Cut(message, "\n")
	if code, err := strconv.Atoi(strings.TrimPrefix(first, "Exit code ")); err == nil && code != 0 && call.Command() != "" {
		return session.Event{Type: session.Tool, Call: call, Output: rest, Exit: &code}
	}
	return session.Event{Type: session.Tool, Call: call, Output: message, Error: true}
}
