package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/gitcmd"
	"spotter/internal/store"
	"spotter/internal/text"
)

// reach is the files whose uncommitted content a command discards, or saves.
type reach struct {
	folder   string
	paths    []string // absolute files, folders and git's patterns; none for the whole work tree
	affects  func(file) bool
	excluded []string // patterns for names
}

// discards returns what a command throws away, if anything.
func (g Guard) discards(ctx context.Context, c command) (reaches []reach) {
	var r *reach
	switch c.program {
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
		if spec == ":/" || spec == ":/." {
			return &reach{folder: c.folder, affects: affects}
		}
		if path := c.path(spec); path != "" {
			r.paths = append(r.paths, resolved(path))
		}
	}
	if len(r.paths) == 0 {
		return nil
	}
	return r
}

func (c command) checkout(ctx context.Context) *reach {
	o := c.parse("-b -B --orphan --conflict")
	if c.folder == "" || o.has("-p --patch --ours --theirs -m --merge") {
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
	case o.has("-p --patch --ours --theirs -m --merge"), staged && !o.has("-W --worktree"):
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
	if len(o.operands) == 0 {
		o.operands = []string{"."}
	}
	r := c.within(o.operands, func(f file) bool {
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

// saves returns what a command keeps somewhere, so that a later one may discard it.
func (c command) saves(staged []reach) []reach {
	whole := reach{folder: c.folder, affects: file.tracked}
	o := c.parse("-m -F -C -c --message --file")
	switch {
	case c.program == "git commit" && o.has("-a --all"), c.program == "git diff" && c.Redirected && o.dashes < 0:
		return append(staged, whole)
	case c.program == "git commit":
		return append(staged, reach{folder: c.folder, affects: func(f file) bool { return f.tracked() && !f.unstaged() }})
	case c.stashes():
		if o.has("-u --include-untracked -a --all") {
			whole.affects = func(f file) bool { return !f.ignored() || o.has("-a --all") }
		}
		if len(o.operands) > 1 && o.operands[0] == "push" {
			return optional(c.within(o.operands[1:], whole.affects))
		}
		return []reach{whole}
	case c.program == "git diff" && c.Redirected:
		return optional(c.within(o.operands[o.dashes:], file.tracked))
	case text.Among(c.program, "cp mv rsync") && len(o.operands) > 1:
		return optional(c.within(o.operands[:len(o.operands)-1], anyFile))
	case c.program == "git mv" && len(o.operands) > 1:
		return optional(c.within(o.operands[:len(o.operands)-1], anyFile))
	}
	return nil
}

// stages returns what a command puts in the index.
func (c command) stages() []reach {
	if c.program != "git add" {
		return nil
	}
	o := c.parse("")
	affects := func(f file) bool { return f.tracked() || !f.ignored() && !o.has("-u --update") }
	if len(o.operands) == 0 {
		return []reach{{folder: c.folder, affects: affects}}
	}
	return optional(c.within(o.operands, affects))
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
	return len(r.paths) == 0 || slices.ContainsFunc(r.paths, func(spec string) bool {
		if store.Within(spec, f.path) {
			return true
		}
		// In git's patterns a star also matches slashes.
		flatten := strings.NewReplacer(string(filepath.Separator), "\x01")
		matched, _ := doublestar.Match(flatten.Replace(spec), flatten.Replace(f.path)) // A malformed one matches nothing.
		return matched
	})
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
