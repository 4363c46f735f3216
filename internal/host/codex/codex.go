// Package codex owns what is particular to Codex: what its hook payloads and
// transcripts mean, and where Spotter goes in its config.
package codex

import (
	"cmp"
	"context"
	"errors"

	"spotter/internal/gate"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// Title is the host's name for people.
const Title = "Codex"

// implementPlan is the message that Codex sends when the user approves a plan.
const implementPlan = "Implement the plan."

// Host is Codex.
type Host struct{}

func (Host) Name() string { return "codex" }

// Ticket includes the session, since some models number their calls from one.
func (Host) Ticket(x *hook.Exchange) string { return x.SessionID + " " + x.CallID }

// TicketOf names the call that an MCP request's _meta describes.
func TicketOf(meta map[string]any) string {
	sessionID, _ := meta["sessionId"].(string)
	callID, _ := meta["callId"].(string)
	return sessionID + " " + callID
}

// turn is what the payloads leave out. It is looked up as each turn begins.
type turn struct {
	Workspace          string // a tool's cwd is that command's own
	Attended, Planning bool
}

// Describe leaves Approvals and CanWake unset: a hook cannot make Codex ask,
// and only a message in the user's name can wake it.
func (Host) Describe(x *hook.Exchange) {
	var now turn
	begins := !x.Info.Child && (x.Event == "SessionStart" || x.Event == "UserPromptSubmit")
	if begins || !x.Memo.Get("turn", &now) {
		now = currentTurn(x.Transcript)
		now.Workspace = x.Cwd
	}
	if begins {
		_ = x.Memo.Put("turn", now) // Without it, each hook looks the turn up again.
	}
	x.Info.Workspace, x.Info.Attended, x.Info.Planning = now.Workspace, hook.Attended(now.Attended), now.Planning
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "SessionStart":
		return x.Start()
	case "UserPromptSubmit":
		return prompt(ctx, x)
	case "PreToolUse":
		return h.beforeTool(ctx, x)
	case "PostToolUse":
		return h.afterTool(x)
	case "Stop":
		return errors.Join(endUnreported(x), x.Stop(ctx))
	case "Interrupt":
		return x.Halt()
	case "SessionEnd":
		return x.End()
	}
	return x.Unknown()
}

func prompt(ctx context.Context, x *hook.Exchange) error {
	if x.Info.Child {
		return nil
	}
	plan := ""
	if x.Text == implementPlan && !x.Info.Planning {
		plan = proposedPlan(x.Transcript)
	}
	return x.Prompt(ctx, plan)
}

func (h Host) beforeTool(ctx context.Context, x *hook.Exchange) error {
	call := h.Call(x, x.Tool)
	failure := endFailedPatches(x, call.ID)
	decision, err := x.BeforeTool(ctx, call)
	if err == nil && decision.Action == gate.Deny { // No other hook will fire for it.
		err = x.AfterTool(session.Event{Call: call, Error: true, Output: decision.Reason})
	}
	return cmp.Or(err, failure)
}

func (h Host) afterTool(x *hook.Exchange) error {
	response := x.Field("tool_response")
	event := session.Event{Call: h.Call(x, x.Tool), Output: transcript.Output(response), Error: response.Get("isError").Bool()}
	if event.Command() != "" {
		if item := finishedItem(x.Transcript, x.CallID); item.Exists() {
			event.Exit = exitCode(item)
		}
	}
	if err := x.AfterTool(event); err != nil {
		return err
	}
	return x.Step()
}

// endFailedPatches ends the patches that are still open. Codex runs a patch
// alone, and fires no hook after one that fails.
func endFailedPatches(x *hook.Exchange, except string) (err error) {
	for _, call := range x.OpenCalls() {
		if call.Name == "apply_patch" && call.ID != except {
			err = errors.Join(err, x.AfterTool(session.Event{Call: call, Error: true, Output: "the patch was not applied"}))
		}
	}
	return err
}

// endUnreported settles the calls that are open as a turn ends. No hook fires
// for a command that the agent left running and did not ask about again.
func endUnreported(x *hook.Exchange) error {
	err := endFailedPatches(x, "")
	for _, call := range x.OpenCalls() {
		if call.Command() == "" {
			continue
		}
		if item := finishedItem(x.Transcript, call.ID); item.Exists() {
			err = errors.Join(err, x.AfterTool(commandEvent(call, item)))
		} else {
			err = errors.Join(err, x.StillRunning(call))
		}
	}
	return err
}
