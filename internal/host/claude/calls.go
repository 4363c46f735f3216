package claude

import (
	"context"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/text"
)

func (h Host) beforeTool(ctx context.Context, x *hook.Exchange) error {
	call := x.Workdir(h.Call(x, x.Tool))
	if clarify.IsTool(call.Tool()) && call.Tool() != clarify.ResearchTool {
		x.SkipPermission() // They only ask the user something.
	}
	_, err := x.BeforeTool(ctx, call)
	return err
}

// beforePreamble gates a command that a skill runs as it is loaded.
func (h Host) beforePreamble(ctx context.Context, x *hook.Exchange) error {
	call := x.Workdir(h.Call(x, x.Tool))
	if awaitsParent(x) {
		x.HoldIfGated(call, text.ForkHoldsPreamble)
		return nil
	}
	return errors.Join(x.Memo.Flag("preamble", true), x.BeforeToolAlone(ctx, call))
}

// endPreambles ends those commands, of whose outcome no hook tells.
func endPreambles(x *hook.Exchange) (err error) {
	if !x.Memo.Drop("preamble") {
		return nil
	}
	for _, call := range x.OpenCalls() {
		if strings.Contains(call.ID, ":preamble-") {
			err = errors.Join(err, x.AfterTool(session.Event{Call: call, Output: "(run by a skill as it was loaded)"}))
		}
	}
	return err
}

// begun returns a call that has ended. By now cwd may be where the command went,
// not where it began.
func (h Host) begun(x *hook.Exchange, tool hook.Tool) session.Call {
	call := h.Call(x, tool)
	if open, ok := x.OpenCall(call.ID); ok && open.Arg("workdir") != "" {
		call.Args["workdir"] = open.Arg("workdir")
	}
	return call
}

func (h Host) afterTool(x *hook.Exchange) error {
	call, response := h.begun(x, x.Tool), x.Field("tool_response")
	event := succeeded(call, output(call, response), response)
	if x.Event == "PostToolUseFailure" {
		event = failed(call, x.Field("error").String())
	}
	err := errors.Join(x.Memo.In("reported").Flag(call.ID, true), x.AfterTool(event), followJob(x, event, response))
	// The hook fires only once the user has approved the plan.
	if plan := response.Get("plan").Str; err == nil && x.Name == "ExitPlanMode" && plan != "" && !x.Info.Child {
		return x.PlanApproved(plan)
	}
	return err
}

// afterBatch runs before each request that follows tool calls. It is the only
// hook that tells of a call that was denied, or whose arguments were refused.
func (h Host) afterBatch(x *hook.Exchange) error {
	for _, item := range x.Field("tool_calls").Array() {
		tool := toolOf(item.Get("tool_use_id"), item.Get("tool_name"), item.Get("tool_input"))
		if x.Memo.In("reported").Drop(tool.CallID) {
			continue
		}
		result := transcript.Output(item.Get("tool_response"))
		err := x.AfterTool(failed(h.begun(x, tool), result))
		if reason := rejectionReason(result); err == nil && reason != "" {
			err = x.Hear(engine.UserMessage{Text: reason})
		}
		if err != nil {
			return err
		}
	}
	return x.Step()
}

func toolOf(id, name, input gjson.Result) hook.Tool {
	return hook.Tool{CallID: id.Str, Name: name.Str, Input: input}
}
