package workspace

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/store"
	"spotter/internal/text"
)

// The files of an index. Their format is in their names: after a change of
// format, a session takes a new first snapshot.
const (
	stateFile   = "state.v2"
	baseFile    = "files.v2"
	historyFile = "history.v2"
	foundFile   = "found.v2" // exists while changes wait for Take
	busyFile    = "busy"     // exists while a call is tracked
	dueFile     = "due"      // exists while a scan is due
)

// mostRecent is how many entries lie beside the base, which is rewritten past that.
const mostRecent = 512

// entry is the last known state of a file, and where its text is kept.
type entry struct {
	Path    string
	Absent  bool
	Stamp   stamp
	Racy    bool   // the stamp could hide a later change
	Hidden  bool   // scans pass it by, so only a call that names it can change it
	Ignored bool   // by git
	Blob    []byte // git's id for the content, if known
	BlobLF  []byte // the same where git converts line ends, if that differs
	InGit   bool
	Copy    extent
	Omitted string // why the text is not to be had
}

func byPath(a, b entry) int { return cmp.Compare(a.Path, b.Path) }

// state is the part of an index that each call reads and writes.
type state struct {
	Root   string
	Calls  []*trackedCall   // in order of their start
	Steps  []endedStep      // the latest
	Recent map[string]entry // outranks the base
	Forced []string         // files that git tracks though its rules ignore them, sorted
	Copies int64            // names the file of copies

	Scanned  time.Time // when the last scan began
	Files    int       // how many it saw
	Reflog   int64     // how long HEAD's log was then
	Wanted   bool      // a scan is due, though no call awaits it
	NextScan time.Time // set when a scan ran over its budget

	Idle   period    // the latest time between turns
	Missed time.Time // since when the agent may have worked unwatched
	Off    bool      // because the user had switched Spotter off
}

// index is what the tracker knows of a tree.
type index struct {
	tree
	state
	files  *Workspace                  // nil if the tree is gone
	main   bool                        // the tree holds the workspace
	prune  func(dir, base string) bool // made on first use
	base   base
	copied int64 // the length of the file of copies, which only grows
	grown  bool  // by enough to be worth a look at what all sessions keep

	history        map[string]history // nil until it is read
	historyChanged bool
	queued         []batch

	damage  error // of the stored index, which is then dropped
	failure error // to write, which cancels the save
}

func (t *tree) file(name string) string { return filepath.Join(t.folder, name) }

func (x *index) load() error {
	x.base.path = x.file(baseFile)
	err := readState(x.file(stateFile), &x.state)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return x.lost(err)
	}
	if x.Recent == nil {
		x.Recent = map[string]entry{}
	}
	x.root = cmp.Or(x.root, x.Root)
	x.Root, x.copied = x.root, fileSize(x.copiesFile(x.Copies))
	if x.files, err = Open(x.root); err != nil { // It has been removed, as work trees are.
		return errors.Join(x.removeIndex(), remove(x.file(foundFile)), remove(x.file(historyFile)))
	}
	main, err := x.mainTree()
	x.main = err == nil && main.root == x.root
	return nil
}

// lost drops an index that cannot be read. The next snapshot starts another.
func (x *index) lost(cause error) error {
	return cmp.Or(x.removeIndex(), text.ChangesLost.Wrap(x.folder, cause))
}

// reset starts again with no snapshot. If that can hide a change of the agent's,
// the next one counts the files that have changed since the last.
func (x *index) reset() error {
	fresh := state{Root: x.Root, Recent: map[string]entry{}, Idle: x.Idle, Missed: x.Missed, Off: x.Off}
	if fresh.Missed.IsZero() && (len(x.Calls) > 0 || !x.Idle.To.IsZero()) {
		fresh.Missed = x.Scanned
	}
	x.state, x.base, x.copied = fresh, base{path: x.base.path}, 0
	return x.removeIndex()
}

func (t *tree) removeIndex() (err error) {
	for _, file := range append(t.bulkyFiles(), t.file(stateFile), t.file(busyFile), t.file(dueFile)) {
		err = errors.Join(err, remove(file))
	}
	return err
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (x *index) lookup(name string) entry {
	if e, ok := x.Recent[name]; ok {
		return e
	}
	e, err := x.base.lookup(name)
	x.damage = cmp.Or(x.damage, err)
	return e
}

// put stores new entries. When there are many, it folds all into the base but
// for the ones named in keep.
func (x *index) put(entries []entry, keep []string) {
	if len(x.Recent)+len(entries) <= mostRecent+len(keep) {
		for _, e := range entries {
			x.Recent[e.Path] = e
		}
		return
	}
	stored, err := x.base.all()
	if x.damage = cmp.Or(x.damage, err); x.damage != nil || x.failure != nil {
		return
	}
	// The sort is stable, so of entries with one path the newest stays.
	all := append(slices.AppendSeq(entries, maps.Values(x.Recent)), stored...)
	slices.SortStableFunc(all, byPath)
	all = slices.CompactFunc(all, func(a, b entry) bool { return a.Path == b.Path })
	x.failure = x.base.replace(slices.DeleteFunc(all, func(e entry) bool { return e.Absent }))
	x.Recent, x.grown = map[string]entry{}, x.grown || len(all) > 10*mostRecent
	for _, name := range keep {
		x.Recent[name] = x.lookup(name)
	}
}

// save writes the state last, so that a crash can repeat a change and not lose it.
func (x *index) save() error {
	err := x.saveQueued()
	if err == nil && x.historyChanged {
		err = writeState(x.file(historyFile), x.history)
	}
	if err != nil {
		return err
	}
	return errors.Join(x.mark(busyFile, len(x.Calls) > 0), x.mark(dueFile, x.scanDue()), writeState(x.file(stateFile), x.state))
}

// mark makes or removes an empty file, which saves others from reading the state.
func (x *index) mark(name string, wanted bool) error {
	if !wanted {
		return remove(x.file(name))
	}
	return os.WriteFile(x.file(name), nil, 0o600)
}

// readState and writeState use gob, since JSON cannot hold every file name.
func readState(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(v)
}

func writeState(path string, v any) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(v); err != nil {
		return err
	}
	return replaceFile(path, data.Bytes())
}

// replaceFile is store.Write without the wait for the disk, which every call of
// the agent's would pay for state that can be lost. The caller is the only writer.
func replaceFile(path string, data []byte) error {
	err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path+".new", data, 0o600))
	if err == nil {
		err = robustio.Rename(path+".new", path)
	}
	if err != nil {
		return store.NotSaved(path, err)
	}
	return nil
}
