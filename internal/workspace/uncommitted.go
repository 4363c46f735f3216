package workspace

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/session"
	"spotter/internal/store"
)

// Uncommitted returns the changes that lead to these files as they are now, for
// a review of what no reviewer has seen. Each starts from the file as it was
// before the session first saw it change, so that a commit hides nothing; failing
// that from HEAD, and failing that from nothing. With no paths it returns every
// file that the session saw change or that differs from HEAD.
func (t *Tracker) Uncommitted(paths []string) (changes []session.Change, err error) {
	if paths == nil {
		if paths, err = t.changedPaths(); err != nil {
			return nil, err
		}
	}
	err = t.withFiles(paths, func(x *index, given map[string]string) {
		names := slices.Sorted(maps.Keys(given))
		states, now := x.inGit(names), x.look(names)
		var all batch
		for i, name := range names {
			if now[i].Absent && store.Exists(x.files.path(name)) {
				continue // A link or a submodule has no text.
			}
			d := delta{Old: entry{Path: name, Absent: true}, New: now[i]}
			d.New.Ignored = x.ignored(name)
			if h, known := x.histories()[name]; known && x.available(h.Origin) {
				d.Old = h.Origin
			} else if i < len(states) && states[i].committed != nil && !x.isNow(name, states[i].committed) {
				d.Old = entry{Path: name, Blob: states[i].committed, InGit: true}
			}
			d.Old.Stamp.Modified = 0 // So that the texts decide whether they differ.
			all.Deltas = append(all.Deltas, d)
		}
		found, _ := x.report(all) // Nothing was left out of it.
		changes = append(changes, found...)
	})
	slices.SortFunc(changes, func(a, b session.Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes, err
}

func (x *index) available(e entry) bool {
	return e.Absent || e.InGit || e.Copy.Length > 0 && fileSize(x.copiesFile(e.Copy.File)) > 0
}

func (x *index) isNow(name string, blob []byte) bool {
	r := reader{Workspace: x.files}
	defer r.close()
	data, err := r.whole(name)
	return err == nil && identify(data).holds(blob)
}

func (t *Tracker) changedPaths() (paths []string, _ error) {
	main, err := t.mainTree()
	if err != nil {
		return nil, err
	}
	for _, tree := range t.treesWith(historyFile) {
		err := tree.update(func(x *index) error {
			for name := range x.histories() {
				paths = append(paths, x.files.path(name))
			}
			return errUnchanged
		})
		if err != nil {
			return nil, err
		}
	}
	if !store.Exists(filepath.Join(main.root, ".git")) || main.holdsHome() {
		return paths, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*gitTimeout)
	defer cancel()
	status, err := gitcmd.Output(ctx, main.root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	for line := range strings.SplitSeq(status, "\x00") {
		if len(line) > len("XY ") && !strings.HasSuffix(line, "/") {
			paths = append(paths, filepath.Join(main.root, line[len("XY "):]))
		}
	}
	return paths, err
}
