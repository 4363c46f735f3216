// Package claudeform spells payloads and replies as Claude Code does. Other
// hosts have taken that form over, and use what fits of it.
package claudeform

import (
	"cmp"

	"github.com/tidwall/gjson"

	"spotter/internal/gate"
	"spotter/internal/host/hook"
)

// Parse reads the fields that every payload has, and those of its tool call.
func Parse(raw gjson.Result) (p hook.Payload) {
	raw.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "session_id":
			p.SessionID = value.Str
		case "hook_event_name":
			p.Event = value.Str
		case "agent_id":
			p.AgentID = value.Str
		case "cwd":
			p.Cwd = value.Str
		case "transcript_path":
			p.Transcript = value.Str
		case "tool_use_id":
			p.CallID = value.Str
		case "tool_name":
			p.Name = value.Str
		case "tool_input":
			p.Input = value
		}
		return true
	})
	switch p.Event {
	case "UserPromptSubmit":
		p.Stage = hook.AtPrompt
	case "PreToolUse":
		p.Stage = hook.BeforeCall
	case "Stop":
		p.Stage = hook.AtStop
	case "SessionEnd", "Interrupt", "StopFailure":
		p.Stage = hook.Unseen
	}
	return p
}

type output struct {
	Decision      string   `json:"decision,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	SystemMessage string   `json:"systemMessage,omitempty"`
	Specific      specific `json:"hookSpecificOutput,omitzero"`
}

type specific struct {
	Event      string      `json:"hookEventName"`
	Permission gate.Action `json:"permissionDecision,omitempty"`
	Reason     string      `json:"permissionDecisionReason,omitempty"`
	Context    string      `json:"additionalContext,omitempty"`
}

// Encode returns the JSON value of a reply, or nil if it says nothing.
func Encode(p hook.Payload, reply hook.Reply) any {
	out := output{Reason: cmp.Or(reply.Continue, reply.Answer), SystemMessage: reply.Notice}
	if out.Reason != "" {
		out.Decision = "block"
	}
	if reply.Decision.Action != "" || reply.Context != "" {
		out.Specific = specific{p.Event, reply.Decision.Action, reply.Decision.Reason, reply.Context}
	}
	if out == (output{}) {
		return nil
	}
	return out
}
