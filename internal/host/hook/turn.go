package hook

import (
	"context"
	"errors"
	"strings"

	"spotter/internal/engine"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Start handles a new conversation. It may come after the first message.
func (x *Exchange) Start() error {
	if x.Info.Child {
		return nil
	}
	x.instruct()
	if x.worker.sweepDue() {
		x.worker.Schedule(x.Info)
	}
	return nil
}

func (x *Exchange) instruct() {
	if x.settings().Clarify.Enabled {
		x.reply.context = append(x.reply.context, engine.Instructions())
	}
}

// Resume handles a conversation that is opened again. Its history has the instructions.
func (x *Exchange) Resume() error {
	if x.Info.Child {
		return nil
	}
	return x.session().Resume()
}

// Compacted handles a conversation whose history the host has summarised.
func (x *Exchange) Compacted() error {
	if x.Info.Child {
		return nil
	}
	x.instruct()
	return errors.Join(x.session().Compacted(), x.Step())
}

// Inherit handles a fork or a rewind. A fork's must come before all else in it.
func (x *Exchange) Inherit(origin engine.Origin) error { return x.session().Inherit(origin) }

// StartChild gives a subagent the brief, once.
func (x *Exchange) StartChild() error {
	brief := x.session().BriefForChild()
	if brief == "" {
		return nil
	}
	first, err := x.Memo.In("briefed").Once(x.AgentID)
	if first {
		x.reply.context = append(x.reply.context, brief)
	}
	return err
}

// Prompt handles a message that the host says is the user's. plan is one that
// they approve with it, or "".
func (x *Exchange) Prompt(ctx context.Context, message engine.UserMessage, plan string) error {
	if x.isOwnNote(message.Text) {
		return x.Step()
	}
	if line, ok := engine.ChatCommand(message.Text); ok {
		x.reply.answer = x.command(ctx, line)
		return nil
	}
	x.Memo.Drop("stopped")
	x.forgetCalls()
	if err := x.Hear(message); err != nil {
		return err
	}
	if plan != "" {
		if err := x.PlanApproved(plan); err != nil {
			return err
		}
	}
	return x.Step()
}

// Hear passes on words of the user's that come with no prompt hook of their own.
func (x *Exchange) Hear(message engine.UserMessage) error { return x.session().Prompt(message) }

// RunCommand runs a line such as "status" that the user gave earlier, and shows them the result.
func (x *Exchange) RunCommand(ctx context.Context, line string) {
	x.reply.notices = append(x.reply.notices, x.command(ctx, line))
}

func (x *Exchange) command(ctx context.Context, line string) string {
	answer, err := x.session().Command(ctx, line)
	if err != nil {
		answer = err.Error()
	}
	return text.Plain(answer)
}

// Answer answers a message in the agent's place.
func (x *Exchange) Answer(what text.Phrase) { x.reply.answer = x.shown(what) }

// PlanApproved makes a plan of the host's plan mode the brief.
func (x *Exchange) PlanApproved(plan string) error { return x.session().PlanApproved(plan) }

// Watching reports whether the session's work is checked and reviewed. If it is
// not, nothing of it may be stored.
func (x *Exchange) Watching() bool { return x.session().Watching() }

// Say handles what the agent says between calls.
func (x *Exchange) Say(remark string) error { return x.session().Say(remark) }

// Step adds what waits for the root agent to its next request.
func (x *Exchange) Step() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	messages, err := x.session().Step()
	for _, message := range messages {
		x.reply.context = append(x.reply.context, message.Text)
		x.tellOfFindings(text.AgentWasTold, message)
	}
	return err
}

// Stop handles the end of a turn, which a correction continues.
func (x *Exchange) Stop(ctx context.Context, answer string) error {
	if x.Info.Child {
		return nil
	}
	message, err := x.closeTurn(ctx, answer)
	if message != nil {
		x.reply.note = message.Text
		x.tellOfFindings(text.AgentWasSentBack, *message)
		err = x.Memo.Put("note", markOf(message.Text))
	}
	if x.Info.CanWake {
		// Without this word the waker gives up by itself.
		_ = x.Memo.Put("stopped", stopped{x.stopKey(), message == nil && err == nil})
	}
	return err
}

func (x *Exchange) closeTurn(ctx context.Context, answer string) (*engine.Message, error) {
	if err := x.Say(answer); err != nil {
		return nil, err
	}
	return x.session().Stop(ctx)
}

// tellOfFindings shows the user what was caught, without the agent's instructions.
func (x *Exchange) tellOfFindings(how text.Phrase, message engine.Message) {
	for _, f := range message.Findings {
		if x.seenByUser() {
			x.Tell(how.With(f.ID, f.Summary(400)))
		}
	}
}

// noteMark recognises a note without holding its text.
type noteMark struct {
	Key   string
	Bytes int
}

func markOf(note string) noteMark {
	note = strings.TrimSpace(note)
	return noteMark{store.Key(note), len(note)}
}

// isOwnNote reports whether a message is the note that last continued a turn.
// Some hosts send it through the prompt hook, after a heading of theirs or before a trailer.
func (x *Exchange) isOwnNote(message string) bool {
	var note noteMark
	message = strings.TrimSpace(message)
	if !x.Memo.Get("note", &note) || len(message) < note.Bytes {
		return false
	}
	isNote := markOf(message[:note.Bytes]) == note || markOf(message[len(message)-note.Bytes:]) == note
	return isNote && x.Memo.Drop("note")
}

// Halt handles a turn that the user cancelled, or that ended in an error.
func (x *Exchange) Halt() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	return x.session().Halt()
}

// End handles the end of the session.
func (x *Exchange) End() error {
	if x.Info.Child {
		return nil
	}
	x.Memo.Drop("stopped")
	return x.session().Close()
}

// Unknown is the error for an event that Spotter did not ask for.
func (x *Exchange) Unknown() error { return text.EventUnknown.With(text.Head(x.Event, 60)) }
