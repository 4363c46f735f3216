package workspace

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Tracker finds what changes during one session. It keeps an index of each work
// tree that the agent works in, and gives every difference from it to the call
// that ran at the file's change time. So each change is seen once, however calls
// overlap, and a scan need not happen while the agent waits.
//
// The files that a call names are compared when it starts and ends. So is all of
// a small tree, if the call may write others. A large tree is left to [Tracker.Scan]
// and [Tracker.EndTurn], whose changes come from [Tracker.Take].
//
// All state is on disk under the tracker's own locks, since a call may start in
// one process and end in another.
type Tracker struct {
	// ScanBudget is how long the agent may wait for a look at a whole tree. Past
	// it, only the files that calls name are compared for a while.
	ScanBudget time.Duration
	// SmallTree is how many files are scanned in less time than it takes to have
	// another process do it.
	SmallTree int

	home      store.Home
	workspace string // as the host spells it
	dir       string // of the session
}

// Outcome is what a call changed.
type Outcome struct {
	Tracked bool // false if the tracker did not see the call start
	Changes []session.Change
	Gap     *text.Phrase // what Changes leaves out, if anything
	ScanDue bool         // Scan may find more, and has not been asked for yet

	Handovers []Handover
}

// Late is changes that were found at another time than the end of their call.
type Late struct {
	CallID  string // empty if no known call made them, and then they are Unsure
	Step    int    // the step that they belong to; 0 if they came after all steps
	Off     bool   // they were made while the user had switched Spotter off, and have no texts
	Changes []session.Change
	Gap     *text.Phrase

	Handover Handover
}

// NewTracker returns the tracker of the session that keeps its files in sessionDir.
func NewTracker(home store.Home, workspace, sessionDir string) *Tracker {
	return &Tracker{ScanBudget: 3 * time.Second, SmallTree: 2000, home: home, workspace: workspace, dir: sessionDir}
}

// StartTurn notes that the user has written. It reports whether Scan is due.
func (t *Tracker) StartTurn() (scanDue bool, _ error) {
	main, err := t.mainTree()
	if err != nil || main.holdsHome() {
		return false, err
	}
	err = main.update(func(x *index) error {
		x.endIdle()
		if x.Scanned.IsZero() {
			x.scanIfSmall()
		} else if x.small() {
			x.scanNow(nil)
		}
		x.Wanted = !x.small()
		scanDue = x.scanDue()
		return nil
	})
	return scanDue, err
}

// Before notes the start of a call that may change something.
func (t *Tracker) Before(c session.Call) error {
	main, err := t.mainTree()
	if err != nil {
		return err
	}
	for _, reached := range main.reachedBy(c) {
		err = errors.Join(err, reached.tree.begin(c, reached.targets))
	}
	return err
}

func (t *tree) begin(c session.Call, targets []string) error {
	waited := false
	start := func(x *index) error {
		call := x.plan(c, targets)
		// What was there before the call, or was done unwatched, cannot be told from its work afterwards.
		if !waited && (call.Scans && x.Scanned.IsZero() || !x.Missed.IsZero()) && x.mayScan() {
			return errScanFirst
		}
		if len(x.Calls) >= mostCalls {
			oldest := x.Calls[0]
			x.forget(func(old *trackedCall) bool { return old == oldest })
		}
		switch {
		case !call.Scans || waited:
			x.refresh(nil, call.Reach.Targets, nil)
		case x.small():
			x.scanNow(nil, call.Reach.Targets...)
		default:
			x.refresh(x.recentNames(), call.Reach.Targets, nil) // The likeliest to have been edited by the user.
		}
		if call.Scans && !x.mayScan() {
			call.Scans, call.Partial = false, true
		}
		// A host may start a call again. What changed since the first start is still that call's.
		if i := slices.IndexFunc(x.Calls, func(old *trackedCall) bool { return old.Reach.ID == c.ID && !old.Returned }); i >= 0 {
			call.Deltas = x.Calls[i].Deltas
			x.Calls = slices.Delete(x.Calls, i, i+1)
		}
		x.endIdle()
		call.Reach.Start, call.Reflog = time.Now(), x.Reflog
		x.Calls = append(x.Calls, call)
		return x.announce()
	}
	err := t.update(start)
	if errors.Is(err, errScanFirst) {
		waited = true
		err = t.scan(false, func(x *index) bool { return x.Scanned.IsZero() || !x.Missed.IsZero() })
		err = errors.Join(err, t.update(start))
	}
	return err
}

var errScanFirst = errors.New("the call must wait for a scan")

// After returns what is known to have changed during a call, which is the
// session's step of this number.
func (t *Tracker) After(e session.Event, step int) (outcome Outcome, err error) {
	end := time.Now()
	var tracked []string
	for _, tree := range t.treesWith(busyFile) {
		err = errors.Join(err, tree.update(func(x *index) error {
			call := x.callOf(e)
			if call == nil {
				return errUnchanged
			}
			asked := x.scanAskedFor()
			found := x.finish(call, e, step, end)
			changes, gap := x.report(found)
			if gap == nil && x.leftOnBranch(call, changes) {
				gap = new(text.ChangesOnLeftBranch)
			}
			outcome.Tracked, outcome.ScanDue = true, outcome.ScanDue || x.scanDue() && !asked
			outcome.Changes, outcome.Gap = append(outcome.Changes, changes...), cmp.Or(outcome.Gap, gap)
			if len(changes) > 0 || gap != nil {
				outcome.Handovers = append(outcome.Handovers, x.handOver(found))
			}
			tracked = append(tracked, x.root)
			return x.announce()
		}))
	}
	if outcome.Tracked && outcome.Gap == nil && e.Job != session.JobEnded && t.workedInNewTree(e.Call, tracked) {
		outcome.Gap = new(text.ChangesInNewTree)
	}
	return outcome, err
}

func (x *index) callOf(e session.Event) *trackedCall {
	for _, call := range slices.Backward(x.Calls) {
		if call.Reach.ID == e.ID && call.Reach.End.IsZero() && call.Returned == (e.Job == session.JobEnded) {
			return call
		}
	}
	return nil
}

// finish compares the files at the end of a call, and returns its changes.
func (x *index) finish(call *trackedCall, e session.Event, step int, end time.Time) batch {
	call.Step, call.Failed = step, e.Error
	if call.Scans && x.small() {
		x.scanNow(call)
	} else {
		x.refresh(x.newFolders(call), nil, call)
	}
	call.Returned = true
	if !outlastsCall(e) {
		call.Reach.End = end
	}
	x.Steps = append(x.Steps[max(0, len(x.Steps)-mostCalls):], endedStep{step, end})
	if e.Error && e.Class() == session.Edit {
		call.Deltas = nil // It did not run, so whatever changed meanwhile is the user's.
	}
	return x.collect(call)
}

// AwaitCalls pauses if a call has made a scan due. Calls that run side by side
// then end with the processor to themselves, and share that scan.
func (t *Tracker) AwaitCalls() {
	if slices.ContainsFunc(t.treesWith(dueFile), func(due *tree) bool { return store.Exists(due.file(busyFile)) }) {
		time.Sleep(scanDelay)
	}
}

// Scan does the scans that were left for later, unless another process is at it.
// It is for a process that the agent does not wait for. If calls have ended
// meanwhile, it is due again.
func (t *Tracker) Scan() (dueAgain bool, err error) {
	for _, tree := range t.treesWith(dueFile) {
		release, leaseErr := store.Lease(tree.file("worker.lock"))
		if release == nil {
			err = errors.Join(err, leaseErr)
			continue
		}
		err = errors.Join(err, tree.scan(true, (*index).scanDue))
		release()
		dueAgain = dueAgain || store.Exists(tree.file(dueFile))
	}
	return dueAgain && err == nil, err
}

// EndTurn finds all that has changed so far. What changes from now on, with no
// call running, is the user's.
func (t *Tracker) EndTurn() (err error) {
	for _, tree := range t.treesWith(stateFile) {
		err = errors.Join(err, tree.scan(false, func(x *index) bool {
			watched := !x.Scanned.IsZero() || !x.Missed.IsZero()
			return x.main && watched && !x.holdsHome() || x.hasScanningCalls()
		}))
		err = errors.Join(err, tree.endTurn())
	}
	return err
}

func (t *tree) endTurn() error {
	var repeated []Handover
	err := t.update(func(x *index) error {
		repeated = x.queueUnconfirmed()
		x.refresh(nil, nil, nil)
		for _, call := range x.Calls {
			x.queueUnfinished(call)
		}
		x.Idle = period{From: time.Now()}
		waiting := len(x.Calls) > 0 || len(x.queued) > 0 || store.Exists(x.file(foundFile))
		if x.copied > largestCopies/2 && !waiting {
			return x.reset() // Most copies are out of date.
		}
		return nil
	})
	if err == nil {
		for _, handover := range repeated {
			handover.Confirm()
		}
	}
	return err
}

// Abandon ends the open calls, at a time when none of them can still be running.
func (t *Tracker) Abandon() (err error) {
	for _, tree := range t.treesWith(busyFile) {
		err = errors.Join(err, tree.update(func(x *index) error {
			x.refresh(nil, nil, nil)
			for _, call := range x.Calls {
				if !call.Returned {
					call.Returned, call.Failed, call.Reach.End = true, true, time.Now()
				}
			}
			return x.announce()
		}))
	}
	return err
}

// Miss notes that the agent may change files unwatched from this time on,
// because Spotter is down or the user has switched it off. The next scan counts
// those changes.
func (t *Tracker) Miss(since time.Time, off bool) error {
	main, err := t.mainTree()
	if err != nil {
		return err
	}
	return main.update(func(x *index) error {
		if !x.Missed.IsZero() && (x.Off || !off) {
			return errUnchanged
		}
		// After an outage, a call that was open may still report its end.
		x.forget(func(*trackedCall) bool { return off })
		x.Missed, x.Off = cmp.Or(x.Missed, since), off
		return x.announce()
	})
}

// Take returns the changes that have been found since it was last called and
// that After did not return, in the order in which they were found.
func (t *Tracker) Take() (all []Late, err error) {
	for _, tree := range t.treesWith(foundFile) {
		err = errors.Join(err, tree.update(func(x *index) error {
			for _, found := range x.storedBatches() {
				late := Late{CallID: found.CallID, Step: found.Step, Off: found.Off}
				if late.Changes, late.Gap = x.report(found); len(late.Changes) > 0 || late.Gap != nil {
					late.Handover = x.handOver(found)
					all = append(all, late)
				}
			}
			if x.failure != nil {
				return x.failure
			}
			return remove(x.file(foundFile))
		}))
	}
	return all, err
}

// Pending reports whether a call may have made changes that nobody has looked for.
func (t *Tracker) Pending() bool { return len(t.treesWith(busyFile)) > 0 }

// Waiting reports whether Take has anything to return.
func (t *Tracker) Waiting() bool { return len(t.treesWith(foundFile)) > 0 }
