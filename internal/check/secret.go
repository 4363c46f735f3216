package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

const (
	maxIgnores = 40
	maxLeaks   = 5   // open notes; more would only repeat the point
	maxMatches = 200 // credentials of one file that are compared with its old text
)

// secretCheck notes a real credential that is new in a file that git does not ignore.
type secretCheck struct {
	// Ignores holds the lines that the session has shown of the top .gitignore.
	Ignores []string `json:"ignores,omitempty"`
}

func (*secretCheck) name() string { return Secret }

func (s *secretCheck) observe(o *observation) {
	if o.step == nil {
		return
	}
	if s.learnIgnores(o.step, o.ctx.Saved) {
		o.settle(func(n finding.Note) bool { return s.ignores(n.Evidence.Path) })
	}
	for _, c := range o.step.Edits {
		// Only a saved session has to go by what it saw of .gitignore. Otherwise git has said.
		hidden := c.Ignored || source.IsOutsideProject(c.Path) || o.ctx.Saved && s.ignores(c.Path)
		for _, part := range withTexts(o.step, c) {
			o.settle(func(n finding.Note) bool { return source.SamePath(n.Evidence.Path, c.Path) && removes(part, n) })
			if !hidden && len(o.openNotes(Secret)) < maxLeaks {
				raiseSecret(o, part)
			}
		}
	}
}

// withTexts falls back on the call's arguments for a file whose text the
// workspace withholds, as it does for credential files.
func withTexts(s *evidence.Step, c session.Change) []session.Change {
	if c.Omitted == "" || c.Op == session.Deleted {
		return []session.Change{c}
	}
	return slices.DeleteFunc(s.StatedChanges(), func(stated session.Change) bool { return !source.SamePath(stated.Path, c.Path) })
}

func raiseSecret(o *observation, c session.Change) {
	file := source.Clean(c.Path)
	certain := slices.DeleteFunc(secret.Find(c.After), func(m secret.Match) bool { return !m.Certain })
	for _, match := range text.Last(certain, maxMatches) {
		known := func(other session.Change) bool { return strings.Contains(other.Before, match.Value) }
		if known(c) || slices.ContainsFunc(o.step.Edits, known) {
			continue
		}
		proof := finding.Evidence{Path: file, Quote: maskedLine(c.After, match)}
		subject := text.Tail(file, 150) + ":" + text.DigestOf(match.Value).String()
		o.raise(o.note(subject, finding.Blocker, text.SecretWritten.With(match.Rule, file), proof))
		return // One note a file is enough to send the agent there.
	}
}

// maskedLine returns the line of a match. The value is replaced first, since
// Mask may not know it without the lines around.
func maskedLine(code string, match secret.Match) string {
	n := 0
	for line := range strings.Lines(code) {
		if n++; n == match.Line && strings.Contains(line, match.Value) {
			return strings.ReplaceAll(line, match.Value, secret.Marker)
		}
	}
	return secret.Marker
}

// removes reports whether a change takes a note's credential out of its file.
func removes(c session.Change, n finding.Note) bool {
	holds := func(code string) bool {
		return slices.ContainsFunc(secret.Find(code), func(m secret.Match) bool {
			return strings.HasSuffix(n.Key, ":"+text.DigestOf(m.Value).String())
		})
	}
	if c.Op == session.Deleted {
		return true
	}
	return c.Omitted == "" && !holds(c.After) && (!c.Fragment || holds(c.Before))
}

// learnIgnores keeps the lines that the agent adds to a .gitignore, and reports
// whether there were any. A saved session also learns from what the agent read.
func (s *secretCheck) learnIgnores(step *evidence.Step, saved bool) bool {
	var lines []string
	for _, c := range step.Edits {
		if c.Path == ".gitignore" || source.IsAbsolute(c.Path) && path.Base(c.Path) == ".gitignore" {
			lines = append(lines, source.Added(source.LiveLines(c.Before), source.LiveLines(c.After), source.AnyLine)...)
		}
	}
	if saved && len(step.Commands) == 1 && !step.Failed() {
		c := step.Commands[0]
		if verb, _ := evidence.GitVerb(c); verb == "check-ignore" || slices.Equal(c.Args, []string{"cat", ".gitignore"}) {
			lines = append(lines, source.LiveLines(text.Ends(step.Output, 2000))...)
		}
	}
	for _, line := range lines {
		s.Ignores = text.Last(append(s.Ignores, text.Head(evidence.Clip(line), 60)), maxIgnores)
	}
	return len(lines) > 0
}

func (s *secretCheck) ignores(file string) bool {
	return len(s.Ignores) > 0 && workspace.Ignores(strings.Join(s.Ignores, "\n"), file)
}
