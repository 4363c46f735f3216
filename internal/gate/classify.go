package gate

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// Classify says whether a call may change something. The user's two lists hold
// tool names or globs and outrank the built-in classes; a tool on both is a
// change. No list can hold the tools that lead to a confirmation.
func Classify(call session.Call, readOnly, changing []string) shell.Effect {
	tool := call.Tool()
	switch {
	case confirms(tool):
		return shell.Effect{}
	case listed(tool, changing) && tool != "run_code":
		return change(call, text.ToolListed)
	case listed(tool, readOnly):
		return shell.Effect{}
	}
	switch tool {
	case "bash", "pwsh":
		if call.Command() == "" {
			return change(call, text.ToolChanges)
		}
		return call.Script().Effect()
	case "run_code":
		if callsOnlyTools(call.Arg("code")) {
			return shell.Effect{}
		}
		return change(call, text.ToolProgram.With(passingProgram))
	case "str_replace_editor":
		if call.Arg("command") == "view" {
			return shell.Effect{}
		}
		return change(call, text.ToolChanges)
	case "write", "edit", "apply_patch", "terminal_open", "terminal_send", "cordis_define", "cordis_run", "cordis_undefine",
		"schedule_create", "schedule_delete", "plugin_manager":
		return change(call, text.ToolChanges)
	case "subagent", "subagent_fork", "workflow", "ralph", "send_message", "spawn_teammate", "followup_task",
		"team_task_create", "team_task_update":
		return change(call, text.ToolDelegates)
	}
	if onlyReads(tool) || keepsBooks(tool) {
		return shell.Effect{}
	}
	return change(call, text.ToolUnknown)
}

func change(call session.Call, why text.Phrase) shell.Effect {
	return shell.Effect{Change: true, Part: text.Line(call.Name, 160), Why: why}
}

func listed(tool string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.ToLower(strings.TrimSpace(pattern))
		matched, _ := path.Match(pattern, tool) // A malformed glob can still be a name.
		return matched || pattern == tool
	})
}

func confirms(tool string) bool {
	switch tool {
	case "grill_start", "grill_confirm", "grill_research", "ask_user_question", "exit_plan_mode":
		return true
	}
	return false
}

func onlyReads(tool string) bool {
	switch tool {
	case "read", "read_image", "glob", "grep", "lsp", "skill", "web_search", "web_fetch",
		"job_list", "job_output", "list_agents", "wait_agent", "terminal_list", "terminal_read", "schedule_list",
		"session_search", "session_trace", "session_event_read", "session_event_search", "session_event_trace",
		"cordis_inspect_list", "cordis_inspect_query", "cordis_inspect_self", "team_task_get", "team_task_list":
		return true
	case "search_context", "acp_status", "find_dsh_plugins", // Tools of well-known dsh plugins.
		"ops_grep", "ops_glob", "ops_inspect_local_file", "ops_read_files", "ops_read_pdf", "ops_result", "ops_discover_tools",
		"univer_status", "univer_inspect", "univer_lint", "univer_api":
		return true
	}
	return false
}

// keepsBooks reports whether a tool only touches the agent's own notes and
// context, or stops work.
func keepsBooks(tool string) bool {
	switch tool {
	case "todo_write", "get_goal", "create_goal", "update_goal", "report", "decompress", "acp_cache",
		"job_kill", "interrupt_agent", "terminal_close", "terminal_signal", "cordis_stop":
		return true
	}
	return false
}
