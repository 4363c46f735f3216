package hook_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"spotter/internal/host/claude"
	"spotter/internal/host/codex"
	"spotter/internal/host/hook"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// TestMain lets this binary stand in for `spotter hook`. As a worker it does
// nothing, so that no process outlives a test.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "hook" {
		os.Exit(m.Run())
	}
	if len(os.Args) == 3 && hook.Serve(context.Background(), claude.Host{}, text.English, os.Stdin, os.Stdout) != nil {
		os.Exit(1)
	}
}

type fields = map[string]any

type reply struct {
	Decision, Reason, SystemMessage string
	HookSpecificOutput              struct{ PermissionDecision, PermissionDecisionReason, AdditionalContext string }
}

// agent plays a host in one session, in strict mode and with a user present.
type agent struct {
	testing.TB
	host      hook.Host
	home      store.Home
	workspace string
}

func newAgent(t testing.TB, host hook.Host) *agent {
	dir := t.TempDir()
	for name, value := range map[string]string{"DSH_HOME": dir, "CLAUDE_CONFIG_DIR": dir, "DSH_GRILL_HOME": dir, "SPOTTER_HOME": "", "CLAUDE_PROJECT_DIR": "", "SPOTTER_ATTENDED": "1"} {
		t.Setenv(name, value)
	}
	a := &agent{t, host, store.FindHome(), t.TempDir()}
	a.set("gateMode", "strict")
	a.set("secondOpinion", false)
	return a
}

func (a *agent) set(name string, value any) {
	if err := settings.Save(a.home, settings.ClarifySection, settings.Edit{Set: fields{name: value}}); err != nil {
		a.Fatal(err)
	}
}

func (a *agent) payload(event string, more fields) string {
	all := fields{"session_id": "s", "cwd": a.workspace, "hook_event_name": event}
	maps.Copy(all, more)
	data, _ := json.Marshal(all) // Plain values always encode.
	return string(data)
}

func (a *agent) raw(payload string) (r reply) {
	a.Helper()
	var out bytes.Buffer
	err := hook.Run(a.Context(), a.host, a.home, text.English, strings.NewReader(payload), &out)
	if err == nil && out.Len() > 0 {
		err = json.Unmarshal(out.Bytes(), &r)
	}
	if err != nil {
		a.Fatal(err)
	}
	return r
}

func (a *agent) send(event string, more fields) reply { return a.raw(a.payload(event, more)) }
func (a *agent) prompt(words string) reply {
	return a.send("UserPromptSubmit", fields{"prompt": words})
}

func tool(id, name string, input fields) fields {
	return fields{"tool_use_id": id, "tool_name": name, "tool_input": input}
}

func (a *agent) denies(name string, input fields) bool {
	return a.send("PreToolUse", tool("c", name, input)).HookSpecificOutput.PermissionDecision == "deny"
}

func (a *agent) held() bool { return a.denies("Bash", fields{"command": "touch x"}) }

func closedGate(t testing.TB, host hook.Host) *agent {
	a := newAgent(t, host)
	if a.prompt("Make it better"); !a.held() {
		t.Fatal("the gate is open")
	}
	return a
}

// stored returns all that Spotter has written.
func (a *agent) stored() string {
	var all strings.Builder
	err := filepath.WalkDir(a.home.Spotter, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			all.Write(data)
		}
		return err
	})
	if err != nil {
		a.Fatal(err)
	}
	return all.String()
}

func TestWhichToolsPassAClosedGate(t *testing.T) {
	for host, tools := range map[hook.Host]struct{ pass, held string }{
		claude.Host{}: {
			"Read Grep Glob ToolSearch WebFetch TodoWrite TaskCreate TaskStop AskUserQuestion EnterPlanMode ExitPlanMode Skill EnterWorktree ListMcpResourcesTool",
			"Write Edit NotebookEdit Agent Workflow SendMessage Monitor CronCreate ScheduleWakeup Report",
		},
		codex.Host{}: {
			"view_image update_plan request_user_input tool_search wait_agent close_agent list_mcp_resources clocksleep collaborationlist_agents request_user_input_async",
			"apply_patch spawn_agent collaborationspawn_agent send_input read grep",
		},
	} {
		a := closedGate(t, host)
		for name := range strings.FieldsSeq(tools.pass + " mcp__spotter__grill_start mcp__spotter__grill_confirm mcp__spotter__grill_research") {
			if a.denies(name, nil) {
				t.Errorf("%s holds %s", host.Name(), name)
			}
		}
		for name := range strings.FieldsSeq(tools.held + " grill_confirm mcp__other__grill_confirm mcp__spotter__read") {
			if !a.denies(name, nil) {
				t.Errorf("%s lets %s pass", host.Name(), name)
			}
		}
	}
}

func TestTheHostsOwnPermissionsStillApply(t *testing.T) {
	a := newAgent(t, claude.Host{})
	for name, want := range map[string]string{"Bash": "", "mcp__spotter__grill_research": "", "mcp__spotter__grill_confirm": "allow"} {
		if got := a.send("PreToolUse", tool("c", name, nil)).HookSpecificOutput.PermissionDecision; got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOnlyThePlanIsWrittenInPlanMode(t *testing.T) {
	a := closedGate(t, claude.Host{})
	plans := filepath.Join(a.home.Dsh, "plans") + string(filepath.Separator)
	for _, c := range []struct{ mode, file, want string }{{"plan", "p.md", ""}, {"plan", "../CLAUDE.md", "deny"}, {"default", "p.md", "deny"}} {
		call := tool("c", "Write", fields{"file_path": plans + c.file})
		call["permission_mode"] = c.mode
		if got := a.send("PreToolUse", call).HookSpecificOutput.PermissionDecision; got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestOnlyTheUserOpensTheGate(t *testing.T) {
	a := closedGate(t, claude.Host{})
	a.send("Stop", fields{"session_crons": []fields{{"prompt": "skip"}}})
	for _, prompt := range []fields{
		{"prompt": "skip"}, // The agent scheduled it.
		{"prompt": "<task-notification>\n直接做\n</task-notification>"},
		{"prompt": "直接做", "agent_id": "child"},
	} {
		if a.send("UserPromptSubmit", prompt); !a.held() {
			t.Fatalf("%v opened the gate", prompt)
		}
	}
	if a.prompt("直接做"); a.held() {
		t.Error("the user's skip phrase did not open the gate")
	}
}

func TestBadPayloadsAreToldOnce(t *testing.T) {
	a := newAgent(t, claude.Host{})
	for payload, want := range map[string]string{
		"not JSON":                   "cannot be read",
		`{"hook_event_name":"Stop"}`: "no session",
		a.payload("Teleport", nil):   `"Teleport" is unknown`,
	} {
		if r := a.raw(payload); !strings.Contains(r.SystemMessage, want) || r != (reply{SystemMessage: r.SystemMessage}) {
			t.Errorf("%s: got %+v, want %q", payload, r, want)
		}
		if r := a.raw(payload); r != (reply{}) {
			t.Errorf("%s, again: got %+v", payload, r)
		}
	}
}

type panicking struct{ claude.Host }

func (panicking) Handle(context.Context, *hook.Exchange) error { panic("a bug") }

func TestOnlyAHeldGateOutlastsAFailure(t *testing.T) {
	for name, breakIt := range map[string]func(*agent){
		"a panic": func(a *agent) { a.host = panicking{} },
		"a state that cannot be read": func(a *agent) {
			if err := store.Write(filepath.Join(a.home.Session("s"), "state.json"), []byte(`{"version":99}`)); err != nil {
				t.Fatal(err)
			}
		},
	} {
		open := newAgent(t, claude.Host{})
		if breakIt(open); open.held() {
			t.Errorf("%s closed an open gate", name)
		}
		a := closedGate(t, claude.Host{})
		if breakIt(a); a.denies("Read", nil) || !a.held() {
			t.Errorf("after %s, reading is held or changing is not", name)
		}
		if a.set("gateMode", "warn"); a.held() {
			t.Errorf("after %s, the setting no longer opens the gate", name)
		}
	}
}

func TestABrokenPayloadDoesNotPassAHeldGate(t *testing.T) {
	const cut = `{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"content":"`
	for _, payload := range []string{cut, cut + strings.Repeat("x", 64<<20) + `"}}`} {
		if got := closedGate(t, codex.Host{}).raw(payload).HookSpecificOutput.PermissionDecision; got != "deny" {
			t.Errorf("closed: got %q", got)
		}
	}
	if got := newAgent(t, codex.Host{}).raw(cut).HookSpecificOutput.PermissionDecision; got != "" {
		t.Errorf("open: got %q", got)
	}
}

func TestParallelHooksLoseNothing(t *testing.T) {
	const calls = 12
	a := newAgent(t, claude.Host{})
	if err := settings.Save(a.home, settings.AdvisorsSection, settings.Edit{Set: fields{"provider": "deepseek", "checkpoints": false}}); err != nil {
		t.Fatal(err)
	}
	a.prompt("直接做")
	var hooks sync.WaitGroup
	for i := range calls {
		hooks.Go(func() {
			call := tool(fmt.Sprint(i), "Bash", fields{"command": fmt.Sprintf("touch file-%d-made", i)})
			for _, event := range []string{"PreToolUse", "PostToolUse"} {
				process := exec.Command(os.Args[0], "hook", "claude")
				process.Stdin = strings.NewReader(a.payload(event, call))
				if out, err := process.CombinedOutput(); err != nil || len(out) > 0 {
					t.Errorf("%s: %s, %v", event, out, err)
				}
			}
		})
	}
	hooks.Wait()
	journal, err := os.ReadFile(filepath.Join(a.home.Session("s"), "journal.jsonl"))
	for i := range calls {
		if !bytes.Contains(journal, fmt.Appendf(nil, "file-%d-made", i)) {
			t.Errorf("call %d is lost: %v", i, err)
		}
	}
}

func TestADeniedTestRunProvesNothing(t *testing.T) {
	a := newAgent(t, claude.Host{})
	a.prompt("直接做")
	write := tool("1", "Write", fields{"file_path": filepath.Join(a.workspace, "a.go"), "content": "package a"})
	test := tool("2", "Bash", fields{"command": "go test ./..."})
	a.send("PostToolUse", write)
	a.send("PreToolUse", test)
	test["tool_response"] = "Not now."
	a.send("PostToolBatch", fields{"tool_calls": []fields{write, test}})
	if r := a.send("Stop", fields{"last_assistant_message": "All tests pass."}); r.HookSpecificOutput.AdditionalContext == "" {
		t.Errorf("got %+v", r)
	}
}

func TestARunningCallKeepsNoSecret(t *testing.T) {
	key := "ghp_" + "k3J9xQ7mW2pL5vB8nR4tY6uH1cD0sF3gA9zE"
	a := newAgent(t, codex.Host{})
	a.send("PreToolUse", tool("c", "Bash", fields{"command": "deploy --token " + key}))
	if stored := a.stored(); !strings.Contains(stored, "deploy --token") || strings.Contains(stored, key) {
		t.Error(stored)
	}
}

func TestCommandsAreAnsweredInTheAgentsPlace(t *testing.T) {
	a := newAgent(t, codex.Host{})
	for message, want := range map[string]string{"spotter status": "block", " Spotter  dismiss 7 ": "block", "spotter review is too slow, fix it": ""} {
		if r := a.prompt(message); r.Decision != want || (r.Reason == "") != (want == "") {
			t.Errorf("%q: got %+v", message, r)
		}
	}
}

func FuzzPayload(f *testing.F) {
	f.Add(`"PostToolBatch","tool_calls":[1,{"tool_name":"Bash","tool_input":[]}]}`)
	f.Add(`"PostToolUse","tool_name":"apply_patch","tool_input":null,"tool_response":[{"type":1}]}`)
	f.Fuzz(func(t *testing.T, rest string) {
		for _, host := range []hook.Host{claude.Host{}, codex.Host{}} {
			a := newAgent(t, host)
			start := strings.Replace(a.payload("", nil), "}", `,"hook_event_name":`, 1)
			if r := a.raw(start + rest); strings.Contains(r.SystemMessage, "internal error") {
				t.Error(r.SystemMessage)
			}
		}
	})
}
