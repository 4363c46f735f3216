// Package qwen owns what is particular to Qwen Code: what its hook payloads and
// saved sessions mean, and where Spotter goes in its settings.
package qwen

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/claudeform"
	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
)

const name = "qwen"

// Host is Qwen Code.
type Host struct{}

func (Host) Name() string  { return name }
func (Host) Title() string { return "Qwen Code" }

// Parse takes the provider's ID of a call, which is the same in every hook.
func (Host) Parse(raw gjson.Result) hook.Payload {
	p := claudeform.Parse(raw)
	p.CallID = cmp.Or(raw.Get("tool_call_id").Str, p.CallID)
	p.HidesNotices = p.Stage != hook.AtStop
	return p
}

func (Host) Encode(p hook.Payload, reply hook.Reply) any { return claudeform.Encode(p, reply) }

func (h Host) Ticket(x *hook.Exchange) string {
	return hook.TicketByArguments(name, h.Call(x, x.Tool).Tool(), x.Input)
}

func (Host) TicketOf(call hook.MCPCall) string {
	return hook.TicketByArguments(name, call.Tool, call.Input)
}

func (Host) Describe(x *hook.Exchange) {
	x.Info.Workspace, x.Info.Attended = cmp.Or(os.Getenv("QWEN_PROJECT_DIR"), x.Cwd), hook.AttendedInTerminal(name)
	x.Info.Approvals = x.Info.Attended
	x.Info.Waiting = x.Field(`background_tasks.#(status=="running")`).Exists()
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "SessionStart":
		return start(x)
	case "UserPromptSubmit":
		return prompt(ctx, x)
	case "SubagentStart":
		return x.StartChild()
	case "PreToolUse":
		return errors.Join(sayRemark(x), x.BeforeToolAlone(ctx, h.Call(x, x.Tool)))
	case "PostToolUse":
		result, _ := geminiform.Text(x.Field("tool_response.llmContent"))
		return x.AfterTool(geminiform.Ended(h.Call(x, x.Tool), result, false))
	case "PostToolUseFailure":
		err := x.AfterTool(geminiform.Ended(h.Call(x, x.Tool), x.Field("error").Str, true))
		if x.Field("is_interrupt").Bool() { // No other hook tells of a cancel.
			return errors.Join(err, x.Halt())
		}
		return err
	case "PostToolBatch":
		return errors.Join(x.EndOpenCalls(), x.Step())
	case "Stop":
		return x.Stop(ctx, x.Field("last_assistant_message").Str)
	case "StopFailure":
		return x.Halt()
	case "SessionEnd":
		return x.End()
	}
	return x.Unknown()
}

func start(x *hook.Exchange) error {
	switch x.Field("source").Str {
	case "resume":
		x.Memo.Drop("prompt") // A new process may number its turns afresh.
		// Qwen Code puts this hook's context in the system prompt, which it does not save.
		return errors.Join(x.Resume(), x.Start())
	case "compact":
		return x.Compacted()
	}
	return x.Start()
}

// prompt also runs before the model is given tools' results, or a Stop hook's reason.
func prompt(ctx context.Context, x *hook.Exchange) error {
	sent, typed := x.Field("prompt").Str, x.Field("submitted_prompt").Str
	id, last := x.Field("prompt_id").Str, ""
	// In Vim mode, and for a message from the history, Qwen Code does not say what was typed.
	sameTurn := typed == "" && x.Memo.Get("prompt", &last) && id == last
	if x.Info.Child || sameTurn || strings.TrimSpace(sent) == "" {
		return nil
	}
	message := engine.UserMessage{Text: cmp.Or(typed, withoutReminders(sent))}
	if expanded := withoutReminders(sent); expanded != strings.TrimSpace(message.Text) {
		message.Body = expanded // A command, a file or a long paste.
	}
	return errors.Join(x.Memo.Put("prompt", id), x.Prompt(ctx, message, ""))
}

// withoutReminders takes away what Qwen Code has put before a message.
func withoutReminders(message string) string {
	for {
		message = strings.TrimSpace(message)
		_, rest, closed := strings.Cut(message, "</system-reminder>")
		if !closed || !strings.HasPrefix(message, "<system-reminder>") {
			return message
		}
		message = rest
	}
}

func sayRemark(x *hook.Exchange) error {
	id, remark := lastMessage(x.Transcript)
	return geminiform.SayOnce(x, id, remark)
}
