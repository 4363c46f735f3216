package verify

import (
	"context"
	"crypto/sha1"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxHashedBytes is the size above which a file is known by its size and time.
const maxHashedBytes = 16 << 20

// contents holds git's name for the content of each file that is not ignored.
// Staging and committing leave it as it is.
type contents map[string]string

func (p Project) contents(ctx context.Context) (contents, error) {
	staged, err := gitcmd.Output(ctx, p.Root, "ls-files", "-z", "--stage")
	if err != nil {
		return nil, err
	}
	files := contents{}
	for entry := range strings.SplitSeq(staged, "\x00") {
		if facts, name, ok := strings.Cut(entry, "\t"); ok {
			files[name] = strings.Fields(facts)[1]
		}
	}
	unstaged, err := gitcmd.Output(ctx, p.Root, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	for name := range strings.FieldsFuncSeq(unstaged, func(r rune) bool { return r == 0 }) {
		file := filepath.Join(p.Root, name)
		if data, err := store.Read(file, maxHashedBytes); err == nil {
			files[name] = fmt.Sprintf("%x", sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...)))
		} else if info, err := os.Lstat(file); err == nil {
			files[name] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		} else {
			delete(files, name)
		}
	}
	return files, err
}

func (before contents) differences(after contents) []string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	maps.DeleteFunc(all, func(name, _ string) bool { return before[name] == after[name] })
	return slices.Sorted(maps.Keys(all))
}

// Fingerprint stands for these checks on the files as they are now. It is "" outside git.
func (p Project) Fingerprint(ctx context.Context, checks []Check) string {
	files, err := p.contents(ctx)
	if err != nil {
		return ""
	}
	return store.Key(text.JSON([]any{checks, files}, "", ""))
}

func (p Project) passFile() string {
	return filepath.Join(p.Home.WorkTree(p.Root), "checks-passed.json")
}

// HasPassed reports whether the last full run passed, and had this fingerprint.
func (p Project) HasPassed(fingerprint string) bool {
	var last string
	return store.Load(p.passFile(), formatVersion, &last) == nil && last == fingerprint && last != ""
}

// NotePass spares the git hook a run. An empty fingerprint takes the last pass back.
func (p Project) NotePass(fingerprint string) {
	_ = saveLocked(p.passFile(), fingerprint) // An agent's sandbox may forbid it, and the hook then runs the checks.
}
