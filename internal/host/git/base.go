package git

import (
	"context"
	"slices"
	"strings"
	"sync"

	"spotter/internal/roster"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxBaseFileBytes is more than a roster or guidance file may have.
const maxBaseFileBytes = 1 << 20

// BaseFiles returns the repository's files as they are without the changes, so
// that a change cannot choose its own reviewers. A file that git does not know
// of on either side, such as an ignored roster, is the user's and comes from disk.
func (d Diff) BaseFiles(ctx context.Context) roster.ProjectFiles {
	r, root := repository(d.Root), store.RealPath(d.Root)
	// What is checked out may be another branch, with a roster of its own.
	tracked := sync.OnceValues(func() (string, error) { return r.run(ctx, "ls-files", "-z") })
	return func(path string) (string, bool) {
		name, inside := store.Inside(root, path)
		if !inside {
			return "", false
		}
		if content, found := r.fileAt(ctx, d.base, name); found {
			return content, true
		}
		content, err := store.ReadText(path, maxBaseFileBytes)
		if err != nil || store.RealPath(path) != path {
			return "", false
		}
		listed, err := tracked()
		known := append(strings.Split(listed, "\x00"), d.touched...)
		if err != nil || slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, name) }) {
			return "", false
		}
		return content, true
	}
}

// fileAt follows links within the commit's tree.
func (r repository) fileAt(ctx context.Context, commit, name string) (content string, found bool) {
	cmd, err := r.git().Command(ctx, "cat-file", "--batch=%(objecttype)", "--follow-symlinks")
	if err != nil {
		return "", false
	}
	cmd.Stdin = strings.NewReader(commit + ":" + name + "\n")
	output, err := cmd.Output()
	content, found = strings.CutPrefix(string(output), "blob\n")
	return text.Decode([]byte(strings.TrimSuffix(content, "\n"))), found && err == nil
}
