// Package verify owns a project's checks: the list as the user has corrected it,
// running it, and the git hook. Only the command line runs a check; a host's hook never does.
package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/verify/discover"
)

const (
	formatVersion   = 2
	maxAdded        = 30
	maxCommandChars = 2000
	// userSource is the source of a check that the user added.
	userSource = "user"
)

// Check is one command that a project's changes must pass.
type Check = discover.Check

// Project is the work tree whose checks are meant.
type Project struct {
	Home store.Home
	Root string
}

// Open returns the project that a folder belongs to.
func Open(home store.Home, folder string) Project {
	root, _ := home.WorkTreeRoot(folder)
	return Project{home, root}
}

// corrections are the user's changes to what is found. They are kept outside the
// repository, where the guard watches over them, and hold for all its work trees.
type corrections struct {
	Added   []Check `json:"added,omitempty"`
	Removed []Check `json:"removed,omitempty"`
}

func (p Project) correctionsFile() string {
	return filepath.Join(p.Home.Repository(p.Root), "checks.json")
}

func (p Project) corrections() (c corrections, err error) {
	if err = store.Load(p.correctionsFile(), formatVersion, &c); errors.As(err, new(store.CorruptError)) {
		err = text.VerifyDamaged.Wrap(err)
	}
	return c, err
}

func (c corrections) apply(found []Check) []Check {
	found = slices.DeleteFunc(slices.Clone(found), func(check Check) bool {
		return slices.ContainsFunc(slices.Concat(c.Removed, c.Added), same(check))
	})
	return append(found, c.Added...)
}

func same(a Check) func(Check) bool {
	return func(b Check) bool { return a.Command == b.Command && a.Folder == b.Folder }
}

// Checks searches the project's files, and applies the user's corrections.
func (p Project) Checks() (checks []Check, problems []text.Phrase, err error) {
	corrected, err := p.corrections()
	for i, added := range corrected.Added {
		now, _ := discover.Describe(p.Root, added.Folder, added.Command)
		corrected.Added[i].ReadsOnly, corrected.Added[i].Rewrites = now.ReadsOnly, now.Rewrites
	}
	found := discover.Checks(p.Root)
	return corrected.apply(found.Checks), found.Problems, err
}

// lastSearch spares the next one, for as long as the files that it read stay as they are.
type lastSearch struct {
	Checks []Check  `json:"checks"`
	Paths  []string `json:"paths"`
	Stamp  string   `json:"stamp"`
}

// Listed is Checks for a host's hook, which has little time and will not run them.
func (p Project) Listed() ([]Check, error) {
	var last lastSearch
	file := filepath.Join(p.Home.WorkTree(p.Root), "checks-found.json")
	if err := store.Load(file, formatVersion, &last); err != nil || last.Stamp != stamp(last.Paths) {
		found := discover.Checks(p.Root)
		last = lastSearch{found.Checks, found.Paths, stamp(found.Paths)}
		if len(found.Checks)+len(found.Problems) > 0 { // A folder that is no project gets no file.
			_ = saveLocked(file, last) // Without it, the next call searches again.
		}
	}
	corrected, err := p.corrections()
	return corrected.apply(last.Checks), err
}

func stamp(paths []string) string {
	var all strings.Builder
	program, _ := os.Executable() // Another version may find other checks.
	for _, path := range append([]string{program}, paths...) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return store.Key(all.String())
}

func saveLocked(file string, value any) error {
	unlock, err := store.Lock(file + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	return store.Save(file, formatVersion, value)
}

func (p Project) correct(change func(*corrections) error) error {
	unlock, err := store.Lock(p.correctionsFile() + ".lock")
	if err != nil {
		return store.NotSaved(p.correctionsFile(), err)
	}
	defer unlock()
	c, err := p.corrections()
	if err == nil {
		err = change(&c)
	}
	if err != nil {
		return err
	}
	return store.Save(p.correctionsFile(), formatVersion, c)
}

// Add puts a command on the list, to run in an absolute folder. With no kind, it is worked out.
func (p Project) Add(command, folder string, kind discover.Kind) (added Check, sendsOut bool, err error) {
	if command = strings.TrimSpace(command); command == "" || strings.ContainsAny(command, "\r\n") || text.Len(command) > maxCommandChars {
		return added, false, text.VerifyBadCommand.With(maxCommandChars)
	}
	name, inside := store.Inside(p.Root, store.RealPath(folder))
	if !inside || !isFolder(folder) {
		return added, false, text.VerifyBadFolder.With(folder, p.Root)
	}
	added, sendsOut = discover.Describe(p.Root, name, command)
	if added.Source = userSource; kind != "" {
		added.Kind = kind
	}
	return added, sendsOut, p.correct(func(c *corrections) error {
		if c.Added = append(slices.DeleteFunc(c.Added, same(added)), added); len(c.Added) > maxAdded {
			return text.VerifyTooMany.With(maxAdded)
		}
		return nil
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Remove takes off the list the check with this number, or those with this command.
func (p Project) Remove(which string) (removed []Check, err error) {
	checks, _, err := p.Checks()
	for i, check := range checks {
		if check.Command == which || strconv.Itoa(i+1) == which {
			removed = append(removed, check)
		}
	}
	if err != nil {
		return nil, err
	} else if len(removed) == 0 {
		return nil, text.VerifyNoSuchCheck.With(text.Line(which, 200))
	}
	return removed, p.correct(func(c *corrections) error {
		for _, check := range removed {
			c.Added, c.Removed = slices.DeleteFunc(c.Added, same(check)), append(slices.DeleteFunc(c.Removed, same(check)), check)
		}
		return nil
	})
}

// Reset forgets the user's corrections.
func (p Project) Reset() error {
	if err := os.Remove(p.correctionsFile()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
