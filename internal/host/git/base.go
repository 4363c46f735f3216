package git

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxBaseFileBytes is more than a roster or guidance file may have.
const maxBaseFileBytes = 1 << 20

// BaseFiles returns the repository's files as they are without the changes, so
// that a change cannot choose its own reviewers. A file that git does not know
// of on either side, such as an ignored roster, is the user's and comes from disk.
func (d Diff) BaseFiles(ctx context.Context, o Options) (roster.ProjectFiles, error) {
	r := repository(d.Root)
	base, err := r.base(ctx, cmp.Or(o.Ref, "HEAD"))
	root := store.RealPath(d.Root)
	return func(path string) (string, bool) {
		name, inside := store.Inside(root, path)
		if !inside {
			return "", false
		}
		if content, found := r.fileAt(ctx, base, name); found {
			return content, true
		}
		if store.RealPath(path) != path || slices.ContainsFunc(d.Changes, func(c session.Change) bool { return strings.EqualFold(c.Path, name) }) {
			return "", false
		}
		content, err := store.ReadText(path, maxBaseFileBytes)
		return content, err == nil
	}, err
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
