package git

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// under keeps the entries in some files or folders. Git is not asked to, since it
// would then miss a rename into or out of them.
func (r repository) under(ctx context.Context, c comparison, all []entry, folder string, paths []string) ([]entry, error) {
	if len(paths) == 0 {
		return all, nil
	}
	var names []string
	for _, given := range paths {
		full := given
		if !filepath.IsAbs(given) {
			full = filepath.Join(store.RealPath(folder), given)
		}
		root := store.RealPath(string(r))
		name, inside := store.Inside(root, full)
		if !inside {
			name, inside = store.Inside(root, store.RealPath(full))
		}
		// A misspelt path must not pass as one with no changes.
		if !inside || !slices.ContainsFunc(all, func(e entry) bool { return e.isUnder(name) }) && !r.tracks(ctx, c, name) {
			return nil, text.NoSuchPath.With(given)
		}
		names = append(names, name)
	}
	return slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return !slices.ContainsFunc(names, e.isUnder) }), nil
}

func (e entry) isUnder(name string) bool {
	return name == "." || strings.HasPrefix(e.path+"/", name+"/") || strings.HasPrefix(e.oldPath+"/", name+"/")
}

func (r repository) tracks(ctx context.Context, c comparison, name string) bool {
	listed, _ := r.run(ctx, "ls-tree", "--name-only", cmp.Or(c.end, c.base), "--", name) // A failure lists nothing.
	return listed != "" || name == "."
}
