// Package opencode owns what is particular to OpenCode: the plugin that turns its
// events into hooks, what those and its saved sessions mean, and where the plugin goes.
package opencode

import (
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"spotter/internal/gate"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

const name = "opencode"

// Host is OpenCode.
type Host struct{}

func (Host) Name() string  { return name }
func (Host) Title() string { return "OpenCode" }

// Parse reads a payload of plugin.ts. Messages and calls in it have the form in which OpenCode saves them.
func (Host) Parse(raw gjson.Result) hook.Payload {
	p := hook.Payload{Event: raw.Get("event").Str, SessionID: raw.Get("root").Str, Cwd: raw.Get("directory").Str}
	if own := raw.Get("session").Str; own != p.SessionID {
		p.AgentID = own
	}
	p.Tool = toolOf(raw.Get("part"))
	switch p.Event {
	case "message":
		p.Stage = hook.AtPrompt
	case "before":
		p.Stage = hook.BeforeCall
	case "step":
		if p.AgentID == "" && endsTurn(raw.Get("finish").Str, raw.Get("called").Bool()) {
			p.Stage = hook.AtStop
		}
	case "open", "end":
		p.Stage = hook.Unseen
	}
	return p
}

// endsTurn is OpenCode's own test of a step. Some providers say "stop" after a call.
func endsTurn(finish string, called bool) bool {
	return !called && finish != "" && finish != "tool-calls" && finish != "unknown"
}

type output struct {
	Deny     string `json:"deny,omitempty"`
	Continue string `json:"continue,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Context  string `json:"context,omitempty"`
	Notice   string `json:"notice,omitempty"`
	Closed   bool   `json:"closed,omitempty"`
}

func (Host) Encode(p hook.Payload, reply hook.Reply) any {
	out := output{Continue: reply.Continue, Answer: reply.Answer, Context: reply.Context, Notice: reply.Notice}
	if reply.Decision.Action == gate.Deny {
		out.Deny = reply.Decision.Reason
	}
	out.Closed = p.Stage == hook.AtStop && reply.Continue == ""
	return out
}

// Ticket goes by a call's arguments, since OpenCode tells an MCP server no ID.
func (h Host) Ticket(x *hook.Exchange) string {
	return h.TicketOf(hook.MCPCall{Tool: kindOf(x.Name).Like, Input: x.Input})
}

func (Host) TicketOf(call hook.MCPCall) string {
	return name + " " + call.Tool + " " + text.JSON(transcript.Args(call.Input), "", "")
}

// HookEnvironment is empty: OpenCode reads no .env file, and its config sets no variables.
func (Host) HookEnvironment(string) (none hook.ProjectEnvironment) { return none }

// ServerEnvironment is empty, since the plugin replaces whatever a project says of Spotter's server.
func (Host) ServerEnvironment(string) (none hook.ProjectEnvironment) { return none }

// Describe leaves Approvals off: a plugin cannot have the user asked about a call.
func (Host) Describe(x *hook.Exchange) {
	oneShot := x.Field("oneShot").Bool()
	x.Info.Workspace, x.Info.Run = x.Cwd, x.Field("run").Str
	x.Info.Attended = hook.Attended(!oneShot)
	x.Info.CanWake = x.Info.Attended && !oneShot
	x.Info.Planning = x.Field("agent").Str == "plan"
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "open":
		return open(x)
	case "message":
		return prompt(ctx, x)
	case "before":
		return errors.Join(sayRemark(x), x.BeforeToolAlone(ctx, h.Call(x, x.Tool)))
	case "after":
		return errors.Join(x.AfterTool(ended(h.Call(x, x.Tool), x.Field("part.state"))), x.Step())
	case "failed": // Its result is written already, so notes wait for another.
		return x.AfterTool(ended(h.Call(x, x.Tool), x.Field("part.state")))
	case "step":
		if x.Stage == hook.AtStop {
			return x.Stop(ctx, x.Field("said").Str)
		}
		return sayRemark(x)
	case "compacted":
		return x.Compacted()
	case "halt":
		return x.Halt()
	case "idle": // It only fetches the notices of a review that has ended.
		return nil
	case "end":
		return x.End()
	}
	return x.Unknown()
}

func sayRemark(x *hook.Exchange) error {
	if remark := x.Field("said").Str; remark != "" && !x.Info.Child {
		return x.Say(remark)
	}
	return nil
}
