package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// scanPause is how long scans are not tried after one ran over its budget.
const scanPause = 30 * time.Minute

// refresh brings the index up to date at the start or end of a call, and
// returns the changes that the open calls could have made.
func (x *index) refresh(call *openCall) ([]delta, error) {
	targets := slices.Clone(call.Reach.Targets)
	needsBase := call.Scans
	for _, open := range x.Calls {
		targets = append(targets, open.Reach.Targets...)
		needsBase = needsBase || open.Scans
	}
	slices.Sort(targets)
	targets = slices.Compact(targets)
	if needsBase && !time.Now().Before(x.NextScan) {
		if err := x.loadBase(); err != nil {
			return nil, err
		}
	}
	lastScan := x.Scanned
	var seen []entry
	if call.Scans {
		seen = x.scanOrGiveUp(call)
	} else if slices.Contains(x.Calls, call) {
		seen = x.newFolders(call)
	}
	named := func(name string) bool {
		_, found := slices.BinarySearch(targets, name)
		return found
	}
	seen = slices.DeleteFunc(seen, func(e entry) bool { return named(e.Path) })
	slices.SortFunc(seen, byPath)
	seen = slices.Insert(seen, 0, x.look(targets)...)
	for i := range targets {
		seen[i].Hidden = x.hidden(seen[i].Path)
	}
	if err := x.capture(seen, named); err != nil {
		return nil, err
	}
	deltas := x.differences(seen, named, lastScan)
	return deltas, x.put(seen, targets)
}

func (x *index) scanOrGiveUp(call *openCall) []entry {
	if start := time.Now(); !start.Before(x.NextScan) {
		seen, err := x.scan()
		if err == nil {
			x.Scanned = start
			return seen
		}
		x.NextScan = start.Add(scanPause)
	}
	for _, open := range append(slices.Clip(x.Calls), call) {
		open.Partial, open.Scans = open.Partial || open.Scans, false
	}
	return nil
}

// scan returns a new entry for each file whose stamp is not the one on record.
func (x *index) scan() (seen []entry, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), x.budget)
	defer cancel()
	now := time.Now()
	var mu sync.Mutex // guards seen and recent
	inBase, recent := make([]bool, len(x.base)), map[string]bool{}
	k := walk{Workspace: x.Workspace, stat: true, prune: x.pruned, visit: func(dir string, files []fs.DirEntry) {
		for _, file := range files {
			info, _ := file.Info() // It was read with the folder.
			name, current := join(dir, file.Name()), stampOf(info)
			old, isRecent := x.Recent[name]
			i, found := x.position(name)
			if found {
				inBase[i] = true
			}
			if !isRecent && found {
				old = x.base[i]
			}
			if differs := old.Stamp != current || old.Racy; differs || isRecent {
				mu.Lock()
				if isRecent {
					recent[name] = true
				}
				if differs {
					seen = append(seen, entry{Path: name, Stamp: current, Racy: current.racy(now)})
				}
				mu.Unlock()
			}
		}
	}}
	if err := k.run(ctx, "."); err != nil {
		return nil, err
	}
	for name, e := range x.Recent {
		if !recent[name] && !e.Absent {
			seen = append(seen, entry{Path: name, Absent: true})
		}
	}
	for i := range x.base {
		if inBase[i] {
			continue
		}
		if _, isRecent := x.Recent[x.base[i].Path]; !isRecent {
			seen = append(seen, entry{Path: x.base[i].Path, Absent: true})
		}
	}
	return seen, nil
}

// pruned names the folders that tools fill, for workspaces with no ignore rules.
func (x *index) pruned(dir, base string) bool {
	switch base {
	case "node_modules", "__pycache__", ".venv", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hg", ".svn", ".jj":
		return true
	}
	return slices.Contains(x.own, join(dir, base))
}

// hidden reports whether scans pass a file by.
func (x *index) hidden(name string) bool {
	if filepath.IsAbs(name) {
		return true
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if base := path.Base(dir); isGitFolder(base) || x.pruned(path.Dir(dir), base) {
			return true
		}
	}
	return x.ignored(name)
}

func (x *index) ignored(name string) bool {
	if filepath.IsAbs(name) {
		return false
	}
	_, ignored := x.ignoresAround(name, false)
	return ignored
}

// look returns a new entry for each of these files.
func (x *index) look(names []string) (seen []entry) {
	start := time.Now()
	for _, name := range names {
		e := entry{Path: name, Absent: true}
		if info, err := os.Lstat(x.path(name)); err == nil && info.Mode().IsRegular() {
			e = entry{Path: name, Stamp: stampOf(info), Racy: stampOf(info).racy(start)}
		}
		seen = append(seen, e)
	}
	return seen
}

// newFolders looks into the targets that a call made into folders, as by copying one.
func (x *index) newFolders(call *openCall) (seen []entry) {
	ctx, cancel := context.WithTimeout(context.Background(), x.budget)
	defer cancel()
	found := map[string]bool{}
	for _, target := range call.Reach.Targets {
		if info, err := os.Lstat(x.path(target)); err != nil || !info.IsDir() || call.Partial || x.hidden(join(target, "*")) {
			continue
		}
		names, missed := x.list(ctx, target, func(string) bool { return true })
		call.Partial = missed.stopped
		for _, e := range x.look(names) {
			if old := x.lookup(e.Path); old.Stamp != e.Stamp && !found[e.Path] {
				found[e.Path], x.Recent[e.Path] = true, entry{Path: e.Path, Absent: true}
				seen = append(seen, e)
			}
		}
	}
	return seen
}

// differences compares new entries with those on record. The files that calls
// name come first and new files last, for when there are too many to report.
func (x *index) differences(seen []entry, named func(string) bool, lastScan time.Time) (deltas []delta) {
	if len(x.Calls) == 0 {
		return nil
	}
	rulesChanged := slices.ContainsFunc(seen, func(e entry) bool { return strings.HasSuffix(e.Path, ".gitignore") })
	for _, e := range seen {
		old := x.lookup(e.Path)
		switch {
		case same(old, e):
		case named(e.Path):
			deltas = append(deltas, delta{Old: old, New: e})
		case e.Absent && !x.gone(e.Path): // no longer scanned, but still there
		case old.Absent && rulesChanged && e.Stamp.time().Add(e.Stamp.tick()).Before(lastScan): // no longer ignored
		default:
			deltas = append(deltas, delta{Old: old, New: e})
		}
	}
	rank := func(d delta) int {
		if named(d.New.Path) {
			return 0
		} else if !d.Old.Absent {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(deltas, func(a, b delta) int { return cmp.Compare(rank(a), rank(b)) })
	return deltas
}

func (x *index) gone(name string) bool {
	info, err := os.Lstat(x.path(name))
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.Mode().IsRegular()
}

func same(a, b entry) bool {
	switch {
	case a.Absent || b.Absent:
		return a.Absent == b.Absent
	case a.Blob != nil && b.Blob != nil && (a.Racy || a.Stamp != b.Stamp):
		return bytes.Equal(a.Blob, b.Blob)
	}
	return a.Stamp == b.Stamp
}
