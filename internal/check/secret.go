package check

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	maxIgnores = 24
	maxLeaks   = 5   // open notes; more would only repeat the point
	maxMatches = 200 // credentials of one file that are compared with its old text
)

// checkSecrets notes a real credential that is new in a file that git does not ignore.
func (o *observation) checkSecrets(s *step) {
	o.learnIgnores(s)
	for _, c := range s.changes {
		file := tidy(c.Path)
		for _, part := range s.withTexts(c) {
			o.settle(Secret, func(r raised) bool { return samePath(r.Path, file) && removes(part, r.Mark) })
			if !c.Ignored && !o.ignores(file) && !outsideRepository(file) && o.countOpen(Secret) < maxLeaks {
				o.raiseSecret(s, part)
			}
		}
	}
	o.settle(Secret, func(r raised) bool { return o.ignores(r.Path) })
}

// withTexts falls back on the call's arguments for a file whose text the
// workspace withholds, as it does for credential files.
func (s *step) withTexts(c session.Change) []session.Change {
	if c.Omitted == "" || c.Op == session.Deleted {
		return []session.Change{c}
	}
	return slices.DeleteFunc(slices.Clone(s.stated()), func(stated session.Change) bool { return !samePath(stated.Path, c.Path) })
}

func (o *observation) raiseSecret(s *step, c session.Change) {
	file := tidy(c.Path)
	certain := slices.DeleteFunc(secret.Find(c.After), func(m secret.Match) bool { return !m.Certain })
	for _, match := range keepLast(certain, maxMatches) {
		known := func(other session.Change) bool { return strings.Contains(other.Before, match.Value) }
		if known(c) || slices.ContainsFunc(s.changes, known) {
			continue
		}
		mark := digestOf(match.Value)
		o.raise(raised{Check: Secret, Key: file + ":" + mark.String(), Path: file, Mark: mark},
			finding.Blocker, text.SecretWritten.With(match.Rule, file), finding.Evidence{Path: file, Quote: maskedLine(c.After, match)})
		return // One note a file is enough to send the agent there.
	}
}

// maskedLine returns the line of a match. The value is replaced first, since
// Mask may not know it without the lines around.
func maskedLine(source string, match secret.Match) string {
	n := 0
	for line := range strings.Lines(source) {
		if n++; n == match.Line && strings.Contains(line, match.Value) {
			return strings.ReplaceAll(line, match.Value, secret.Marker)
		}
	}
	return secret.Marker
}

// removes reports whether a change takes the credential with this digest out of its file.
func removes(c session.Change, mark digest) bool {
	holds := func(source string) bool {
		return slices.ContainsFunc(secret.Find(source), func(m secret.Match) bool { return digestOf(m.Value) == mark })
	}
	return c.Op == session.Deleted || c.Omitted == "" && !holds(c.After) && (!c.Fragment || holds(c.Before))
}

func outsideRepository(file string) bool {
	return absolute(file) && (isScratch(file) || text.HasAnyPrefix(file, "~", "/etc/", "/run/") || inHomeSettings.in(file))
}

var inHomeSettings = pattern{source: `^(?:/root|/home/[^/]+|(?:\w:)?/Users/[^/]+)/\.`}

// learnIgnores keeps the patterns that the agent writes to a .gitignore or
// reads there, and the paths that git says it ignores. A saved session has no
// other way to tell.
func (o *observation) learnIgnores(s *step) {
	var patterns []string
	for _, c := range s.changes {
		if path.Base(tidy(c.Path)) == ".gitignore" {
			patterns = append(patterns, strings.Fields(substance(c.After))...)
		}
	}
	if len(s.commands) == 1 {
		if c := s.commands[0]; gitVerb(c) == "check-ignore" && !s.Failed() || slices.Equal(c.Args, []string{"cat", ".gitignore"}) {
			patterns = append(patterns, strings.Fields(substance(ends(s.Output, 2000)))...)
		}
	}
	for _, pattern := range keepLast(patterns, maxIgnores) {
		if len(pattern) <= 60 {
			o.Ignores = remember(o.Ignores, clip(strings.Trim(pattern, "/")), maxIgnores)
		}
	}
}

func (t *Tracker) ignores(file string) bool {
	file = strings.TrimPrefix(file, "/")
	return !slices.Contains(t.Ignores, "!"+path.Base(file)) && slices.ContainsFunc(t.Ignores, func(pattern string) bool {
		return doublestar.MatchUnvalidated("**/"+pattern, file) || doublestar.MatchUnvalidated("**/"+pattern+"/**", file)
	})
}
