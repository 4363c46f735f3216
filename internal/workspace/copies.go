package workspace

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	copiesPrefix  = "copies.v2."
	largestText   = 8 << 20  // of a file whose text a change holds
	largestCopies = 64 << 20 // of all copies of a tree
	// What one snapshot copies, beyond the files that calls name.
	copyBytes      = 16 << 20
	copyFiles      = 5000
	largestUnnamed = 2 << 20
	// fewFiles is how many files are copied in less time than git takes to start.
	fewFiles = 32
)

var (
	errNotKept    = errors.New("no earlier copy")
	errUnreadable = errors.New("unreadable")
)

// extent is a copy's place in a file of copies.
type extent struct{ File, Offset, Length int64 }

// copiesFile has a new name after each reset, so that an old extent finds nothing.
func (t *tree) copiesFile(id int64) string { return t.file(copiesPrefix + strconv.FormatInt(id, 36)) }

func (e entry) hasText() bool { return e.InGit || e.Copy.Length > 0 }

// capture secures the text of new entries, so that it is still to be had after
// the next change: git has that of clean files, and the rest are copied.
func (x *index) capture(seen []entry, named func(string) bool) {
	var wanted []*entry
	for i := range seen {
		e := &seen[i]
		if e.Absent || e.InGit {
			continue
		}
		old := x.lookup(e.Path)
		missesCopy := old.Omitted == errNotKept.Error() || old.Hidden != e.Hidden
		switch {
		case old.Stamp == e.Stamp && !old.Racy && !missesCopy:
			e.inherit(old)
		case e.Stamp.Size > largestText:
			e.Omitted = cmp.Or(x.withheld(*e), errTooLarge).Error()
		default:
			wanted = append(wanted, e)
		}
	}
	if len(wanted) > fewFiles && !x.Scanned.IsZero() { // The first snapshot has asked git already.
		wanted = x.findInGit(wanted)
	}
	x.failure = cmp.Or(x.failure, x.copy(x.affordable(wanted, named)))
}

func (e *entry) inherit(old entry) {
	e.Blob, e.BlobLF, e.InGit, e.Copy, e.Omitted = old.Blob, old.BlobLF, old.InGit, old.Copy, old.Omitted
}

// findInGit points clean files at their blobs, and returns the others.
func (x *index) findInGit(wanted []*entry) []*entry {
	byName := make(map[string]*entry, len(wanted))
	for _, e := range wanted {
		byName[e.Path] = e
	}
	x.files.trackedFiles(func(name string, blob []byte, clean stamp) {
		if e := byName[name]; e != nil && e.Stamp == clean && !e.Racy {
			e.Blob, e.InGit = blob, true
		}
	})
	return slices.DeleteFunc(wanted, func(e *entry) bool { return e.InGit })
}

// affordable chooses what to copy: named files and then, only in a project, the
// most recently modified, since those are the ones that people are working on.
func (x *index) affordable(wanted []*entry, named func(string) bool) []*entry {
	slices.SortFunc(wanted, func(a, b *entry) int { return cmp.Compare(b.Stamp.Modified, a.Stamp.Modified) })
	files, room := 0, min(copyBytes, largestCopies-x.copied)
	isProject := sync.OnceValue(x.isProject)
	wanted = slices.DeleteFunc(wanted, func(e *entry) bool {
		e.Omitted = errNotKept.Error()
		if named(e.Path) && x.copied < largestCopies {
			return false
		} else if e.Hidden || !isProject() {
			return true
		} else if files == copyFiles || e.Stamp.Size > min(room, largestUnnamed) {
			return true
		}
		files, room = files+1, room-e.Stamp.Size
		return false
	})
	slices.SortFunc(wanted, func(a, b *entry) int { return cmp.Compare(a.Path, b.Path) }) // a folder at a time
	return wanted
}

func (x *index) copy(entries []*entry) error {
	if len(entries) == 0 {
		return nil
	}
	x.Copies = cmp.Or(x.Copies, time.Now().UnixNano())
	file, err := os.OpenFile(x.copiesFile(x.Copies), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return store.NotSaved(x.folder, err)
	}
	earlier := make([]entry, len(entries)) // The base cannot be read from several goroutines.
	for i, e := range entries {
		earlier[i] = x.lookup(e.Path)
	}
	megabytes := x.copied >> 20
	deadline := time.Now().Add(max(x.ScanBudget, time.Second))
	var mu sync.Mutex // guards x.copied and err
	x.files.readInParallel(len(entries), func() bool { return time.Now().Before(deadline) }, func(r *reader, i int) {
		if masked := x.read(r, entries[i], earlier[i]); masked != nil {
			mu.Lock()
			defer mu.Unlock()
			_, failure := file.WriteAt(masked, x.copied)
			entries[i].Copy = extent{x.Copies, x.copied, int64(len(masked))}
			x.copied, err = x.copied+int64(len(masked)), cmp.Or(err, failure)
		}
	})
	x.grown = x.grown || x.copied>>20 > megabytes
	if err := errors.Join(err, file.Close()); err != nil {
		return store.NotSaved(x.folder, err)
	}
	return nil
}

// read identifies a file's content, and returns a copy to keep if one is needed.
func (x *index) read(r *reader, e *entry, old entry) []byte {
	withheld := x.withheld(*e)
	if errors.Is(withheld, errOutside) {
		e.Omitted = withheld.Error()
		return nil
	}
	data, err := r.whole(e.Path)
	if err != nil {
		e.Omitted = errUnreadable.Error()
		return nil
	}
	content := identify(data)
	e.Blob, e.BlobLF, e.Omitted = content.Blob, content.BlobLF, ""
	switch {
	case withheld != nil:
		e.Omitted = withheld.Error()
	case binary(data):
		e.Omitted = errBinary.Error()
	case old.hasText() && bytes.Equal(old.Blob, e.Blob):
		e.inherit(old)
	default:
		return newCopy(text.Decode(data))
	}
	return nil
}

func identify(data []byte) version {
	v := version{Blob: blobID(data)}
	if crlf := []byte("\r\n"); bytes.Contains(data, crlf) {
		v.BlobLF = blobID(bytes.ReplaceAll(data, crlf, []byte("\n")))
	}
	return v
}

// blobID is the id that git gives to content.
func blobID(data []byte) []byte {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hash.Sum(nil)
}

// newCopy returns masked text under a line that holds a checksum for each
// masked line, by which the line is known if it is still in the file later.
func newCopy(content string) []byte {
	masked, sums := secret.Mask(content), map[int]uint32{}
	if masked != content {
		maskedLines := strings.Split(masked, "\n")
		for i, line := range strings.Split(content, "\n") {
			if line != maskedLines[i] {
				sums[i] = crc32.ChecksumIEEE([]byte(line))
			}
		}
	}
	head, _ := json.Marshal(sums) // Numbers always encode.
	return append(append(head, '\n'), masked...)
}

// restore reads a copy. Its masked lines that stand unchanged in current come
// back in the clear, so that a secret that was already there is no change.
func (x *index) restore(place extent, current string) (string, error) {
	file, err := os.Open(x.copiesFile(place.File))
	if err != nil {
		return "", errNotKept
	}
	defer file.Close()
	data := make([]byte, place.Length)
	_, err = file.ReadAt(data, place.Offset)
	head, masked, _ := bytes.Cut(data, []byte("\n"))
	var sums map[int]uint32
	if err != nil || json.Unmarshal(head, &sums) != nil {
		return "", errNotKept
	} else if len(sums) == 0 {
		return string(masked), nil
	}
	unchanged := map[uint32]string{}
	for line := range strings.SplitSeq(current, "\n") {
		unchanged[crc32.ChecksumIEEE([]byte(line))] = line
	}
	lines := strings.Split(string(masked), "\n")
	for i := range lines {
		if sum, isMasked := sums[i]; isMasked {
			lines[i] = cmp.Or(unchanged[sum], lines[i])
		}
	}
	return strings.Join(lines, "\n"), nil
}
