// Package git owns `spotter review --diff`: it turns a repository's changes into
// the events of a session. It only reads, and leaves git's index as it is.
package git

import (
	"cmp"
	"context"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/session"
	"spotter/internal/text"
)

const maxFiles = 5000

// Options says which changes to read.
type Options struct {
	Ref    string // compare with where HEAD parted from this; "" for HEAD itself
	Staged bool   // read the index, not the working tree
}

// Diff is the changes in one repository.
type Diff struct {
	Root    string
	Changes []session.Change
	Unread  []string // text files that were too large to read, or that git encrypts
}

// Events presents the changes as an agent's work on a task.
func (d Diff) Events(task string) []session.Event {
	events := []session.Event{{Type: session.User, Text: task}}
	for _, change := range d.Changes {
		call := session.Call{Name: "edit", Args: map[string]any{"file_path": change.Path}}
		events = append(events, session.Event{Type: session.Tool, Call: call, Changes: []session.Change{change}})
	}
	return append(events, session.Event{Type: session.End})
}

// Read returns the changes in the repository that holds folder.
func Read(ctx context.Context, folder string, o Options) (Diff, error) {
	root, err := repository(folder).run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return Diff{}, err
	}
	r := repository(root)
	base, err := r.base(ctx, cmp.Or(o.Ref, "HEAD"))
	if err != nil {
		return Diff{}, err
	}
	entries, err := r.list(ctx, base, o.Staged)
	if err != nil {
		return Diff{}, err
	}
	return r.load(ctx, entries, o.Staged)
}

// repository is a folder in which git runs.
type repository string

// git keeps git's own variables, by which a hook is told what is being committed.
func (r repository) git() gitcmd.Git { return gitcmd.Git{Dir: string(r), Inherit: true} }

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	return r.git().Output(ctx, args...)
}

// base returns what to compare with. Before the first commit that is the empty tree.
func (r repository) base(ctx context.Context, ref string) (string, error) {
	commit, err := r.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	switch {
	case err != nil && ref == "HEAD":
		return r.run(ctx, "hash-object", "-t", "tree", "--stdin")
	case err != nil:
		return "", text.NoSuchRef.With(ref)
	}
	base, err := r.run(ctx, "merge-base", commit, "HEAD")
	if err != nil {
		return "", text.NoMergeBase.With(ref)
	}
	return base, nil
}

// entry is a file that may have changed.
type entry struct {
	op        session.Op
	path      string
	oldPath   string // if it was renamed
	old, new  string // blob ids; empty if git gives none
	submodule bool
}

func (r repository) list(ctx context.Context, base string, staged bool) ([]entry, error) {
	args, untracked := []string{"diff-index", "--raw", "-z", "-M", "--cached", base, "--"}, ""
	if !staged {
		args = []string{"diff-index", "--raw", "-z", "-M", base, "--"}
		var err error
		if untracked, err = r.run(ctx, "ls-files", "--others", "--exclude-standard", "-z"); err != nil {
			return nil, err
		}
	}
	raw, err := r.run(ctx, args...)
	entries := parseRaw(raw)
	for path := range strings.SplitSeq(untracked, "\x00") {
		if path != "" && !strings.HasSuffix(path, "/") { // A folder here is another repository.
			entries = append(entries, entry{op: session.Created, path: path})
		}
	}
	return entries, err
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
