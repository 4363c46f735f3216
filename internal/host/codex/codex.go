// Package codex owns what is particular to Codex: what its hook payloads and
// transcripts mean, and where Spotter goes in its config.
package codex

import (
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"spotter/internal/host/claudeform"
	"spotter/internal/host/hook"
)

// Host is Codex.
type Host struct{}

func (Host) Name() string  { return "codex" }
func (Host) Title() string { return "Codex" }

func (Host) Parse(raw gjson.Result) hook.Payload         { return claudeform.Parse(raw) }
func (Host) Encode(p hook.Payload, reply hook.Reply) any { return claudeform.Encode(p, reply) }

func (Host) PagesForms() {}

// Ticket includes the session, since some models number their calls from one.
func (Host) Ticket(x *hook.Exchange) string { return x.SessionID + " " + x.CallID }

func (Host) TicketOf(call hook.MCPCall) string {
	sessionID, _ := call.Meta["sessionId"].(string)
	callID, _ := call.Meta["callId"].(string)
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
		return start(x)
	case "UserPromptSubmit":
		return prompt(ctx, x)
	case "PreToolUse":
		call := h.Call(x, x.Tool)
		return errors.Join(endFailedPatches(x, call.ID), sayRemarks(x), x.BeforeToolAlone(ctx, call))
	case "PostToolUse":
		return h.afterTool(x)
	case "Stop":
		return errors.Join(endUnreported(x), x.Stop(ctx, x.Field("last_assistant_message").Str))
	case "Interrupt":
		return x.Halt()
	case "SessionEnd":
		return x.End()
	}
	return x.Unknown()
}

func start(x *hook.Exchange) error {
	switch x.Field("source").Str {
	case "resume":
		return x.Resume()
	case "compact":
		return x.Compacted()
	case "fork":
		return startFork(x)
	}
	return x.Start()
}
