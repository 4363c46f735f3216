package workspace

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"spotter/internal/store"
)

const (
	// scanPause is how long scans are not tried after one ran over its budget.
	scanPause = 30 * time.Minute
	// backgroundBudget is how many times longer a scan may take that nobody waits
	// for. One who comes to wait still gets the lock in time.
	backgroundBudget = 3
	// scanDelay lets calls that run side by side end first, and share one scan.
	scanDelay = 150 * time.Millisecond
	// overdue is when the process that was to scan has probably died.
	overdue    = 20 * time.Second
	mostForced = 2000
)

// survey is the result of a walk over a whole tree.
type survey struct {
	start     time.Time
	reflog    int64
	first     bool    // there was no snapshot to compare with
	differing []entry // new entries for the files whose stamps are not those on record
	files     int
	err       error
}

func (x *index) mayScan() bool { return !time.Now().Before(x.NextScan) }

func (x *index) small() bool { return !x.Scanned.IsZero() && x.Files <= x.SmallTree }

func (x *index) scanDue() bool {
	return x.mayScan() && (x.Wanted || slices.ContainsFunc(x.Calls, x.awaitsScan))
}

// scanAskedFor reports whether an earlier call's scan is on its way.
func (x *index) scanAskedFor() bool {
	i := slices.IndexFunc(x.Calls, x.awaitsScan)
	return i >= 0 && time.Since(x.Calls[i].Reach.End) < overdue
}

// scan brings the whole index up to date, if needed says so once earlier scans
// are over. It walks without the index's lock, so calls start and end meanwhile.
func (t *tree) scan(background bool, needed func(*index) bool) error {
	unlock, err := store.Lock(t.file("scan.lock"))
	if err != nil {
		return err
	}
	defer unlock()
	var known *index
	err = t.update(func(x *index) error {
		if x.mayScan() && needed(x) {
			known, x.damage = x, x.base.readWhole()
			return errUnchanged
		}
		return nil // Saving takes away a mark that is out of date.
	})
	if err != nil || known == nil {
		return err
	}
	k, budget := &walk{}, t.ScanBudget
	if background {
		budget *= backgroundBudget
	}
	if background && !known.Scanned.IsZero() {
		k.workers = max(1, workers()/2) // The agent's own commands need the rest.
	}
	s := known.survey(k, budget)
	return t.update(func(x *index) error {
		x.damage = known.damage
		if x.Scanned.Equal(known.Scanned) { // Otherwise a later scan has been entered, or the index dropped.
			x.enter(s, nil, nil)
		}
		return nil
	})
}

// scanNow is scan for a small tree, under the index's lock.
func (x *index) scanNow(ending *trackedCall, named ...string) {
	if !x.mayScan() {
		x.refresh(nil, named, ending)
		return
	}
	x.enter(x.survey(&walk{}, x.ScanBudget), named, ending)
}

// scanIfSmall takes the first snapshot, unless the tree turns out to be large.
func (x *index) scanIfSmall() {
	if s := x.survey(&walk{limit: x.SmallTree + 1}, x.ScanBudget/10); s.err == nil {
		x.enter(s, nil, nil)
	}
}

func (x *index) survey(k *walk, budget time.Duration) survey {
	s := survey{start: time.Now(), reflog: fileSize(x.headLog()), first: x.Scanned.IsZero()}
	stored, err := x.base.all()
	if err != nil {
		x.damage = err
		return survey{err: err}
	}
	ctx, cancel := context.WithTimeout(context.Background(), budget)
	defer cancel()
	var mu sync.Mutex // guards s.differing and inRecent
	inBase, inRecent := make([]bool, len(stored)), map[string]bool{}
	k.Workspace, k.stat, k.prune = x.files, true, x.pruner()
	k.visit = func(dir string, files []fs.DirEntry) {
		for _, file := range files {
			info, _ := file.Info() // It was read with the folder.
			name, current := join(dir, file.Name()), stampOf(info)
			old, isRecent := x.Recent[name]
			if i, found := position(stored, name); found {
				if inBase[i] = true; !isRecent {
					old = stored[i]
				}
			}
			differs := old.Stamp != current || old.Racy || s.first
			if !differs && !isRecent {
				continue
			}
			mu.Lock()
			if isRecent {
				inRecent[name] = true
			}
			if differs {
				s.differing = append(s.differing, entry{Path: name, Stamp: current, Racy: current.racy(s.start)})
			}
			mu.Unlock()
		}
	}
	s.err = k.run(ctx, ".")
	s.files = int(k.files.Load())
	missing := func(e entry) {
		if !e.Absent && !e.Hidden && !x.forced(e.Path) {
			s.differing = append(s.differing, entry{Path: e.Path, Absent: true})
		}
	}
	for name, e := range x.Recent {
		if !inRecent[name] {
			missing(e)
		}
	}
	for i := range stored {
		if _, isRecent := x.Recent[stored[i].Path]; !inBase[i] && !isRecent {
			missing(stored[i])
		}
	}
	return s
}

// enter takes a survey into the index.
func (x *index) enter(s survey, named []string, ending *trackedCall) {
	x.Wanted = false
	if s.err != nil {
		x.NextScan = time.Now().Add(scanPause)
		for _, call := range x.Calls {
			call.Partial, call.Scans = call.Partial || call.Scans, false
		}
		x.refresh(nil, named, ending)
		return
	}
	if s.first {
		x.takeSnapshot(s.differing)
	} else {
		x.compare(x.changedSince(s), named, ending)
	}
	x.Scanned, x.Files, x.Reflog = s.start, s.files, s.reflog
	x.Missed, x.Off = time.Time{}, false
	if !x.Idle.To.IsZero() && !x.Idle.To.After(s.start) {
		x.Idle = period{To: time.Unix(0, 0)} // All that changed in it has now been seen.
	}
}

// changedSince looks again at the files that a survey found, since a call may
// have brought the index up to date after the walk passed them.
func (x *index) changedSince(s survey) []entry {
	names, unlisted := slices.Clone(x.Forced), map[string]bool{}
	for _, e := range s.differing {
		names, unlisted[e.Path] = append(names, e.Path), e.Absent
	}
	seen := x.look(names)
	for i, e := range seen {
		// It is still there, but scans now pass it by.
		seen[i].Hidden = unlisted[e.Path] && !e.Absent && x.hidden(e.Path)
	}
	return seen
}

// takeSnapshot makes the first entries of the whole tree.
func (x *index) takeSnapshot(seen []entry) {
	x.refresh(nil, nil, nil) // The files of open calls, which have entries already.
	slices.SortFunc(seen, byPath)
	var unlisted []string
	prune := x.pruner()
	x.files.trackedFiles(func(name string, blob []byte, clean stamp) {
		if i, found := position(seen, name); found {
			if e := &seen[i]; e.Stamp == clean && !e.Racy {
				e.Blob, e.InGit = blob, true
			}
		} else if len(unlisted) < 10*mostForced && !inPrunedFolder(name, prune) {
			unlisted = append(unlisted, name)
		}
	})
	for _, e := range x.look(slices.Compact(unlisted)) {
		if !e.Absent && len(x.Forced) < mostForced {
			seen, x.Forced = append(seen, e), append(x.Forced, e.Path)
		}
	}
	slices.Sort(x.Forced)
	targets := x.targets(nil)
	seen = slices.DeleteFunc(seen, func(e entry) bool { return contains(targets, e.Path) })
	x.queueMissed(seen)
	x.capture(seen, func(string) bool { return false })
	x.put(seen, targets)
}

// queueMissed counts the files that changed while Spotter had no snapshot and did not watch.
func (x *index) queueMissed(seen []entry) {
	if x.Missed.IsZero() || x.holdsHome() {
		return
	}
	missed := batch{Off: x.Off}
	for _, e := range seen {
		switch {
		case e.Absent || isByproduct(e.Path) || e.Stamp.time().Add(e.Stamp.tick()).Before(x.Missed):
		case len(missed.Deltas) == mostChanges:
			missed.LeftOut++
		default:
			missed.Deltas = append(missed.Deltas, delta{Old: entry{Path: e.Path, Omitted: errNotKept.Error()}, New: e, Unsure: true})
		}
	}
	x.queue(missed)
}

func contains(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func (x *index) forced(name string) bool { return contains(x.Forced, name) }

// pruner returns the test for folders that scans pass by: those that tools fill,
// for trees with no ignore rules; Spotter's own; and the repository's other work
// trees, which have indexes of their own.
func (x *index) pruner() func(dir, base string) bool {
	var paths []string
	for _, folder := range append(otherWorkTrees(x.root), x.home.Spotter, x.home.Sessions(), filepath.Dir(x.home.Project(x.root))) {
		paths = append(paths, x.files.locate(folder))
	}
	return func(dir, base string) bool {
		switch base {
		case "node_modules", "__pycache__", ".venv", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hg", ".svn", ".jj":
			return true
		case "grill-first": // Project memory.
			return path.Base(dir) == ".dsh"
		}
		return slices.Contains(paths, join(dir, base))
	}
}

func inPrunedFolder(name string, prune func(dir, base string) bool) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if base := path.Base(dir); isGitFolder(base) || prune(path.Dir(dir), base) {
			return true
		}
	}
	return false
}

// hidden reports whether scans pass a file by.
func (x *index) hidden(name string) bool {
	if x.prune == nil {
		x.prune = x.pruner()
	}
	return filepath.IsAbs(name) || inPrunedFolder(name, x.prune) || x.ignored(name)
}

func (x *index) ignored(name string) bool {
	if filepath.IsAbs(name) || x.forced(name) {
		return false
	}
	_, ignored := x.files.ignoresAround(name, false)
	return ignored
}
