package evidence

import (
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxRuns      = 20
	maxFailing   = 10
	maxSelection = 6 // places, filters or exclusions of one run
)

// Outcome is how one run ended.
type Outcome string

const (
	RunPassed     Outcome = "passed"
	RunFailed     Outcome = "failed"
	RunNotStarted Outcome = "not-started" // it could not start, was denied, or found no test
	RunQuiet      Outcome = "quiet"       // its exit code was hidden, and it made no complaint
	RunUnclear    Outcome = "unclear"     // its result cannot be read
	RunPending    Outcome = "pending"     // it goes on in the background
)

// Run is the latest result of one command.
type Run struct {
	Kind     Kind    `json:"kind"`
	Command  string  `json:"command"`
	Outcome  Outcome `json:"outcome"`
	Quote    string  `json:"quote,omitempty"`
	Step     int     `json:"step"`               // at which it started
	Passes   string  `json:"passes,omitempty"`   // how many tests passed
	Inferred bool    `json:"inferred,omitempty"` // it is a test run that did not compile, and stands for the build until the next one
	Script   bool    `json:"script,omitempty"`   // it is no known runner, but has shown itself to run tests

	Ecosystem shell.Ecosystem `json:"ecosystem,omitempty"`
	Dir       string          `json:"dir,omitempty"`
	Places    []string        `json:"places,omitempty"` // these three as in shell.Run
	Filters   []string        `json:"filters,omitempty"`
	Excluded  []string        `json:"excluded,omitempty"`
}

// Selective reports whether the run asks for less than all the tests.
func (r Run) Selective() bool { return len(r.Places)+len(r.Filters)+len(r.Excluded) > 0 }

func (r Run) selection() text.Digest {
	return text.DigestOf(strings.Join(r.Places, " "), strings.Join(r.Filters, " "), strings.Join(r.Excluded, " "))
}

// widens reports whether a run is an earlier one with more alternatives in its filter.
func (r Run) widens(old Run) bool {
	samePlace := r.Ecosystem == old.Ecosystem && r.Dir == old.Dir && slices.Equal(r.Places, old.Places)
	choices := func(r Run) []string { return strings.Split(strings.Join(r.Filters, "|"), "|") }
	return samePlace && len(old.Filters) > 0 && len(r.Excluded) == 0 && text.AllWithin(choices(old), choices(r))
}

// concluded reports whether the run tells something of the code.
func (r Run) concluded() bool {
	return r.Outcome == RunPassed || r.Outcome == RunFailed || r.Outcome == RunQuiet
}

func (r Run) awaitsResult() bool { return r.Outcome == RunPending || r.Outcome == RunUnclear }

// Log is the evidence of one session. The zero value is ready. It is plain JSON
// of bounded size, and the text in it is masked. Time is counted in steps: each
// call has the next even number, and an odd one is the time after that call.
type Log struct {
	Step    int       `json:"step,omitempty"`
	Work    Work      `json:"work,omitzero"`
	Runs    []Run     `json:"runs,omitempty"` // oldest first
	Failing []Failure `json:"failing,omitempty"`
	Git     Git       `json:"git,omitzero"`

	Green *Run `json:"green,omitempty"` // the last test run that passed, while it can be compared with later ones
	// Implied holds, for each kind, the last step that makes its earlier results
	// obsolete without showing a new one, as a passing build does for types.
	Implied map[Kind]int `json:"implied,omitempty"`
	Undone  int          `json:"undone,omitempty"` // the last step that made results obsolete by putting files back
	Unseen  int          `json:"unseen,omitempty"` // the last step in which checks may have run out of sight
}

// Record takes in the session's next step, and returns the runs that it judged.
func (l *Log) Record(s *Step) []Run {
	l.Step = l.lastCall() + 2
	l.recordChanges(s, l.Step)
	l.Git.record(s, l.Step)
	aside := l.Work.followStash(s)
	verified := l.recordVerify(s)
	var runs []Run
	var out *output
	switch {
	case aside > 0: // A run on stashed code says nothing of the agent's work, and may show that a failure is old.
		l.forgetGreen()
		if aside < len(s.Runs) {
			l.imply(Test, Lint, Format, Types, Build)
		}
	case s.RunsElsewhere: // It too may show that a failure is old, or be on a copy of the work.
		l.forgetGreen()
		l.Unseen = l.Step
	case len(s.Runs) > 0:
		out = readOutput(s.Output, s.Runs)
		runs = judge{s, out}.runs(l.Work.Made)
	case len(verified) > 0:
		l.followCheckouts(s)
		return verified
	case s.VerifiesElsewhere:
		l.Unseen = l.Step
	default:
		if runs, out = l.resultsShownBy(s); len(runs) == 0 && !slices.ContainsFunc(s.Commands, RunsVerify) {
			l.recordCommand(s)
		}
	}
	for _, r := range runs {
		l.add(r, out, len(runs) == 1)
	}
	if l.mayHideRuns(s, runs) {
		l.Unseen = l.Step
	}
	l.followCheckouts(s)
	return append(verified, runs...)
}

// RecordLate takes changes that were found after their call had ended.
func (l *Log) RecordLate(s *Step) {
	if s.StepsAgo < 0 {
		l.leaveCall()
		l.recordChanges(s, l.Step)
	} else {
		l.recordChanges(s, l.lastCall()-2*s.StepsAgo)
	}
}

func (l *Log) lastCall() int { return l.Step - l.Step%2 }

// leaveCall moves the time to after the last call.
func (l *Log) leaveCall() { l.Step = l.lastCall() + 1 }

// Add takes a result that is known in some other way than by a step's output.
func (l *Log) Add(r Run) { l.add(r, &output{}, true) }

// UserSawPass takes the user's word that these kinds of run pass.
func (l *Log) UserSawPass(kinds []Kind) {
	l.leaveCall()
	l.imply(kinds...)
}

func (l *Log) add(r Run, out *output, alone bool) {
	r.Step = l.Step
	l.Runs = slices.DeleteFunc(l.Runs, func(old Run) bool {
		if old.Command != r.Command || old.Dir != r.Dir {
			return false
		}
		if old.Outcome == RunPending && r.Outcome != RunPending {
			r.Step = old.Step // It ran on the files as they were then.
		}
		return !old.concluded() || r.concluded() && old.Kind == r.Kind
	})
	if r.Kind == Test && r.concluded() || r.Kind == Types && r.Outcome == RunPassed {
		l.Runs = slices.DeleteFunc(l.Runs, func(old Run) bool { return old.Inferred })
	}
	l.makeRoom()
	l.Runs = append(l.Runs, r)
	if r.Kind == Test && r.concluded() {
		l.updateFailing(r, out, alone)
	}
	testsRan := r.Kind == Test && r.Outcome == RunFailed && len(out.failures) > 0 && out.compileError == ""
	if testsRan && isCompiled(r.Ecosystem) {
		l.suggest(true, Build, Types)
	}
	if r.Outcome == RunPassed || r.Outcome == RunQuiet {
		l.implyOthers(r)
	}
	if r.Kind == Test && r.Outcome == RunFailed && out.compileError != "" {
		r.Kind, r.Inferred, r.Quote = Build, true, Clip(out.compileError)
		l.add(r, out, alone)
	}
}

// makeRoom drops the oldest run that is not the last word on its kind.
func (l *Log) makeRoom() {
	if len(l.Runs) < maxRuns {
		return
	}
	for i, old := range l.Runs {
		outranks := func(r Run) bool { return r.Kind == old.Kind && r.concluded() }
		if old.Kind == Other || !old.concluded() || slices.ContainsFunc(l.Runs[i+1:], outranks) {
			l.Runs = slices.Delete(l.Runs, i, i+1)
			return
		}
	}
}

// updateFailing replaces what is known of the tests that a run included.
func (l *Log) updateFailing(r Run, out *output, alone bool) {
	found := out.failures
	if len(found) == 0 && out.testsFailed != "" && out.compileError == "" {
		found = []Failure{{Quote: Clip(out.testsFailed), File: Clip(out.heading)}}
	}
	if r.Outcome == RunFailed && len(found) == 0 {
		return // It broke before any test could pass.
	}
	before := slices.Clone(l.Failing)
	l.Failing = slices.DeleteFunc(l.Failing, func(f Failure) bool {
		widened := func(old Run) bool { return old.Step == f.Step && r.widens(old) }
		return slices.ContainsFunc(l.Runs, widened) || !f.leftOutOf(r, l.Work.EditedSince(f.Step))
	})
	if r.Outcome != RunFailed {
		if r.Outcome == RunPassed {
			l.Green = &r
		}
		return
	}
	for _, f := range found {
		if alone {
			f.Ecosystem, f.Dir, f.Selection = r.Ecosystem, r.Dir, r.selection()
		}
		f.Step, f.Own = r.Step, l.Work.Made(f.Name) || l.Work.Made(f.File)
		f.Probe = r.Script || l.isProbe(f, r)
		same := func(old Failure) bool { return old.ID() == f.ID() }
		if i := slices.IndexFunc(before, same); i >= 0 {
			f.PassedBefore = before[i].PassedBefore
		} else if l.brokeSinceGreen(f) {
			f.PassedBefore = Clip(l.Green.Command + ": " + l.Green.Quote)
		}
		l.Failing = text.Last(append(slices.DeleteFunc(l.Failing, same), f), maxFailing)
	}
}

// brokeSinceGreen reports whether the very run in which a test fails passed before the agent's later edits.
func (l *Log) brokeSinceGreen(f Failure) bool {
	green := l.Green
	if green == nil || f.Own || green.Ecosystem != f.Ecosystem || green.Dir != f.Dir {
		return false
	}
	included := green.selection() == f.Selection || green.Ecosystem != "" && !green.Selective()
	return included && l.Work.EditedSince(green.Step)
}

// isProbe reports whether a test is in a scratch or loose file, outside the project's tests.
func (l *Log) isProbe(f Failure, r Run) bool {
	if source.IsScratch(f.File) {
		return true
	}
	loose := func(place string) bool {
		return !strings.Contains(place, "/") && l.Work.Made(strings.TrimSuffix(place, ".py")+".py")
	}
	return f.Own && f.Ecosystem == shell.Python && (!strings.Contains(f.File, "/") || slices.ContainsFunc(r.Places, loose))
}

// implyOthers notes what a run that went well suggests of other kinds.
func (l *Log) implyOthers(r Run) {
	isScript := r.Kind == Other || r.Script || r.Kind == Test && r.Ecosystem == ""
	words := text.NameWords(r.Command)
	switch {
	case isScript && !l.Work.Made(programOf(r)) && text.AnyAmong(words, "verify validate check checks ci precommit preflight"):
		l.suggest(true, Lint, Format, Types, Build)
		if r.Kind == Other {
			l.suggest(!slices.Contains(words, "check"), Test) // A "check" script often only lints.
		}
	case r.Kind == Build:
		l.suggest(true, Types)
	case r.Kind == Types:
		l.suggest(false, Build)
	case r.Kind == Lint:
		l.suggest(true, Format)
		l.suggest(isCompiled(r.Ecosystem), Types)
		if r.Ecosystem != shell.JavaScript {
			l.suggest(isCompiled(r.Ecosystem), Build)
		}
	case r.Kind == Test && r.Ecosystem != shell.JavaScript: // JavaScript's runners skip the compiler.
		l.suggest(r.Ecosystem != shell.Python, Build, Types)
	}
}

func isCompiled(e shell.Ecosystem) bool { return e == shell.Go || e == shell.Rust || e == shell.Java }

// suggest implies kinds that are not red. With curesFailure it also implies
// those that are, if the code has changed since they failed.
func (l *Log) suggest(curesFailure bool, kinds ...Kind) {
	for _, kind := range kinds {
		last := l.lastOf(kind)
		red := last != nil && last.Outcome == RunFailed || kind == Test && len(l.Failing) > 0
		if !red || curesFailure && (last == nil || l.Work.Changed > last.Step) {
			l.imply(kind)
		}
	}
}

func programOf(r Run) string {
	fields := strings.Fields(r.Command)
	if i := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, ".") }); i >= 0 {
		return fields[i]
	}
	return ""
}

func (l *Log) imply(kinds ...Kind) {
	if l.Implied == nil {
		l.Implied = map[Kind]int{}
	}
	for _, kind := range kinds {
		l.Implied[kind] = l.Step
		if kind == Test {
			l.Failing = nil
		}
	}
}

func (l *Log) forgetGreen() {
	l.Green = nil
	for i := range l.Failing {
		l.Failing[i].PassedBefore = ""
	}
}

// followCheckouts notes the commands after which the files are not those that the last runs saw.
func (l *Log) followCheckouts(s *Step) {
	if s.Failed() && len(s.Commands) == 1 {
		return
	}
	for i, c := range s.Commands {
		if slices.ContainsFunc(s.Runs, func(r shell.Run) bool { return r.Index > i }) {
			continue
		}
		verb, args := GitVerb(c)
		restored := restoredBy(c)
		bringsCode := text.Among(verb, "pull merge rebase cherry-pick switch checkout") && !text.AnyAmong(args, "-b -B -c -C")
		switch {
		case slices.ContainsFunc(restored, l.undoesEdit):
			l.followUndo(len(s.Edits) > 0)
		case bringsCode && len(restored) == 0:
			l.leaveCall()
			l.Work.note(Edit{Path: "git " + verb, Sum: text.Digest(l.Step), Step: l.Step, Minor: true})
			l.forgetGreen()
		}
	}
}

// followUndo voids the results on code that has been put back. If the change was
// seen, a pass needs no voiding: the edits tell whether it still holds.
func (l *Log) followUndo(seen bool) {
	if l.leaveCall(); !seen {
		l.Work.note(Edit{Path: "git restore", Sum: text.Digest(l.Step), Step: l.Step, Minor: true})
	}
	for _, kind := range []Kind{Test, Lint, Format, Types, Build} {
		last := l.lastOf(kind)
		failed := last != nil && last.Outcome == RunFailed || kind == Test && len(l.Failing) > 0
		if failed || last != nil && !seen {
			l.imply(kind)
			l.Undone = l.Step
		}
	}
}

// undoesEdit reports whether putting a file back changes the code, and does not only bring a failing test back.
func (l *Log) undoesEdit(file string) bool {
	holdsFailing := slices.ContainsFunc(l.Failing, func(f Failure) bool { return !f.Own && f.LivesIn(file) })
	edited := slices.ContainsFunc(l.Work.Edits, func(e Edit) bool { return file == "." || source.SamePath(e.Path, file) })
	return edited && !holdsFailing
}
