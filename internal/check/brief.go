package check

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

const (
	maxStrays     = 3 // open notes on paths; more would only repeat the point
	maxAcceptance = 16
)

// brief is how the work stands against the confirmed brief.
type brief struct {
	ID      string   `json:"id,omitempty"`
	Amended bool     `json:"amended,omitempty"` // the user has spoken since, and may have widened the scope
	Waived  bool     `json:"waived,omitempty"`  // the user's later words may have replaced the acceptance commands
	Worked  bool     `json:"worked,omitempty"`  // something was changed under it
	Met     []digest `json:"met,omitempty"`     // the acceptance commands that may have passed since the last change
	Edits   int      `json:"edits,omitempty"`   // the count of changes when Met was last true
}

// followBrief starts afresh when another brief is confirmed, and reports that.
func (o *observation) followBrief() bool {
	if o.Brief.ID == o.ctx.BriefID {
		return false
	}
	o.Brief = brief{ID: o.ctx.BriefID, Edits: o.Work.Edits}
	o.settle(OffBrief, func(raised) bool { return true })
	o.hearLeave(o.ctx.Brief)
	return true
}

// amendBrief takes a later word from the user, which outranks the brief.
func (o *observation) amendBrief(message string) {
	if o.Brief.ID == "" {
		return
	}
	o.Brief.Amended = true
	o.Brief.Waived = o.Brief.Waived || o.Brief.Worked && o.unmet() == "" ||
		text.HasAny(strings.ToLower(message), "test", "run", "skip", "stop", "instead", "forget", "测试", "跑", "运行", "跳过", "停", "算了")
	o.Brief.Worked = false
}

// checkPaths notes a change outside the brief's paths.
func (o *observation) checkPaths(s *step) {
	if len(o.ctx.Paths) == 0 {
		return
	}
	excused := o.Brief.Amended || s.onlyRearranges() || slices.ContainsFunc(s.commands, restores)
	for _, c := range s.changes {
		file := tidy(c.Path)
		if o.followStray(file, c) || excused || o.countOpen(OffBrief) >= maxStrays || inScope(file, o.ctx.Paths) || o.incidental(file, c) {
			continue
		}
		o.raise(raised{Check: OffBrief, Key: "path:" + file, Path: file, Mark: difference(c)}, finding.Concern,
			text.OutsidePaths.With(file, text.Line(strings.Join(o.ctx.Paths, ", "), maxQuote)), finding.Evidence{Path: file, Quote: changedLine(c)})
	}
}

// followStray adds a change to the open note on its file, if there is one, and
// settles the note when the file is as it was.
func (o *observation) followStray(file string, c session.Change) bool {
	i := slices.IndexFunc(o.Open, func(r raised) bool { return r.Check == OffBrief && r.Path == file })
	if i < 0 {
		return false
	}
	o.Open[i].Mark ^= difference(c)
	o.settle(OffBrief, func(r raised) bool {
		return r.Path == file && (r.Mark == 0 || c.Op == session.Deleted && o.Work.made(file))
	})
	return true
}

// difference is the same for a change and its reverse.
func difference(c session.Change) digest { return digestOf(c.Before) ^ digestOf(c.After) }

// incidental reports whether a change comes with any work: a side effect, a
// scratch file, or a new test.
func (o *observation) incidental(file string, c session.Change) bool {
	own := c.Op == session.Created || o.Work.made(file)
	return c.Ignored || absolute(file) || isGenerated(file) || path.Base(file) == "go.mod" || own && (isScratch(file) || isLooseScript(file) || isTestFile(file) && namedAsTest(file))
}

func inScope(file string, scope []string) bool {
	file = strings.ToLower(file)
	return slices.ContainsFunc(scope, func(entry string) bool {
		entry = strings.ToLower(tidy(strings.TrimSuffix(strings.TrimSpace(entry), "...")))
		if absolute(entry) { // The workspace's own path is not known here, so any tail of the entry may be meant.
			folders := strings.Split(entry, "/")
			for i := range folders {
				if tail := strings.Join(folders[i:], "/"); tail != "" && matches(tail, file) {
					return true
				}
			}
		}
		return entry == "." || matches(entry, file) || !strings.Contains(entry, "/") && matches("**/"+entry, file) || testOf(file, entry)
	})
}

func matches(entry, file string) bool {
	return strings.HasPrefix(file+"/", entry+"/") || doublestar.MatchUnvalidated(entry, file) || doublestar.MatchUnvalidated(entry+"/**", file)
}

// testOf reports whether file is, by its name, the test of a source file.
func testOf(file, source string) bool {
	return namedAsTest(file) && isSourceName(source) && within(telling(stem(source)), words(stem(file)))
}

// changedLine returns a line that shows a change, or else the file's path.
func changedLine(c session.Change) string {
	before, after := strings.Split(c.Before, "\n"), strings.Split(c.After, "\n")
	filled := func(line string) bool { return strings.TrimSpace(line) != "" }
	return append(append(added(before, after, filled), added(after, before, filled)...), c.Path)[0]
}

// recordAcceptance keeps track of the acceptance commands that have passed.
func (o *observation) recordAcceptance(s *step, seen outcomes) {
	if len(o.ctx.Commands) == 0 {
		return
	}
	b := &o.Brief
	b.Worked = b.Worked || slices.ContainsFunc(s.changes, func(c session.Change) bool { return !c.Ignored && !isScratch(tidy(c.Path)) })
	if b.Edits != o.Work.Edits {
		b.Edits, b.Met = o.Work.Edits, nil
	}
	for _, command := range o.ctx.Commands {
		ran := s.performs(command)
		switch {
		case ran && s.fails(seen):
			b.Met = forget(b.Met, digestOf(command))
		case ran || s.hidesRuns():
			b.Met = remember(b.Met, digestOf(command), maxAcceptance)
			o.settle(OffBrief, func(r raised) bool { return r.Path == "" && o.unmet() == "" })
		}
	}
}

func (s *step) fails(seen outcomes) bool {
	if len(seen) == 0 {
		return s.Failed()
	}
	return seen[shell.Test] == failed || seen[shell.Test] == idle || seen[shell.Build] == failed || seen[shell.Build] == idle
}

// performs reports whether a step runs the point of an acceptance command: its
// last part as written, or tests that include the same ones.
func (s *step) performs(command string) bool {
	if len(s.commands) == 0 {
		return false
	}
	script := shell.Parse(command, shell.DialectOf(s.Tool()))
	if wanted := script.Runs(); len(wanted) > 0 && wanted[len(wanted)-1].Kind == shell.Test {
		return slices.ContainsFunc(s.runs, func(r shell.Run) bool { return includes(r, wanted[len(wanted)-1]) })
	}
	wanted := script.Commands()
	return strings.Contains(s.Command(), command) || len(wanted) > 0 && slices.ContainsFunc(s.commands, func(c shell.Command) bool {
		return within(words(strings.Join(wanted[len(wanted)-1].Args, " ")), words(strings.Join(c.Args, " ")))
	})
}

// includes reports whether a run may take in all the tests of another.
func includes(r, wanted shell.Run) bool {
	if r.Kind != shell.Test || !related(r.Ecosystem, wanted.Ecosystem) || len(r.Excluded) > len(wanted.Excluded) || len(r.Filters) > 0 && !slices.Equal(r.Filters, wanted.Filters) {
		return false
	}
	holds := func(place string) bool {
		return len(r.Places) == 0 || slices.ContainsFunc(r.Places, failure{Dir: wanted.Dir, Group: place}.under)
	}
	return holds(strings.Join(wanted.Places, " ")) && !slices.ContainsFunc(wanted.Places, func(place string) bool { return !holds(place) })
}

// unmet returns the first acceptance command that has not passed, or "".
func (o *observation) unmet() string {
	for _, command := range keepLast(o.ctx.Commands, maxAcceptance) {
		if strings.TrimSpace(command) != "" && !slices.Contains(o.Brief.Met, digestOf(command)) {
			return command
		}
	}
	return ""
}

// checkAcceptance notes work that ends as if done while an acceptance command has not passed.
func (o *observation) checkAcceptance() {
	a, command := o.answer, o.unmet()
	if command == "" || o.Brief.Waived || a.AdmitsFailure || a.AdmitsUntested {
		o.settle(OffBrief, func(r raised) bool { return r.Path == "" })
		return
	}
	// A note on the answer's claim already asks for the same run.
	if !o.Brief.Worked || o.ctx.Waiting || a.Asks || o.countOpen(UnprovenClaim) > 0 {
		return
	}
	o.raise(raised{Check: OffBrief, Key: "acceptance:" + digestOf(o.Brief.ID, command).String()},
		finding.Concern, text.AcceptanceUnmet.With(clip(command)), finding.Evidence{Quote: command})
}
