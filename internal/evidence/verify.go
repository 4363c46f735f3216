package evidence

import (
	"maps"
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// The result of `spotter verify` is read from its last line. It cannot come
// through a file, since the agent's sandbox may let it write none of Spotter's.
const (
	verifyCommand   = "spotter verify"
	verifyLead      = verifyCommand + ": "
	verifySeparator = " · "
)

func verifyWords() map[State]text.Phrase {
	return map[State]text.Phrase{Passed: text.VerifyPassed, Failed: text.VerifyFailed, NotRun: text.VerifyNotRun}
}

// VerifySummary words the state of each kind of check, as in "spotter verify: test failed · lint passed".
func VerifySummary(kinds []Status) text.Phrase {
	in := func(lang text.Lang) string {
		var parts []string
		for _, status := range kinds {
			parts = append(parts, string(status.Kind)+" "+verifyWords()[status.State].In(lang))
		}
		return verifyLead + strings.Join(parts, verifySeparator)
	}
	return text.Phrase{EN: in(text.English), ZH: in(text.Chinese)}
}

// RunsVerify reports whether a command has `spotter verify` run checks.
func RunsVerify(c shell.Command) bool {
	at := slices.Index(c.Args, "verify")
	if at < 1 || text.AnyAmong(c.Args[at:], "--list -h --help add remove reset") {
		return false
	}
	program, _, _ := strings.Cut(path.Base(strings.ReplaceAll(c.Args[at-1], `\`, "/")), "@")
	isStarted := at == 1 || text.Among(c.Args[0], "npx bunx pnpx npm pnpm yarn bun")
	return isStarted && text.Among(strings.Trim(program, `"'`), "spotter spotter.exe dsh-spotter")
}

// recordVerify takes the result of the step's `spotter verify`, or of one that went on in the background.
func (l *Log) recordVerify(s *Step) (runs []Run) {
	pending := func(r Run) bool { return r.Command == verifyCommand && r.awaitsResult() }
	calls := len(slices.DeleteFunc(slices.Clone(s.Commands), func(c shell.Command) bool { return !RunsVerify(c) }))
	waiting := slices.IndexFunc(l.Runs, pending)
	if calls == 0 && (waiting < 0 || !s.readsLog()) || l.Work.Stashed || s.VerifiesElsewhere {
		return nil
	}
	summary, failures := readVerify(lineNumber.Remove(text.Ends(s.Output, maxOutput)), max(1, calls))
	if summary == "" && calls > 0 && !s.Failed() {
		l.Add(Run{Kind: Other, Command: verifyCommand, Outcome: RunPending})
		l.Unseen = l.Step
	}
	if summary == "" {
		return nil
	}
	now, implied := l.Step, maps.Clone(l.Implied)
	if calls == 0 {
		l.Step = l.Runs[waiting].Step // It ran on the files as they were then.
	}
	l.Runs = slices.DeleteFunc(l.Runs, pending)
	runs = runsOfSummary(summary)
	for _, r := range runs {
		out := &output{}
		if r.Kind == Test && r.Outcome == RunFailed {
			out = readAnyOutput(failures)
			out.compileError = "" // The build has a result of its own.
		}
		l.add(r, out, false)
	}
	l.Step, l.Implied = now, implied // It names each kind that it ran, so it suggests nothing of the others.
	return runs
}

// readVerify returns the summary of the last of so many calls, and what failed tests printed.
func readVerify(printed string, calls int) (summary, failures string) {
	inTest := false
	for line := range strings.Lines(printed) {
		line = strings.TrimRight(text.WithoutEscapes(line), "\r\n")
		if quoted, isQuoted := strings.CutPrefix(line, "  | "); isQuoted {
			if inTest {
				failures += quoted + "\n"
			}
			continue
		}
		inTest = strings.Contains(text.Head(line, 15), " test")
		line = strings.TrimPrefix(line, `  "summary": "`) // as --json has it
		if rest, ok := strings.CutPrefix(line, verifyLead); ok && calls > 0 {
			summary, calls = strings.TrimRight(rest, `",`), calls-1
		}
	}
	return summary, failures
}

func runsOfSummary(summary string) (runs []Run) {
	outcomes := map[State]Outcome{Passed: RunPassed, Failed: RunFailed, NotRun: RunNotStarted}
	for part := range strings.SplitSeq(summary, verifySeparator) {
		name, said, _ := strings.Cut(part, " ")
		for state, word := range verifyWords() {
			if said != word.EN && said != word.ZH {
				continue
			}
			run := Run{Kind: KindNamed(name), Command: verifyCommand, Outcome: outcomes[state], Quote: Clip(part)}
			if i := slices.IndexFunc(runs, func(r Run) bool { return r.Kind == run.Kind }); i < 0 {
				runs = append(runs, run)
			} else if runs[i].Outcome == RunPassed || run.Outcome == RunFailed {
				runs[i] = run
			}
		}
	}
	return runs
}

// KindNamed returns the kind that a check of the project's counts as.
func KindNamed(name string) Kind {
	if slices.Contains(kindsOfRun[:], Kind(name)) {
		return Kind(name)
	}
	return Other
}

// StateOf says where one of the project's checks stands, be it run alone or by `spotter verify`.
// A narrower run, or another tool of the same kind, does not count for it.
func (l *Log) StateOf(check Named, isItsFolder func(dir string) bool) State {
	return l.standing(check.Kind, func(r Run) bool {
		if r.Command == verifyCommand {
			return r.Kind == check.Kind
		}
		return check.Is(r.Command) && isItsFolder(r.Dir)
	}).State
}

// Is reports whether a command is this check, with no more than its options changed.
func (check Named) Is(command string) bool {
	gist := func(command string) (words []string) {
		commands := shell.Parse(command, shell.Bash).Commands()
		for _, c := range text.Last(commands, 1) {
			isOption := func(arg string) bool { return strings.HasPrefix(arg, "-") }
			words = commandWords(strings.Join(slices.DeleteFunc(slices.Clone(c.Args), isOption), " "))
			if slices.Contains(c.Args, "./...") {
				words = append(words, "./...")
			}
		}
		return words
	}
	wanted := gist(check.Command)
	return len(wanted) > 0 && slices.Equal(wanted, gist(command)) && selectionOf(command) == selectionOf(check.Command)
}

func selectionOf(command string) (selection string) {
	for _, r := range shell.Parse(command, shell.Bash).Runs() {
		selection = strings.Join(slices.Concat(r.Filters, r.Excluded), " ")
	}
	return selection
}

// ShowsFailure reports whether a text tells of a failing test, or of a fault in the code.
func ShowsFailure(printed string) bool {
	out := readAnyOutput(printed)
	return out.testFailure()+out.compileError+out.lintError != ""
}
