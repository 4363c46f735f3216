package workspace

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"
)

// targets returns the files that tracked calls name, and more, sorted.
func (x *index) targets(more []string) []string {
	targets := slices.Clone(more)
	for _, call := range x.Calls {
		targets = append(targets, call.Reach.Targets...)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// recentNames returns the files that have lately been seen to change.
func (x *index) recentNames() (names []string) {
	for name, e := range x.Recent {
		if !e.Hidden {
			names = append(names, name)
		}
	}
	return names
}

// refresh brings some files up to date with no scan: these, the targets of
// tracked calls, and those that a call which is about to start names.
func (x *index) refresh(names, named []string, ending *trackedCall) {
	seen := x.look(names)
	for i, e := range seen {
		old := x.lookup(e.Path)
		seen[i].Hidden, seen[i].Ignored = old.Hidden, old.Ignored
	}
	x.compare(seen, named, ending)
}

// compare enters what was seen of some files and is now seen of the targets, and
// gives the differences to their calls.
func (x *index) compare(seen []entry, named []string, ending *trackedCall) {
	targets := x.targets(named)
	isTarget := func(name string) bool { return contains(targets, name) }
	seen = slices.DeleteFunc(seen, func(e entry) bool {
		old := x.lookup(e.Path)
		unchanged := old.Absent == e.Absent && old.Stamp == e.Stamp && !old.Racy && old.Hidden == e.Hidden
		return unchanged || isTarget(e.Path)
	})
	slices.SortFunc(seen, byPath)
	seen = slices.CompactFunc(seen, func(a, b entry) bool { return a.Path == b.Path })
	for _, e := range x.look(targets) {
		e.Hidden = x.hidden(e.Path)
		e.Ignored = e.Hidden && x.ignored(e.Path)
		seen = append(seen, e)
	}
	x.capture(seen, isTarget)
	x.attribute(x.differences(seen, isTarget), ending)
	x.put(seen, targets)
}

// look returns a new entry for each of these files.
func (x *index) look(names []string) (seen []entry) {
	start := time.Now()
	for _, name := range names {
		e := entry{Path: name, Absent: true}
		if info, err := os.Lstat(x.files.path(name)); err == nil && info.Mode().IsRegular() {
			e = entry{Path: name, Stamp: stampOf(info), Racy: stampOf(info).racy(start)}
		}
		seen = append(seen, e)
	}
	return seen
}

// newFolders returns the files in the targets that a call made into folders, as
// by copying one, if no scan will find them.
func (x *index) newFolders(call *trackedCall) (files []string) {
	ctx, cancel := context.WithTimeout(context.Background(), x.ScanBudget)
	defer cancel()
	for _, target := range call.Reach.Targets {
		info, err := os.Lstat(x.files.path(target))
		if err != nil || !info.IsDir() || call.Scans || call.Partial || x.hidden(join(target, "*")) {
			continue
		}
		names, missed := x.files.list(ctx, target, func(string) bool { return true })
		call.Partial = missed.stopped
		for _, name := range names {
			x.Recent[name] = x.lookup(name) // It is now known to have been absent.
		}
		files = append(files, names...)
	}
	return files
}

// differences compares new entries with those on record. The files that calls
// name come first and new files last, for when there are too many to report.
func (x *index) differences(seen []entry, isTarget func(string) bool) (deltas []delta) {
	rulesChanged := slices.ContainsFunc(seen, func(e entry) bool { return strings.HasSuffix(e.Path, ".gitignore") })
	for _, e := range seen {
		old := x.lookup(e.Path)
		_, lookedAt := x.Recent[e.Path]
		predates := !e.Absent && e.Stamp.time().Add(e.Stamp.tick()).Before(x.Scanned)
		switch {
		case same(old, e):
		case old.Absent && !lookedAt && (x.Scanned.IsZero() || e.Hidden): // Nothing is known of it.
		case isTarget(e.Path):
			deltas = append(deltas, delta{Old: old, New: e})
		case old.Absent && rulesChanged && predates: // It is no longer ignored.
		default:
			deltas = append(deltas, delta{Old: old, New: e})
		}
	}
	rank := func(d delta) int {
		if isTarget(d.New.Path) {
			return 0
		} else if !d.Old.Absent {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(deltas, func(a, b delta) int { return cmp.Compare(rank(a), rank(b)) })
	return deltas
}

func same(a, b entry) bool {
	switch {
	case a.Absent || b.Absent:
		return a.Absent == b.Absent
	case a.Blob != nil && b.Blob != nil && (a.Racy || a.Stamp != b.Stamp):
		return bytes.Equal(a.Blob, b.Blob) || a.InGit && bytes.Equal(a.Blob, b.BlobLF) && a.Stamp.Size == b.Stamp.Size
	}
	return a.Stamp == b.Stamp
}
