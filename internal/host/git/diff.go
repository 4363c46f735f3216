// Package git owns what `spotter review` reads of a repository: the changes, the
// base branch, the commit messages and a commit's files. It only reads, and
// leaves git's index as it is.
package git

import (
	"context"
	"slices"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/session"
)

const maxFiles = 5000

// Options says which changes to read.
type Options struct {
	// Revision is a range, A..B or A...B, or else a commit: the work tree is then
	// compared with where HEAD parted from it. "" stands for HEAD.
	Revision string
	Staged   bool     // read the index, not the work tree
	Paths    []string // keep only the changes under these, which are relative to the folder
}

// Diff is the changes in one repository.
type Diff struct {
	Root     string
	Changes  []session.Change // by path. A rename is a deletion that names the new path, and an update of that
	Unread   []string         // text files that were too large to read, or that git encrypts
	Messages string           // those of the commits, the oldest first
	// Snapshot has the files after the changes. It is nil if the work tree does.
	Snapshot *Snapshot

	base    string   // the commit that the changes start from
	touched []string // every path that may have changed, whatever Options.Paths says
}

// Read returns the changes in the repository that holds folder.
func Read(ctx context.Context, folder string, o Options) (Diff, error) {
	root, err := repository(folder).run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return Diff{}, err
	}
	r := repository(root)
	c, err := r.compare(ctx, o)
	if err != nil {
		return Diff{}, err
	}
	all, err := r.list(ctx, c)
	if err != nil {
		return Diff{}, err
	}
	chosen, err := r.under(ctx, c, all, folder, o.Paths)
	if err != nil {
		return Diff{}, err
	}
	diff, err := r.load(ctx, chosen, c.inWorkTree())
	if err != nil {
		return Diff{}, err
	}
	diff.base = c.base
	for _, e := range all {
		diff.touched = append(diff.touched, e.path)
	}
	if c.end != "" && !r.isCheckedOut(ctx, c.end) {
		diff.Snapshot = newSnapshot(ctx, r, c.end)
	}
	diff.Messages, err = r.messages(ctx, c)
	return diff, err
}

// repository is a folder in which git runs.
type repository string

// git keeps git's own variables, by which a hook is told what is being committed.
func (r repository) git() gitcmd.Git { return gitcmd.Git{Dir: string(r), Inherit: true} }

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	return r.git().Output(ctx, args...)
}

// isCheckedOut reports whether the work tree holds a commit's files and no others.
func (r repository) isCheckedOut(ctx context.Context, commit string) bool {
	if head, _ := r.commit(ctx, "HEAD"); head != commit {
		return false
	}
	entries, err := r.list(ctx, comparison{base: commit})
	if err != nil {
		return false
	}
	uncommitted, err := r.load(ctx, entries, true)
	return err == nil && len(uncommitted.Changes) == 0
}

// entry is a file that may have changed.
type entry struct {
	op        session.Op
	path      string
	oldPath   string // if it was renamed
	old, new  string // blob ids; empty if git gives none
	submodule bool
}

func (r repository) list(ctx context.Context, c comparison) ([]entry, error) {
	args, untracked := []string{"diff-index", "--raw", "-z", "-M", c.base, "--"}, ""
	switch {
	case c.end != "":
		args = []string{"diff-tree", "-r", "--raw", "-z", "-M", c.base, c.end, "--"}
	case c.staged:
		args = slices.Insert(args, 1, "--cached")
	default:
		var err error
		if untracked, err = r.run(ctx, "ls-files", "--others", "--exclude-standard", "-z"); err != nil {
			return nil, err
		}
	}
	raw, err := r.run(ctx, args...)
	if err != nil {
		return nil, err
	}
	entries := parseRaw(raw)
	for path := range strings.SplitSeq(untracked, "\x00") {
		if path != "" && !strings.HasSuffix(path, "/") { // A folder here is another repository.
			entries = append(entries, entry{op: session.Created, path: path})
		}
	}
	if untracked != "" {
		if entries, err = r.findUntrackedRenames(ctx, entries); err != nil {
			return nil, err
		}
	}
	entries = splitRenamesOutOfTests(entries)
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

// parseRaw reads ":mode mode id id status NUL path NUL", with two paths for a rename.
func parseRaw(raw string) []entry {
	var entries []entry
	for parts := strings.Split(raw, "\x00"); len(parts) > 2; parts = parts[2:] {
		f := strings.Fields(strings.TrimPrefix(parts[0], ":"))
		e := entry{op: session.Updated, path: parts[1], old: blobID(f[2]), new: blobID(f[3]), submodule: f[0] == "160000" || f[1] == "160000"}
		switch f[4][0] {
		case 'A':
			e.op = session.Created
		case 'D':
			e.op = session.Deleted
		case 'R':
			e.oldPath, e.path = parts[1], parts[2]
			parts = parts[1:]
		}
		entries = append(entries, e)
	}
	return entries
}

func blobID(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
