package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/gitcmd"
	"spotter/internal/store"
)

// reach is the files whose uncommitted content a command discards, or saves.
type reach struct {
	folder   string
	paths    []string // absolute files, folders and git's patterns; none for the whole work tree
	affects  func(file) bool
	excluded []string // patterns for names
	except   []string // like paths
}

// discards returns what a command throws away, if anything. It may take its
// files from the commands before it.
func (g Guard) discards(ctx context.Context, c command, before []command) (reaches []reach) {
	if listed := g.discardsListed(c, before); listed != nil {
		return []reach{*listed}
	}
	var r *reach
	switch c.program {
	case "git show", "git cat-file":
		r = c.overwrittenFromCommit()
	case "git checkout-index":
		if o := c.parse("--prefix"); o.has("-f --force") && !o.has("--prefix") {
			r = c.withinOrAll(o.operands, file.unstaged)
		}
	case "git read-tree":
		if o := c.parse(""); o.has("--reset") && o.has("-u") {
			r = &reach{folder: c.folder, affects: file.tracked}
		}
	case "git checkout":
		r = c.checkout(ctx)
	case "git switch":
		if c.parse("-c -C").has("-f --force --discard-changes") {
			r = &reach{folder: c.folder, affects: file.tracked}
		}
	case "git restore":
		r = c.restore()
	case "git reset":
		if c.parse("").has("--hard") {
			r = &reach{folder: c.folder, affects: file.tracked}
		}
	case "git clean":
		r = c.clean()
	case "git rm":
		if o := c.parse(""); o.has("-f --force") && !o.has("--cached -n --dry-run") {
			r = c.within(o.operands, file.tracked)
		}
	case "git worktree":
		if o := c.parse(""); o.has("-f --force") && len(o.operands) == 2 && o.operands[0] == "remove" {
			r = &reach{folder: c.path(o.operands[1]), affects: file.worthKeeping}
		}
	default:
		return g.removals(c)
	}
	if r == nil {
		return nil
	}
	return []reach{*r}
}

// within is the reach of a command that does nothing without paths.
func (c command) within(pathspecs []string, affects func(file) bool) *reach {
	r := &reach{folder: c.folder, affects: affects}
	for _, spec := range pathspecs {
		list := &r.paths
		if rest, ok := cutAny(spec, ":!", ":^", ":(exclude)"); ok {
			list, spec = &r.except, rest
		} else if rest, ok := cutAny(spec, ":/", ":(top)"); ok && c.folder != "" {
			top, _ := c.top(c.folder)
			spec = filepath.Join(top, rest)
		}
		if path := c.path(spec); path != "" {
			*list = append(*list, resolved(path))
		}
	}
	if len(r.except) > 0 && len(r.except) == len(pathspecs) {
		r.paths = []string{resolved(c.folder)}
	}
	if len(r.paths) == 0 {
		return nil
	}
	return r
}

func cutAny(s string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(s, prefix); ok {
			return rest, true
		}
	}
	return s, false
}

// withinOrAll is the reach of a command that takes no paths for all.
func (c command) withinOrAll(pathspecs []string, affects func(file) bool) *reach {
	if len(pathspecs) == 0 {
		return &reach{folder: c.folder, affects: affects}
	}
	return c.within(pathspecs, affects)
}

// overwrittenFromCommit reads `git show HEAD:a.go > a.go`.
func (c command) overwrittenFromCommit() *reach {
	target := c.path(c.Output)
	isTarget := func(arg string) bool {
		_, name, ok := strings.Cut(arg, ":")
		return ok && filepath.Base(name) == filepath.Base(target)
	}
	if c.Output == "" || c.Appends || !slices.ContainsFunc(c.args, isTarget) {
		return nil
	}
	return c.within([]string{c.Output}, file.unstaged)
}

func (c command) checkout(ctx context.Context) *reach {
	o := c.parse("-b -B --orphan --conflict")
	if c.folder == "" || o.has("-p --patch -m --merge") {
		return nil
	}
	fromCommit := o.dashes > 0 || o.dashes < 0 && len(o.operands) > 0 && c.namesCommit(ctx, o.operands[0])
	switch {
	case fromCommit && len(o.operands) > 1:
		return c.within(o.operands[1:], file.tracked)
	case !fromCommit && len(o.operands) > 0:
		return c.within(o.operands, file.unstaged)
	case o.has("-f --force"):
		return &reach{folder: c.folder, affects: file.tracked}
	}
	return nil
}

func (c command) namesCommit(ctx context.Context, name string) bool {
	if !strings.ContainsAny(name, "*?") && !store.Exists(c.path(name)) {
		return true
	}
	_, err := gitcmd.Output(ctx, c.folder, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	return err == nil
}

func (c command) restore() *reach {
	o := c.parse("-s --source --conflict")
	staged := o.has("-S --staged")
	switch {
	case o.has("-p --patch -m --merge"), staged && !o.has("-W --worktree"):
		return nil
	case staged:
		return c.within(o.operands, file.tracked)
	}
	return c.within(o.operands, file.unstaged)
}

func (c command) clean() *reach {
	o := c.parse("-e --exclude")
	if !o.has("-f --force") || o.has("-n --dry-run -i --interactive") {
		return nil
	}
	entersFolders := o.has("-d") || len(o.operands) > 0
	r := c.within(orHere(o.operands), func(f file) bool {
		switch {
		case f.tracked(), !entersFolders && f.inNewFolder:
			return false
		case f.ignored():
			return o.has("-x -X") && f.worthKeeping()
		}
		return !o.has("-X")
	})
	if r != nil {
		r.excluded = slices.Concat(o.given["-e"], o.given["--exclude"])
	}
	return r
}

// removed returns the absolute paths that a command deletes, and whether it deletes folders.
func (c command) removed() (paths []string, recursive bool) {
	o := c.parse("")
	switch c.program {
	case "rm", "unlink":
		recursive = o.has("-r -R --recursive")
	case "rimraf":
		recursive = true
	case "remove-item":
		recursive = slices.ContainsFunc(c.args, func(arg string) bool { return strings.EqualFold(arg, "-Recurse") })
	default:
		return nil, false
	}
	for _, operand := range o.operands {
		if path := c.path(operand); path != "" && operand != "" {
			paths = append(paths, path)
		}
	}
	return paths, recursive
}

// removals groups what a command deletes by the work tree that it lies in.
func (g Guard) removals(c command) (reaches []reach) {
	paths, recursive := c.removed()
	for _, path := range paths {
		path = resolved(path)
		folder := filepath.Dir(path)
		if isFolder(path) {
			folder = path
		}
		if !store.Exists(path) || folder == path && !recursive || g.temporary(path) && !g.inProject(path) {
			continue
		}
		root, _ := g.Home.WorkTreeRoot(folder)
		if i := slices.IndexFunc(reaches, func(r reach) bool { return r.folder == root }); i >= 0 {
			reaches[i].paths = append(reaches[i].paths, path)
		} else {
			reaches = append(reaches, reach{folder: root, paths: []string{path}, affects: file.lostIfDeleted})
		}
	}
	return reaches
}

func optional(r *reach) []reach {
	if r == nil {
		return nil
	}
	return []reach{*r}
}

func anyFile(file) bool { return true }

// covers reports whether a file is within reach.
func (r reach) covers(f file) bool {
	if !r.affects(f) {
		return false
	}
	for _, pattern := range r.excluded {
		if matchesPath(pattern, f.name) {
			return false
		}
	}
	matches := func(spec string) bool {
		if store.Within(spec, f.path) {
			return true
		}
		// In git's patterns a star also matches slashes.
		flatten := strings.NewReplacer(string(filepath.Separator), "\x01")
		matched, _ := doublestar.Match(flatten.Replace(spec), flatten.Replace(f.path)) // A malformed one matches nothing.
		return matched
	}
	return !slices.ContainsFunc(r.except, matches) && (len(r.paths) == 0 || slices.ContainsFunc(r.paths, matches))
}

// matchesPath reads a pattern as .gitignore does: one with no slash matches at
// any depth, and a folder stands for all that is in it.
func matchesPath(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(pattern, "/")
	return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
}
