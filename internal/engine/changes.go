package engine

import (
	"errors"
	"path/filepath"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

func (s *Session) tracker() *workspace.Tracker {
	return workspace.NewTracker(s.config.Home, s.info.Workspace, s.dir)
}

// changesOf returns what is known so far of a call's changes.
func (v *snapshot) changesOf(e session.Event) workspace.Outcome {
	outcome, err := v.tracker().After(e, v.st.Steps+1)
	if outcome.Tracked && err == nil || e.Job == session.JobEnded {
		v.nameFromRootSession(outcome.Changes)
		return outcome
	}
	outcome = workspace.Outcome{Changes: v.statedChanges(e)}
	if _, complete := e.Targets(); err != nil && !complete {
		outcome.Gap = new(safe(text.Of(err)))
	}
	return outcome
}

// statedChanges names files as the tracker does, so that one file is not counted as two.
func (v *snapshot) statedChanges(e session.Event) []session.Change {
	changes := e.StatedChanges()
	for i, change := range changes {
		if name, ok := store.Inside(v.st.Info.Workspace, change.Path); ok && filepath.IsAbs(change.Path) {
			changes[i].Path = name
		}
	}
	return changes
}

// nameFromRootSession respells the paths of a subagent that has a work tree of its own.
func (v *snapshot) nameFromRootSession(changes []session.Change) {
	if !v.info.Child || v.st.Info.Workspace == "" || v.st.Info.Workspace == v.info.Workspace {
		return
	}
	own, root := store.RealPath(v.info.Workspace), store.RealPath(v.st.Info.Workspace)
	for i := range changes {
		path := &changes[i].Path
		if !filepath.IsAbs(*path) {
			*path = filepath.Join(own, *path)
		}
		if name, ok := store.Inside(root, *path); ok {
			*path = name
		}
	}
}

// missCall has the next scan count what a call changes while the session is not watched.
func (v *snapshot) missCall() {
	if v.st.Info.ID != "" { // Of a session that was never watched, nothing is kept.
		_ = v.tracker().Miss(time.Now(), true) // The files that the call names are counted without it.
	}
}

// Unwatched says that the host could not reach the engine from this time on, so
// the agent may have changed files unseen.
func (s *Session) Unwatched(since time.Time) error {
	if v, err := s.view(); err != nil || !v.watching() {
		return err
	}
	return s.tracker().Miss(since, false)
}

// trackTurn tells the tracker that a turn starts, and reports whether a scan is
// due. It comes after the search for credential files, whose values copies must not hold.
func (t *tx) trackTurn() (scanDue bool) {
	switch {
	case t.watching():
		scanDue, _ = t.tracker().StartTurn() // The first call tries again.
		t.takeChanges(nil)
	case t.tracker().Pending(): // A command in the background goes on unwatched.
		t.missCall()
	}
	return scanDue
}

// findAllChanges has the tracker look for all that the turn changed, and returns
// why it could not.
func (s *Session) findAllChanges() *text.Phrase {
	if v, err := s.view(); err != nil || !v.watching() {
		return nil
	}
	if err := s.tracker().EndTurn(); err != nil {
		return new(safe(text.Of(err)))
	}
	return nil
}

// scanChanges does the scans that were kept off the agent's path. If that fails,
// the end of the turn tries again, and counts what it cannot find.
func (s *Session) scanChanges() {
	tracker := s.tracker()
	dueAgain, _ := tracker.Scan()
	if tracker.Waiting() {
		_ = s.update(func(t *tx) { t.takeChanges(nil) })
	}
	if dueAgain {
		s.config.Host.Schedule(s.info)
	}
}

// takeChanges records the changes that were found apart from their calls. It
// runs under the session's lock, so that a turn cannot end between the taking
// and the recording. failure is why some may not have been found.
func (t *tx) takeChanges(failure *text.Phrase) {
	all, err := workspace.NewTracker(t.config.Home, t.st.Info.Workspace, t.dir).Take() // Not a subagent's workspace.
	if err != nil {
		failure = new(safe(text.Of(err)))
	}
	if failure != nil {
		t.missed(*failure)
	}
	for _, late := range all {
		t.recordLate(late)
		t.handovers = append(t.handovers, late.Handover)
	}
}

func (t *tx) recordLate(late workspace.Late) {
	if late.Off || !t.watching() {
		t.missedWhileOff(late.Changes)
		if late.Gap != nil {
			t.missed(text.MissedWhileOff)
		}
		return
	}
	if late.Gap != nil {
		t.missed(*late.Gap)
		t.write(advisor.Gap(t.st.Steps, late.Gap.EN))
	}
	if late.CallID == "" { // There is nothing in them for an advisor.
		t.countChanges(late.Changes, true)
		return
	}
	t.recordChanges(late.Changes)
	t.st.Reviews.Checkpoints.Changed = t.st.Reviews.Checkpoints.Changed || len(late.Changes) > 0
	e := session.Event{Type: session.Changed, Call: session.Call{ID: late.CallID}, Changes: late.Changes, StepsAgo: -1}
	if late.Step > 0 {
		e.StepsAgo = max(0, t.st.Steps-late.Step)
	}
	t.check(e)
}

// dropCopies records the last changes of a session that has ended, and drops
// the tracker's copies of its files.
func (s *Session) dropCopies() (err error) {
	tracker := s.tracker()
	if tracker.Pending() || tracker.Waiting() {
		failure := s.findAllChanges()
		err = s.update(func(t *tx) { t.takeChanges(failure) })
	}
	return errors.Join(err, tracker.Close())
}
