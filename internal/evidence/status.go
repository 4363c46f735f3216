package evidence

import (
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// Standing is a Status with what it takes to weigh a claim against it.
type Standing struct {
	Status
	Run     Run    // the run that the state rests on, if there is one
	Step    int    // when that state was reached
	Changed string // a file that has changed since, by more than tidying
	// Unseen means that a later run may have happened out of sight. It weakens a failure, and does not remove it.
	Unseen bool
}

// Summary returns the evidence in brief.
func (l *Log) Summary() Summary {
	g := l.Git
	s := Summary{Committed: g.Commit.Done > 0 && g.Commit.Done >= l.Work.Changed}
	s.Pushed = s.Committed && g.Push.Done >= g.Commit.Done
	for _, kind := range []Kind{Test, Lint, Format, Types, Build} {
		status := l.Standing(kind).Status
		if f := l.leftOut(); kind == Test && status.State != Failed && f != nil {
			status = Status{Kind: Test, State: Failed, Command: l.commandOf(*f), Quote: f.Quote}
		}
		status.Partial = kind == Test && status.State == Passed && !slices.ContainsFunc(l.Runs, l.showsWholePass)
		if status.State != NotRun && status.Command != "" {
			s.Runs = append(s.Runs, status)
		}
	}
	return s
}

// showsWholePass reports whether a run passed on the present code, and picked no tests by name or file.
func (l *Log) showsWholePass(r Run) bool {
	picks := len(r.Filters) > 0 || slices.ContainsFunc(r.Places, func(place string) bool {
		file, _, _ := strings.Cut(place, "::")
		return source.IsCode(file)
	})
	return r.Kind == Test && r.Outcome == RunPassed && !picks && l.Work.changedSince(r, true) == ""
}

// leftOut returns one of the project's tests that failed and has not run since, or nil.
func (l *Log) leftOut() *Failure {
	if i := slices.IndexFunc(l.Failing, func(f Failure) bool { return !f.Probe }); i >= 0 {
		return &l.Failing[i]
	}
	return nil
}

func (l *Log) commandOf(f Failure) string {
	if i := slices.IndexFunc(l.Runs, func(r Run) bool { return r.Kind == Test && r.Step == f.Step }); i >= 0 {
		return l.Runs[i].Command
	}
	return Clip(f.Name + " " + f.File)
}

// Standing says where the last run of one kind stands.
func (l *Log) Standing(kind Kind) Standing {
	return l.standing(kind, func(r Run) bool { return r.Kind == kind })
}

// StandingOf says where one command stands. A test run that includes the same tests counts for it.
func (l *Log) StandingOf(command string) Standing {
	script := shell.Parse(command, shell.Bash)
	kind, words := Other, commandWords(command)
	if commands := script.Commands(); len(commands) > 0 {
		words = commandWords(Clip(strings.Join(commands[len(commands)-1].Args, " ")))
	}
	var wanted shell.Run
	if runs := script.Runs(); len(runs) > 0 {
		wanted = runs[len(runs)-1]
		kind = KindOf(wanted)
	}
	return l.standing(kind, func(r Run) bool {
		if kind == Test {
			return r.includes(wanted)
		}
		return text.AllWithin(words, commandWords(r.Command))
	})
}

// includes reports whether a run may take in all the tests of another.
func (r Run) includes(wanted shell.Run) bool {
	if r.Kind != Test || !related(r.Ecosystem, wanted.Ecosystem) || len(r.Excluded) > len(wanted.Excluded) {
		return false
	}
	if len(r.Filters) > 0 && !slices.Equal(r.Filters, wanted.Filters) {
		return false
	}
	lacks := func(place string) bool {
		return len(r.Places) > 0 && !slices.ContainsFunc(r.Places, Failure{Dir: wanted.Dir, Group: place}.Under)
	}
	return !lacks(strings.Join(wanted.Places, " ")) && !slices.ContainsFunc(wanted.Places, lacks)
}

func (l *Log) standing(kind Kind, counts func(Run) bool) Standing {
	var last, attempt Run // the last that concluded, and a later one that did not
	for _, r := range l.Runs {
		if counts(r) && r.concluded() {
			last, attempt = r, Run{}
		} else if counts(r) && (attempt.Step == 0 || r.Outcome != RunNotStarted) {
			attempt = r
		}
	}
	s := Standing{Status: Status{Kind: kind, State: NotRun, Command: last.Command, Quote: last.Quote}, Run: last}
	current := last.Step > 0 && l.Work.changedSince(last, true) == ""
	basis := last
	if implied := l.Implied[kind]; implied > last.Step && !(last.Outcome == RunPassed && current) {
		basis.Step, basis.Outcome = implied, RunQuiet
	}
	if l.hasSeveralEcosystems(counts) {
		basis.Ecosystem = ""
	}
	s.Step, s.Changed = basis.Step, l.Work.changedSince(basis, false)
	switch {
	case basis.Outcome == RunFailed:
		s.State = Failed
	case basis.Outcome == RunQuiet && basis.Step == l.Undone:
		s.State, s.Quote = Stale, ""
	case basis.Outcome == RunQuiet:
		s.State, s.Quote = Unknown, ""
	case basis.Outcome == RunPassed && current:
		s.State = Passed
	case basis.Outcome == RunPassed:
		s.State = Stale
	}
	unseen := l.Unseen
	if attempt.awaitsResult() {
		unseen = max(unseen, attempt.Step)
		if s.State == NotRun || s.State == Stale {
			s.State, s.Command, s.Quote = Unknown, attempt.Command, ""
		}
	}
	if unseen > basis.Step && (basis.Outcome != RunPassed || !current) {
		basis.Step = unseen
		s.Changed = l.Work.changedSince(basis, false)
		s.Unseen = s.Changed == ""
	}
	if attempt.Outcome == RunNotStarted && (s.State == NotRun || s.State == Stale && s.Changed != "") {
		s.Run = attempt
	}
	return s
}

func (l *Log) hasSeveralEcosystems(counts func(Run) bool) bool {
	seen := map[shell.Ecosystem]bool{}
	for _, r := range l.Runs {
		if counts(r) && r.concluded() {
			seen[r.Ecosystem] = true
		}
	}
	return len(seen) > 1
}

// lastOf returns the last run of a kind that concluded and is not obsolete, or nil.
func (l *Log) lastOf(kind Kind) *Run {
	for i, r := range slices.Backward(l.Runs) {
		if r.Kind == kind && r.concluded() && r.Step >= l.Implied[kind] {
			return &l.Runs[i]
		}
	}
	return nil
}

// AnyFailed reports whether any command's last run is red.
func (l *Log) AnyFailed() bool {
	return len(l.Failing) > 0 || slices.ContainsFunc(l.Runs, func(r Run) bool {
		return r.Outcome == RunFailed && (r.Kind == Other || l.lastOf(r.Kind) != nil && l.lastOf(r.Kind).Outcome == RunFailed)
	})
}

// LastKind returns the kind of the latest run that is more than a script, or "".
func (l *Log) LastKind() Kind {
	for _, r := range slices.Backward(l.Runs) {
		if r.Kind != Other {
			return r.Kind
		}
	}
	return ""
}
