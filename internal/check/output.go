package check

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

const (
	maxOutput = 64 << 10 // bytes read at each end of an output
	maxLine   = 500      // bytes read of each line
	maxNamed  = 10       // failing tests that are followed
)

// report is what the output of a runner or compiler says.
type report struct {
	failures   []failure
	failed     string // a line that says that tests failed
	passed     string // a line that says that tests passed
	empty      string // a line that says that no test ran
	broken     string // a compiler's error
	aborted    string // a build tool's word that one of its steps failed
	missing    string // a line that says that the runner could not start
	mistyped   string // a line that says that the tests asked for do not exist
	built      bool
	endsInPass bool // the last summary was of a pass

	heading string // the test file whose results are being listed
	verbose bool   // go test -v, which prints a test's messages before its verdict
}

var (
	failedSummary = lineRule{"fail|FAIL|Fail|error|Errors:|exceptions|DO *NOT*", pattern{source: `^FAIL(?:$|\s)|^FAILED(?: \(|$)|^test result: FAILED|^error: test failed|` +
		`^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)*(?: in [\d.]+ ?s|$| \()|^(?:Tests?|Test Suites|Test Files):? .*\b[1-9]\d* failed|` +
		`^[1-9]\d* (?:failing|fail)$|^[ℹ#] fail [1-9]|Tests run: \d+, +Failures: (?:[1-9]|0, Errors: [1-9])|There (?:are test failures|were failing tests)|` +
		`^\d+ tests? completed, [1-9]\d* failed|tests finished: .*\b[1-9]\d* (?:failed|exceptions)|^DO \*NOT\* COMMIT|^Summary \[.* [1-9]\d* failed|` +
		`^\S+: (?:FAIL code|commands failed)|^\d+ (?:examples?|runs?|tests?|specs?),.* [1-9]\d* fail|^npm (?:ERR!|error) Test failed|^> Task \S*[tT]est FAILED|^Failed! +-`}}
	passedSummary = lineRule{"ok|OK|pass|PASS|Pass|Tests run|0 failures", pattern{source: `^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^PASS$|^OK(?:$| \()|^test result: ok\. [1-9]|` +
		`^(?:=+ )?[1-9]\d* passed\b|^Tests?:? .*\b[1-9]\d* passed|^[1-9]\d* (?:passing|pass)\b|^[ℹ#] pass [1-9]|Tests run: [1-9]|tests finished: [1-9]|` +
		`^Summary \[.* passed|^[1-9]\d* (?:examples?|runs?|tests?|specs?),.* 0 failures|^Passed! +-`}}
	noTests = lineRule{"no test|No test|0 |deselected|skipped|NO-SOURCE|NO TESTS", pattern{source: `\[no test(?:s to run| files)\]|warning: no tests to run|no tests ran|^No test(?:s| files) found|^No tests? (?:were found|to run)|` +
		`^Ran 0 tests|^0 passing|^[ℹ#] tests 0$|^running 0 tests|^test result: ok\. 0 passed|^collected 0 items|^(?:=+ )?(?:\d+ (?:deselected|skipped|warnings?),? )+in [\d.]+s|` +
		`Tests are skipped|\] No tests to run|Tests run: 0,|^Tests:? +\d+ skipped(?:, \d+ total| \(\d+\))$|:test NO-SOURCE|^NO TESTS RAN`}}
	compileError = lineRule{"rror|ERROR|failed|FAIL|.go:", pattern{source: `^(?:vet: )?\S+\.go:\d+:\d+: |\[(?:build|setup) failed\]|^error(?:\[E\d+\]|: could not compile)|\berror TS\d+|` +
		`COMPILATION ERROR|\.(?:java|c|cc|cpp|h):[\d:]+ (?:fatal )?error|^\[ERROR\] \S+\.java:\[|^> Task \S*compile\w* FAILED|^Failed to compile|^error during build|` +
		`compiled with \d+ errors?|^ERROR in |^Found [1-9]\d* errors?`}}
	stepFailed  = lineRule{"FAIL|failed|***", pattern{source: `(?i:^(?:[✗x✘] )?build failed)|BUILD FAILURE|^make.*\*\*\* .*Error \d|^ELIFECYCLE|^error Command failed`}}
	cannotStart = lineRule{"not found|No module named|No such file|issing script|not recognized|no test specified|No rule to make|Error: ", pattern{source: `: (?:command )?not found$|command not found: |: No module named \w+$|` +
		`^\S*sh: .*No such file|[Mm]issing script|is not recognized as|^Error: no test specified|No rule to make target|^(?:Syntax|Indentation|Import|ModuleNotFound)Error: `}}
	coverageGate   = lineRule{"overage", pattern{source: `(?i)^(?:FAIL|ERROR):? (?:required |total |test )*coverage `}}
	buildSucceeded = lineRule{"BUILD SUCCESS|Finished|built in|ompiled successfully", pattern{source: `BUILD SUCCESS|^Finished .*target|built in \d|[Cc]ompiled successfully`}}

	// The first group that matches is the test's name, with what qualifies it.
	failedTest = lineRule{"FAIL|ERROR|●|✕|×|✖|✗|not ok|) |____|---- |(fail)", pattern{source: `^--- FAIL: (\S+)|^(?:FAILED|ERROR) (\S+\.py\S*)|^(\S+\.py::\S+) (?:FAILED|ERROR)|^(?:FAIL|ERROR): (\w+ \([\w.]+\))|` +
		`^_{3,} (\S*test\S+) _{3,}$|^test (\S+) \.\.\. FAILED|^---- (\S+) stdout ----|^FAIL \[.*\] \S+ (\S+)$|^FAIL +(\S+ > .+)|` +
		`^(?:[●✕×✖✗]|\(fail\)|not ok \d+ -) (.+?)(?: [(\[]?[\d.]+ ?m?s[)\]]?)?$|^(?:\[ERROR\] +)?([\w.$]+(?:\([\w.$]*\))?)[ -]+Time elapsed.*<<< (?:FAILURE|ERROR)!|` +
		`^\[ERROR\] +([A-Z]\w*\.[a-z]\w*):\d+|^([\w.]+ > .+) FAILED$|^\d+\) (\w.*[^:])$`}}
	sourceFile = lineRule{".go:|.py|.js|.ts|.mjs|.cjs|.rs:|.java:|.kt:", pattern{source: `([\w./\\-]+\.(?:go|py|[cm]?[jt]sx?|rs|java|kt))(?::\d|", line|$| )`}}
	colour     = pattern{source: "\x1b\\[[0-9;]*[A-Za-z]"}
)

// readReport reads the two ends of an output, where runners put their verdicts.
func readReport(output string) report {
	var r report
	for line := range strings.Lines(ends(output, maxOutput)) {
		line = line[:min(len(line), maxLine)]
		if strings.Contains(line, "\x1b") {
			line = colour.compiled().ReplaceAllString(line, "")
		}
		if strings.HasPrefix(line, "=== RUN") {
			r.verbose = true
		}
		if line = strings.TrimSpace(line); line != "" && !isProgress(line) {
			r.readVerdict(line)
			r.readFailure(line)
			r.readMistyped(line)
		}
	}
	if r.failed == "" && (r.passed != "" || r.built) {
		// Lists and logs can look like failures. A summary outranks them.
		r.failures = slices.DeleteFunc(r.failures, func(f failure) bool { return !strings.Contains(f.Quote, "FAIL") })
	}
	return r
}

// isProgress reports whether a line is about one test that starts or passes.
// Long outputs are mostly such lines, and their names can hold any word.
func isProgress(line string) bool {
	return text.HasAnyPrefix(line, "=== RUN", "--- PASS", "✔ ") || strings.HasPrefix(line, "✓ ") && !strings.Contains(line, "built in") ||
		strings.HasSuffix(line, "... ok") || strings.Contains(line, "::") && strings.Contains(line, " PASSED")
}

func (r *report) readVerdict(line string) {
	switch {
	case coverageGate.fits(line): // Too little coverage fails a run whose tests all pass.
	case compileError.fits(line):
		if r.broken == "" {
			r.broken = line
		}
		r.endsInPass = false
	case stepFailed.fits(line):
		r.aborted, r.endsInPass = line, false
	case failedSummary.fits(line):
		if len(line) > len("FAIL") || r.failed == "" {
			r.failed = line
		}
		r.endsInPass = false
	case noTests.fits(line):
		r.empty = line
	case passedSummary.fits(line):
		// unittest says OK of no tests, go test says PASS, and mocha and node count passes before failures.
		if r.empty == "" || len(line) > len("PASS") {
			r.passed, r.endsInPass = line, true
		}
	case cannotStart.fits(line):
		r.missing = line
	case buildSucceeded.fits(line):
		r.built = true
	}
}

// readFailure gathers the failing tests, and the places named around each.
func (r *report) readFailure(line string) {
	// Node's runner fails a group along with its test, and then says which is which.
	if line == "✖ failing tests:" {
		r.failures = nil
		return
	}
	if line == "failureType: 'subtestsFailed'" && len(r.failures) > 1 {
		r.failures = r.failures[:len(r.failures)-1]
	}
	if failedTest.fits(line) {
		r.addFailure(failedTest.capture(line), line)
		return
	}
	if file, _, ok := strings.Cut(line, "_test.go:"); ok && r.verbose && !strings.Contains(file, " ") {
		r.heading = file + "_test.go"
		return
	}
	if rest, ok := strings.CutPrefix(line, "❯ "); ok && strings.Contains(rest, " failed)") {
		r.heading, _, _ = strings.Cut(rest, " ")
		return
	}
	if rest, ok := strings.CutPrefix(line, "FAIL"); ok && text.HasAnyPrefix(rest, " ", "\t") {
		place := strings.Fields(rest)[0]
		if isTestFile(place) {
			r.heading = place
			return
		}
		for i := range r.failures {
			if f := &r.failures[i]; f.Group == "" {
				f.Group = clip(place)
			}
		}
		return
	}
	if last := len(r.failures) - 1; last >= 0 && r.failures[last].File == "" && sourceFile.fits(line) {
		if file := tidy(sourceFile.capture(line)); isTestFile(file) && !text.HasAny(file, "node_modules", "site-packages", "/rustc/", "/unittest/", "django/test/") {
			r.failures[last].File = clip(file)
		}
	}
}

// readMistyped tells a wrong name on the command line, which unittest and go
// test report as a failure, from a test that cannot be loaded.
func (r *report) readMistyped(line string) {
	if strings.HasPrefix(line, "stat ") && strings.HasSuffix(line, ": directory not found") {
		r.mistyped = line
	}
	if !text.HasAnyPrefix(line, "ModuleNotFoundError", "ImportError: No module", "AttributeError") {
		return
	}
	r.failures = slices.DeleteFunc(r.failures, func(f failure) bool {
		absent := strings.Contains(f.Group, "_FailedTest") && text.HasAny(line, "'"+f.Name+"'", "."+f.Name+"'")
		if absent {
			r.mistyped = line
		}
		return absent
	})
}

// addFailure merges the several mentions that a runner makes of one test, and
// puts the test last, where the lines that follow describe it.
func (r *report) addFailure(id, line string) {
	if text.HasAnyPrefix(id, "Console", "Test suite failed") || strings.Contains(id, " problem") {
		return
	}
	f := nameFailure(clip(id))
	f.Quote = clip(line)
	if f.File == "" {
		f.File = clip(r.heading)
	}
	if i := slices.IndexFunc(r.failures, func(other failure) bool { return other.Name == f.Name }); i >= 0 {
		known := r.failures[i]
		r.failures = slices.Delete(r.failures, i, i+1)
		if f.File == "" {
			f.File, f.Quote = known.File, known.Quote
		}
		if f.Group == "" {
			f.Group = known.Group
		}
	}
	r.failures = keepLast(append(r.failures, f), maxNamed)
}

// nameFailure splits a test's full name, in any runner's notation.
func nameFailure(id string) failure {
	var parts []string
	switch name, class, bracketed := strings.Cut(id, "("); {
	case text.HasAny(id, " > ", " › "):
		parts = strings.Split(strings.ReplaceAll(strings.TrimSuffix(id, "()"), " › ", " > "), " > ")
	case bracketed && !strings.Contains(strings.TrimSpace(name), " ") && !strings.Contains(class, " ") && !strings.Contains(name, "["):
		name = strings.TrimSpace(name)
		parts = []string{strings.TrimSuffix(strings.TrimSuffix(class, ")"), "."+name), name}
	case strings.Contains(id, " "):
		parts = []string{id}
	case strings.Contains(id, ".py") || strings.Contains(id, "::"):
		id, _, _ = strings.Cut(id, "[")
		parts = strings.Split(strings.Replace(id, ".py:test", ".py::test", 1), "::")
	default:
		id, _, _ = strings.Cut(id, "/") // a Go subtest
		id, _, _ = strings.Cut(id, "[")
		parts = strings.Split(id, ".")
	}
	f := failure{Name: clip(parts[len(parts)-1])}
	if isSourceName(parts[0]) && isTestFile(parts[0]) {
		f.File, parts = clip(tidy(parts[0])), parts[1:]
	}
	f.Group = clip(strings.Join(parts[:max(0, len(parts)-1)], "."))
	return f
}

// onlyPasses reports whether tests are said to pass, and none to fail.
func (r *report) onlyPasses() bool { return r.passed != "" && r.failed == "" && len(r.failures) == 0 }

// failure returns the line that best shows that tests failed, or "".
func (r *report) failure() string {
	switch {
	case len(r.failures) > 0:
		return r.failures[0].Quote
	case r.broken != "" && (r.passed == "" || !r.endsInPass || strings.Contains(r.broken, ".go:")):
		return r.broken
	}
	return r.failed
}
