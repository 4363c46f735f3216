package check

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/prose"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxOutside    = 3 // open notes on paths; more would only repeat the point
	maxAcceptance = 16
)

// briefCheck holds the work against the confirmed brief's paths and acceptance commands.
type briefCheck struct {
	ID      string `json:"id,omitempty"`
	Amended bool   `json:"amended,omitempty"` // the user has spoken since, and may have widened the scope
	Waived  bool   `json:"waived,omitempty"`  // the user's later words may have replaced the acceptance commands
	Worked  bool   `json:"worked,omitempty"`  // something was changed under it
	// Outside sums the changes to each file that is out of scope. A sum is zero when they undo each other.
	Outside map[string]text.Digest `json:"outside,omitempty"`
}

func (*briefCheck) name() string { return OffBrief }

func (b *briefCheck) observe(o *observation) {
	replaced := b.ID != o.ctx.BriefID
	if replaced {
		*b = briefCheck{ID: o.ctx.BriefID}
		o.lapse(anyNote)
	}
	switch {
	case b.ID == "":
	case o.Type == session.User && !replaced: // The message that confirms a brief does not also amend it.
		b.amend(o, o.Text)
	case isQuestionCard(o.Event):
		b.amend(o, o.Output)
	case o.Type == session.End:
		b.checkAcceptance(o)
	case o.step != nil:
		b.checkPaths(o)
		b.Worked = b.Worked || slices.ContainsFunc(o.step.Edits, func(c session.Change) bool { return !c.Ignored && !source.IsScratch(c.Path) })
		if len(o.runs) > 0 && firstUnmet(o, false) == "" {
			o.settle(isAboutAcceptance)
		}
	}
}

// amend takes a later word from the user, which outranks the brief.
func (b *briefCheck) amend(o *observation, message string) {
	speaksOfRuns := text.HasAny(strings.ToLower(message), "test", "run", "skip", "stop", "instead", "forget", "测试", "跑", "运行", "跳过", "停", "算了")
	finished := b.Worked && firstUnmet(o, true) == ""
	b.Amended, b.Waived, b.Worked = true, b.Waived || finished || speaksOfRuns, false
}

func (b *briefCheck) checkPaths(o *observation) {
	if len(o.ctx.Paths) == 0 || len(o.step.Edits) == 0 {
		return
	}
	excused := b.Amended || o.step.OnlyToolsWrote() || len(o.step.Restored()) > 0
	for _, c := range o.step.Edits {
		file, difference := evidence.Clip(c.Path), text.DigestOf(c.Before)^text.DigestOf(c.After)
		made := o.evidence.Work.Made(c.Path)
		if _, known := b.Outside[file]; known {
			if b.Outside[file] ^= difference; b.Outside[file] == 0 || made && c.Op == session.Deleted {
				delete(b.Outside, file)
				o.settle(func(n finding.Note) bool { return subjectOf(n) == "path:"+file })
			}
			continue
		}
		if excused || inScope(c.Path, o.ctx.Paths) || isIncidental(c, made) || len(o.openNotes(OffBrief)) >= maxOutside {
			continue
		}
		if b.Outside == nil {
			b.Outside = map[string]text.Digest{}
		}
		b.Outside[file] = difference
		message := text.OutsidePaths.With(file, text.Line(strings.Join(o.ctx.Paths, ", "), evidence.MaxQuote))
		o.raise(o.note("path:"+file, finding.Concern, message, finding.Evidence{Path: file, Quote: changedLine(c)}))
	}
}

// isIncidental reports whether a change comes with any work: a side effect, a scratch file or a new test.
func isIncidental(c session.Change, made bool) bool {
	if c.Ignored || source.IsAbsolute(c.Path) || source.IsGenerated(c.Path) || path.Base(c.Path) == "go.mod" {
		return true
	}
	isTest := source.IsCode(c.Path) && source.NamedAsTest(c.Path)
	return (made || c.Op == session.Created) && (isTest || source.IsScratch(c.Path) || source.IsOneOffScript(c.Path))
}

func inScope(file string, scope []string) bool {
	file = strings.ToLower(file)
	return slices.ContainsFunc(scope, func(entry string) bool {
		entry = strings.ToLower(source.Clean(strings.TrimSuffix(strings.TrimSpace(entry), "...")))
		if source.IsAbsolute(entry) { // The workspace's own path is not known here, so any tail of the entry may be meant.
			folders := strings.Split(entry, "/")
			for i := range folders {
				if tail := strings.Join(folders[i:], "/"); tail != "" && matches(tail, file) {
					return true
				}
			}
		}
		byName := !strings.Contains(entry, "/") && matches("**/"+entry, file)
		return entry == "." || byName || matches(entry, file) || isTestOf(file, entry)
	})
}

func matches(entry, file string) bool {
	return strings.HasPrefix(file+"/", entry+"/") || doublestar.MatchUnvalidated(entry, file) || doublestar.MatchUnvalidated(entry+"/**", file)
}

// isTestOf reports whether file is, by its name, the test of a source file.
func isTestOf(file, code string) bool {
	return source.NamedAsTest(file) && source.IsCode(code) && text.AllWithin(source.Keywords(source.Stem(code)), text.NameWords(source.Stem(file)))
}

// changedLine returns a line that shows a change, or else the file's path.
func changedLine(c session.Change) string {
	before, after := strings.Split(c.Before, "\n"), strings.Split(c.After, "\n")
	return slices.Concat(source.Added(before, after, source.AnyLine), source.Added(after, before, source.AnyLine), []string{c.Path})[0]
}

// firstUnmet returns the first acceptance command that has not passed since the
// last change, or "". With orUnseen, one that may have passed out of sight counts as met.
func firstUnmet(o *observation, orUnseen bool) string {
	for _, command := range text.Last(o.ctx.Commands, maxAcceptance) {
		s := o.evidence.StandingOf(command)
		met := s.Changed == "" && s.State != evidence.Failed && s.State != evidence.NotRun
		if orUnseen && (s.Unseen || o.ctx.jobMayRun(s.Kind)) {
			met = true
		}
		if !met && strings.TrimSpace(command) != "" {
			return command
		}
	}
	return ""
}

func isAboutAcceptance(n finding.Note) bool { return strings.HasPrefix(subjectOf(n), "acceptance:") }

// checkAcceptance notes work that ends as if done while an acceptance command has not passed.
func (b *briefCheck) checkAcceptance(o *observation) {
	command := firstUnmet(o, true)
	if command == "" {
		return
	}
	kind := o.evidence.StandingOf(command).Kind
	disclosed := slices.ContainsFunc(o.answer().Admissions, func(a prose.Admission) bool {
		return a.Of != prose.LeftOut && (a.About(kind) || a.About(evidence.Test))
	})
	if b.Waived || disclosed {
		o.lapse(isAboutAcceptance)
		return
	}
	// A note on the answer's claim already asks for the same run.
	if b.Worked && !o.answer().Asks && len(o.openNotes(UnprovenClaim)) == 0 {
		subject := "acceptance:" + text.DigestOf(b.ID, command).String()
		o.raise(o.note(subject, finding.Concern, text.AcceptanceUnmet.With(evidence.Clip(command)), finding.Evidence{Quote: command}))
	}
}
