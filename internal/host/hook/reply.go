package hook

import (
	"io"
	"strings"

	"spotter/internal/gate"
	"spotter/internal/text"
)

// reply is what a hook tells its host.
type reply struct {
	decision gate.Decision // on a tool call; none leaves it to the host's own permissions
	block    string        // continues a turn that would stop, or answers a prompt in the agent's place
	context  []string      // for the agent
	notices  []string      // for the user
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

func (r reply) write(w io.Writer, event string) error {
	out := output{Reason: r.block}
	if len(r.notices) > 0 {
		out.SystemMessage = "Spotter: " + text.Plain(strings.Join(r.notices, "\nSpotter: "))
	}
	if r.block != "" {
		out.Decision = "block"
	}
	if r.decision.Action != "" || len(r.context) > 0 {
		out.Specific = specific{event, r.decision.Action, r.decision.Reason, strings.Join(r.context, "\n\n")}
	}
	if out == (output{}) {
		return nil
	}
	return text.JSONEncoder(w).Encode(out)
}
