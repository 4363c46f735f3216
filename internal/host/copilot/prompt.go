package copilot

import (
	"context"
	"errors"
	"slices"
	"strings"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxAncestors is how many earlier messages a fork or a rewind passes on.
const maxAncestors = 50

// start comes with the first message. To Copilot, a fork is a session that is resumed.
func start(x *hook.Exchange) error {
	if x.Field("source").Str != "resume" {
		return x.Start()
	}
	err := awaitOwnRow(x)
	if origin := originOf(x); origin.Session != x.SessionID {
		return errors.Join(err, x.Inherit(origin))
	}
	return errors.Join(err, x.Resume())
}

// originOf reads from the transcript which messages the conversation holds, and
// which session got the last. A message's ID is the time that its hook was given.
func originOf(x *hook.Exchange) engine.Origin {
	origin, stands := engine.Origin{Session: x.SessionID}, false
	for row := range transcript.Recent(x.Transcript, `"user.message"`, `"userPromptSubmitted"`) {
		switch kind, input := row.Get("type").Str, row.Get("data.input"); {
		case row.Get("agentId").Exists():
		case kind == "user.message": // A rewind removes this row, and leaves its hook's.
			stands = true
		case kind == "hook.start" && stands:
			if stands = false; origin.Messages == nil {
				origin.Session = input.Get("sessionId").Str
			}
			origin.Messages = append(origin.Messages, input.Get("sessionId").Str+input.Get("timestamp").Raw)
		}
		if len(origin.Messages) == maxAncestors {
			break
		}
	}
	slices.Reverse(origin.Messages)
	return origin
}

func prompt(ctx context.Context, x *hook.Exchange) error {
	sent := x.Field("prompt").Str
	if x.Info.Child {
		return nil
	}
	if byMachine(sent) || store.Key(strings.TrimSpace(sent)) == progressOf(x).StopReason {
		return step(x)
	}
	message, skillFolder := typed(sent)
	message.ID = x.SessionID + x.Field("timestamp").Raw
	_, isCommand := engine.ChatCommand(message.Text)
	if isCommand && skillFolder != "" && !isUsersSkill(x.Home, skillFolder) {
		// A project's skill outranks the user's, and its text could pose as the arguments.
		x.Answer(text.CommandShadowed.With(skillFolder))
		return nil
	}
	x.Info.Planning = x.Info.Planning || strings.HasPrefix(sent, planMark)
	if err := x.Prompt(ctx, message, ""); err != nil || isCommand || !x.Memo.Has("compacted") {
		return err
	}
	return step(x)
}

// byMachine knows the prompts that Copilot sends itself. Nothing else in the payload tells.
func byMachine(prompt string) bool {
	return text.HasAnyPrefix(prompt, "<system_notification>", "[Scheduled prompt #", "You have not yet marked the task as complete using")
}

const (
	planMark  = "[[PLAN]]"
	skillMark = `The user explicitly invoked the "`
)

// typed finds what the user typed in the text that Copilot makes of a skill, or
// of a message in plan mode. For a skill it also returns its folder.
func typed(sent string) (message engine.UserMessage, skillFolder string) {
	if _, request, ok := strings.Cut(sent, "\n\nMy request: "); ok && strings.HasPrefix(sent, planMark) {
		sent = request
	}
	rest, isSkill := strings.CutPrefix(strings.TrimPrefix(sent, planMark+" "), skillMark)
	command, rest, _ := strings.Cut(rest, `"`)
	_, rest, hasFolder := strings.Cut(rest, "\nBase directory for this skill: ")
	if !isSkill || !hasFolder {
		return engine.UserMessage{Text: sent}, ""
	}
	skillFolder, body, _ := strings.Cut(strings.TrimSuffix(rest, "</skill-context>"), "\n")
	if _, line, ok := strings.Cut(body, "\n/spotter "); ok && command == "/spotter" { // As slashCommand spells it.
		return engine.UserMessage{Text: strings.TrimSpace(command + " " + line)}, skillFolder
	}
	// The arguments stay in the body, since they cannot be told from the skill's own text.
	return engine.UserMessage{Text: command, Body: strings.TrimSpace(body)}, skillFolder
}

func isUsersSkill(home store.Home, folder string) bool {
	return store.Within(configDir(home), folder) || pluginRoot() != "" && store.Within(pluginRoot(), folder)
}
