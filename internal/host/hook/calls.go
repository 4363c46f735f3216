package hook

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"spotter/internal/clarify"
	"spotter/internal/gate"
	"spotter/internal/host/hook/setup"
	"spotter/internal/secret"
	"spotter/internal/session"
)

// maxKeptArgument is how much of an argument is kept while its call runs.
const maxKeptArgument = 2000

// OwnTool returns the name of a tool of Spotter's own MCP server. A tool of the
// same name on another server is not one.
func OwnTool(name string) (string, bool) {
	tool, ok := strings.CutPrefix(name, "mcp__"+setup.Server+"__")
	return tool, ok && clarify.IsTool(tool)
}

// BeforeTool puts a call to the gate.
func (x *Exchange) BeforeTool(ctx context.Context, call session.Call) (gate.Decision, error) {
	decision, err := x.session().BeforeTool(ctx, call, nil)
	if decision.Action != gate.Allow { // To say "allow" would skip the host's own permissions.
		x.reply.decision = decision
	}
	if decision.Action != gate.Deny {
		err = errors.Join(err, x.keepOpen(call))
	}
	if _, own := OwnTool(x.Name); own {
		err = errors.Join(err, tickets(x.home).Put(x.host.Ticket(x), x.Info))
	}
	return decision, err
}

// SkipPermission spares the user the host's own question about this call.
func (x *Exchange) SkipPermission() { x.reply.decision = gate.Decision{Action: gate.Allow} }

// AfterTool records a call that has ended, in whatever way.
func (x *Exchange) AfterTool(event session.Event) error {
	event.Type = session.Tool
	x.calls().Drop(event.ID)
	if _, own := OwnTool(x.Name); own {
		tickets(x.home).Drop(x.host.Ticket(x))
	}
	return x.session().AfterTool(event)
}

// StillRunning records, once, an open call that outlasts its turn.
func (x *Exchange) StillRunning(call session.Call) error {
	x.Info.Waiting = true
	if call.Args["run_in_background"] == true {
		return nil
	}
	call.Args["run_in_background"] = true
	return errors.Join(x.AfterTool(session.Event{Call: call, Output: "(still running)"}), x.calls().Put(call.ID, call))
}

// calls holds the calls of this agent that have begun and not ended. Neither
// host reports the end of every call.
func (x *Exchange) calls() Memo { return x.Memo.In("calls").In(x.AgentID) }

func (x *Exchange) keepOpen(call session.Call) error {
	kept := session.Call{ID: call.ID, Name: call.Name, Kind: call.Kind, Args: map[string]any{}}
	for _, name := range []string{"command", "workdir", "file_path", "patch"} {
		if value := call.Arg(name); value != "" {
			kept.Args[name] = secret.Head(value, maxKeptArgument)
		}
	}
	return x.calls().Put(call.ID, kept)
}

// OpenCall returns what was kept of a call when it began: its name, and its
// main arguments, masked and cut.
func (x *Exchange) OpenCall(id string) (call session.Call, ok bool) {
	ok = x.calls().Get(id, &call)
	return call, ok
}

// OpenCalls returns what was kept of each call that has not ended.
func (x *Exchange) OpenCalls() []session.Call { return all[session.Call](x.calls()) }

func (x *Exchange) forgetCalls() {
	_ = os.RemoveAll(x.calls().dir) // What stays is only reported late.
}

// Workdir tells a command or a patch where it runs, if that is not the workspace.
func (x *Exchange) Workdir(call session.Call) session.Call {
	if (call.Command() != "" || call.Tool() == "apply_patch") && filepath.Clean(x.Cwd) != filepath.Clean(x.Info.Workspace) {
		call.Args["workdir"] = x.Cwd
	}
	return call
}
