package evidence

import (
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxOutput = 64 << 10 // bytes read at each end of an output
	maxLine   = 500      // bytes read of each line
)

// output is what a command printed. Each text is the line that shows it, or "".
type output struct {
	failures    []Failure
	testsFailed string
	testsPassed string
	noTests     string
	endsInPass  bool // the last summary of tests was of a pass

	compileError string
	diagnostic   string // from a compiler or a linter
	lintError    string
	formatError  string
	taskFailed   string
	taskPassed   string
	cannotStart  string
	mistyped     string // the tests asked for do not exist
	lowCoverage  bool

	heading string // the test file whose results are being listed
	verbose bool   // go test -v, which prints a test's messages before its verdict
}

var (
	// taskPrefix is what turbo, pnpm, mise and Compose put before each line of a task.
	taskPrefix = text.AnyOf(`^[@\w][\w@/.-]*[: ](?:test|lint|build|typecheck|check)[\w:-]*: +`, `^\[(?:test|lint|build|check)[\w:-]*\] +`, `^[\w-]+-\d +\| +`)
	sourceFile = text.AnyOf(`([\w./\\-]+\.(?:go|py|[cm]?[jt]sx?|rs|java|kt|php|swift|dart|rb))(?::\d|", line|$| )`)
)

// readOutput reads the two ends of an output, where tools put their verdicts.
func readOutput(printed string, runs []shell.Run) *output {
	out, rows := &output{}, runnersOf(runs)
	for line := range strings.Lines(text.Ends(printed, maxOutput)) {
		line = strings.TrimRight(line, "\r\n")
		line = line[strings.LastIndexByte(line, '\r')+1:] // A progress line is overwritten.
		line = strings.TrimSpace(taskPrefix.Remove(text.WithoutEscapes(line[:min(len(line), maxLine)])))
		out.verbose = out.verbose || strings.HasPrefix(line, "=== RUN")
		if line == "" || IsProgress(line) {
			continue
		}
		if !out.readToolLine(line) {
			out.readSummary(line, rows)
		}
		out.readFailure(line, rows)
		out.readMistyped(line)
	}
	if out.testsFailed == "" && out.testsPassed+out.taskPassed+out.diagnostic+out.lintError != "" {
		// Lists and logs can look like failures. A summary outranks them.
		out.failures = slices.DeleteFunc(out.failures, func(f Failure) bool { return !text.HasAny(f.Quote, "FAIL", "(fail)") })
	}
	return out
}

// readAnyOutput reads an output that any runner may have written.
func readAnyOutput(printed string) *output { return readOutput(printed, []shell.Run{{}}) }

// ShowsPass reports whether a text ends on a runner's summary of passing tests.
func ShowsPass(printed string) bool {
	if !mayHoldSummary(printed) {
		return false
	}
	out := readAnyOutput(printed)
	return out.endsInPass && out.testFailure() == ""
}

// mayHoldSummary is a cheap test that spares most outputs the patterns of every runner.
func mayHoldSummary(printed string) bool {
	return text.HasAny(printed, "pass", "PASS", "Pass", "fail", "FAIL", "ok  ", "OK", "Tests run", "Executed")
}

// IsProgress reports whether a line is about one test that starts or passes.
// Long outputs are mostly such lines, and their names can hold any word.
func IsProgress(line string) bool {
	if text.HasAnyPrefix(line, "✓ ", "✔ ") {
		return !text.HasAny(line, "built in", "Test run with", "Compiled successfully")
	}
	return text.HasAnyPrefix(line, "=== RUN", "=== PAUSE", "=== CONT", "--- PASS", "(pass) ") ||
		strings.HasSuffix(line, "... ok") || strings.Contains(line, "::") && strings.Contains(line, " PASSED")
}

// readToolLine reports whether a line is the verdict of something other than tests.
func (out *output) readToolLine(line string) bool {
	first := func(field *string) {
		if *field == "" {
			*field = line
		}
	}
	switch {
	case coverageGate.Match(line):
		out.lowCoverage = true
	case compileError.Match(line):
		first(&out.compileError)
		out.endsInPass = false
	case diagnostic.Match(line):
		first(&out.diagnostic)
	case lintError.Match(line):
		first(&out.lintError)
	case formatError.Match(line):
		first(&out.formatError)
	case taskFailed.Match(line):
		out.taskFailed, out.endsInPass = line, false
	case cannotStart.Match(line):
		out.cannotStart = line
	case taskPassed.Match(line):
		out.taskPassed = line
	default:
		return false
	}
	return true
}

func (out *output) readSummary(line string, rows []*runner) {
	says := func(patterns func(*runner) *text.Patterns) bool {
		return slices.ContainsFunc(rows, func(row *runner) bool { return patterns(row).Match(line) })
	}
	isBare := len(line) <= len("PASS")
	switch {
	case says(func(row *runner) *text.Patterns { return row.failed }):
		if !isBare || out.testsFailed == "" {
			out.testsFailed = line
		}
		out.endsInPass = false
	case says(func(row *runner) *text.Patterns { return row.empty }):
		out.noTests = line
	case says(func(row *runner) *text.Patterns { return row.passed }):
		if !isBare || out.noTests == "" { // unittest says OK of no tests, and go test says PASS.
			out.testsPassed, out.endsInPass = line, true
		}
	}
}

// readFailure gathers the failing tests, and the places named around each.
func (out *output) readFailure(line string, rows []*runner) {
	// Node's runner fails a group along with its test, and then says which is which.
	if line == "✖ failing tests:" {
		out.failures = nil
		return
	}
	if strings.HasSuffix(line, " failed:") { // Bun lists the failures again, under no file.
		out.heading = ""
	}
	if line == "failureType: 'subtestsFailed'" && len(out.failures) > 1 {
		out.failures = out.failures[:len(out.failures)-1]
	}
	for _, row := range rows {
		if name := row.failedTest.Capture(line); name != "" {
			out.addFailure(name, line)
			return
		}
	}
	if out.readHeading(line) || len(out.failures) == 0 {
		return
	}
	if last := &out.failures[len(out.failures)-1]; last.File == "" {
		file := source.Clean(sourceFile.Capture(line))
		if source.MayHoldTests(file) && !text.HasAny(file, "node_modules", "site-packages", "/rustc/", "/unittest/", "django/test/") {
			last.File = Clip(file)
		}
	}
}

// readHeading reports whether a line names the file or package of the failures around it.
func (out *output) readHeading(line string) bool {
	if file, _, ok := strings.Cut(line, "_test.go:"); ok && out.verbose && !strings.Contains(file, " ") {
		out.heading = file + "_test.go"
		return true
	}
	if rest, ok := strings.CutPrefix(line, "❯ "); ok && strings.Contains(rest, " failed)") {
		out.heading, _, _ = strings.Cut(rest, " ")
		return true
	}
	if file, ok := strings.CutSuffix(line, ":"); ok && !strings.Contains(file, " ") && source.MayHoldTests(file) {
		out.heading = file
		return true
	}
	if !text.HasAnyPrefix(line, "FAIL ", "FAIL\t") {
		return false
	}
	place := strings.Fields(line)[1]
	if source.MayHoldTests(place) {
		out.heading = place
		return true
	}
	for i := range out.failures {
		if f := &out.failures[i]; f.Group == "" {
			f.Group = Clip(place)
		}
	}
	return true
}

// readMistyped tells a wrong name on the command line, which unittest and go
// test report as a failure, from a test that cannot be loaded.
func (out *output) readMistyped(line string) {
	if strings.HasPrefix(line, "stat ") && strings.HasSuffix(line, ": directory not found") {
		out.mistyped = line
	}
	if !text.HasAnyPrefix(line, "ModuleNotFoundError", "ImportError: No module", "AttributeError") {
		return
	}
	out.failures = slices.DeleteFunc(out.failures, func(f Failure) bool {
		absent := strings.Contains(f.Group, "_FailedTest") && text.HasAny(line, "'"+f.Name+"'", "."+f.Name+"'")
		if absent {
			out.mistyped = line
		}
		return absent
	})
}

// addFailure merges the several mentions that a runner makes of one test, and
// puts the test last, where the lines that follow describe it.
func (out *output) addFailure(id, line string) {
	if text.HasAnyPrefix(id, "Console", "Test suite failed") || strings.Contains(id, " problem") {
		return
	}
	f := parseTestName(Clip(id))
	f.Quote = Clip(line)
	if f.File == "" {
		f.File = Clip(out.heading)
	}
	if i := slices.IndexFunc(out.failures, func(other Failure) bool { return other.Name == f.Name }); i >= 0 {
		known := out.failures[i]
		out.failures = slices.Delete(out.failures, i, i+1)
		if f.File == "" {
			f.File, f.Quote = known.File, known.Quote
		}
		if f.Group == "" {
			f.Group = known.Group
		}
	}
	out.failures = text.Last(append(out.failures, f), maxFailing)
}

// testFailure returns the line that best shows that tests failed, or "".
func (out *output) testFailure() string {
	if len(out.failures) > 0 {
		return out.failures[0].Quote
	}
	return out.testsFailed
}

// blamesOtherTool reports whether something other than tests says that it failed.
func (out *output) blamesOtherTool() bool {
	return out.lowCoverage || out.compileError+out.diagnostic+out.lintError+out.formatError != ""
}
