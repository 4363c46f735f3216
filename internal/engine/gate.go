package engine

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/gate"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

const (
	// pollInterval is how often a wait looks at the state, which another process may change.
	pollInterval = 15 * time.Millisecond
	// opinionLife is when no change waits any longer for a second opinion, whose
	// worker has died or cannot save it.
	opinionLife = 2 * clarify.OpinionWait
)

// BeforeTool decides whether a call may run. The decision holds even if there is an error.
func (s *Session) BeforeTool(ctx context.Context, call session.Call, ask clarify.Asker) (gate.Decision, error) {
	call = call.Parsed()
	allow := gate.Decision{Action: gate.Allow}
	if call.Tool() == clarify.HostQuestionTool {
		return s.limitQuestions(call)
	}
	effect := s.effect(call)
	if !effect.Change {
		return allow, nil
	}
	t, err := s.awaitOpinion(ctx)
	if t == nil {
		if s.Held() {
			return gate.Decision{Action: gate.Deny, Reason: text.HeldUnreadable.With(safe(text.Of(err))).EN}, err
		}
		return allow, err
	}
	decision := allow
	if t.clarifying() && t.st.Clarify.GateClosed() {
		var saveErr error
		decision, saveErr = t.meetClosedGate(ctx, call, effect, ask)
		err = cmp.Or(err, saveErr)
	}
	if decision.Action != gate.Deny {
		guarded, saveErr := t.meetGuard(ctx, call, ask)
		if err = cmp.Or(err, saveErr); guarded.Action != gate.Allow {
			decision = guarded
		}
	}
	if decision.Action != gate.Deny && t.watching() {
		_ = s.tracker().Before(call) // Without it, the call's arguments say what changed.
	} else if decision.Action != gate.Deny {
		t.missCall()
	}
	return decision, err
}

func (s *Session) limitQuestions(call session.Call) (gate.Decision, error) {
	t, err := s.view()
	if err == nil && t.clarifying() {
		if reason := t.st.Clarify.LimitHostQuestions(call, t.policy()); reason != "" {
			return gate.Decision{Action: gate.Deny, Reason: reason}, nil
		}
	}
	return gate.Decision{Action: gate.Allow}, err
}

// Held reports whether a closed gate is keeping changes from running.
func (s *Session) Held() bool {
	// dsh asks after each call, and most modes hold nothing, whatever the state.
	if s.settings.ClarifyErr == nil && !gate.Mode(s.settings.Clarify.GateMode).Holds() {
		return false
	}
	t, err := s.view()
	if err != nil {
		t.st = &state{GateMode: string(gate.ModeStrict), Clarify: clarify.State{Closed: s.marked()}}
	}
	return t.held()
}

func (s *Session) marked() bool {
	_, err := os.Stat(s.path(heldFile))
	return err == nil
}

func (v *snapshot) held() bool {
	return v.clarifying() && v.st.Clarify.GateClosed() && v.policy().Mode().Holds()
}

func (s *Session) effect(call session.Call) shell.Effect {
	return gate.Classify(call, s.settings.Clarify)
}

// awaitOpinion returns the state once no second opinion is due. If none comes
// in time, Settle decides without it. The state is nil if it cannot be read.
func (s *Session) awaitOpinion(ctx context.Context) (*snapshot, error) {
	ctx, cancel := context.WithTimeout(ctx, clarify.OpinionWait)
	defer cancel()
	for {
		t, err := s.view()
		switch {
		case err != nil:
			return nil, err
		case t.st.Clarify.Opinion == nil || !t.clarifying() || t.policy().Mode() == gate.ModeOff:
			return t, nil
		case time.Since(t.st.Heard) > opinionLife, !pause(ctx):
			t.st.Clarify.Settle(nil, t.policy()) // So that it stands even if it cannot be saved.
			return t, s.update(func(saved *tx) {
				saved.st.Clarify.Settle(nil, saved.policy())
				t.st = saved.st
			})
		}
	}
}

// pause waits a moment, and reports whether there is time to go on waiting.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollInterval):
		return true
	}
}

func (v *snapshot) meetClosedGate(ctx context.Context, call session.Call, effect shell.Effect, ask clarify.Asker) (gate.Decision, error) {
	p := v.policy()
	what := text.GatePart.With(secret.Mask(effect.Part), effect.Why)
	switch p.Mode().WhileClosed(p.Attended) {
	case gate.Allow:
		return gate.Decision{Action: gate.Allow}, v.warn()
	case gate.Ask:
		if v.info.Approvals {
			return gate.Decision{Action: gate.Ask, Reason: text.GateAsk.With(v.st.Clarify.WhyClosed(), text.Line(describe(call), 500)).In(p.Lang)}, nil
		}
		answers, err := show(ctx, ask, clarify.ApprovalCard(describe(call), v.st.Clarify.WhyClosed(), p.Lang))
		allowed, feedback := clarify.Approved(answers, p.Lang)
		switch {
		case err == nil && allowed:
			return gate.Decision{Action: gate.Allow}, nil
		case feedback != "":
			what = text.GateFeedback.With(what, feedback)
		case !errors.Is(err, clarify.ErrNoCard):
			what = text.GateRejected.With(what)
		}
	}
	var err error
	if !p.Attended && v.st.Clarify.Closed && !v.hasTold(text.HeldUnattended.EN) {
		err = v.update(func(t *tx) { t.tell(text.HeldUnattended) })
	}
	return gate.Decision{Action: gate.Deny, Reason: v.st.Clarify.Denial(what, p)}, err
}

// warn tells agent and user, once, that changes are running past the closed gate.
func (v *snapshot) warn() error {
	if v.policy().Mode() != gate.ModeWarn || v.st.Clarify.Warned() {
		return nil
	}
	return v.update(func(t *tx) {
		if !t.st.Clarify.Warned() {
			t.tellThisTurn(t.st.Clarify.Warn(t.policy()))
		}
	})
}

// describe names a call for the user who must approve it.
func describe(call session.Call) string {
	target := call.Command()
	if target == "" {
		paths, _ := call.Targets()
		target = strings.Join(paths, ", ")
	}
	const most = 4000
	if shown := secret.Head(target, most); text.Len(target) > most {
		target = shown + " …"
	} else {
		target = shown
	}
	return strings.TrimSpace(call.Name + " " + target)
}

func show(ctx context.Context, ask clarify.Asker, card []clarify.Question) ([]clarify.Answer, error) {
	if ask == nil {
		return nil, clarify.ErrNoCard
	}
	return ask(ctx, card)
}
