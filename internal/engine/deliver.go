package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	// maxHold is the longest that advisors keep a turn from closing.
	maxHold = 120 * time.Second
	// grace is how long one advisor's finding waits for the others', so that
	// those that finish together interrupt once.
	grace = time.Second
	// A hold looks this often for a worker that has died, and replaces it this many times.
	stallCheck      = 2 * time.Second
	maxReplacements = 2
)

// Step returns the messages that join the root agent's next step.
func (s *Session) Step() (messages []Message, err error) {
	if s.info.Child || s.stepIsEmpty() {
		return nil, nil
	}
	err = s.observe(func(t *tx) {
		hints := strings.TrimSpace(strings.Join(append(t.st.Hints, t.st.Clarify.Hint), "\n\n"))
		t.st.Hints, t.st.Clarify.Hint = nil, ""
		if hints != "" && t.clarifying() {
			messages = append(messages, Message{Text: hints, Summary: text.Line(hints, summaryChars)})
		}
		if line := t.projectChecksHint(); line != "" {
			messages = append(messages, Message{Text: line, Summary: text.Line(line, summaryChars)})
		}
		if t.mayDeliver() {
			if m := t.message(t.ledger().Aside(), false); m != nil {
				messages = append(messages, *m)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return messages, nil
}

// nothingToTell reports whether Step would return no message, under any settings.
func (st *state) nothingToTell() bool {
	return len(st.Hints) == 0 && st.Clarify.Hint == "" && (st.Project.Told || len(st.Project.List) == 0) && st.NothingWaiting
}

// Stop says that the turn is about to close. It runs the checks and starts the
// advisors, and waits for them if nobody would see a later note. A message
// continues the turn.
func (s *Session) Stop(ctx context.Context) (*Message, error) {
	if s.info.Child {
		return nil, nil
	}
	hold, failure := false, s.findAllChanges()
	message, err := s.deliver(func(t *tx) *Message {
		if !t.watching() {
			return nil
		}
		t.takeScanned(failure)
		t.record(session.Event{Type: session.End})
		t.recheck()
		if m := t.interrupt(); m != nil {
			return m
		}
		if !t.info.Attended && !t.info.CanWake { // Such a run may end without a word.
			t.pauseCI()
		}
		t.reviewTurn()
		if hold = t.st.Reviews.pending() && t.holds(); hold {
			t.log("flush-await", fields{})
		} else if !t.st.Reviews.pending() {
			t.announceUnheard()
		}
		return nil
	})
	if err == nil && hold {
		message, err = s.hold(ctx)
	}
	if err != nil || message != nil {
		return message, err
	}
	return nil, s.issueReceipt(ctx)
}

// Wake says that the agent is idle. A message starts a turn.
func (s *Session) Wake() (*Message, error) {
	if v, err := s.view(); err != nil || s.info.Child || v.st.NothingWaiting || v.st.Info.ID == "" {
		return nil, err
	}
	return s.deliver(func(t *tx) *Message {
		m := t.interrupt()
		if m == nil {
			t.announceUnheard()
			t.completeReceipt()
		}
		return m
	})
}

// deliver hands a message over only once it is on disk as sent, so that a crash
// can lose a delivery, and never repeat one. The finding stays open either way.
func (s *Session) deliver(take func(*tx) *Message) (message *Message, _ error) {
	if err := s.observe(func(t *tx) { message = take(t) }); err != nil {
		return nil, err
	}
	return message, nil
}

func (t *tx) reviewTurn() {
	r := &t.st.Reviews
	switch {
	case !r.Worthwhile && !r.Corrected:
		return
	case t.info.Waiting:
		t.requestReview(advisor.Paused)
	case r.Corrected:
		t.requestReview(advisor.Correction)
	default:
		t.requestReview(advisor.TurnEnd)
	}
	r.Worthwhile, r.Corrected, r.Checkpoints = false, false, advisor.Checkpoints{}
}

func (t *tx) holds() bool {
	unseen := !t.info.Attended || !t.info.CanWake && !t.settings.Advisors.RecordOnly && !t.info.Planning
	return unseen || t.settings.Advisors.AwaitReviewOnFlush
}

func (s *Session) hold(ctx context.Context) (*Message, error) {
	finished, err := s.awaitReviews(ctx)
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	return s.refreshed().deliver(func(t *tx) *Message {
		if m := t.interrupt(); m != nil {
			return m
		}
		if !finished {
			t.tell(text.HoldRanOut)
		}
		t.announceUnheard()
		return nil
	})
}

// awaitReviews waits until the advisors are done, or until one has an urgent
// finding and the others have had their grace.
func (s *Session) awaitReviews(ctx context.Context) (finished bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, maxHold)
	defer cancel()
	var urgentSince time.Time
	checked, replaced := time.Now(), 0
	for pause(ctx) {
		t, err := s.view()
		if err != nil || !t.st.Reviews.pending() {
			return true, err
		}
		if urgentSince.IsZero() && t.hasUrgent() {
			urgentSince = time.Now()
		} else if !urgentSince.IsZero() && time.Since(urgentSince) > grace && t.hasUrgent() {
			return true, nil
		}
		if time.Since(checked) > stallCheck {
			if checked = time.Now(); t.stalled() {
				if replaced++; replaced > maxReplacements {
					break
				}
				s.config.Host.Schedule(s.info)
			}
		}
	}
	return false, nil
}

// hasUrgent reports whether a finding would interrupt the agent now. A failure
// to tell shows when the hold ends.
func (v *snapshot) hasUrgent() (urgent bool) {
	if v.st.NothingWaiting || v.info.Planning {
		return false
	}
	if ledger, err := v.readLedger(); err != nil || !ledger.Urgent(*v.pace(), v.info.Waiting) {
		return false
	}
	_ = v.update(func(t *tx) { urgent = t.mayDeliver() && t.ledger().Urgent(*t.pace(), t.info.Waiting) })
	return urgent
}

// mayDeliver drops the waiting findings that no longer hold or are not wanted,
// and reports whether any is left.
func (t *tx) mayDeliver() bool {
	if t.findings == nil && t.st.NothingWaiting {
		return false
	}
	ledger := t.ledger()
	switch {
	case !ledger.HasWaiting(), t.settings.AdvisorsErr != nil:
		return false
	case !t.watching():
		ledger.Withhold()
	case t.settings.Advisors.RecordOnly:
		t.announce(ledger.Withhold()...)
	default:
		t.recheck()
	}
	return ledger.HasWaiting()
}

func (t *tx) interrupt() *Message {
	if !t.mayDeliver() || t.info.Planning {
		return nil
	}
	findings := t.ledger().Interrupt(t.pace(), t.info.Waiting, t.settings.Advisors.ImmuneTurns)
	t.st.Reviews.Corrected = t.st.Reviews.Corrected || len(findings) > 0
	t.st.Receipt.Due = t.st.Receipt.Due || t.st.Receipt.Issued && len(findings) > 0 // The last one is out of date.
	if len(findings) > 0 {
		t.st.Effort.Interruptions++
	}
	return t.message(findings, true)
}

func (t *tx) message(findings []finding.Finding, interruption bool) *Message {
	if len(findings) == 0 {
		return nil
	}
	for _, f := range findings {
		t.log("deliver", fields{"severity": f.Severity, "steered": interruption, "note": text.Head(f.Text, 200), "advisor": f.Source, "finding": f.ID})
	}
	return &Message{finding.Advice(findings, interruption, t.st.Lang), findings[0].Summary(summaryChars), findings}
}

// announceUnheard shows the user what matters and will not reach the agent
// before they write again. An unattended run also names what it leaves open.
func (t *tx) announceUnheard() {
	t.announce(slices.DeleteFunc(t.ledger().Open(), func(f finding.Finding) bool {
		delivered := f.Delivery != finding.Waiting && t.info.Attended
		return f.Severity == finding.Nit || f.Delivery == finding.Inherited || delivered
	})...)
}
