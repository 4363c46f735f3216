package ci

import (
	"context"
	"errors"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/text"
)

const (
	// Patience is how long a push is followed.
	Patience = time.Hour
	// startTime is how long checks may take to appear.
	startTime = 3 * time.Minute
	// The wait between two looks is half the push's age, within these bounds.
	shortestWait = 4 * time.Second
	longestWait  = 2 * time.Minute
	// confirmTime is how long a result is looked at again, since a slower service may yet add a check.
	confirmTime = 30 * time.Second
	maxKept     = 20
)

// Watch is where the following of one branch stands.
type Watch struct {
	Push
	Lang    text.Lang `json:"lang,omitempty"` // of its finding
	Started time.Time `json:"started"`
	Next    time.Time `json:"next,omitzero"` // when to look; zero once it is over
	State   State     `json:"state,omitempty"`
	Since   time.Time `json:"since,omitzero"`   // when that state was first seen
	Limited time.Time `json:"limited,omitzero"` // until when GitHub wants no request

	// Parent is the repository that this one is a fork of, where a pull request's checks run.
	Parent string `json:"parent,omitempty"`
	Base   string `json:"base,omitempty"` // the default branch

	// Red is the commit of the finding that stands, and Failing is the checks that failed on it.
	Red     string   `json:"red,omitempty"`
	Failing []string `json:"failing,omitempty"`
}

// News is what a look means for the findings.
type News struct {
	Raise *finding.Note
	Fixed []string // keys
	Stale []string // keys
}

// Follow turns to a new push. An earlier failure stands until its checks are seen to pass.
func (w *Watch) Follow(push Push, now time.Time) {
	w.Push, w.Started, w.State, w.Since = push, now, Unknown, now
	w.Next = later(now, w.Limited)
}

// Reopen asks for one more look at a push whose result may have changed since the watch ended.
func (w *Watch) Reopen(now time.Time) {
	if w.Next.IsZero() && (w.State == Failed || w.State == Running) {
		w.Next = later(now, w.Limited)
	}
}

// Look asks GitHub once, and says when to look next. A failure to ask changes nothing that was seen.
func (w *Watch) Look(ctx context.Context, api API, now time.Time) (news News) {
	age := now.Sub(w.Started)
	w.Next = now.Add(min(max(age/2, shortestWait), longestWait))
	checks, err := w.checks(ctx, api, now)
	limit, limited := errors.AsType[RateLimit](err)
	switch {
	case err == nil:
		news = w.take(ctx, api, checks, now)
	case limited:
		w.Limited, w.Next = limit.Until, later(w.Next, limit.Until)
	case errors.Is(err, ErrNoAccess), errors.Is(err, ErrNotFound) && age > confirmTime:
		if w.Next = (time.Time{}); w.State == Unknown {
			w.State = NoAccess
		}
	case errors.Is(err, errTooManyChecks):
		w.Next = time.Time{}
	}
	if w.Next.Sub(w.Started) > Patience {
		w.Next = time.Time{}
	}
	return news
}

func (w *Watch) checks(ctx context.Context, api API, now time.Time) ([]check, error) {
	if w.Base == "" {
		about, err := get(ctx, api, "repos/"+w.Repository)
		if err != nil {
			return nil, err
		}
		w.Base = about.Get("default_branch").Str
		if parent := about.Get("parent.full_name").Str; repositoryName.Match(parent) {
			w.Parent, w.Base = parent, about.Get("parent.default_branch").Str
		}
	}
	checks, err := checksOf(ctx, api, w.Repository, w.Commit, now)
	if err != nil || w.Parent == "" {
		return checks, err
	}
	upstream, err := checksOf(ctx, api, w.Parent, w.Commit, now)
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrNoAccess) {
		return checks, nil
	}
	return append(checks, upstream...), err
}

func (w *Watch) take(ctx context.Context, api API, checks []check, now time.Time) (news News) {
	state := overall(checks)
	if state == NoChecks && now.Sub(w.Started) < startTime {
		return News{}
	}
	if state != w.State {
		w.State, w.Since = state, now
	}
	confirmed := now.Sub(w.Since) >= confirmTime
	if state == NoChecks || confirmed && (state == Passed || state == Cancelled) {
		w.Next = time.Time{}
	}
	var standing []string
	if w.Red != "" {
		standing = []string{key(w.Red)}
	}
	cured := allAmong(w.Failing, names(inState(checks, Passed)))
	switch failed := inState(checks, Failed); {
	case state == Failed && w.Red != w.Commit:
		news = News{Raise: new(w.note(ctx, api, failed, now)), Stale: standing}
		w.Red = w.Commit
		fallthrough
	case state == Failed:
		all := names(failed)
		w.Failing = all[:min(len(all), maxKept)]
	case state == Passed && cured:
		news.Fixed, w.Red, w.Failing = standing, "", nil
	case state == Passed && confirmed && !anyAmong(w.Failing, names(inState(checks, NoChecks))):
		news.Stale, w.Red, w.Failing = standing, "", nil // What failed is no longer run.
	}
	return news
}

// Summary words the state for the receipt.
func (w *Watch) Summary() text.Phrase {
	over := w.Next.IsZero()
	switch {
	case w.State == Passed:
		return text.CIPassed
	case w.State == Failed:
		return text.CIFailed
	case w.State == Cancelled:
		return text.CICancelled
	case w.State == NoChecks:
		return text.CINone
	case w.State == NoAccess:
		return text.CINoAccess
	case w.State == Running && !over:
		return text.CIRunning
	case over:
		return text.CIUnknown
	}
	return text.CIAwaited
}

func key(commit string) string { return "ci:" + commit }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func allAmong(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}

func anyAmong(some, all []string) bool {
	return slices.ContainsFunc(some, func(name string) bool { return slices.Contains(all, name) })
}
