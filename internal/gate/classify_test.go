package gate_test

import (
	"strings"
	"testing"

	"spotter/internal/gate"
	"spotter/internal/session"
	"spotter/internal/settings"
)

func TestClassifyByName(t *testing.T) {
	passing := "read Grep glob web_fetch grill_start grill_confirm grill_research ask_user_question todo_write update_goal exit_plan_mode job_kill ops_read_pdf"
	held := "write edit apply_patch bash run_code str_replace_editor terminal_send schedule_create subagent ralph send_message mcp__fs__read_file ops_shell brand_new"
	for _, name := range strings.Fields(passing + " " + held) {
		got := gate.Classify(session.Call{Name: name}, settings.Clarify{})
		if want := strings.Contains(" "+held+" ", " "+name+" "); got.Change != want || want && got.Part != name {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestClassifyByArgumentsAndLists(t *testing.T) {
	for _, c := range []struct {
		tool, command, readOnly, changing string
		change                            bool
	}{
		{tool: "bash", command: "git status"},
		{tool: "Bash", command: "echo a > f", change: true},
		{tool: "pwsh", command: "Get-ChildItem"},
		{tool: "pwsh", command: "echo (ni f)", change: true},
		{tool: "str_replace_editor", command: "view"},
		{tool: "str_replace_editor", command: "create", change: true},
		{tool: "mcp__docs__search", readOnly: "MCP__docs__*"},
		{tool: "web_fetch", changing: "web_*", change: true},
		{tool: "mcp__db__drop", readOnly: "mcp__*", changing: "*drop", change: true},
		{tool: "bash", command: "ls", changing: "bash", change: true},
		{tool: "grill_confirm", changing: "*"},
	} {
		call := session.Call{Name: c.tool, Args: map[string]any{"command": c.command}}
		if got := gate.Classify(call, settings.Clarify{ReadOnlyTools: strings.Fields(c.readOnly), ChangeTools: strings.Fields(c.changing)}); got.Change != c.change {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestTheUsersReadOnlyProgramsExcuseOnlyThemselves(t *testing.T) {
	s := settings.Clarify{ReadOnlyPrograms: []string{"bd show", "./scripts/status.sh"}}
	for command, change := range map[string]bool{
		"bd show 12 | head; timeout 5 ./scripts/status.sh -v": false,
		"bd close 12":           true,
		"bd show 12 > out.txt":  true,
		"bd show $(touch x)":    true,
		"bd show 12 && bd sync": true,
		"PATH=. bd show 12":     true,
	} {
		if got := gate.Classify(session.Call{Name: "bash", Args: map[string]any{"command": command}}, s); got.Change != change {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}
