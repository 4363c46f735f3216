package git

import (
	"context"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/source"
)

// maxRenameCandidates bounds the files on each side that are compared with each other.
const maxRenameCandidates = 200

// findUntrackedRenames pairs deleted files with untracked ones. Git sees a rename
// only once the new name is in its index.
func (r repository) findUntrackedRenames(ctx context.Context, entries []entry) ([]entry, error) {
	var deleted, created []*entry
	for i := range entries {
		if e := &entries[i]; e.op == session.Deleted && !e.submodule {
			deleted = append(deleted, e)
		} else if e.op == session.Created && e.new == "" {
			created = append(created, e)
		}
	}
	if len(deleted) == 0 || max(len(deleted), len(created)) > maxRenameCandidates {
		return entries, nil
	}
	store, err := r.openBlobs(ctx)
	if err != nil {
		return nil, err
	}
	defer store.close()
	former := make([]lineSet, len(deleted))
	for i, e := range deleted {
		before, _ := store.read(e.old) // What cannot be read is like nothing, and load names it.
		former[i] = linesOf(before.text)
	}
	for _, e := range created {
		after, _ := readFile(filepath.Join(string(r), e.path))
		lines, best, highest := linesOf(after.text), -1, 0.5 // Git too wants more than half.
		for i := range deleted {
			if share := lines.shareWith(former[i]); share > highest {
				best, highest = i, share
			}
		}
		if best < 0 {
			continue
		}
		e.op, e.old = session.Updated, deleted[best].old
		if deleted[best].path != e.path { // Else it was only taken out of the index.
			e.oldPath = deleted[best].path
		}
		deleted[best].path, former[best] = "", nil
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.path == "" }), nil
}

// lineSet holds the hashes of a file's lines.
type lineSet map[uint64]bool

func linesOf(content string) lineSet {
	lines := lineSet{}
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" {
			hash := fnv.New64a()
			hash.Write([]byte(line))
			lines[hash.Sum64()] = true
		}
	}
	return lines
}

// shareWith returns the part of the longer file's lines that both have.
func (a lineSet) shareWith(b lineSet) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	common := 0
	for line := range a {
		if b[line] {
			common++
		}
	}
	return float64(common) / float64(max(1, len(b)))
}

// splitRenamesOutOfTests shows a test file that loses its name as deleted, since no runner finds it any more.
func splitRenamesOutOfTests(entries []entry) []entry {
	for i, e := range entries {
		if e.oldPath != "" && isTestFile(e.oldPath) && !isTestFile(e.path) {
			entries[i] = entry{op: session.Created, path: e.path, new: e.new}
			entries = append(entries, entry{op: session.Deleted, path: e.oldPath, old: e.old})
		}
	}
	return entries
}

func isTestFile(path string) bool { return source.NamedAsTest(path) && source.IsCode(path) }
