package session

// Class says what sort of thing a tool does.
type Class string

const (
	Read        Class = "read"
	Edit        Class = "edit"
	Shell       Class = "shell"
	Delegate    Class = "delegate"    // starts or steers another agent
	Ask         Class = "ask"         // puts something to the user
	Bookkeeping Class = "bookkeeping" // touches only the agent's own notes, or stops work
	Opaque      Class = "opaque"      // may do anything
)

// ToolKind is what an adapter knows about one of its host's tools.
type ToolKind struct {
	Class Class `json:"class"`
	// Like is dsh's name for the same tool, if it has one. The call's arguments
	// then have that tool's names, and the user's lists of tools match it too.
	Like string `json:"like,omitempty"`
}

// Like returns the kind of a tool that does what dsh's tool of this name does.
func Like(name string) ToolKind { return ToolKind{Class: classOf(name), Like: name} }

// classOf is the one table of tools, by their names in dsh and the plain format.
func classOf(name string) Class {
	switch name {
	case "bash", "pwsh":
		return Shell
	case "write", "edit", "apply_patch", "str_replace_editor":
		return Edit
	case "subagent", "subagent_fork", "workflow", "ralph", "send_message", "spawn_teammate", "followup_task",
		"team_task_create", "team_task_update":
		return Delegate
	case "grill_start", "grill_confirm", "grill_research", "ask_user_question", "exit_plan_mode":
		return Ask
	case "todo_write", "get_goal", "create_goal", "update_goal", "report", "present", "decompress", "acp_cache",
		"job_kill", "interrupt_agent", "terminal_close", "terminal_signal", "cordis_stop":
		return Bookkeeping
	case "read", "read_image", "glob", "grep", "lsp", "skill", "web_search", "web_fetch",
		"job_list", "job_output", "list_agents", "list_subagent_models", "wait_agent",
		"terminal_list", "terminal_read", "schedule_list", "list_session", "list_workspace",
		"session_search", "session_trace", "session_event_read", "session_event_search", "session_event_trace",
		"cordis_inspect", "cordis_inspect_list", "cordis_inspect_query", "cordis_inspect_self", "plugin_market",
		"list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource", "team_task_get", "team_task_list":
		return Read
	case "search_context", "acp_status", "find_dsh_plugins", // Tools of well-known dsh plugins.
		"ops_grep", "ops_glob", "ops_inspect_local_file", "ops_read_files", "ops_read_pdf", "ops_result", "ops_discover_tools",
		"univer_status", "univer_inspect", "univer_lint", "univer_api":
		return Read
	}
	return Opaque
}
