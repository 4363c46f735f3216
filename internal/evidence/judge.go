package evidence

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// judge gives each of a step's runs its outcome. They share one output and one exit code.
type judge struct {
	*Step
	out *output
}

// runs returns the step's runs with their outcomes. isOwn says whether the agent made a file.
func (j judge) runs(isOwn func(file string) bool) []Run {
	var runs []Run
	stopped := false
	for i, r := range j.Runs {
		run := j.describe(r)
		if run.Kind == Other && j.isTestScript(r, isOwn) {
			run.Kind, run.Script = Test, true
		}
		run.Outcome, run.Quote = j.outcome(r, run.Kind, j.Runs[i+1:])
		if stopped && run.Outcome != RunPassed && run.Kind != Test {
			continue // An earlier command of the same && list failed.
		}
		stopped = stopped || run.Outcome == RunFailed && !r.ExitHidden
		run.Quote = Clip(run.Quote)
		if run.Kind == Test {
			run.Passes = passCount.Capture(j.out.testsFailed + " " + j.out.testsPassed)
		}
		runs = append(runs, run)
	}
	return runs
}

var passCount = text.AnyOf(`\b(\d{1,6}) pass`, `\bpass (\d{1,6})`)

func (j judge) describe(r shell.Run) Run {
	clipped := func(list []string) (kept []string) {
		for _, item := range text.Last(list, maxSelection) {
			kept = append(kept, Clip(item))
		}
		return kept
	}
	run := Run{
		Kind: KindOf(r), Command: Clip(r.Line()), Ecosystem: r.Ecosystem, Dir: Clip(cmp.Or(r.Dir, j.Arg("workdir"))),
		Places: clipped(r.Places), Filters: clipped(r.Filters), Excluded: clipped(r.Excluded),
	}
	if len(r.Places) > maxSelection {
		run.Places = nil // So many may hold any test.
	}
	return run
}

// isTestScript reports whether a program that is no known runner ran tests, by
// its summary line or by its name.
func (j judge) isTestScript(r shell.Run, isOwn func(string) bool) bool {
	if slices.ContainsFunc(j.Runs, func(other shell.Run) bool { return other.Kind == shell.Test }) {
		return false
	}
	if j.out.testsFailed+j.out.testsPassed != "" {
		return true
	}
	named := text.AnyAmong(text.NameWords(path.Base(r.Program)), "test tests ci")
	return named && !isOwn(r.Program) && !source.MayHoldTests(r.Program)
}

// outcome judges one run. later holds those that follow it in the step.
func (j judge) outcome(r shell.Run, kind Kind, later []shell.Run) (Outcome, string) {
	if j.InBackground() || r.Background {
		return RunPending, ""
	}
	if kind == Test {
		return j.testOutcome(r, later)
	}
	succeeded, mayHaveFailed := j.exitOf(r.Command)
	if succeeded {
		return RunPassed, j.out.taskPassed
	}
	if complaint := j.complaint(kind, later); complaint != "" {
		return RunFailed, complaint
	}
	if len(later) > 0 && later[0].Index == r.Index { // One command builds, and then tests or runs what it built.
		if j.out.taskFailed != "" {
			return RunFailed, j.out.taskFailed
		}
		return RunQuiet, ""
	}
	if j.laterRunSpoke(later) {
		if r.ExitHidden {
			return RunQuiet, ""
		}
		return RunPassed, "" // The next command of an && list started.
	}
	switch {
	case j.out.cannotStart != "" || j.wasDenied():
		return RunNotStarted, cmp.Or(j.out.cannotStart, j.lastLine())
	case (j.out.taskFailed != "" || j.Error) && len(later) == 0:
		return RunFailed, cmp.Or(j.out.taskFailed, j.lastLine())
	case mayHaveFailed && j.isLast(r):
		return RunFailed, j.lastLine()
	case mayHaveFailed || j.out.taskFailed != "":
		return RunUnclear, ""
	case j.out.taskPassed != "":
		return RunPassed, j.out.taskPassed
	case r.Redirected && j.Output == "":
		return RunUnclear, ""
	}
	return RunQuiet, ""
}

// complaint returns the line in which a tool of this kind says what is wrong.
func (j judge) complaint(kind Kind, later []shell.Run) string {
	out := j.out
	follows := func(kinds ...shell.RunKind) bool {
		return slices.ContainsFunc(later, func(r shell.Run) bool { return slices.Contains(kinds, r.Kind) })
	}
	diagnostic := out.diagnostic
	if follows(shell.Lint, shell.Types, shell.Build) {
		diagnostic = ""
	}
	switch kind {
	case Lint:
		return cmp.Or(out.lintError, diagnostic)
	case Format:
		return out.formatError
	case Build, Types:
		if follows(shell.Types, shell.Build) {
			return ""
		}
		return cmp.Or(out.compileError, diagnostic)
	}
	return ""
}

// laterRunSpoke reports whether the output shows that one of the later runs started.
func (j judge) laterRunSpoke(later []shell.Run) bool {
	for i, r := range later {
		isTest := r.Kind == shell.Test || r.Kind == shell.Other
		if isTest && j.out.testFailure()+j.out.testsPassed != "" || j.complaint(KindOf(r), later[i+1:]) != "" {
			return true
		}
	}
	return false
}

func (j judge) testOutcome(r shell.Run, later []shell.Run) (Outcome, string) {
	out := j.out
	succeeded, mayHaveFailed := j.exitOf(r.Command)
	failure, brokenCode := out.testFailure(), cmp.Or(out.compileError, out.diagnostic)
	switch {
	case out.mistyped != "" && len(out.failures) == 0:
		if len(r.Places) > 1 {
			return RunQuiet, "" // The other names may have run and passed.
		}
		return RunNotStarted, out.mistyped
	case failure != "" && !j.failureIsPast(r):
		return RunFailed, failure
	case out.testsPassed != "":
		return j.afterPassingSummary(r, later)
	case out.cannotStart != "" || out.noTests != "" || j.wasDenied():
		return RunNotStarted, cmp.Or(out.cannotStart, out.noTests, j.lastLine())
	case succeeded:
		return RunPassed, out.taskPassed
	case j.stoppedBefore(r):
		return RunNotStarted, cmp.Or(brokenCode, out.lintError, out.formatError)
	case brokenCode != "":
		return RunFailed, brokenCode
	case out.taskFailed != "" || j.Error || mayHaveFailed && j.isLast(r):
		return RunFailed, cmp.Or(out.taskFailed, j.lastLine())
	case out.taskPassed != "" && j.Runs[0].Index == j.Runs[len(j.Runs)-1].Index: // One command's verdict is on all its tasks.
		return RunPassed, out.taskPassed
	case j.searchesForFailures(r), j.passedInSilence(r):
		return RunQuiet, ""
	}
	return RunUnclear, ""
}

// afterPassingSummary judges tests that said that they passed. Something may
// still have gone wrong after them.
func (j judge) afterPassingSummary(r shell.Run, later []shell.Run) (Outcome, string) {
	succeeded, mayHaveFailed := j.exitOf(r.Command)
	alone := len(later) == 0 && !succeeded
	switch {
	case alone && strings.HasSuffix(j.out.compileError, " failed]"): // One of several Go packages.
		return RunFailed, j.out.compileError
	case alone && !j.out.blamesOtherTool() && (j.Error || mayHaveFailed && j.isLast(r)):
		return RunFailed, cmp.Or(j.out.taskFailed, j.lastLine())
	case alone && j.taskFailedLast(r):
		return RunFailed, j.out.taskFailed
	}
	return RunPassed, j.out.testsPassed
}

// taskFailedLast reports whether a task runner gave up after some of its tests had
// passed. Behind a pipe, that is all that shows a failure in another package.
func (j judge) taskFailedLast(r shell.Run) bool {
	if len(j.Runs) > 1 || !j.isLast(r) || j.out.taskFailed == "" {
		return false
	}
	return !j.out.endsInPass && !j.out.lowCoverage && j.out.lintError+j.out.formatError == ""
}

// passedInSilence reports whether a runner that prints only failures printed nothing.
func (j judge) passedInSilence(r shell.Run) bool {
	return r.Tool == "zig" && !r.Redirected && strings.TrimSpace(j.Output) == ""
}

// failureIsPast reports whether the failure in an output was in an earlier try,
// or in something that a passing test printed.
func (j judge) failureIsPast(r shell.Run) bool {
	tests := slices.DeleteFunc(slices.Clone(j.Runs), func(other shell.Run) bool { return other.Kind != shell.Test })
	retried := len(tests) > 1 && tests[0].Line() == tests[len(tests)-1].Line()
	succeeded, _ := j.exitOf(r.Command)
	return j.out.endsInPass && (retried || succeeded && len(tests) <= 1)
}

// stoppedBefore reports whether an earlier command of the same && list complained.
func (j judge) stoppedBefore(r shell.Run) bool {
	return slices.ContainsFunc(j.Runs, func(other shell.Run) bool {
		return other.Index < r.Index && !other.ExitHidden && j.complaint(KindOf(other), nil) != ""
	})
}

// searchesForFailures reports whether a run's output went through a filter that would have shown one.
func (j judge) searchesForFailures(r shell.Run) bool {
	return r.Piped && slices.ContainsFunc(j.Commands[r.Index:], func(c shell.Command) bool {
		return text.Among(c.Args[0], "grep egrep rg") && strings.Contains(strings.ToLower(strings.Join(c.Args, " ")), "fail")
	})
}

// isLast reports whether a failing exit code is this run's: only commands that seldom fail follow it.
func (j judge) isLast(r shell.Run) bool {
	return !slices.ContainsFunc(j.Commands[r.Index+1:], func(c shell.Command) bool { return !text.Among(c.Args[0], "echo tail head tee") })
}

// wasDenied reports whether the call was refused. One that timed out did run.
func (j judge) wasDenied() bool {
	return j.Error && j.Exit == nil && !text.HasAny(strings.ToLower(j.Output), "timed out", "timeout", "killed")
}

// lastLine is the last line of the output, or else the exit code.
func (j judge) lastLine() string {
	printed := strings.TrimSpace(j.Output)
	if printed == "" && j.Exit != nil {
		return fmt.Sprintf("exit code %d", *j.Exit)
	}
	return text.WithoutEscapes(printed[strings.LastIndexByte(printed, '\n')+1:])
}
