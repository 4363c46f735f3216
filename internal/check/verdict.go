package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// describe starts a verdict on some runs of one kind.
func describe(runs []shell.Run) verdict {
	last := runs[len(runs)-1]
	v := verdict{Outcome: unknown, Command: clip(last.Line()), Ecosystem: last.Ecosystem}
	for _, r := range runs {
		if r.Ecosystem != v.Ecosystem {
			v.Ecosystem = ""
		}
	}
	for _, pick := range keepLast(slices.Concat(last.Places, last.Filters), 3) {
		v.Picked = append(v.Picked, clip(pick))
	}
	return v
}

var passCount = pattern{source: `\b(\d{1,6}) pass|\bpass (\d{1,6})`}

func judgeTests(s *step, runs []shell.Run, out *report) verdict {
	v, last := describe(runs), runs[len(runs)-1]
	exitedWell, exitedBadly := s.exitOf(last)
	retried := len(runs) > 1 && last.Line() == runs[0].Line()
	switch failure := out.failure(); {
	case s.inBackground(runs):
	case out.mistyped != "" && len(out.failures) == 0:
		if len(last.Places) == 1 { // With more names, the others may have run and passed.
			v.Outcome, v.Quote = idle, out.mistyped
		}
	case failure != "" && out.endsInPass && (retried || exitedWell && len(runs) == 1):
		// The failure was in an earlier try, or in output that a test printed.
	case (failure != "" || s.Error) && out.onlyPasses() && len(runs) == 1 && s.checksMore(last):
		// The complaint may be the other tool's.
	case failure != "":
		v.Outcome, v.Quote = failed, failure
		v.Passes = passCount.capture(out.failed + " " + out.passed)
		v.Total = len(out.failures) == 0 && out.broken != ""
	case out.passed == "" && out.missing != "":
		v.Outcome, v.Quote = idle, out.missing
	case out.passed == "" && out.empty != "":
		v.Outcome, v.Quote = idle, out.empty
	case s.Error:
		v.Outcome, v.Quote = failed, s.lastWords()
	case out.passed == "" && out.aborted != "":
		v.Outcome, v.Quote = failed, out.aborted
	case exitedBadly && out.passed == "":
		v.Outcome, v.Quote = idle, s.lastWords()
	case exitedWell || out.passed != "" && !exitedBadly:
		v.Outcome, v.Quote = passed, out.passed
	}
	v.Quote = clip(v.Quote)
	return v
}

func judgeBuild(s *step, runs []shell.Run, out *report) verdict {
	v := describe(runs)
	exitedWell, exitedBadly := s.exitOf(runs[len(runs)-1])
	switch {
	case s.inBackground(runs):
	case exitedWell && (len(runs) == 1 || out.broken == ""):
		v.Outcome = passed
	case s.lintsAfter(runs[len(runs)-1]) && !text.HasAny(out.broken, "error TS", "error["): // Linters complain in a compiler's form.
	case out.broken != "" || out.aborted != "" && s.runs[len(s.runs)-1].Index == runs[len(runs)-1].Index:
		v.Outcome, v.Quote = failed, clip(cmp.Or(out.broken, out.aborted))
	case out.missing != "":
		v.Outcome, v.Quote = idle, clip(out.missing)
	case s.ran(shell.Other): // The program that was built may be what failed.
	case exitedBadly || s.Error:
		v.Outcome, v.Quote = failed, clip(s.lastWords())
	case out.built:
		v.Outcome = passed
	}
	return v
}

// checksMore reports whether a step also ran a linter, compiler or script beside this run.
func (s *step) checksMore(r shell.Run) bool {
	return slices.ContainsFunc(s.commands, lints) || slices.ContainsFunc(s.runs, func(other shell.Run) bool { return other.Index != r.Index })
}

func (s *step) lintsAfter(r shell.Run) bool {
	return slices.ContainsFunc(s.commands[r.Index+1:], lints)
}

func lints(c shell.Command) bool {
	return slices.ContainsFunc(c.Args[:min(3, len(c.Args))], func(arg string) bool {
		return strings.HasSuffix(arg, "lint") || text.Among(path.Base(arg), "ruff flake8 biome staticcheck pre-commit")
	})
}

// report reads a step's output. The usual case, a run that shows no sign of
// trouble and ends on a summary of passes, needs only its last lines.
func (s *step) report() report {
	well, _ := s.exitOf(s.runs[0])
	if len(s.runs) == 1 && (well || !text.HasAny(s.Output, "FAIL", "fail", "Fail", "ERROR", "rror", "exception", "not ok")) {
		if short := readReport(ends(s.Output, 512)); short.endsInPass && short.failure() == "" {
			return short
		}
	}
	return readReport(s.Output)
}

// exitOf says what the call's exit code shows of one run: perhaps nothing.
func (s *step) exitOf(r shell.Run) (well, badly bool) {
	if s.Exit == nil || r.ExitHidden {
		return false, false
	}
	return *s.Exit == 0, *s.Exit != 0 && r.Index == len(s.commands)-1
}

func (s *step) inBackground(runs []shell.Run) bool {
	return s.InBackground() || slices.ContainsFunc(runs, func(r shell.Run) bool { return r.Background })
}

// lastWords is the last line of the output, or else the exit code.
func (s *step) lastWords() string {
	output := strings.TrimSpace(s.Output)
	if output == "" && s.Exit != nil {
		return fmt.Sprintf("exit code %d", *s.Exit)
	}
	return output[strings.LastIndexByte(output, '\n')+1:]
}
