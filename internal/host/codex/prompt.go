package codex

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

// implementPlan is the message that Codex sends when the user approves a plan.
const implementPlan = "Implement the plan."

func prompt(ctx context.Context, x *hook.Exchange) error {
	if x.Info.Child {
		return x.StartChild()
	}
	words, plan := x.Field("prompt").Str, ""
	if words == implementPlan && !x.Info.Planning {
		plan = proposedPlan(x.Transcript)
	}
	message := engine.UserMessage{ID: x.Field("turn_id").Str, Text: words, Body: skillBody(x, words), Attachments: hook.PastedImages(words)}
	return errors.Join(followRewind(x), x.Prompt(ctx, message, plan))
}

// skillBody returns the body of the skill that a message begins with, as in "$ship v2".
func skillBody(x *hook.Exchange, words string) string {
	rest, isSkill := strings.CutPrefix(words, "$")
	fields := strings.Fields(text.Head(rest, 200))
	if !isSkill || len(fields) == 0 || strings.ContainsAny(fields[0], `/\.`) {
		return ""
	}
	top, _ := x.Home.WorkTreeRoot(x.Cwd)
	var files []string
	for _, folder := range []string{x.Cwd, top, x.Home.User} {
		files = append(files, filepath.Join(folder, ".agents", "skills", fields[0], "SKILL.md"))
	}
	files = append(files, filepath.Join(configDir(x.Home), "skills", fields[0], "SKILL.md"))
	return hook.CommandBody(files...)
}

// sayRemarks passes on what the agent has said in this turn since the last call.
// No hook carries it, but it is saved before the call's hook runs.
func sayRemarks(x *hook.Exchange) (err error) {
	if x.Info.Child {
		return nil
	}
	var unsaid []string
	for event := range recent(x.Transcript, `"AgentMessage"`, `"HookPrompt"`, turnStart) {
		item := event.Get("item")
		if event.Get("type").Str == "task_started" || item.Get("type").Str == "HookPrompt" { // What came before was an answer.
			break
		}
		if item.Get("type").Str != "AgentMessage" {
			continue
		}
		if first, _ := x.Memo.In("said").Once(item.Get("id").Str); !first {
			break
		}
		words, _ := transcript.Message(item.Get("content"))
		unsaid = append(unsaid, words)
	}
	for _, words := range slices.Backward(unsaid) {
		err = errors.Join(err, x.Say(words))
	}
	return err
}
