package claude

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// Call lets the plan through as bookkeeping: in plan mode it is a file, and the
// user cannot approve it until it is written.
func (Host) Call(x *hook.Exchange, tool hook.Tool) session.Call {
	call := translate(tool)
	path := call.Arg("file_path")
	if x.Info.Planning && (call.Tool() == "write" || call.Tool() == "edit") &&
		filepath.Dir(path) == filepath.Join(configDir(x.Home), "plans") && filepath.Ext(path) == ".md" {
		call.Kind = session.ToolKind{Class: session.Bookkeeping}
	}
	return call
}

// translate gives a call its kind. The arguments that matter are named as in dsh.
func translate(tool hook.Tool) session.Call {
	call := session.Call{ID: tool.CallID, Name: tool.Name, Kind: kindOf(tool.Name), Args: tool.Args()}
	if call.Tool() == "subagent" && onlyReads(call) {
		call.Kind.Class = session.Read
	}
	if tool.Name == "ExitWorktree" && call.Args["discard_changes"] != true {
		call.Kind.Class = session.Bookkeeping
	}
	if tool.Name == "Grep" && call.Args["glob"] != nil {
		call.Args["include"] = call.Args["glob"]
		delete(call.Args, "glob")
	}
	return call
}

// onlyReads reports whether a subagent is one of those made to look around. Its
// own calls meet the gate all the same.
func onlyReads(call session.Call) bool {
	kind := call.Arg("subagent_type")
	return kind == "Explore" || kind == "Plan" || kind == "claude-code-guide"
}

func kindOf(name string) session.ToolKind {
	if tool, own := hook.OwnTool(strings.Replace(name, pluginServer, setup.Server, 1), "__"); own {
		return session.Like(tool)
	}
	switch name {
	case "Bash", "Edit", "Write", "Read", "Grep", "Glob", "LSP", "Skill", "Workflow":
		return session.Like(strings.ToLower(name))
	case "PowerShell":
		return session.Like("pwsh")
	case "Agent", "Task":
		return session.Like("subagent")
	case "SendMessage":
		return session.Like("send_message")
	case "ListAgents":
		return session.Like("list_agents")
	case "AskUserQuestion":
		return session.Like("ask_user_question")
	case "ExitPlanMode":
		return session.Like("exit_plan_mode")
	case "WebFetch":
		return session.Like("web_fetch")
	case "WebSearch":
		return session.Like("web_search")
	case "TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "EnterPlanMode":
		return session.Like("todo_write")
	case "TaskOutput", "BashOutput", "ReadNotifications":
		return session.Like("job_output")
	case "TaskStop", "KillShell", "KillBash", "CronDelete":
		return session.Like("job_kill")
	case "CronList":
		return session.Like("schedule_list")
	case "ReportFindings", "StructuredOutput":
		return session.Like("report")
	case "EnterWorktree": // It changes no file of the project.
		return session.ToolKind{Class: session.Bookkeeping}
	case "ToolSearch", "RefreshMcpTools", "ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		return session.ToolKind{Class: session.Read}
	}
	return session.ToolKind{Class: session.Opaque}
}

// output words a hook's tool_response. That of an edit holds the whole file,
// which the engine has already.
func output(call session.Call, response gjson.Result) string {
	switch {
	case call.Command() != "":
		return strings.TrimSuffix(response.Get("stdout").Str+"\n"+response.Get("stderr").Str, "\n")
	case call.Tool() == "read" && response.Get("type").Str != "text":
		return "[" + response.Get("type").Str + "]"
	case call.Tool() == "read":
		return response.Get("file.content").Str
	case response.Get("structuredPatch").Exists():
		return "ok"
	}
	return transcript.Output(response)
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
		event.Job = session.JobRunning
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
