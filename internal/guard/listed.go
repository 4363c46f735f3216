package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

// discardsListed reads a command whose files are chosen by git or find, as in
// `git diff --name-only | xargs git restore`. It is nil for all others.
func (g Guard) discardsListed(c command, before []command) *reach {
	source, o := pipedFrom(before), c.parse("")
	takesList := slices.Contains(c.args, shell.Unknown)
	switch {
	case c.program == "find" && slices.Contains(c.args, "-delete"):
		return g.deletedByFind(c, false)
	case c.program == "find":
		if i := slices.Index(c.args, "-exec"); i >= 0 && i+1 < len(c.args) && programName(c.args[i+1]) == "rm" {
			return g.deletedByFind(c, command{args: c.args[i+2:]}.parse("").has("-r -R --recursive"))
		}
	case c.program == "git apply" && o.has("-R --reverse") && !o.has("--check --cached --stat") && source.printsPatch():
		return source.diffed()
	case !takesList:
	case c.program == "rm" && source.program == "find":
		return g.deletedByFind(source, o.has("-r -R --recursive"))
	case c.program == "rm":
		return source.listedByGit(file.lostIfDeleted)
	case c.program == "git checkout" && o.dashes > 0:
		return source.listedByGit(file.tracked)
	case c.program == "git checkout", c.program == "git restore" && !o.has("-S --staged"):
		return source.listedByGit(file.unstaged)
	}
	return nil
}

// pipedFrom returns the command whose output the next one reads, past those that drop no line of it.
func pipedFrom(before []command) command {
	for _, c := range slices.Backward(before) {
		if !c.Piped {
			break
		}
		if !text.Among(c.program, "sort uniq cut tr") {
			return c
		}
	}
	return command{}
}

func (c command) printsPatch() bool {
	summary := "--name-only --name-status --stat --numstat --shortstat --quiet --check"
	return c.program == "git diff" && !c.parse("").has(summary)
}

// diffed returns the files that git diff compares.
func (c command) diffed() *reach {
	o := c.parse("--output --diff-filter")
	isPath := func(operand string) bool { return store.Exists(c.path(operand)) }
	paths := slices.DeleteFunc(slices.Clone(o.operands), func(operand string) bool { return !isPath(operand) })
	if o.dashes >= 0 {
		paths = o.operands[o.dashes:]
	}
	affects := file.tracked
	if o.has("--cached --staged") {
		affects = func(f file) bool { return f.tracked() && !f.unstaged() }
	}
	return c.withinOrAll(paths, affects)
}

// listedByGit returns the files that a command names, as far as they are affected.
func (c command) listedByGit(affects func(file) bool) (r *reach) {
	switch o := c.parse("--diff-filter"); {
	case c.program == "git diff" && o.has("--name-only") && !o.has("--diff-filter"):
		r = c.diffed()
	case c.program == "git ls-files" && o.has("-m --modified -o --others") && !o.has("-i --ignored"):
		r = c.within(orHere(o.operands), func(f file) bool {
			return f.unstaged() && o.has("-m --modified") || !f.tracked() && !f.ignored() && o.has("-o --others")
		})
	}
	if r != nil {
		isListed := r.affects
		r.affects = func(f file) bool { return isListed(f) && affects(f) }
	}
	return r
}

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}

// deletedByFind reads a search by names and type. It is nil for one with other tests.
func (g Guard) deletedByFind(c command, recursive bool) *reach {
	first := slices.IndexFunc(c.args, func(arg string) bool { return strings.HasPrefix(arg, "-") || text.Among(arg, "( !") })
	if first < 0 {
		first = len(c.args)
	}
	var names []string
	var kind string
	for rest := c.args[first:]; len(rest) > 0 && rest[0] != "-exec"; rest = rest[1:] {
		switch {
		case rest[0] == "-name" && len(rest) > 1:
			names, rest = append(names, rest[1]), rest[1:]
		case rest[0] == "-type" && len(rest) > 1:
			kind, rest = rest[1], rest[1:]
		case !text.Among(rest[0], "( ) -o -delete -depth -print -print0"):
			return nil
		}
	}
	isFound := func(name string) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(pattern string) bool {
			matched, _ := path.Match(pattern, name) // A malformed one matches nothing.
			return matched
		})
	}
	r := c.within(orHere(c.args[:first]), func(f file) bool {
		parts := strings.Split(f.name, "/")
		itself := (kind == "" || kind == "f") && isFound(parts[len(parts)-1])
		byFolder := recursive && (kind == "" || kind == "d") && slices.ContainsFunc(parts[:len(parts)-1], isFound)
		return f.lostIfDeleted() && (itself || byFolder)
	})
	if r == nil || g.temporary(r.paths[0]) && !g.inProject(r.paths[0]) {
		return nil
	}
	if r.folder = r.paths[0]; !isFolder(r.folder) {
		r.folder = filepath.Dir(r.folder)
	}
	return r
}
