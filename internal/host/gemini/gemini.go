// Package gemini owns what is particular to Gemini CLI: what its hook payloads
// and saved sessions mean, and where Spotter goes in its settings.
package gemini

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/gate"
	"spotter/internal/host/claudeform"
	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/session"
)

const name = "gemini"

// Host is Gemini CLI.
type Host struct{}

func (Host) Name() string  { return name }
func (Host) Title() string { return "Gemini CLI" }

func (Host) Parse(raw gjson.Result) hook.Payload {
	p := claudeform.Parse(raw)
	switch p.Event {
	case "BeforeAgent":
		p.Stage = hook.AtPrompt
	case "BeforeTool":
		p.Stage = hook.BeforeCall
	case "AfterAgent":
		p.Stage = hook.AtStop
	}
	return p
}

type output struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Notice   string `json:"systemMessage,omitempty"`
	Specific struct {
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput,omitzero"`
}

func (Host) Encode(_ hook.Payload, reply hook.Reply) any {
	out := output{Decision: string(reply.Decision.Action), Reason: reply.Decision.Reason, Notice: reply.Notice}
	out.Specific.Context = reply.Context
	if reason := cmp.Or(reply.Continue, reply.Answer); reason != "" {
		out.Decision, out.Reason = "block", reason
	}
	if reply.Decision.Action == gate.Ask { // The question shows this field alone.
		out.Notice = strings.TrimSpace(reply.Decision.Reason + "\n" + reply.Notice)
	}
	if out == (output{}) {
		return nil
	}
	return out
}

func (h Host) Ticket(x *hook.Exchange) string {
	return hook.TicketByArguments(name, h.Call(x, x.Tool).Tool(), x.Input)
}

func (Host) TicketOf(call hook.MCPCall) string {
	return hook.TicketByArguments(name, call.Tool, call.Input)
}

func (Host) Describe(x *hook.Exchange) {
	x.Info.Workspace, x.Info.Attended = x.Cwd, hook.AttendedInTerminal(name)
	x.Info.Approvals = x.Info.Attended
	// A subagent's calls look like its parent's, which is waiting for it.
	if x.Name != "" && x.Name != subagentTool {
		x.Info.Child = slices.ContainsFunc(x.OpenCalls(), func(call session.Call) bool { return call.Name == subagentTool })
	}
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "SessionStart":
		if x.Field("source").Str == "resume" {
			return x.Resume()
		}
		return x.Start()
	case "BeforeAgent":
		return errors.Join(x.EndOpenCalls(), x.Prompt(ctx, userMessage(x.Field("prompt").Str), ""))
	case "BeforeTool":
		return errors.Join(sayRemark(x), x.BeforeToolAlone(ctx, h.Call(x, x.Tool)))
	case "AfterTool":
		result, _ := geminiform.Text(x.Field("tool_response.llmContent"))
		event := geminiform.Ended(h.Call(x, x.Tool), result, x.Field("tool_response.error").IsObject())
		if strings.HasPrefix(event.Output, "Command was cancelled by user") { // No other hook tells of a cancel.
			return errors.Join(x.AfterTool(event), x.Halt())
		}
		return errors.Join(x.AfterTool(event), x.Step())
	case "AfterAgent":
		return errors.Join(x.EndOpenCalls(), x.Stop(ctx, answer(x)))
	case "SessionEnd":
		return x.End()
	}
	return x.Unknown()
}

// userMessage takes apart what Gemini CLI has joined: hooks' context, the user's words and the files that they name with @.
func userMessage(prompt string) engine.UserMessage {
	for {
		before, rest, _ := strings.Cut(prompt, "<hook_context>")
		_, after, closed := strings.Cut(rest, "</hook_context>")
		if !closed {
			break
		}
		prompt = before + after
	}
	words, _, hasFiles := strings.Cut(prompt, "--- Content from referenced files ---")
	message := engine.UserMessage{Text: strings.TrimSpace(words)}
	if hasFiles {
		message.Attachments = []string{"file"}
	}
	return message
}

// answer is the agent's last message. The payload has all that it said in the turn.
func answer(x *hook.Exchange) string {
	all := strings.TrimSpace(x.Field("prompt_response").Str)
	if _, last := lastMessage(x.Transcript); strings.HasSuffix(all, strings.TrimSpace(last)) && last != "" {
		return last
	}
	return strings.TrimSuffix(all, "[no response text]")
}

func sayRemark(x *hook.Exchange) error {
	id, remark := lastMessage(x.Transcript)
	return geminiform.SayOnce(x, id, remark)
}
