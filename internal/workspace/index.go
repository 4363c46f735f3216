package workspace

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/text"
)

// The files of an index. Their format is in their names: after a change of
// format, a session takes a new first snapshot.
const (
	stateFile  = "state.v1"
	baseFile   = "files.v1"
	copiesFile = "copies.v1"
	busyFile   = "busy" // exists while a call is open
)

const (
	mostRecent = 512  // entries beside the base, which is rewritten past that
	batchSize  = 2048 // entries that are encoded at once
)

// entry is the last known state of a file, and where its text is kept.
type entry struct {
	Path    string
	Absent  bool
	Stamp   stamp
	Racy    bool   // the stamp could hide a later change
	Hidden  bool   // scans pass it by, so only a call that names it can change it
	Blob    []byte // git's id for the content, if known
	InGit   bool
	Copy    extent
	Omitted string // why the text is not to be had
}

func byPath(a, b entry) int { return cmp.Compare(a.Path, b.Path) }

// state is the part of an index that each call reads and writes.
type state struct {
	Root     string
	Calls    []*openCall      // in order of their start
	Recent   map[string]entry // outranks the base
	Scanned  time.Time
	NextScan time.Time // set when a scan ran over its budget
}

// index is what the tracker knows of a workspace. Most entries are in a sorted
// base, which only a scan needs to read.
type index struct {
	*Workspace
	state
	folder  string
	budget  time.Duration
	own     []string // Spotter's folders
	base    []entry
	hasBase bool  // base has been read
	copied  int64 // the length of the file of copies, which only grows
}

func (x *index) file(name string) string { return filepath.Join(x.folder, name) }

func (x *index) load() error {
	err := readState(x.file(stateFile), &x.state)
	if errors.Is(err, fs.ErrNotExist) || err == nil && x.Root != x.root {
		return x.reset()
	} else if err != nil {
		return x.lost(err)
	}
	if x.Recent == nil {
		x.Recent = map[string]entry{}
	}
	if copies, err := os.Stat(x.file(copiesFile)); err == nil {
		x.copied = copies.Size()
	}
	return nil
}

// lost drops an index that cannot be read. It holds nothing that the next
// snapshot does not find again.
func (x *index) lost(cause error) error {
	return cmp.Or(x.reset(), error(text.ChangesLost.With(x.folder, cause)))
}

func (x *index) reset() error {
	x.state, x.base, x.copied = state{Root: x.root, Recent: map[string]entry{}}, nil, 0
	for _, name := range []string{stateFile, baseFile, copiesFile, busyFile} {
		if err := os.Remove(x.file(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// makeRoom starts again when copies have piled up, most of them out of date.
func (x *index) makeRoom() error {
	if x.copied < largestCopies/2 || len(x.Calls) > 0 {
		return nil
	}
	return x.reset()
}

func (x *index) loadBase() error {
	if x.hasBase {
		return nil
	}
	x.hasBase = true
	file, err := os.Open(x.file(baseFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	decoder := gob.NewDecoder(bufio.NewReaderSize(file, 64<<10))
	var total int
	err = decoder.Decode(&total)
	x.base = make([]entry, 0, max(0, min(total, mostFiles)))
	for err == nil && len(x.base) < total {
		batch := x.base[len(x.base):] // decoded in place while there is room
		err = decoder.Decode(&batch)
		x.base = append(x.base, batch...)
	}
	file.Close()
	if err != nil {
		return x.lost(err)
	}
	return nil
}

// position returns where a path is in the base.
func (x *index) position(name string) (int, bool) {
	low, high := 0, len(x.base) // slices.BinarySearchFunc would copy each entry that it compares.
	for low < high {
		if middle := (low + high) / 2; x.base[middle].Path < name {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(x.base) && x.base[low].Path == name
}

func (x *index) lookup(name string) entry {
	if e, ok := x.Recent[name]; ok {
		return e
	} else if i, ok := x.position(name); ok {
		return x.base[i]
	}
	return entry{Path: name, Absent: true}
}

// put stores new entries. When there are many, it folds all into the base but
// for the ones named in keep, which must be found without reading it.
func (x *index) put(entries []entry, keep []string) error {
	if len(x.Recent)+len(entries) <= mostRecent+len(keep) {
		for _, e := range entries {
			x.Recent[e.Path] = e
		}
		return nil
	}
	if err := x.loadBase(); err != nil {
		return err
	}
	for _, e := range x.Recent {
		entries = append(entries, e)
	}
	// The sort is stable, so of entries with one path the newest stays.
	all := append(entries, x.base...)
	slices.SortStableFunc(all, byPath)
	all = slices.CompactFunc(all, func(a, b entry) bool { return a.Path == b.Path })
	x.base, x.Recent = slices.DeleteFunc(all, func(e entry) bool { return e.Absent }), map[string]entry{}
	for _, name := range keep {
		x.Recent[name] = x.lookup(name)
	}
	return replaceFile(x.file(baseFile), func(file io.Writer) error {
		encoder := gob.NewEncoder(file)
		err := encoder.Encode(len(x.base))
		for batch := range slices.Chunk(x.base, batchSize) {
			err = cmp.Or(err, encoder.Encode(batch))
		}
		return err
	})
}

func (x *index) save() error {
	if err := writeState(x.file(stateFile), x.state); err != nil {
		return err
	}
	if len(x.Calls) > 0 {
		return os.WriteFile(x.file(busyFile), nil, 0o600)
	}
	_ = os.Remove(x.file(busyFile)) // A stale one only costs a look at the state.
	return nil
}

// readState and writeState use gob, since JSON cannot hold every file name.
func readState(path string, v any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return gob.NewDecoder(file).Decode(v)
}

func writeState(path string, v any) error {
	return replaceFile(path, func(file io.Writer) error { return gob.NewEncoder(file).Encode(v) })
}

// replaceFile is store.Write without the wait for the disk, which every call of
// the agent's would pay for state that can be lost. The caller is the only writer.
func replaceFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return text.FileNotSaved.With(path, err)
	}
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return text.FileNotSaved.With(path, err)
	}
	buffered := bufio.NewWriter(file)
	if err = errors.Join(write(buffered), buffered.Flush(), file.Close()); err == nil {
		err = robustio.Rename(file.Name(), path)
	}
	if err != nil {
		return text.FileNotSaved.With(path, err)
	}
	return nil
}
