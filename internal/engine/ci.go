package engine

import (
	"context"
	"slices"
	"time"

	"spotter/internal/ci"
	"spotter/internal/session"
	"spotter/internal/store"
)

const (
	maxFollowedBranches = 4
	// pushLookUp bounds the look at git after a push.
	pushLookUp = 2 * time.Second
	// ciPoll is how often a follower sees whether it is still wanted.
	ciPoll = time.Second
)

// ciState is the pushes that a session follows.
type ciState struct {
	Watches []ci.Watch `json:"watches,omitempty"` // one for each branch, the latest last
	Paused  bool       `json:"paused,omitempty"`  // the agent is gone, so nobody would hear
	Changes int        `json:"changes,omitempty"` // how many the agent had made by the latest push
}

func (v *snapshot) followsCI() bool { return v.watching() && v.settings.Advisors.WatchCI && !v.saved }

// pushBy returns what a finished call pushed, or nil. It runs git, so it comes before the lock.
func (v *snapshot) pushBy(call session.Event) *ci.Push {
	if !v.followsCI() {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), pushLookUp)
	defer cancel()
	if push, ok := ci.PushBy(ctx, call, v.info.Workspace, time.Now()); ok {
		return &push
	}
	return nil
}

func (t *tx) followPush(push *ci.Push) {
	if push == nil {
		return
	}
	state, watch := &t.st.CI, ci.Watch{}
	if i := slices.IndexFunc(state.Watches, func(w ci.Watch) bool { return w.SameBranch(*push) }); i >= 0 {
		if watch = state.Watches[i]; watch.Commit == push.Commit {
			return
		}
		state.Watches = slices.Delete(state.Watches, i, i+1)
	}
	watch.Lang = t.st.Lang
	watch.Follow(*push, time.Now().UTC())
	*state = ciState{Watches: last(append(state.Watches, watch), maxFollowedBranches), Changes: t.st.Changes}
	t.schedule, t.st.Receipt.Due = true, true
}

// resumeCI runs when the user writes. A run may have ended, or been repeated, while nobody looked.
func (t *tx) resumeCI() {
	t.st.CI.Paused = false
	for i := range t.st.CI.Watches {
		t.st.CI.Watches[i].Reopen(time.Now().UTC())
	}
	t.schedule = t.schedule || t.nextWatch() != nil
}

func (t *tx) pauseCI() { t.st.CI.Paused = len(t.st.CI.Watches) > 0 }

// nextWatch returns the watch whose look is due first, or nil if there is nothing to follow.
func (v *snapshot) nextWatch() *ci.Watch {
	open := slices.DeleteFunc(slices.Clone(v.st.CI.Watches), func(w ci.Watch) bool { return w.Next.IsZero() })
	if len(open) == 0 || v.st.CI.Paused || !v.followsCI() {
		return nil
	}
	return new(slices.MinFunc(open, func(a, b ci.Watch) int { return a.Next.Compare(b.Next) }))
}

// FollowCI follows the session's pushes until their results are in, their time is
// up or the agent is gone. A host runs it beside Work, and nothing waits for it.
// Of calls that overlap, one does the work and the others return.
func (s *Session) FollowCI(ctx context.Context) error {
	for ctx.Err() == nil {
		// Asked again once the lease is free, since a push may just have found it taken.
		if v, err := s.refreshed().view(); err != nil || v.nextWatch() == nil {
			return err
		}
		release, err := store.Lease(s.path("ci.lease"))
		if release == nil {
			return err
		}
		err = Contain(func() error { return s.followWatches(ctx) })
		if release(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) followWatches(ctx context.Context) error {
	for ctx.Err() == nil {
		v, err := s.refreshed().view()
		if err != nil {
			return err
		}
		watch := v.nextWatch()
		if watch == nil {
			return nil
		}
		if wait := time.Until(watch.Next); wait > 0 {
			select {
			case <-ctx.Done():
			case <-time.After(min(wait, ciPoll)):
			}
		} else if err := v.lookAtCI(ctx, *watch); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) lookAtCI(ctx context.Context, watch ci.Watch) error {
	before := watch.State
	news := watch.Look(ctx, &ci.GH{Host: watch.Host, Workspace: s.info.Workspace, Dir: s.dir}, time.Now().UTC())
	if ctx.Err() != nil {
		return nil
	}
	err := s.refreshed().update(func(t *tx) {
		i := slices.IndexFunc(t.st.CI.Watches, func(w ci.Watch) bool { return w.Push == watch.Push })
		if i < 0 || !t.followsCI() { // A newer push has taken its place, or the user has switched it off.
			return
		}
		t.st.CI.Watches[i] = watch
		t.settleChecks(news.Fixed, news.Stale)
		if news.Raise != nil {
			t.raiseCheck(*news.Raise)
		}
	})
	if watch.State != before || news.Raise != nil {
		s.config.Host.Nudge(s.info)
	}
	return err
}

// ciParts speaks of the latest push for as long as it holds all of the agent's work, or is red.
func (v *snapshot) ciParts() []ReceiptPart {
	state := v.st.CI
	if len(state.Watches) == 0 || !v.followsCI() {
		return nil
	}
	watch, tone := state.Watches[len(state.Watches)-1], Neutral
	switch {
	case watch.State == ci.Failed:
		tone = Bad
	case state.Changes != v.st.Changes:
		return nil
	case watch.State == ci.Passed:
		tone = Good
	}
	return []ReceiptPart{{"ci", tone, watch.Summary()}}
}
