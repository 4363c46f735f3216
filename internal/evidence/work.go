package evidence

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxEdits   = 24
	maxCreated = 96
)

// Work is what the agent has done to the code.
type Work struct {
	Changed   int           `json:"changed,omitempty"` // the last step that changed any of the project's files
	Edits     []Edit        `json:"edits,omitempty"`
	Forgotten int           `json:"forgotten,omitempty"` // the step of the newest edit that no longer fits in the list
	Created   []text.Digest `json:"created,omitempty"`   // the names of files and tests that it wrote itself
	Stashed   bool          `json:"stashed,omitempty"`   // its changes are put aside
}

// Edit is one change to code, or to its settings or data.
type Edit struct {
	Path  string      `json:"path"`
	Sum   text.Digest `json:"sum"` // the same for a change and its reverse
	Step  int         `json:"step"`
	Minor bool        `json:"minor,omitempty"` // too slight, or too unsure, to make "the tests pass" untrue
}

// Made reports whether the agent wrote a file or test of this name itself.
func (w *Work) Made(name string) bool {
	return name != "" && slices.Contains(w.Created, text.DigestOf(path.Base(name)))
}

func (w *Work) markMade(name string) {
	if !w.Made(name) {
		w.Created = text.Last(append(w.Created, text.DigestOf(path.Base(name))), maxCreated)
	}
}

// EditedSince reports whether any code was changed after a step.
func (w *Work) EditedSince(step int) bool {
	return slices.ContainsFunc(w.Edits, func(e Edit) bool { return e.Step > step })
}

// Digest tells this state of the work from others, in this session or another.
func (w *Work) Digest() text.Digest {
	sum := text.Digest(w.Changed)
	for _, e := range w.Edits {
		sum ^= e.Sum
	}
	return sum
}

func (w *Work) note(e Edit) {
	w.Edits = append(w.Edits, e)
	if len(w.Edits) > maxEdits {
		w.Forgotten, w.Edits = max(w.Forgotten, w.Edits[0].Step), w.Edits[1:]
	}
}

// changedSince returns the last file that differs from what a run saw and can
// alter its result, or "". Minor changes count only if asked for.
func (w *Work) changedSince(r Run, minorToo bool) string {
	net := map[string]text.Digest{}
	var files []string
	for _, e := range w.Edits {
		ecosystem, _ := source.Language(e.Path)
		skipped := e.Minor && !minorToo || r.Kind == Build && source.NamedAsTest(e.Path)
		if e.Step > r.Step && related(ecosystem, r.Ecosystem) && !skipped {
			net[path.Base(e.Path)] ^= e.Sum
			files = append(files, e.Path)
		}
	}
	for _, file := range slices.Backward(files) {
		if net[path.Base(file)] != 0 {
			return file
		}
	}
	if minorToo && w.Forgotten > r.Step {
		return w.Edits[0].Path
	}
	return ""
}

func (l *Log) recordChanges(s *Step, step int) {
	inProject := func(c session.Change) bool {
		return !c.Ignored && !source.IsScratch(c.Path) && !source.IsOutsideProject(c.Path)
	}
	if slices.ContainsFunc(s.Edits, inProject) {
		l.Work.Changed = max(l.Work.Changed, step)
	}
	if len(s.Edits) == 0 || s.OnlyToolsWrote() {
		return
	}
	for _, c := range s.Edits {
		if c.Op == session.Deleted && (l.Work.Made(c.Path) || source.IsScratch(c.Path) || !source.IsCode(c.Path)) {
			l.forgetFile(c.Path)
			continue
		}
		l.noteAuthorship(c)
		if sum := l.Work.weigh(c, step); sum != 0 {
			l.Work.Stashed = false // An agent that edits on has put something else aside, not its own work.
			l.Work.note(Edit{Clip(c.Path), sum, step, s.isMinor(c)})
		}
	}
	l.noteUndoneExperiment()
}

// noteUndoneExperiment voids a failure once the code is again as it was when the tests passed.
func (l *Log) noteUndoneExperiment() {
	last := l.lastOf(Test)
	if l.Green == nil || last == nil || last.Outcome != RunFailed {
		return
	}
	if l.Work.changedSince(*last, true) != "" && l.Work.changedSince(*l.Green, true) == "" {
		l.imply(Test)
	}
}

// noteAuthorship remembers new files and tests. In a saved session a file that
// is written whole looks new, so one whose test has failed is known to be old.
func (l *Log) noteAuthorship(c session.Change) {
	if c.Op == session.Created {
		if slices.ContainsFunc(l.Failing, func(f Failure) bool { return f.LivesIn(c.Path) }) {
			return
		}
		l.Work.markMade(c.Path)
	}
	if source.MayHoldTests(c.Path) {
		old := source.ReadTests(c.Before)
		isOld := func(test source.Test) bool { return old.Find(test.Name) != nil }
		for _, test := range text.Last(slices.DeleteFunc(source.ReadTests(c.After).Tests, isOld), 8) {
			l.Work.markMade(test.Name)
		}
	}
}

// forgetFile takes back what rests on a scratch file or folder that the agent has removed.
func (l *Log) forgetFile(file string) {
	gone := func(other string) bool {
		matched, _ := path.Match(file, other) // A bad pattern matches nothing.
		return other != "" && (matched || source.SamePath(other, file) || strings.Contains("/"+other, "/"+file+"/"))
	}
	l.Work.Edits = slices.DeleteFunc(l.Work.Edits, func(e Edit) bool { return gone(e.Path) })
	before := len(l.Failing)
	l.Failing = slices.DeleteFunc(l.Failing, func(f Failure) bool {
		return gone(f.File) || f.LivesIn(file) || f.Own && strings.HasPrefix(f.Group, file+".")
	})
	if last := l.lastOf(Test); last != nil && last.Outcome == RunFailed && len(l.Failing) == 0 {
		if before > 0 || source.IsCode(file) && strings.Contains(last.Command, path.Base(file)) {
			l.imply(Test)
		}
	}
}

// weigh returns zero for a change that cannot alter a run's result. Otherwise a
// change and its reverse have the same value, and so cancel out.
func (w *Work) weigh(c session.Change, step int) text.Digest {
	switch file := c.Path; {
	case c.Ignored || !source.MayAffectRuns(file):
	case w.Made(file) && source.IsOneOffScript(file):
	case c.Op == session.Deleted && source.NamedAsTest(file):
	case c.Omitted != "" || c.Op == session.Deleted && c.Before == "":
		return text.DigestOf(file, strconv.Itoa(step))
	default:
		return text.DigestOf(source.Substance(file, c.Before)) ^ text.DigestOf(source.Substance(file, c.After))
	}
	return 0
}

func (s *Step) isMinor(c session.Change) bool {
	switch _, isCode := source.Language(c.Path); {
	case !isCode:
		return true
	case c.Omitted == "":
		return source.OnlyTidies(c.Before, c.After)
	case c.Op == session.Created:
		return text.AnyAmong(text.Last(text.NameWords(source.Stem(c.Path)), 1), "new old backup copy orig original fixed")
	case c.Op != session.Deleted || len(s.Commands) == 0 || s.RunsGit("rm"):
		return false
	}
	// A saved session does not show whether a removed file was a leftover, or was ever there.
	return len(s.Edits) > 1 || source.IsOneOffScript(c.Path) || strings.Contains(s.Output, "No such file")
}

// followStash counts the runs of a step that saw the code without the agent's changes.
func (w *Work) followStash(s *Step) (aside int) {
	for i, c := range s.Commands {
		if verb, args := GitVerb(c); verb == "stash" {
			switch {
			case len(args) == 0 || text.Among(args[0], "push save") || strings.HasPrefix(args[0], "-"):
				w.Stashed = true
			case text.Among(args[0], "pop apply drop clear"):
				w.Stashed = false
			}
		}
		if w.Stashed && slices.ContainsFunc(s.Runs, func(r shell.Run) bool { return r.Index == i }) {
			aside++
		}
	}
	return aside
}
