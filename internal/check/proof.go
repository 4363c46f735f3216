package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// outcome is how a run ended.
type outcome string

const (
	neverRan outcome = ""
	passed   outcome = "passed"
	failed   outcome = "failed"
	idle     outcome = "idle"    // it found no test, or could not start
	unknown  outcome = "unknown" // something ran whose result cannot be read
)

const maxStale = 4

// verdict is the last word on the tests, or on the build.
type verdict struct {
	Outcome   outcome         `json:"outcome,omitempty"`
	Command   string          `json:"command,omitempty"`
	Quote     string          `json:"quote,omitempty"`
	Total     bool            `json:"total,omitempty"`     // it failed before any test could pass
	Passes    string          `json:"passes,omitempty"`    // how many tests passed, if it failed
	Picked    []string        `json:"picked,omitempty"`    // what the run was narrowed to
	Ecosystem shell.Ecosystem `json:"ecosystem,omitempty"` // empty if unknown or several
	Since     []edit          `json:"since,omitempty"`     // the changes to code after it
}

// proof is what the session's runs have shown.
type proof struct {
	Tests   verdict   `json:"tests,omitzero"`
	Build   verdict   `json:"build,omitzero"`
	Failing []failure `json:"failing,omitempty"`
	// Green sums the changes since the tests last passed, if Proven. Zero means
	// that a failure in between came from an experiment that has been undone.
	Green   digest `json:"green,omitempty"`
	Proven  bool   `json:"proven,omitempty"`
	Hearsay bool   `json:"hearsay,omitempty"` // the user spoke of passing tests, which the agent may repeat
}

func (p *proof) outdate(e edit) {
	p.Tests.outdate(e)
	p.Build.outdate(e)
	p.Green ^= e.Sum
	if p.Proven && p.Green == 0 && p.Tests.Outcome == failed {
		p.doubt()
	}
}

func (v *verdict) outdate(e edit) {
	if ecosystem, _ := sourceOf(e.Path); !related(ecosystem, v.Ecosystem) || e.minor && (v.Outcome == passed || v.Outcome == unknown) {
		return
	}
	if i := slices.IndexFunc(v.Since, func(old edit) bool { return samePath(old.Path, e.Path) }); i >= 0 {
		e.Sum ^= v.Since[i].Sum
		v.Since = slices.Delete(v.Since, i, i+1)
	}
	if e.Sum != 0 {
		v.Since = keepLast(append(v.Since, e), maxStale)
	}
}

// drop forgets a scratch file or folder that the agent has removed.
func (p *proof) drop(file string) {
	gone := func(other string) bool {
		matched, _ := path.Match(file, other) // A bad pattern matches nothing.
		return matched || other != "" && (samePath(other, file) || strings.Contains("/"+other, "/"+file+"/"))
	}
	for _, v := range []*verdict{&p.Tests, &p.Build} {
		v.Since = slices.DeleteFunc(v.Since, func(e edit) bool { return gone(e.Path) })
	}
	before := len(p.Failing)
	p.Failing = slices.DeleteFunc(p.Failing, func(f failure) bool {
		return gone(f.File) || f.livesIn(file) || f.Own && strings.HasPrefix(f.Group, file+".")
	})
	if p.Tests.Outcome == failed && len(p.Failing) == 0 && (before > 0 || strings.Contains(p.Tests.Command, path.Base(file))) {
		p.Tests.Outcome = unknown
	}
}

// doubt notes that the tests or the build may have run unseen.
func (p *proof) doubt() {
	p.Tests, p.Build = verdict{Outcome: unknown}, verdict{Outcome: unknown}
	p.excuse()
}

// owes reports whether a test has failed that the user was not told of.
func (p *proof) owes() bool {
	return slices.ContainsFunc(p.Failing, func(f failure) bool { return !f.Excused })
}

func (p *proof) excuse() {
	for i := range p.Failing {
		p.Failing[i].Excused = true
	}
}

// record takes in a step's runs, and returns the outcome of each that it read.
func (p *proof) record(s *step, w *work) (seen outcomes) {
	aside := w.followStash(s)
	if aside > 0 && aside == len(s.runs) {
		return nil
	}
	if aside > 0 || s.hidesRuns() {
		p.doubt()
		return nil
	}
	if len(s.runs) > 0 {
		seen = p.recordRuns(s, w)
	}
	// What a file was put back to is not known, unless a run comes after.
	for i, c := range s.commands {
		if restores(c) && len(s.changes)+w.Edits > 0 && !slices.ContainsFunc(s.runs, func(r shell.Run) bool { return r.Index > i }) && !p.restoresFailing(c) {
			p.doubt()
		}
	}
	return seen
}

// restoresFailing reports whether a command only brings a failing test back.
func (p *proof) restoresFailing(c shell.Command) bool {
	return slices.ContainsFunc(p.Failing, func(f failure) bool { return !f.Own && f.livesIn(c.Args[len(c.Args)-1]) })
}

// outcomes holds the result of a step's tests and of its build.
type outcomes map[shell.RunKind]outcome

func (p *proof) recordRuns(s *step, w *work) outcomes {
	out := s.report()
	var tests, builds, scripts []shell.Run
	for _, r := range s.runs {
		if r.Dir == "" {
			r.Dir = s.Arg("workdir")
		}
		switch {
		case r.Kind == shell.Build:
			builds = append(builds, r)
		case r.Kind == shell.Test:
			tests = append(tests, r)
		default:
			scripts = append(scripts, r)
		}
	}
	if len(tests)+len(builds) == 0 && (out.failed != "" && !out.endsInPass || s.Failed() && namesTests(scripts)) {
		tests, scripts = scripts, nil // a runner under another name
	}
	seen := outcomes{}
	if len(tests) > 0 {
		seen[shell.Test] = p.recordTests(s, tests, &out, w)
	}
	if len(builds) > 0 {
		v := judgeBuild(s, builds, &out)
		p.Build.replace(v)
		seen[shell.Build] = v.Outcome
	}
	if len(tests) == 0 && slices.ContainsFunc(scripts, func(r shell.Run) bool { return s.mayProve(r, &out, w) }) {
		p.doubt()
	}
	return seen
}

func namesTests(scripts []shell.Run) bool {
	return len(scripts) == 1 && slices.ContainsFunc(words(path.Base(scripts[0].Program)), func(word string) bool { return text.Among(word, "tests ci") })
}

// replace takes a newer verdict. A run that did nothing takes nothing away
// from an earlier one on the same code.
func (v *verdict) replace(next verdict) {
	if next.Outcome == idle && v.Outcome != neverRan && len(v.Since) == 0 {
		return
	}
	if v.Outcome != neverRan && v.Ecosystem != next.Ecosystem && v.Ecosystem != "" {
		next.Ecosystem = ""
	}
	*v = next
}

func (p *proof) recordTests(s *step, runs []shell.Run, out *report, w *work) outcome {
	v := judgeTests(s, runs, out)
	p.Tests.replace(v)
	if v.Outcome == idle {
		return idle
	}
	if !v.Total {
		p.Failing = slices.DeleteFunc(p.Failing, func(f failure) bool {
			return slices.ContainsFunc(runs, func(r shell.Run) bool { return !f.leftOutOf(r, w.Edits) })
		})
	}
	switch v.Outcome {
	case passed:
		p.Green, p.Proven = 0, true
	case failed:
		p.addFailures(runs, out, w)
	}
	p.inferBuild(v, out)
	return v.Outcome
}

func (p *proof) addFailures(runs []shell.Run, out *report, w *work) {
	found := out.failures
	if len(found) == 0 && out.failed != "" && out.broken == "" {
		found = []failure{{Quote: clip(out.failed), File: clip(out.heading)}}
	}
	for _, f := range found {
		if len(runs) == 1 {
			f.Ecosystem, f.Dir, f.Selection = runs[0].Ecosystem, clip(runs[0].Dir), selectionOf(runs[0])
		}
		f.Edits, f.Own = w.Edits, w.made(f.Name) || f.File != "" && w.made(f.File)
		f.Excused = runs[0].Kind == shell.Other || isScratch(f.File) || f.Own && f.Ecosystem == shell.Python && isProbe(f, runs[0], w)
		p.Failing = slices.DeleteFunc(p.Failing, func(old failure) bool { return old.Name == f.Name && old.File == f.File })
		p.Failing = keepLast(append(p.Failing, f), maxNamed)
	}
}

// isProbe reports whether a test of the agent's own is in a loose file, outside the project's tests.
func isProbe(f failure, r shell.Run, w *work) bool {
	return !strings.Contains(f.File, "/") || slices.ContainsFunc(r.Places, func(place string) bool {
		return !strings.Contains(place, "/") && w.made(strings.TrimSuffix(place, ".py")+".py")
	})
}

// inferBuild draws from a test run what it shows of the build. JavaScript's
// runners skip the compiler, so they show nothing unless their script calls it.
func (p *proof) inferBuild(tests verdict, out *report) {
	switch {
	case tests.Total:
		p.Build = tests
	case tests.Ecosystem != shell.JavaScript:
		if p.Build.Outcome != failed || len(p.Build.Since) > 0 {
			p.Build = verdict{Outcome: unknown, Command: tests.Command, Ecosystem: tests.Ecosystem}
		}
	case out.built:
		p.Build = verdict{Outcome: unknown}
	}
}
