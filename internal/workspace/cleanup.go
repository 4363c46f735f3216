package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spotter/internal/store"
)

const (
	// largestTotal bounds the copies and indexes of all sessions together.
	largestTotal = 128 << 20
	// longestUnused is when a session that never reported its end loses them.
	longestUnused = 24 * time.Hour
)

// Close drops the session's copies and indexes. Which files the agent wrote is
// kept, for when the session is resumed.
func (t *Tracker) Close() (err error) {
	for _, tree := range t.treesWith(stateFile) {
		err = errors.Join(err, tree.update(func(x *index) error {
			x.Calls, x.Idle = nil, period{From: time.Now()}
			return x.reset()
		}))
	}
	return errors.Join(err, removeFirstFormat(t.dir))
}

// bulkyFiles returns the tree's base and its files of copies.
func (t *tree) bulkyFiles() (files []string) {
	entries, _ := os.ReadDir(t.folder) // Without the folder there are none.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, baseFile) || strings.HasPrefix(name, copiesPrefix) {
			files = append(files, t.file(name))
		}
	}
	return files
}

// removeFirstFormat removes an index of the first release's, which no other reads.
func removeFirstFormat(sessionDir string) (err error) {
	for _, name := range []string{"copies.v1", "files.v1", "state.v1"} {
		err = errors.Join(err, remove(filepath.Join(sessionDir, changesFolder, name)))
	}
	return err
}

// DropStaleCopies drops the copies and indexes of sessions that have gone quiet,
// and then those of the least recently used while all together are too large.
// What it cannot drop now, it drops next time.
func DropStaleCopies(home store.Home) {
	type usage struct {
		tree *tree
		used time.Time
		size int64
	}
	var all []usage
	sessions, _ := os.ReadDir(home.Sessions())
	for _, session := range sessions {
		if !session.IsDir() || !store.IsKey(session.Name()) {
			continue
		}
		tracker := &Tracker{home: home, dir: filepath.Join(home.Sessions(), session.Name())}
		_ = removeFirstFormat(tracker.dir)
		for _, tree := range tracker.treesWith(stateFile) {
			u := usage{tree: tree}
			for _, file := range tree.bulkyFiles() {
				u.size += fileSize(file)
			}
			if info, err := os.Stat(tree.file(stateFile)); err == nil && u.size > 0 {
				u.used = info.ModTime()
				all = append(all, u)
			}
		}
	}
	slices.SortFunc(all, func(a, b usage) int { return b.used.Compare(a.used) })
	var total int64
	for i, u := range all {
		if total += u.size; i > 0 && total > largestTotal || time.Since(u.used) > longestUnused {
			_ = u.tree.update((*index).reset)
		}
	}
}
