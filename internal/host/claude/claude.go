// Package claude owns what is particular to Claude Code: what its hook payloads
// and transcripts mean, and where Spotter goes in its config.
package claude

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Title is the host's name for people.
const Title = "Claude Code"

// Host is Claude Code.
type Host struct{}

func (Host) Name() string { return "claude" }

func (Host) Ticket(x *hook.Exchange) string { return x.CallID }

// TicketOf names the call that an MCP request's _meta describes.
func TicketOf(meta map[string]any) string {
	id, _ := meta["claudecode/toolUseId"].(string)
	return id
}

func (Host) Describe(x *hook.Exchange) {
	mode := x.Field("permission_mode").Str
	info := &x.Info
	info.Workspace = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), x.Cwd) // cwd follows the agent's shell.
	info.Run = os.Getenv("CLAUDE_PID")
	info.Attended = hook.Attended(os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1")
	info.CanWake = info.Attended
	info.Approvals = info.Attended && mode != "dontAsk"
	info.Planning = mode == "plan"
	info.Waiting = x.Event == "Stop" && x.Field("background_tasks.#").Int() > 0
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "SessionStart":
		return x.Start()
	case "UserPromptSubmit":
		if !byUser(x) {
			return x.Step()
		}
		return x.Prompt(ctx, "")
	case "PreToolUse":
		return h.beforeTool(ctx, x)
	case "PostToolUse", "PostToolUseFailure":
		return h.afterTool(x)
	case "PostToolBatch":
		return h.afterBatch(x)
	case "Stop":
		return errors.Join(keepScheduled(x), x.Stop(ctx))
	case "Interrupt", "StopFailure":
		return errors.Join(endCancelled(x), x.Halt())
	case "SessionEnd":
		return x.End()
	}
	return x.Unknown()
}

// byUser reports whether a prompt is the user's. Wake-ups, messages from other
// agents and prompts that the agent scheduled come through the same hook.
func byUser(x *hook.Exchange) bool {
	var scheduled []string
	x.Memo.Get("scheduled", &scheduled)
	return !x.Info.Child && !byMachine(x.Text) && !slices.Contains(scheduled, store.Key(x.Text))
}

func byMachine(prompt string) bool {
	return text.HasAnyPrefix(prompt, "<task-notification>", "<teammate-message", "<cross-session-message", "<channel source=")
}

func keepScheduled(x *hook.Exchange) error {
	var keys []string
	for _, prompt := range x.Field("session_crons.#.prompt").Array() {
		keys = append(keys, store.Key(prompt.Str))
	}
	if keys == nil {
		x.Memo.Drop("scheduled")
		return nil
	}
	return x.Memo.Put("scheduled", keys)
}

func (h Host) beforeTool(ctx context.Context, x *hook.Exchange) error {
	if tool, own := hook.OwnTool(x.Name); own && tool != clarify.ResearchTool {
		x.SkipPermission() // They only ask the user something.
	}
	_, err := x.BeforeTool(ctx, x.Workdir(h.Call(x, x.Tool)))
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
	err := errors.Join(x.Memo.In("reported").Flag(call.ID, true), x.AfterTool(event))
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
		if err := x.AfterTool(failed(h.begun(x, tool), transcript.Output(item.Get("tool_response")))); err != nil {
			return err
		}
	}
	return x.Step()
}

func toolOf(id, name, input gjson.Result) hook.Tool {
	return hook.Tool{CallID: id.Str, Name: name.Str, Input: []byte(input.Raw)}
}

// endCancelled ends the calls that were running, for which no hook fires.
func endCancelled(x *hook.Exchange) (err error) {
	for _, call := range x.OpenCalls() {
		err = errors.Join(err, x.AfterTool(session.Event{Call: call, Error: true, Output: "cancelled"}))
	}
	return err
}
