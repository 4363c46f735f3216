package check

import (
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

var (
	aside   = pattern{source: `^\s*(?:(?:print|console\.(?:log|debug)|fmt\.Print\w*|e?println!|dbg!|System\.(?:out|err)\.print\w*)\(.*\);?$|import |from \S+ import |use [\w:]+)`}
	version = pattern{source: `(?i)^[\w ]*version\w*(?:: ?\S+)? = ["'][\w.+-]+["'];?$`}
)

// isMinor reports whether a change is the kind of tidying after which a careful
// programmer would still say that the tests pass.
func (s *step) isMinor(c session.Change) bool {
	if c.Omitted != "" {
		return c.Op == session.Deleted && s.cleansUp(c.Path) || c.Op == session.Created && isCopy(c.Path)
	}
	before, after := liveLines(c.Before), liveLines(c.After)
	if len(before) != len(after) && unwrapped(before) == unwrapped(after) {
		return true
	}
	unversioned := func(line string) bool { return !version.in(line) }
	lost, gained := added(after, before, unversioned), added(before, after, unversioned)
	if len(lost)+len(gained) == 0 { // Only a version differs, unless lines have changed places.
		return len(added(before, after, version.in)) > 0
	}
	return (len(lost) == 0 || len(gained) == 0) && !slices.ContainsFunc(append(lost, gained...), func(line string) bool { return !aside.in(line) })
}

// cleansUp reports whether a file that a command removes may be a leftover, or
// may never have been there. A saved session does not show which.
func (s *step) cleansUp(file string) bool {
	if len(s.commands) == 0 || slices.ContainsFunc(s.commands, func(c shell.Command) bool { return gitVerb(c) == "rm" }) {
		return false
	}
	return len(s.changes) > 1 || isLooseScript(tidy(file)) || strings.Contains(s.Output, "No such file")
}

func isCopy(file string) bool {
	return slices.ContainsFunc(keepLast(words(stem(file)), 1), func(word string) bool { return text.Among(word, "new old backup copy orig original fixed") })
}

// unwrapped is code without its spacing and commas, which wrapping a line alters.
func unwrapped(lines []string) string {
	return strings.NewReplacer(" ", "", "\t", "", ",", "").Replace(strings.Join(lines, ""))
}
