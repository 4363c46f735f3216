package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"spotter/internal/engine"
	"spotter/internal/text"
)

// Start handles SessionStart, which also follows a compaction.
func (x *Exchange) Start() error {
	if x.Info.Child {
		return nil
	}
	if x.Source == "resume" { // The history that was loaded has the instructions.
		return x.session().Resume()
	}
	if x.settings().Clarify.Enabled {
		x.reply.context = append(x.reply.context, engine.Instructions())
	}
	if x.Source == "compact" {
		return errors.Join(x.session().Compacted(), x.Step())
	}
	if x.worker.sweepDue() {
		x.worker.Schedule(x.Info)
	}
	return nil
}

// Prompt handles a message in the user's own words. plan is one that they
// approve with it, or "".
func (x *Exchange) Prompt(ctx context.Context, plan string) error {
	if line, ok := command(x.Text); ok {
		x.answerCommand(ctx, line)
		return nil
	}
	x.Memo.Drop("stopped")
	x.forgetCalls()
	if err := x.session().Prompt(engine.UserMessage{Text: x.Text, Attachments: attachments(x.Text)}); err != nil {
		return err
	}
	if plan != "" {
		if err := x.PlanApproved(plan); err != nil {
			return err
		}
	}
	return x.Step()
}

// command recognises a message such as "spotter status". Neither host lets an
// unknown slash command through.
func command(message string) (line string, ok bool) {
	words := strings.Fields(strings.ToLower(text.Head(message, 200)))
	if len(words) < 2 || words[0] != "spotter" {
		return "", false
	}
	alone := slices.Contains([]string{"status", "review", "findings", "brief", "on", "off"}, words[1])
	return strings.Join(words[1:], " "), alone && len(words) == 2 || words[1] == "dismiss" && len(words) == 3
}

func (x *Exchange) answerCommand(ctx context.Context, line string) {
	answer, err := x.session().Command(ctx, line)
	if err != nil {
		answer = err.Error()
	}
	x.reply.block = text.Plain(answer)
}

// attachments finds the placeholders that both hosts put in for pasted images.
func attachments(message string) (names []string) {
	for n := range min(strings.Count(message, "[Image #"), 100) {
		names = append(names, fmt.Sprintf("image %d", n+1))
	}
	return names
}

// PlanApproved makes a plan of the host's plan mode the brief.
func (x *Exchange) PlanApproved(plan string) error { return x.session().PlanApproved(plan) }

// Step adds what waits for the root agent to its next request.
func (x *Exchange) Step() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	messages, err := x.session().Step()
	for _, message := range messages {
		x.reply.context = append(x.reply.context, message.Text)
	}
	return err
}

// Stop handles the end of a turn, which a correction continues.
func (x *Exchange) Stop(ctx context.Context) error {
	if x.Info.Child {
		return nil
	}
	message, err := x.closeTurn(ctx)
	if message != nil {
		x.reply.block = message.Text
	}
	if x.Info.CanWake {
		// Without this word the waker gives up by itself.
		_ = x.Memo.Put("stopped", stopped{x.stopKey(), message == nil && err == nil})
	}
	return err
}

func (x *Exchange) closeTurn(ctx context.Context) (*engine.Message, error) {
	if err := x.session().Say(x.Answer); err != nil {
		return nil, err
	}
	return x.session().Stop(ctx)
}

// Halt handles a turn that the user cancelled, or that ended in an error.
func (x *Exchange) Halt() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	return x.session().Halt()
}

// End handles SessionEnd.
func (x *Exchange) End() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	return x.session().Close()
}

// Unknown is the error for an event that Spotter did not ask for.
func (x *Exchange) Unknown() error { return text.EventUnknown.With(text.Head(x.Event, 60)) }
