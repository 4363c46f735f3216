package hook

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"spotter/internal/clarify"
	"spotter/internal/gate"
	"spotter/internal/host/hook/setup"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

// maxKeptArgument is how much of an argument is kept while its call runs.
const maxKeptArgument = 2000

// OwnTool returns the name of a tool of Spotter's own MCP server, in a host
// that spells such tools mcp, server and tool with separator between them. A tool
// of the same name on another server is not one.
func OwnTool(name, separator string) (string, bool) {
	tool, ok := strings.CutPrefix(name, "mcp"+separator+setup.Server+separator)
	return tool, ok && clarify.IsTool(tool)
}

// BeforeTool puts a call to the gate and the guard.
func (x *Exchange) BeforeTool(ctx context.Context, call session.Call) (gate.Decision, error) {
	decision, err := x.session().BeforeTool(ctx, call, nil)
	if decision.Action != gate.Allow { // To say "allow" would skip the host's own permissions.
		x.reply.decision = decision
	}
	if decision.Action != gate.Deny {
		err = errors.Join(err, x.keep(x.calls(), call.ID, call))
	} else if x.Info.Attended && x.seenByUser() && x.session().Held() {
		x.tellOnce(text.GateIsHolding) // The reason is written for the agent.
	}
	if clarify.IsTool(call.Tool()) {
		err = errors.Join(err, x.LeaveTicket(x.host.Ticket(x)))
	}
	return decision, err
}

// BeforeToolAlone is BeforeTool in a host that fires no further hook for a denied call.
func (x *Exchange) BeforeToolAlone(ctx context.Context, call session.Call) error {
	decision, err := x.BeforeTool(ctx, call)
	if err == nil && decision.Action == gate.Deny {
		return x.AfterTool(session.Event{Call: call, Error: true, Output: decision.Reason})
	}
	return err
}

// HoldIfGated denies a call that a closed gate would hold. It is for when the gate's state cannot be known.
func (x *Exchange) HoldIfGated(call session.Call, why text.Phrase) {
	c := x.settings().Clarify
	if c.Enabled && gate.Mode(c.GateMode).Holds() && gate.Classify(call, c).Change {
		x.reply.decision = gate.Decision{Action: gate.Deny, Reason: x.shown(why)}
	}
}

// SkipPermission spares the user the host's own question about this call.
func (x *Exchange) SkipPermission() { x.reply.decision = gate.Decision{Action: gate.Allow} }

// AfterTool records a call that has ended, in whatever way, or has become a background job.
func (x *Exchange) AfterTool(event session.Event) error {
	event.Type = session.Tool
	x.calls().Drop(event.ID)
	if clarify.IsTool(event.Tool()) {
		tickets(x.Home).Drop(x.host.Ticket(x))
	}
	var err error
	switch event.Job {
	case session.JobRunning:
		err = x.keep(x.jobs(), event.ID, event.Call)
	case session.JobEnded:
		x.jobs().Drop(event.ID)
	}
	return errors.Join(err, x.session().AfterTool(event))
}

// calls holds the calls of this agent that have begun and not ended. No host
// reports the end of every call.
func (x *Exchange) calls() Memo { return x.Memo.In("calls").In(x.AgentID) }

// jobs holds the commands that went on in the background and have not ended.
func (x *Exchange) jobs() Memo { return x.Memo.In("jobs") }

// keep stores a call's name, and its main arguments masked and cut.
func (x *Exchange) keep(memo Memo, id string, call session.Call) error {
	if !x.Watching() {
		return nil
	}
	kept := session.Call{ID: call.ID, Name: call.Name, Kind: call.Kind, Args: map[string]any{}}
	for _, name := range []string{"command", "workdir", "file_path", "patch"} {
		if value := call.Arg(name); value != "" {
			kept.Args[name] = secret.Head(value, maxKeptArgument)
		}
	}
	return memo.Put(id, kept)
}

// OpenCall returns what was kept of a call when it began.
func (x *Exchange) OpenCall(id string) (call session.Call, ok bool) {
	ok = x.calls().Get(id, &call)
	return call, ok
}

// OpenCalls returns what was kept of each call that has not ended.
func (x *Exchange) OpenCalls() []session.Call { return All[session.Call](x.calls()) }

// EndOpenCalls ends the calls for which no hook will fire: those that the user refused or cancelled.
func (x *Exchange) EndOpenCalls() (err error) {
	for _, call := range x.OpenCalls() {
		err = errors.Join(err, x.AfterTool(session.Event{Call: call, Error: true, Output: "cancelled"}))
	}
	return err
}

// Job returns what was kept of a background command that has not ended.
func (x *Exchange) Job(id string) (call session.Call, ok bool) {
	ok = x.jobs().Get(id, &call)
	return call, ok
}

// Jobs returns what was kept of each background command that has not ended.
func (x *Exchange) Jobs() []session.Call { return All[session.Call](x.jobs()) }

func (x *Exchange) forgetCalls() { x.calls().Clear() }

// Workdir tells a command or a patch where it runs, if that is not the workspace.
func (x *Exchange) Workdir(call session.Call) session.Call {
	if (call.Command() != "" || call.Tool() == "apply_patch") && filepath.Clean(x.Cwd) != filepath.Clean(x.Info.Workspace) {
		call.Args["workdir"] = x.Cwd
	}
	return call
}
