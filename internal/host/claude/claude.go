// Package claude owns what is particular to Claude Code: what its hook payloads
// and transcripts mean, and where Spotter goes in its config.
package claude

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/tidwall/gjson"

	"spotter/internal/host/claudeform"
	"spotter/internal/host/hook"
)

// Host is Claude Code.
type Host struct{}

func (Host) Name() string  { return "claude" }
func (Host) Title() string { return "Claude Code" }

func (Host) Parse(raw gjson.Result) hook.Payload {
	p := claudeform.Parse(raw)
	switch {
	case raw.Get("cursor_version").Exists(): // Cursor runs the hooks in Claude Code's settings.
		p.Stage = hook.Foreign
	case p.Event == "PreSkillShellCommand":
		p.Stage = hook.BeforeCall
	case p.Event == "MessageDisplay":
		p.Stage = hook.Unseen
	}
	return p
}

// Encode continues a turn with context, since Claude Code shows a blocked stop as a hook's error.
func (Host) Encode(p hook.Payload, reply hook.Reply) any {
	reply.Context, reply.Continue = cmp.Or(reply.Continue, reply.Context), ""
	return claudeform.Encode(p, reply)
}

func (Host) Ticket(x *hook.Exchange) string { return x.CallID }

func (Host) TicketOf(call hook.MCPCall) string {
	id, _ := call.Meta["claudecode/toolUseId"].(string)
	return id
}

func (Host) Describe(x *hook.Exchange) {
	mode := x.Field("permission_mode").Str
	info := &x.Info
	info.Workspace = workspace(x)
	info.Run = os.Getenv("CLAUDE_PID")
	info.Attended = hook.Attended(os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1")
	info.CanWake = info.Attended
	info.Approvals = info.Attended && mode != "dontAsk"
	info.Planning = mode == "plan"
	if x.Stage == hook.AtStop {
		for _, task := range x.Field("background_tasks").Array() {
			info.Waiting, info.Jobs = true, append(info.Jobs, task.Get("command").Str)
		}
	}
}

// workspace is the project, or the worktree of it that the session has moved to.
// cwd alone would not do, since it follows the agent's shell.
func workspace(x *hook.Exchange) string {
	project, moved := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), x.Cwd), ""
	x.Memo.Get("worktree", &moved)
	if x.Info.Child || x.Event == "PostToolUse" || x.Event == "PostToolUseFailure" { // A call ends where it began.
		return cmp.Or(moved, project)
	}
	now := ""
	if x.Cwd != project {
		tree, _ := x.Home.WorkTreeRoot(x.Cwd)
		if own, _ := x.Home.WorkTreeRoot(project); tree != own && x.Home.RepositoryRoot(tree) == x.Home.RepositoryRoot(own) {
			now = tree
		}
	}
	if now != moved {
		_ = x.Memo.Put("worktree", now) // Without it, a call's arguments say what changed.
	}
	return cmp.Or(now, project)
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "SessionStart":
		return start(x)
	case "MessageDisplay":
		return keepRemark(x)
	case "PreSkillShellCommand":
		return h.beforePreamble(ctx, x)
	}
	// What is left of earlier events comes first.
	return errors.Join(placePrompt(ctx, x), endPreambles(x), h.handleTurn(ctx, x))
}

func (h Host) handleTurn(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "UserPromptSubmit":
		return prompt(ctx, x)
	case "SubagentStart":
		return x.StartChild()
	case "PreToolUse":
		return errors.Join(sayRemarks(x), h.beforeTool(ctx, x))
	case "PostToolUse", "PostToolUseFailure":
		return h.afterTool(x)
	case "PostToolBatch":
		return errors.Join(sayRemarks(x), h.afterBatch(x))
	case "Stop":
		remarks(x).Clear() // What is left is the answer.
		return errors.Join(keepScheduled(x), endJobs(x), x.Stop(ctx, x.Field("last_assistant_message").Str))
	case "Interrupt", "StopFailure":
		remarks(x).Clear()
		if awaitsParent(x) {
			return nil
		}
		return errors.Join(x.EndOpenCalls(), x.Halt())
	case "SessionEnd":
		remarks(x).Clear()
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
