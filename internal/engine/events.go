package engine

import (
	"errors"
	"strings"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/clarify/judge"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

// UserMessage is a message in a person's own words.
type UserMessage struct {
	ID          string // the host's, if it has one that outlasts a fork
	Text        string
	Attachments []string // names only
	Guest       bool     // it is not from the session's owner, so it cannot open the gate
	// Body is what a slash command or skill in Text stands for. Judge and reviewers
	// read it, but it may come from the repository, so it opens and approves nothing.
	Body string
}

func (m UserMessage) whole() string { return strings.TrimSpace(m.Text + "\n\n" + m.Body) }

// Prompt takes a person's message. The host keeps wake-ups, plugins' notes and
// a subagent's task away from it.
func (s *Session) Prompt(m UserMessage) error {
	if s.info.Child {
		return nil
	}
	err := s.observe(func(t *tx) {
		t.openTurn(m.ID)
		t.st.Lang = text.Detect(m.whole(), t.st.Lang)
		t.tellOfSettings()
		t.hearForGuard(m)
		if t.clarifying() {
			t.hear(m)
		}
		t.offerRule(m)
		t.pace().UserWrote()
		t.startReceipt()
		t.st.Reviews.Checkpoints, t.st.Reviews.Corrected = advisor.Checkpoints{}, false
		for _, a := range t.st.Reviews.Advisors {
			a.Recent = 0
		}
		if t.watching() {
			t.announceInherited()
			t.copyRoster()
			t.renewProjectChecks()
			t.record(session.Event{Type: session.User, Text: m.whole(), Attachments: m.Attachments})
		}
		scanDue := t.trackTurn()
		// A review that the last process did not finish is taken up again.
		t.schedule = scanDue || t.st.Clarify.Opinion != nil || t.st.Reviews.pending()
		t.resumeCI()
	})
	if err != nil {
		s.hearUnsaved(m)
	}
	return err
}

func (t *tx) hear(m UserMessage) {
	if m.Guest && t.st.Clarify.GateClosed() {
		return
	}
	t.st.Heard = time.Now().UTC()
	p := t.policy()
	p.Guest = m.Guest
	words := m.Text
	if m.Body != "" && !judge.Skips(m.Text, p.BypassKeywords) {
		words = m.whole()
		p.Guest = p.Guest || t.st.Clarify.GateClosed() || judge.Skips(words, p.BypassKeywords)
	}
	heard := t.st.Clarify.Hear(words, len(m.Attachments), t.st.LastAnswer, p)
	if heard.BriefEnded {
		t.tellThisTurn(text.BriefOutlived)
	}
	if heard.Confirmed != nil {
		_, _ = t.remember(heard.Confirmed) // It tells the user of a failure.
	}
	t.offerPreferences(heard.NewTask)
}

// Say takes the root agent's text.
func (s *Session) Say(answer string) error {
	if s.info.Child || strings.TrimSpace(answer) == "" {
		return nil
	}
	return s.observe(func(t *tx) {
		if t.clarifying() {
			t.st.Clarify.Said(answer, t.policy())
			t.st.LastAnswer = secret.Tail(answer, 1000)
		}
		if t.watching() {
			t.record(session.Event{Type: session.Assistant, Text: answer})
		}
	})
}

// AfterTool takes a finished call, a denied one too.
func (s *Session) AfterTool(e session.Event) error {
	if clarify.IsTool(e.Tool()) {
		return nil // RunTool has recorded what matters.
	}
	e.Type, e.Call = session.Tool, e.Parsed()
	mayChange := s.effect(e.Call).Change
	if s.info.Child && !mayChange {
		return nil
	}
	before, err := s.view()
	if err != nil {
		return err
	}
	var found workspace.Outcome
	if mayChange && before.watching() {
		found = before.changesOf(e)
		e.Changes = found.Changes
	}
	push := before.pushBy(e)
	return s.observe(func(t *tx) {
		if !e.Error {
			t.st.Guard.Ran(e.ID)
		}
		if t.clarifying() && mayChange && !e.Error {
			t.st.Clarify.Changed(t.policy())
		}
		if t.clarifying() && e.Tool() == clarify.HostQuestionTool && !e.Error {
			t.st.Clarify.HostAsked(e.Output, t.policy())
		}
		if !t.watching() {
			if mayChange {
				t.missedCall(e)
			}
			return
		}
		t.takeChanges(nil) // They came before this call's.
		t.record(e)
		t.followPush(push)
		t.handovers = append(t.handovers, found.Handovers...)
		t.schedule = t.schedule || found.ScanDue
		if gap := found.Gap; gap != nil {
			t.write(advisor.Gap(t.st.Steps, gap.EN))
			t.missed(*gap)
		}
		if t.st.Reviews.Checkpoints.Step(len(e.Changes) > 0) && t.settings.Advisors.Checkpoints {
			t.requestReview(advisor.Checkpoint)
		}
	})
}

// PlanApproved takes a plan that the user approved in the host's plan mode.
func (s *Session) PlanApproved(plan string) error {
	return s.observe(func(t *tx) {
		if !s.info.Child {
			_, _ = t.remember(t.st.Clarify.ApprovePlan(plan)) // It tells the user of a failure.
		}
	})
}

// Halt says that the user cancelled, or that the turn ended in an error. What
// the agent changed is still reviewed, but nothing wakes it.
func (s *Session) Halt() error {
	if s.info.Child {
		return nil
	}
	_ = s.tracker().Abandon() // What it cannot end now, it forgets by age.
	failure := s.findAllChanges()
	return s.observe(func(t *tx) {
		t.takeChanges(failure)
		t.pace().Halted = true
		if t.watching() && t.st.Reviews.Checkpoints.Changed && s.info.Attended {
			t.st.Reviews.Checkpoints = advisor.Checkpoints{}
			t.requestReview(advisor.Paused)
		}
		if t.st.Receipt.Due {
			t.writeReceipt()
		}
	})
}

// Resume says that a stored session was opened again. Unfinished reviews go on,
// and their notes wait until the user writes.
func (s *Session) Resume() error {
	if t, err := s.view(); err != nil || t.st.Info.ID == "" || s.info.Child {
		return err
	}
	return s.observe(func(t *tx) {
		t.pace().Halted = true
		t.schedule = t.st.Reviews.pending()
		if t.held() && t.st.Clarify.Closed {
			t.tellThisTurn(text.StillHeld)
		}
	})
}

// Compacted says that the host has summarised its history, so the agent may
// have lost the brief and the preferences.
func (s *Session) Compacted() error {
	return s.observe(func(t *tx) {
		t.st.Project.Told = false
		if s.info.Child || !t.clarifying() {
			return
		}
		t.offerPreferences(true)
		if brief := t.st.Clarify.Brief; brief != nil {
			t.hint(text.HintBrief.With(brief.Text(t.st.Lang)))
		}
	})
}

// Close says that the agent is gone. A session that was switched off stays off.
func (s *Session) Close() error {
	if s.info.Child {
		return nil
	}
	dropErr := s.dropCopies()
	v, err := s.view()
	switchedOn := v.st.Switch != nil && v.st.Switch.On
	if err != nil || !switchedOn && v.nextWatch() == nil {
		return errors.Join(err, dropErr)
	}
	return errors.Join(s.update(func(t *tx) {
		if t.pauseCI(); switchedOn {
			t.st.Switch = nil
		}
	}), dropErr)
}
