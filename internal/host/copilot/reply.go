package copilot

import (
	"strings"

	"spotter/internal/gate"
	"spotter/internal/host/hook"
)

type output struct {
	Decision         string      `json:"decision,omitempty"`
	Reason           string      `json:"reason,omitempty"`
	Permission       gate.Action `json:"permissionDecision,omitempty"`
	PermissionReason string      `json:"permissionDecisionReason,omitempty"`
	Context          string      `json:"additionalContext,omitempty"`
}

// Encode shows a notice as a line of progress, which comes before the reply proper.
func (Host) Encode(p hook.Payload, reply hook.Reply) any {
	var lines hook.Lines
	if reply.Notice != "" {
		lines = append(lines, map[string]string{"type": "progress", "message": escaped(reply.Notice)})
	}
	out := output{Permission: reply.Decision.Action, PermissionReason: reply.Decision.Reason, Context: reply.Context}
	switch {
	case reply.Continue != "" && p.Stage == hook.BeforeCall: // The call is the one that ends the turn.
		out.Permission, out.PermissionReason = gate.Deny, reply.Continue
	case reply.Continue != "":
		out.Decision, out.Reason = "block", reply.Continue
	case reply.Answer != "":
		out.Decision, out.Reason = "block", fenced(reply.Answer)
	}
	if out != (output{}) {
		lines = append(lines, out)
	}
	return lines
}

// Copilot shows notices and answers as Markdown, which would swallow a * or a <tag>.

func escaped(notice string) string {
	var b strings.Builder
	for _, r := range notice {
		if strings.ContainsRune("\\`*_~<>[]&|", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

func fenced(answer string) string {
	fence := "```"
	for strings.Contains(answer, fence) {
		fence += "`"
	}
	return fence + "\n" + answer + "\n" + fence
}
