// Package copilot owns what is particular to GitHub Copilot CLI: what its hook
// payloads and saved sessions mean, and where Spotter goes in its config.
package copilot

import (
	"cmp"
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/host/hook"
	"spotter/internal/store"
)

const name = "copilot"

// Host is GitHub Copilot CLI.
type Host struct{}

func (Host) Name() string  { return name }
func (Host) Title() string { return "Copilot CLI" }

// events lists the hooks that Spotter asks for. A payload does not name its event,
// so each is known by a field that those below it lack. Under Claude Code's names
// for the events it would, but several tools would then share one name.
var events = []struct {
	name, field string
	stage       hook.Stage
}{
	{"postToolUse", "toolResult", hook.Other},
	{"postToolUseFailure", "error", hook.Other},
	{"preToolUse", "toolName", hook.BeforeCall},
	{"userPromptSubmitted", "prompt", hook.AtPrompt},
	{"sessionStart", "source", hook.Other},
	{"agentStop", "stopReason", hook.AtStop},
	{"subagentStart", "agentName", hook.Other},
	{"sessionEnd", "reason", hook.Unseen},
}

func (Host) Parse(raw gjson.Result) hook.Payload {
	fields := raw.Map()
	p := hook.Payload{SessionID: fields["sessionId"].Str, AgentID: fields["agentId"].Str, Cwd: fields["cwd"].Str}
	p.Name, p.Input = fields["toolName"].Str, fields["toolArgs"]
	for _, event := range events {
		if fields[event.field].Exists() {
			p.Event, p.Stage = event.name, event.stage
			break
		}
	}
	if parent := fields["parentAgentId"].Str; parent != "" { // It may be a subagent too.
		root, _ := hook.Ticket(store.FindHome(), agentTicket(parent))
		p.SessionID = cmp.Or(root.ID, parent)
	}
	// VS Code reads the same hooks, and has payloads of its own. The plugin stands by for the user's hooks.
	if fields["timestamp"].Type == gjson.String || pluginRoot() != "" && hasHooks(store.FindHome()) {
		p.Stage = hook.Foreign
	}
	return p
}

func agentTicket(id string) string { return name + " agent " + id }

// Describe leaves CanWake unset: no hook can start a turn.
func (Host) Describe(x *hook.Exchange) {
	x.Transcript = sessionFile(x.Home, x.SessionID, "events.jsonl")
	x.Info.Workspace, x.Info.Attended = x.Cwd, hook.AttendedInTerminal(name)
	progressOf(x).describe(&x.Info)
}

func (h Host) Handle(ctx context.Context, x *hook.Exchange) error {
	if x.Event == "sessionStart" {
		return start(x)
	}
	return errors.Join(catchUp(x), h.handleTurn(ctx, x))
}

func (h Host) handleTurn(ctx context.Context, x *hook.Exchange) error {
	switch x.Event {
	case "userPromptSubmitted":
		return prompt(ctx, x)
	case "subagentStart":
		return errors.Join(x.LeaveTicket(agentTicket(x.AgentID)), x.StartChild())
	case "preToolUse":
		call := h.Call(x, x.Tool)
		if call.Name == completion && !x.Info.Child { // With -p, no hook can continue the run after this call.
			return stop(ctx, x, call.Arg("summary"))
		}
		if clarify.IsTool(call.Tool()) && call.Tool() != clarify.ResearchTool {
			x.SkipPermission() // They only ask the user something.
		}
		return x.BeforeToolAlone(ctx, call)
	case "postToolUse":
		if x.Name == completion {
			return nil
		}
		return errors.Join(afterTool(x, h.Call(x, x.Tool), x.Field("toolResult.textResultForLlm").Str), step(x))
	case "postToolUseFailure": // What this hook adds does not reach the agent, so notes wait.
		return x.AfterTool(failed(h.Call(x, x.Tool), x.Field("error").String()))
	case "agentStop":
		if progressOf(x).Complete {
			return nil
		}
		return stop(ctx, x, "") // catchUp has passed on the answer.
	case "sessionEnd":
		if progressOf(x).goesOn() && x.Field("reason").Str == "complete" {
			return nil
		}
		return x.End()
	}
	return x.Unknown()
}

// completion is the tool with which the agent gives its answer in autopilot.
const completion = "task_complete"

func stop(ctx context.Context, x *hook.Exchange, answer string) error {
	for _, job := range x.Jobs() {
		x.Info.Waiting, x.Info.Jobs = true, append(x.Info.Jobs, job.Command())
	}
	return errors.Join(x.EndOpenCalls(), x.Stop(ctx, answer))
}

// step gives the agent what waits for it, and what it has lost if its history was summarised.
func step(x *hook.Exchange) error {
	if !x.Info.Child && x.Memo.Drop("compacted") {
		return x.Compacted()
	}
	return x.Step()
}

func (h Host) Ticket(x *hook.Exchange) string {
	return hook.TicketByArguments(name, h.Call(x, x.Tool).Tool(), x.Input)
}

func (Host) TicketOf(call hook.MCPCall) string {
	return hook.TicketByArguments(name, call.Tool, call.Input)
}

// Copilot gives hooks and servers no variable from a project's settings or .env file.

func (Host) HookEnvironment(string) (none hook.ProjectEnvironment)   { return none }
func (Host) ServerEnvironment(string) (none hook.ProjectEnvironment) { return none }
