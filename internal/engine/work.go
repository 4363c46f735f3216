package engine

import (
	"cmp"
	"context"
	"log"
	"runtime/debug"
	"slices"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

const advisorsFolder = "advisors"

func (t *tx) requestReview(occasion advisor.Occasion) {
	t.st.Reviews.Requested++
	t.st.Reviews.Occasion, t.schedule = occasion, true
	t.log("trigger", fields{"turn": t.pace().Turn, "occasion": occasion})
}

// Work runs the second opinion and the reviews that are due, side by side, and
// returns when they are over. Any number of calls may overlap, in any processes.
// If ctx ends first, what is unfinished stays due.
func (s *Session) Work(ctx context.Context) error {
	s.tracker().AwaitCalls()
	s.searchCredentialFiles() // A script may have made one since the last search.
	done := make(chan error)
	start := func(job func() error) { go func() { done <- Contain(job) }() }
	start(func() error { return s.secondOpinion(ctx) })
	var reviewers []advisor.Reviewer
	err := Contain(func() (err error) {
		s.scanChanges() // First, so that a review that is due reads what it finds.
		reviewers, err = s.assign(ctx)
		return err
	})
	for _, r := range reviewers {
		start(func() error { return s.serve(ctx, r) })
	}
	var graceOver <-chan time.Time
	for running := len(reviewers) + 1; running > 0; {
		select {
		case jobErr := <-done:
			running, err = running-1, cmp.Or(err, jobErr)
			if graceOver == nil && running < len(reviewers) {
				graceOver = time.After(grace)
			}
		case <-graceOver:
			graceOver = nil
			s.config.Host.Nudge(s.info)
		}
	}
	s.config.Host.Nudge(s.info)
	return err
}

// Contain turns a panic into an error, so that a bug costs only the job that met it.
func Contain(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = text.InternalError.With(cause)
			log.Printf("%s\n%s", secret.Mask(err.Error()), debug.Stack())
		}
	}()
	return job()
}

// assign hands the latest review to the roster as it is now, and returns the
// advisors that have one due.
func (s *Session) assign(ctx context.Context) (due []advisor.Reviewer, _ error) {
	t, err := s.view()
	if err != nil || !t.st.Reviews.pending() {
		return nil, err
	}
	active := s.loadAdvisors(ctx)
	if ctx.Err() != nil {
		return nil, nil
	}
	err = s.update(func(t *tx) {
		r := &t.st.Reviews
		t.tellOfRoster(active.warnings)
		for _, a := range r.Advisors {
			if !slices.ContainsFunc(active.reviewers, func(c advisor.Reviewer) bool { return c.Slug == a.Slug }) {
				a.Done, a.Outcome, a.Cause, a.Paused = a.Wanted, "", nil, new(text.LeftRoster)
			}
		}
		if t.st.Coverage.waiting() { // An advisor that joins reads what nobody has.
			r.Covered = min(r.Covered, t.st.Coverage.From)
		}
		r.NoAdvisor, r.NoRoute = len(active.reviewers) == 0, len(active.reviewers) > 0 && !active.anyRoute()
		for _, reviewer := range active.reviewers {
			a := r.record(reviewer.Slug)
			a.Name, a.Route, a.Wanted = reviewer.Name, reviewer.Route, r.Requested
			if a.due() && reviewer.Route.Model == "" {
				a.Done = a.Wanted
				t.notReviewed(a, active.noRoute)
			} else if a.due() {
				due = append(due, reviewer)
			}
		}
		t.st.ProviderChosen = t.st.ProviderChosen && !active.noProviders
		r.Assigned, r.Covered = r.Requested, t.st.Journal
		t.completeReceipt()
	})
	if err != nil {
		return nil, err
	}
	return due, nil
}

// activeAdvisors is the advisors that are on, ready to review.
type activeAdvisors struct {
	reviewers   []advisor.Reviewer // with no Route if they have nowhere to go
	warnings    []text.Phrase
	noRoute     error // why
	noProviders bool
}

func (a activeAdvisors) anyRoute() bool {
	return slices.ContainsFunc(a.reviewers, func(r advisor.Reviewer) bool { return r.Route.Model != "" })
}

func (s *Session) loadAdvisors(ctx context.Context) activeAdvisors {
	values := s.settings.Advisors
	found := s.rosterInForce()
	client := s.config.Models(s.settings.Values)
	catalog, err := catalogOf(ctx, client)
	c := activeAdvisors{warnings: found.Warnings, noRoute: text.NoProvider, noProviders: err == nil && len(catalog) == 0 && s.info.Provider == ""}
	if err != nil {
		c.noRoute = err
	} else if _, why, ok := (roster.Advisor{}).Route(values, s.agentRoute(), catalog); !ok && why != nil {
		c.noRoute = *why
	}
	for _, a := range found.Active() {
		route, warning, ok := a.Route(values, s.agentRoute(), catalog)
		if warning != nil && err == nil && *warning != text.Of(c.noRoute) {
			c.warnings = append(c.warnings, *warning)
		}
		if !ok || err != nil {
			route = model.Route{}
		}
		reviewer := advisor.Reviewer{
			Advisor: a, Guidance: found.Guidance, Rules: s.rulesSource(found), Settings: values,
			Client: client, Catalog: catalog, Route: route,
			Journal: s.journal(), CacheKey: store.Key(s.info.ID + "/" + a.Slug),
		}
		if s.diff != nil && s.diff.Files != nil {
			reviewer.Tools = s.diff.Files
		} else if w, err := workspace.Open(s.info.Workspace); err == nil {
			reviewer.Tools = w
		}
		c.reviewers = append(c.reviewers, reviewer)
	}
	return c
}

func catalogOf(ctx context.Context, client model.Client) ([]model.Provider, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return client.Catalog(ctx)
}

func (s *Session) agentRoute() model.Route {
	return model.Route{Provider: s.info.Provider, Model: s.info.Model}
}

// serve has one advisor do the review that is due, unless it is at work already.
func (s *Session) serve(ctx context.Context, r advisor.Reviewer) error {
	release, err := s.lease(store.Key(r.Slug))
	if release == nil {
		return err
	}
	err = func() error {
		defer release()
		return s.review(ctx, r)
	}()
	if err != nil || ctx.Err() != nil {
		return err
	}
	// A review that fell due meanwhile found the lease taken, so it is ours to start.
	t, err := s.view()
	if err == nil && t.st.Reviews.record(r.Slug).due() {
		s.config.Host.Schedule(t.st.Info)
	}
	return err
}

// lease tries twice, because stalled holds a lease for an instant to test it.
func (s *Session) lease(name string) (release func(), err error) {
	if release, err = store.Lease(s.leasePath(name)); release == nil && err == nil {
		time.Sleep(pollInterval)
		release, err = store.Lease(s.leasePath(name))
	}
	if err != nil {
		return nil, store.NotSaved(s.dir, err)
	}
	return release, nil
}

func (s *Session) leasePath(name string) string { return s.path(advisorsFolder, name+".lease") }

func (v *snapshot) atWork(a *record) bool {
	release, err := store.Lease(v.leasePath(store.Key(a.Slug)))
	if release != nil {
		release()
	}
	return release == nil && err == nil
}

// stalled reports whether a review is due that nobody is working on.
func (v *snapshot) stalled() bool {
	r := v.st.Reviews
	return r.Assigned < r.Requested || slices.ContainsFunc(r.Advisors, func(a *record) bool { return a.due() && !v.atWork(a) })
}
