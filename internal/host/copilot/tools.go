package copilot

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/host/hook"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Call names a call by its arguments, since payloads give no ID. It lets the plan
// through as bookkeeping: the user cannot approve it until it is written.
func (Host) Call(x *hook.Exchange, tool hook.Tool) session.Call {
	call := translate(tool)
	call.ID = store.Key(x.AgentID + call.Name + text.JSON(call.Args, "", ""))
	if call.Class() == session.Edit && changesOnly(call, sessionFile(x.Home, x.SessionID, "plan.md")) {
		call.Kind = session.ToolKind{Class: session.Bookkeeping}
	}
	return call
}

func changesOnly(call session.Call, path string) bool {
	targets, complete := call.Targets()
	return complete && len(targets) == 1 && filepath.Clean(targets[0]) == path
}

// translate gives a call its kind, and its arguments the names that they have in dsh.
func translate(tool hook.Tool) session.Call {
	call := session.Call{ID: tool.CallID, Name: tool.Name, Kind: kindOf(tool.Name), Args: tool.Args()}
	rename := func(from, to string) {
		if value, ok := call.Args[from]; ok {
			call.Args[to] = value
			delete(call.Args, from)
		}
	}
	switch call.Tool() {
	case "read", "write", "edit":
		rename("path", "file_path")
		rename("file_text", "content")
		rename("old_str", "old_string")
		rename("new_str", "new_string")
	case "grep", "glob":
		rename("paths", "path")
		rename("glob", "include")
	case "apply_patch":
		if len(call.Args) == 0 && tool.Input.Type == gjson.String { // Its input is the patch itself.
			call.Args["patch"] = tool.Input.Str
		}
	case "subagent":
		if kind := call.Arg("agent_type"); kind == "explore" || kind == "research" {
			call.Kind.Class = session.Read // Its own calls meet the gate all the same.
		}
	}
	return call
}

func kindOf(name string) session.ToolKind {
	if tool, own := strings.CutPrefix(name, "spotter-"); own && clarify.IsTool(tool) {
		return session.Like(tool)
	}
	switch name {
	case "bash", "edit", "apply_patch", "str_replace_editor", "grep", "glob", "lsp", "skill",
		"web_fetch", "web_search", "list_agents", "exit_plan_mode":
		return session.Like(name)
	case "powershell":
		return session.Like("pwsh")
	case "view":
		return session.Like("read")
	case "create":
		return session.Like("write")
	case "rg":
		return session.Like("grep")
	case "task":
		return session.Like("subagent")
	case "write_agent":
		return session.Like("send_message")
	case "read_agent":
		return session.Like("wait_agent")
	case "ask_user":
		return session.Like("ask_user_question")
	case "read_bash", "read_powershell":
		return session.Like("job_output")
	case "list_bash", "list_powershell":
		return session.Like("job_list")
	case "stop_bash", "stop_powershell":
		return session.Like("job_kill")
	case "sql", "update_todo": // The first is the session's own database of things to do.
		return session.Like("todo_write")
	case completion, "report_intent":
		return session.Like("report")
	case "session_store_sql", "fetch_copilot_cli_documentation", "read_memories", "tool_search_tool":
		return session.ToolKind{Class: session.Read}
	}
	// GitHub's server is built in.
	if tool, ok := strings.CutPrefix(name, "github-mcp-server-"); ok && (text.HasAnyPrefix(tool, "get_", "list_", "search_") || strings.HasSuffix(tool, "_read")) {
		return session.ToolKind{Class: session.Read}
	}
	return session.ToolKind{Class: session.Opaque}
}

// shellReport is the result of a tool that runs, reads or stops a command.
type shellReport struct {
	output  string
	shell   string // Copilot's name for the command
	exit    *int
	running bool
	stopped bool
}

// readShellReport reads the tag at the end of such a result, as in "<shellId: 3 completed with exit code 1>".
func readShellReport(result string) shellReport {
	at := strings.LastIndexByte(result, '<')
	tag, closed := strings.CutSuffix(strings.TrimSpace(result[at+1:]), ">")
	if at < 0 || !closed || !text.HasAnyPrefix(tag, "shellId: ", "command ", "detached command ", "exited with ") {
		return shellReport{output: result}
	}
	r := shellReport{output: strings.TrimSpace(result[:at])}
	_, rest, _ := strings.Cut(strings.Replace(tag, "shellId: ", "id: ", 1), "id: ")
	r.shell, rest, _ = strings.Cut(rest, " ")
	_, code, _ := strings.Cut(tag, " with exit code ")
	if number, err := strconv.Atoi(code); err == nil {
		r.exit = &number
	}
	r.running = text.HasAny(tag, "still running", "command started in", "moved to background")
	r.stopped = !r.running && text.HasAny(rest, "stopped", "cancelled", "failed")
	return r
}

func (r shellReport) ended() bool { return r.shell != "" && !r.running }

// event tells of the command that call ran.
func (r shellReport) event(call session.Call) session.Event {
	event := session.Event{Type: session.Tool, Call: call, Output: r.output, Exit: r.exit, Error: r.stopped}
	if r.running {
		event.Job = session.JobRunning
	}
	return event
}

// jobEnd is event for a command that had gone on in the background.
func (r shellReport) jobEnd(call session.Call) session.Event {
	event := r.event(call)
	event.Job = session.JobEnded
	return event
}

// notifiedEnd reads the notification that a background command has ended. It has no output.
func notifiedEnd(kind gjson.Result) shellReport {
	r := shellReport{shell: kind.Get("shellId").Str}
	if code := kind.Get("exitCode"); code.Type == gjson.Number {
		r.exit = new(int(code.Int()))
	}
	return r
}

func followsJob(call session.Call) bool {
	return call.Tool() == "job_output" || call.Tool() == "job_kill"
}

func failed(call session.Call, message string) session.Event {
	return session.Event{Type: session.Tool, Call: call, Output: message, Error: true}
}

func afterTool(x *hook.Exchange, call session.Call, result string) error {
	report := readShellReport(result)
	switch {
	case followsJob(call):
		return errors.Join(x.AfterTool(session.Event{Call: call, Output: result}), endJob(x, report))
	case call.Command() == "":
		return x.AfterTool(session.Event{Call: call, Output: result})
	case report.running:
		return errors.Join(x.Memo.In("shells").Put(report.shell, call.ID), x.AfterTool(report.event(call)))
	}
	return x.AfterTool(report.event(call))
}

func endJob(x *hook.Exchange, report shellReport) error {
	var id string
	if shells := x.Memo.In("shells"); !report.ended() || !shells.Get(report.shell, &id) || !shells.Drop(report.shell) {
		return nil
	}
	if call, ok := x.Job(id); ok {
		return x.AfterTool(report.jobEnd(call))
	}
	return nil
}
