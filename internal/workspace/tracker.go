package workspace

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	mostOpenCalls = 64
	// longestCall is when a call whose end was never reported is forgotten.
	longestCall = time.Hour
)

// Tracker finds what one session's calls change. It keeps an index of the
// workspace, and brings it up to date whenever a call starts or ends. What
// differs then belongs to the calls that were open meanwhile; if none was, it is
// somebody else's work. So each change is seen once, however calls overlap.
//
// All state is on disk under the tracker's own lock, since a call may start in
// one process and end in another.
type Tracker struct {
	// ScanBudget is how long a look at the whole workspace may take. Past it,
	// only the files that calls name are compared for a while.
	ScanBudget time.Duration

	root   string
	folder string // of this session's state
	peers  peers
}

// Outcome is what a call changed.
type Outcome struct {
	Tracked bool // false if the tracker did not see the call start
	Changes []session.Change
	Gap     *text.Phrase // what Changes leaves out, if anything
}

// NewTracker returns the tracker of the session that keeps its files in
// sessionDir. All sessions in the workspace root share projectDir.
func NewTracker(root, sessionDir, projectDir string) *Tracker {
	return &Tracker{
		ScanBudget: 3 * time.Second,
		root:       root,
		folder:     filepath.Join(sessionDir, "changes"),
		peers:      peers{filepath.Join(projectDir, "calls"), store.Key(sessionDir)},
	}
}

// Before notes the start of a call that may change something.
func (t *Tracker) Before(c session.Call) error {
	return t.update(func(x *index) error {
		call := x.plan(c)
		// Of two starts with one id, as when the host asks again, the later counts.
		x.Calls = slices.DeleteFunc(x.Calls, func(open *openCall) bool { return open.Reach.ID == c.ID })
		x.Calls = x.Calls[max(0, len(x.Calls)-mostOpenCalls+1):]
		if err := x.makeRoom(); err != nil {
			return err
		}
		deltas, err := x.refresh(call)
		if err != nil {
			return err
		}
		t.attribute(x, deltas, nil, time.Now())
		call.Reach.Start = time.Now()
		x.Calls = append(x.Calls, call)
		return nil
	})
}

// After returns what changed during a call.
func (t *Tracker) After(callID string) (outcome Outcome, err error) {
	end := time.Now()
	if !t.busy() {
		return Outcome{}, nil
	}
	err = t.update(func(x *index) error {
		i := slices.IndexFunc(x.Calls, func(open *openCall) bool { return open.Reach.ID == callID })
		if i < 0 {
			return errUnchanged
		}
		call := x.Calls[i]
		deltas, err := x.refresh(call)
		if err != nil {
			return err
		}
		t.attribute(x, deltas, call, end)
		x.Calls = slices.Delete(x.Calls, i, i+1)
		outcome = x.report(call)
		return nil
	})
	return outcome, err
}

// Abandon forgets the open calls, at a time when none of them can still be running.
func (t *Tracker) Abandon() error {
	if !t.busy() {
		return nil
	}
	return t.update(func(x *index) error {
		x.Calls = nil
		return nil
	})
}

func (t *Tracker) busy() bool { return store.Exists(filepath.Join(t.folder, busyFile)) }

var errUnchanged = errors.New("nothing to save")

// update runs change on the stored index, and saves it.
func (t *Tracker) update(change func(*index) error) error {
	w, err := Open(t.root)
	if err != nil {
		return err
	}
	unlock, err := store.Lock(filepath.Join(t.folder, "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	x := &index{Workspace: w, folder: t.folder, budget: t.ScanBudget, own: t.ownFolders(w)}
	if err := x.load(); err != nil {
		return err
	}
	x.Calls = slices.DeleteFunc(x.Calls, func(open *openCall) bool { return time.Since(open.Reach.Start) > longestCall })
	if err := change(x); errors.Is(err, errUnchanged) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(x.save(), t.peers.announce(x.Calls))
}

// ownFolders names the folders of all sessions and projects, which are in the
// workspace when that is the user's home.
func (t *Tracker) ownFolders(w *Workspace) (names []string) {
	for _, folder := range []string{t.folder, t.peers.folder} {
		ours := filepath.Dir(folder)
		names = append(names, w.locate(ours), w.locate(filepath.Dir(ours)))
	}
	return names
}
