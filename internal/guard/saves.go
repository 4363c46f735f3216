package guard

import (
	"strings"

	"spotter/internal/text"
)

// saves returns what a command keeps somewhere, so that a later one may discard it.
func (c command) saves(staged []reach, before []command) []reach {
	whole := reach{folder: c.folder, affects: file.tracked}
	o := c.parse("-m -F -C -c --message --file --output")
	toFile := c.Output != "" && c.Output != "/dev/null"
	switch {
	case o.has("--dry-run"):
	case c.program == "git commit" && o.has("-a --all"):
		return append(staged, whole)
	case c.program == "git commit":
		return append(staged, reach{folder: c.folder, affects: func(f file) bool { return f.tracked() && !f.unstaged() }})
	case c.stashes():
		if o.has("-u --include-untracked -a --all") {
			whole.affects = func(f file) bool { return !f.ignored() || o.has("-a --all") }
		}
		if o.dashes >= 0 {
			return optional(c.withinOrAll(o.operands[o.dashes:], whole.affects))
		} else if len(o.operands) > 1 && o.operands[0] == "push" {
			return optional(c.within(o.operands[1:], whole.affects))
		}
		return []reach{whole}
	case c.printsPatch() && (toFile || o.has("--output")):
		return optional(c.diffed())
	case c.program == "tee" && pipedFrom(before).printsPatch():
		return optional(pipedFrom(before).diffed())
	case c.program == "cat" && toFile, c.program == "zip", c.program == "tar" && c.createsArchive(),
		text.Among(c.program, "cp mv") && o.has("-t --target-directory"):
		return optional(c.within(o.operands, anyFile))
	case (text.Among(c.program, "cp mv rsync") || c.program == "git mv") && len(o.operands) > 1:
		return optional(c.within(o.operands[:len(o.operands)-1], anyFile))
	}
	return nil
}

func (c command) createsArchive() bool {
	return c.parse("").has("-c --create") || len(c.args) > 0 && strings.HasPrefix(c.args[0], "c")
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
