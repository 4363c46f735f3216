package engine

import (
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/session"
	"spotter/internal/text"
)

// ReviewNow starts a review of whatever the advisors have not read. What they
// missed is read again from the work tree.
func (s *Session) ReviewNow() error {
	v, err := s.view()
	if err != nil {
		return err
	} else if !v.watching() {
		return text.ReviewsAreOff
	}
	if v.st.Coverage.Unscanned {
		failure := s.findAllChanges()
		if err := s.update(func(t *tx) {
			t.takeScanned(failure)
			v.st = t.st
		}); err != nil {
			return err
		}
	}
	missed := slices.DeleteFunc(v.st.Coverage.Files, func(f changedFile) bool { return f.Missed == nil })
	changes, err := s.reread(missed)
	if err != nil {
		return err
	}
	var refusal error
	err = s.update(func(t *tx) {
		if t.noticeProvider(); !t.watching() {
			refusal = text.ReviewsAreOff
			return
		} else if !t.st.ProviderChosen {
			refusal = text.NoProvider
			return
		}
		t.offerAgain(missed, changes)
		r := &t.st.Reviews
		behind := slices.ContainsFunc(r.Advisors, func(a *record) bool { return a.Outcome == NotReviewed || a.due() })
		if r.Covered == t.st.Journal && len(t.entries) == 0 && !behind && !r.NoAdvisor && !t.st.Coverage.waiting() {
			refusal = text.NothingToReview
			return
		}
		for _, a := range r.Advisors {
			a.Recent = 0 // The user has asked, as they would by writing.
		}
		t.requestReview(advisor.Paused)
	})
	if err != nil {
		return err
	}
	return refusal
}

// reread returns the changes to missed files. If some have no name, it adds all that is uncommitted.
func (s *Session) reread(missed []changedFile) (changes []session.Change, err error) {
	var paths []string
	for _, f := range missed {
		if f.Path != "" {
			paths = append(paths, f.Path)
		}
	}
	if len(paths) > 0 {
		if changes, err = s.tracker().Uncommitted(paths); err != nil {
			return nil, err
		}
	}
	if len(paths) == len(missed) {
		return changes, nil
	}
	all, err := s.tracker().Uncommitted(nil)
	return append(changes, slices.DeleteFunc(all, func(c session.Change) bool { return slices.Contains(paths, c.Path) })...), err
}

// offerAgain puts reread changes in the journal. A missed file that has none is as it was before.
func (t *tx) offerAgain(missed []changedFile, changes []session.Change) {
	c := &t.st.Coverage
	for i, f := range c.Files {
		if slices.ContainsFunc(missed, func(m changedFile) bool { return m.Path == f.Path }) {
			c.Files[i].Missed = nil
		}
	}
	if len(changes) > 0 {
		t.countChanges(changes, false)
		t.write(advisor.Gap(t.st.Steps, text.RereadForReview.EN))
		t.write(advisor.Diffs(t.st.Steps, changes)...)
	}
}
