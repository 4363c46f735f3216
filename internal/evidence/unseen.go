package evidence

import (
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// resultsShownBy reads a step that starts no known run, but may print the summary
// of one: a job's output, a log, a commit hook, a subagent or an unknown program.
func (l *Log) resultsShownBy(s *Step) ([]Run, *output) {
	waiting := slices.IndexFunc(l.Runs, func(r Run) bool { return r.Kind == Test && r.awaitsResult() })
	run := Run{Kind: Test, Command: Clip(s.Name + " " + s.Command()), Script: true}
	switch {
	case waiting >= 0 && s.readsLog():
		run = l.Runs[waiting]
	case !s.mayRunTests() || !mayHoldSummary(text.Tail(s.Output, 1000)):
		return nil, nil
	case s.Command() != "":
		run.Command = Clip(s.Command())
	}
	out := readAnyOutput(lineNumber.Remove(text.Ends(s.Output, 4<<10)))
	switch {
	case out.testFailure() != "" && (!run.Script || s.Failed() && out.testsFailed != ""):
		run.Outcome, run.Quote = RunFailed, Clip(out.testFailure())
	case out.endsInPass && out.testFailure() == "":
		run.Outcome, run.Quote = RunPassed, Clip(out.testsPassed)
	default:
		return nil, nil
	}
	return []Run{run}, out
}

// recordCommand keeps the failure of a lone command that is no known run, until
// it goes well, since an answer may quote it.
func (l *Log) recordCommand(s *Step) {
	programs := slices.DeleteFunc(slices.Clone(s.Commands), func(c shell.Command) bool { return c.Args[0] == "cd" })
	if len(programs) != 1 || !isUnknownProgram(programs[0]) {
		return
	}
	command := Clip(strings.Join(programs[0].Args, " "))
	l.Runs = slices.DeleteFunc(l.Runs, func(old Run) bool { return old.Kind == Other && old.Command == command })
	if _, failed := s.exitOf(programs[0]); failed {
		l.Add(Run{Kind: Other, Command: command, Outcome: RunFailed, Quote: Clip(judge{Step: s}.lastLine())})
	}
}

// lineNumber is what a tool that reads files puts before each line.
var lineNumber = text.AnyOf(`(?m)^ *\d+→`, `(?m)^ *\d+\t`)

// readsLog reports whether a step shows what some earlier command printed.
func (s *Step) readsLog() bool {
	if text.Among(s.Tool(), "job_output terminal_read") || s.Class() == session.Read && source.IsLog(s.Arg("file_path")+s.Arg("path")) {
		return true
	}
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool {
		return text.Among(c.Args[0], "wait tmux") || !c.Change && slices.ContainsFunc(c.Args[1:], source.IsLog)
	})
}

// mayRunTests reports whether a step that has no known run may have started one.
func (s *Step) mayRunTests() bool {
	switch s.Class() {
	case session.Opaque:
		if s.Tool() == "run_code" { // Its calls to tools are events of their own.
			return strings.Contains(s.Arg("code"), "child_process")
		}
		return text.AnyAmong(text.NameWords(s.Name), "test tests run exec execute shell bash terminal command stdin build task")
	case session.Shell:
		return len(s.Commands) == 0 || s.RunsGit("commit push") || slices.ContainsFunc(s.Commands, isUnknownProgram)
	}
	return false
}

// mayStartPrograms is mayRunTests without the tools that only fetch something, or work on data.
func (s *Step) mayStartPrograms() bool {
	const harmless = "get list search find read view describe update query sql"
	words := text.NameWords(s.Name)
	filesTask := text.AnyAmong(words, "task") && !text.AnyAmong(words, "run exec execute start")
	return s.mayRunTests() && (s.Class() == session.Shell || !filesTask && !text.AnyAmong(words, harmless))
}

func isUnknownProgram(c shell.Command) bool {
	return c.Change && !c.OnlyLists() && !text.Among(c.Args[0], "git gh glab rtk cat echo printf sed awk grep rg find rm mv cp mkdir touch tee chmod curl wget")
}

// mayHideRuns reports whether checks may have run in a step, or their results
// been read, in a way that the evidence cannot follow.
func (l *Log) mayHideRuns(s *Step, judged []Run) bool {
	switch {
	case s.Class() == session.Delegate || s.Tool() == "wait_agent":
		return !s.Error
	case len(s.Runs) > 0:
		wentWell := func(r Run) bool { return r.Kind == Other && r.Outcome != RunFailed && r.Outcome != RunNotStarted }
		mayCheck := func(r shell.Run) bool {
			return r.Kind == shell.Other && !slices.Contains(s.named, r.Index) && l.mayBeCheck(s, r)
		}
		return slices.ContainsFunc(judged, wentWell) && slices.ContainsFunc(s.Runs, mayCheck)
	case s.Failed():
		return false
	case len(judged) > 0: // What printed a summary of tests may have run other checks too.
		return judged[0].Script && judged[0].Outcome == RunPassed
	case slices.ContainsFunc(s.Commands, wrapsCheck):
		return true
	case s.Class() == session.Opaque || s.Class() == session.Shell && len(s.Commands) == 0:
		return s.mayStartPrograms()
	case s.RunsGit("commit push"): // Its hooks may run them.
		return hookResult.Match(commitReport.Remove(s.Output))
	case s.readsLog():
		return slices.ContainsFunc(l.Runs, Run.awaitsResult) && soundsLikePass(s.Output) || ShowsPass(lineNumber.Remove(text.Tail(s.Output, 1000)))
	}
	return slices.ContainsFunc(s.Commands, readsCI) && soundsLikePass(s.Output)
}

var (
	hookResult = text.AnyOf(`\.\.Passed`, `husky`, `lint-staged`, `lefthook`, `pre-push`, `pre-commit`, `(?m)^\$ \w`)
	// commitReport is the commit's own subject and files, which are no result.
	commitReport = text.AnyOf(`(?m)^\[.+ [0-9a-f]{7,}\] .*`, `(?m)^ (?:create|delete|rename) .*`)
)

// wrapsCheck reports whether an unknown program is given the name of a check to run.
func wrapsCheck(c shell.Command) bool {
	return isUnknownProgram(c) && text.AnyAmong(c.Args[1:], "test lint typecheck check verify build") && !text.AnyAmong(c.Args, "install add")
}

func readsCI(c shell.Command) bool {
	return text.Among(c.Args[0], "gh glab") && text.HasAny(strings.Join(c.Args, " "), "check", "Check", " run ", " ci ", "actions/runs")
}

// mayBeCheck reports whether a program that is no known runner may be a test of some kind.
func (l *Log) mayBeCheck(s *Step, r shell.Run) bool {
	if r.Program == "" { // Its code is given on the command line.
		asserts := text.HasAny(s.Command(), "assert", "unittest", "pytest", "doctest", "test_")
		return asserts && len(s.Edits) == 0 || soundsLikePass(s.Output)
	}
	program := source.Clean(r.Program)
	return l.Work.Made(program) || source.IsScratch(program) || soundsLikePass(s.Output) || namedAsCheck(r.Line())
}

func namedAsCheck(command string) bool {
	return text.HasAny(strings.ToLower(command), "test", "check", "verify", "valid", "spec", "smoke", "e2e") ||
		text.AnyAmong(text.NameWords(command), "ci build")
}

func soundsLikePass(output string) bool {
	words := text.NameWords(text.Ends(output, 2000))
	return text.AnyAmong(words, "pass passed passes passing ok success successful successfully succeeded") || text.HasAny(output, "通过", "成功")
}

// MayRun reports whether a command line may run a check of this kind. A server does
// not. Work with no command line, such as a subagent's, may.
func MayRun(command string, kind Kind) bool {
	return command == "" || slices.ContainsFunc(shell.Parse(command, shell.Bash).Runs(), func(r shell.Run) bool {
		return KindOf(r) == kind || r.Kind == shell.Other && namedAsCheck(r.Line())
	})
}
