package workspace

import (
	"bufio"
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

const (
	mostHistories = 5000
	mostVersions  = 32 // of one file, beside the first
)

// history is what a session has seen happen to one file. It outlives the index.
type history struct {
	Origin entry // the file before its first change
	// Versions is the agent's latest run of changes with nobody else's between
	// them. The first is what the run started from.
	Versions []version
}

// version identifies a file's content.
type version struct {
	Absent bool
	Blob   []byte // nil if unknown
	BlobLF []byte
}

func (e entry) version() version { return version{e.Absent, e.Blob, e.BlobLF} }

// holds reports whether git would give the content this id, which is nil for none.
func (v version) holds(blob []byte) bool {
	if v.Absent || blob == nil {
		return v.Absent && blob == nil
	}
	return bytes.Equal(v.Blob, blob) || bytes.Equal(v.BlobLF, blob)
}

func (v version) equal(other version) bool {
	if v.Absent || other.Absent {
		return v.Absent == other.Absent
	}
	return other.Blob != nil && v.holds(other.Blob) || v.Blob != nil && other.holds(v.Blob)
}

// mayHold is holds, but also true for any content if the file's is unknown.
func (e entry) mayHold(blob []byte) bool {
	return e.version().holds(blob) || !e.Absent && e.Blob == nil && blob != nil
}

func (x *index) histories() map[string]history {
	if x.history == nil {
		if err := readState(x.file(historyFile), &x.history); err != nil && !errors.Is(err, fs.ErrNotExist) || x.history == nil {
			x.history = map[string]history{} // With none, nothing counts as the agent's own.
		}
	}
	return x.history
}

// remember enters a batch in the files' histories, and cuts it to size.
func (x *index) remember(b batch) batch {
	if len(b.Deltas) == 0 {
		return b
	}
	histories := x.histories()
	removed := map[string]bool{} // content that the agent did not write, and may have moved
	for _, d := range b.Deltas {
		if d.New.Absent && d.Old.Blob != nil && !histories[d.Old.Path].createdAs(d.Old) {
			removed[string(d.Old.Blob)] = true
		}
	}
	for _, d := range b.Deltas {
		h, known := histories[d.New.Path]
		if !known && len(histories) >= mostHistories {
			continue
		} else if !known {
			h.Origin = d.Old
		}
		if !d.Unsure && !removed[string(d.New.Blob)] {
			h.add(d)
		}
		histories[d.New.Path], x.historyChanged = h, true
	}
	b.LeftOut = max(0, len(b.Deltas)-mostChanges)
	b.Deltas = b.Deltas[:len(b.Deltas)-b.LeftOut]
	return b
}

func (h history) endsIn(e entry) bool {
	return len(h.Versions) > 0 && h.Versions[len(h.Versions)-1].equal(e.version())
}

func (h history) createdAs(e entry) bool { return h.endsIn(e) && h.Versions[0].Absent }

func (h *history) add(d delta) {
	if !h.endsIn(d.Old) {
		h.Versions = []version{d.Old.version()}
	} else if len(h.Versions) > mostVersions {
		h.Versions = slices.Delete(h.Versions, 1, 2)
	}
	h.Versions = append(h.Versions, d.New.version())
}

func (h history) includes(blob []byte) bool {
	return slices.ContainsFunc(h.Versions, func(v version) bool { return v.holds(blob) })
}

// WrittenByAgent reports, for each of these files, whether all of its
// uncommitted content was written by this session's agent: the file was clean or
// absent before the agent's first change to it, and nobody else has changed it
// since. A path is absolute, or relative to the workspace. In doubt it is false.
func (t *Tracker) WrittenByAgent(paths []string) (map[string]bool, error) {
	own := map[string]bool{}
	err := t.withFiles(paths, func(x *index, given map[string]string) {
		var names []string
		for name := range given {
			if x.histories()[name].endsIn(x.lookup(name)) && !strings.Contains(name, "\n") {
				names = append(names, name)
			}
		}
		for i, known := range x.inGit(names) {
			h := x.histories()[names[i]]
			committed := h.includes(known.committed) || h.Versions[0].Absent
			own[given[names[i]]] = committed && (h.includes(known.staged) || bytes.Equal(known.staged, known.committed))
		}
	})
	return own, err
}

// withFiles brings these files up to date, and passes use each tree's index with
// the paths as they were given, by their names there.
func (t *Tracker) withFiles(paths []string, use func(x *index, given map[string]string)) error {
	main, err := t.mainTree()
	if err != nil {
		return err
	}
	spelling := make(map[string]string, len(paths))
	for _, path := range paths {
		spelling[t.absolute(path)] = path
	}
	for _, reached := range main.group(paths, nil) {
		if len(reached.targets) == 0 {
			continue
		}
		err = errors.Join(err, reached.tree.update(func(x *index) error {
			given, changed := map[string]string{}, []string(nil)
			for _, target := range reached.targets {
				name := x.files.locate(target)
				given[name] = spelling[target]
				// Only these can have been changed by the agent, so no others are read.
				if _, known := x.histories()[name]; known || x.hasScanningCalls() && !x.hidden(name) {
					changed = append(changed, name)
				}
			}
			x.refresh(changed, nil, nil)
			x.tidyCalls()
			use(x, given)
			return nil
		}))
	}
	return err
}

// gitState is a file's blob in HEAD and in git's index; nil where there is none.
type gitState struct{ committed, staged []byte }

// inGit returns the state of each file, or of fewer if git fails.
func (x *index) inGit(names []string) (states []gitState) {
	if len(names) == 0 || repositoryTop(x.root) == "" {
		return make([]gitState, len(names))
	}
	var input strings.Builder
	for _, name := range names {
		if filepath.IsAbs(name) || strings.Contains(name, "\n") { // Git would give up, or lose count.
			name = ".git" // It never has this one.
		}
		input.WriteString("HEAD:./" + name + "\n:0:./" + name + "\n")
	}
	x.files.git(input.String(), func(output *bufio.Reader) {
		for range names {
			committed, _ := output.ReadString('\n') // The next read fails too.
			staged, err := output.ReadString('\n')
			if err != nil {
				return
			}
			states = append(states, gitState{parseBlobID(strings.TrimSpace(committed)), parseBlobID(strings.TrimSpace(staged))})
		}
	}, "cat-file", "--batch-check=%(objectname)")
	return states
}
