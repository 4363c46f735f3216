package evidence

import (
	"spotter/internal/shell"
	"spotter/internal/text"
)

// runner says how one test runner words its results. Each pattern reads one
// trimmed line. To support another runner, add a row.
type runner struct {
	tools     string          // the programs whose output this is
	ecosystem shell.Ecosystem // whose scripts, such as npm test, may start it

	failedTest *text.Patterns // one failing test; the group is its name
	failed     *text.Patterns // a summary that has failures
	empty      *text.Patterns // no test ran
	passed     *text.Patterns // a summary of passes, unless it also fits the above
}

var runners = []runner{{
	tools: "go gotestsum ginkgo", ecosystem: shell.Go,
	failedTest: text.AnyOf(`^--- FAIL: (\S+)`, `^=== FAIL: \S+ (\S+)`),
	failed:     text.AnyOf(`^FAIL(?:$|\s)`, `^DONE \d+ tests.* [1-9]\d* failure`, `^FAIL! -- `),
	empty:      text.AnyOf(`\[no test(?:s to run| files)\]`, `warning: no tests to run`),
	passed:     text.AnyOf(`^ok\s+\S+\s+(?:[\d.]+s|\(cached\))`, `^PASS$`, `^DONE [1-9]\d* tests`, `^SUCCESS! -- `),
}, {
	tools: "pytest py.test tox nox", ecosystem: shell.Python,
	failedTest: text.AnyOf(`^FAILED (\S+\.py\S*)`, `^ERROR (\S+\.py\S*)`, `^(\S+\.py::\S+) (?:FAILED|ERROR)`, `^___+ (\S*test\S+) ___+$`),
	failed: text.AnyOf(`^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* failed(?:, \d+ \w+)*(?: in [\d.]+ ?s|$| \()`,
		`^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* errors?(?:, \d+ \w+)*(?: in [\d.]+ ?s| \()`, `^\S+: FAIL code`, `^\S+: commands failed`),
	empty:  text.AnyOf(`no tests ran`, `^collected 0 items`, `^(?:=+ )?(?:\d+ (?:deselected|skipped|warnings?),? )+in [\d.]+s`),
	passed: text.AnyOf(`^(?:=+ )?[1-9]\d* passed\b`),
}, {
	tools: "unittest nose2 nosetests runtests.py manage.py django django-admin setup.py tox nox", ecosystem: shell.Python,
	failedTest: text.AnyOf(`^FAIL: (\w+ \([\w.]+\))`, `^ERROR: (\w+ \([\w.]+\))`),
	failed:     text.AnyOf(`^FAILED(?: \(|$)`),
	empty:      text.AnyOf(`^Ran 0 tests`, `^NO TESTS RAN`),
	passed:     text.AnyOf(`^OK(?:$| \()`),
}, {
	ecosystem:  shell.Python, // SymPy's own runner
	failedTest: text.AnyOf(`^___+ (\S+\.py:test\w+) ___+$`),
	failed:     text.AnyOf(`tests finished: .*\b[1-9]\d* (?:failed|exceptions)`, `^DO \*NOT\* COMMIT`),
	passed:     text.AnyOf(`tests finished: [1-9]`),
}, {
	tools: "jest vitest react-scripts", ecosystem: shell.JavaScript,
	failedTest: text.AnyOf(`^FAIL +(?:\|\S+\| +)?(\S+ > .+)`, `^● `+timedName, `^✕ `+timedName, `^× `+timedName),
	failed:     text.AnyOf(`^Test(?:s| Suites| Files)?:? .*\b[1-9]\d* failed`, `^Errors +[1-9]\d* errors?$`, `^FAIL +\S+\.[cm]?[jt]sx?\b`),
	empty:      text.AnyOf(`^No test(?:s| files) found`, `^Tests:? +\d+ skipped(?:, \d+ total| \(\d+\))$`),
	passed:     text.AnyOf(`^Test(?:s| Files)?:? .*\b[1-9]\d* passed`),
}, {
	tools: "mocha", ecosystem: shell.JavaScript,
	failedTest: text.AnyOf(`^\d+\) (\w.*[^:])$`),
	failed:     text.AnyOf(`^[1-9]\d* failing$`),
	empty:      text.AnyOf(`^0 passing`),
	passed:     text.AnyOf(`^[1-9]\d* passing\b`),
}, {
	tools: "node tsx tap bats", ecosystem: shell.JavaScript,
	failedTest: text.AnyOf(`^not ok \d+ (?:- )?`+timedName, `^✖ `+timedName),
	failed:     text.AnyOf(`^[ℹ#] fail [1-9]`),
	empty:      text.AnyOf(`^[ℹ#] tests 0$`),
	passed:     text.AnyOf(`^[ℹ#] pass [1-9]`),
}, {
	ecosystem:  shell.JavaScript, // Bun
	failedTest: text.AnyOf(`^\(fail\) `+timedName, `^✗ `+timedName),
	failed:     text.AnyOf(`^[1-9]\d* fail$`, `^[1-9]\d* errors?$`),
	passed:     text.AnyOf(`^[1-9]\d* pass\b`, `^0 fail$`),
}, {
	tools: "playwright", ecosystem: shell.JavaScript,
	failed: text.AnyOf(`^[1-9]\d* failed$`),
	passed: text.AnyOf(`^[1-9]\d* passed \(`),
}, {
	tools:      "deno",
	failedTest: text.AnyOf(`^(\w.*) \.\.\. FAILED \(\d`, `^(\w.*) => \./\S+:\d+:\d+$`),
	failed:     text.AnyOf(`^FAILED \| \d+ passed`, `^error: Test failed$`),
	empty:      text.AnyOf(`^error: No test modules found`, `^ok \| 0 passed`),
	passed:     text.AnyOf(`^ok \| [1-9]\d* passed`),
}, {
	tools: "cargo", ecosystem: shell.Rust,
	failedTest: text.AnyOf(`^test (\S+) \.\.\. FAILED`, `^---- (\S+) stdout ----`, `^FAIL \[.*\] \S+ (\S+)$`),
	failed:     text.AnyOf(`^test result: FAILED`, `^error: test failed`, `^Summary \[.* [1-9]\d* failed`),
	empty:      text.AnyOf(`^running 0 tests`, `^test result: ok\. 0 passed`),
	passed:     text.AnyOf(`^test result: ok\. [1-9]`, `^Summary \[.* passed`),
}, {
	tools: "mvn mvnw", ecosystem: shell.Java,
	failedTest: text.AnyOf(`^(?:\[ERROR\] +)?([\w.$]+(?:\([\w.$]*\))?)[ -]+Time elapsed.*<<< (?:FAILURE|ERROR)!`, `^\[ERROR\] +([A-Z]\w*\.[a-z]\w*):\d+`),
	failed:     text.AnyOf(`Tests run: \d+, +Failures: (?:[1-9]|0, Errors: [1-9])`, `There are test failures`),
	empty:      text.AnyOf(`Tests are skipped`, `No tests to run`, `Tests run: 0,`),
	passed:     text.AnyOf(`Tests run: [1-9]`),
}, {
	tools: "gradle gradlew", ecosystem: shell.Java,
	failedTest: text.AnyOf(`^([\w.]+ > .+) FAILED$`),
	failed:     text.AnyOf(`^\d+ tests? completed, [1-9]\d* failed`, `^> Task \S*[tT]est FAILED`, `There were failing tests`),
	empty:      text.AnyOf(`:test NO-SOURCE`, `No tests found for given includes`),
}, {
	tools:      "sbt",
	failedTest: text.AnyOf(`^\[info\] - (.+) \*\*\* FAILED \*\*\*`),
	failed: text.AnyOf(`\*\*\* \d+ TESTS? FAILED`, `^\[error\] (?:Failed|Error): Total`, `^\[error\] (?:Failed|Error during) tests:`,
		`sbt\.TestsFailedException`, `^\[info\] Tests: succeeded \d+, failed [1-9]`),
	empty:  text.AnyOf(`^\[info\] No tests (?:were executed|to run)`),
	passed: text.AnyOf(`^\[info\] (?:All tests passed|Passed: Total [1-9]|Tests: succeeded [1-9])`),
}, {
	tools:      "phpunit paratest pest artisan composer",
	failedTest: text.AnyOf(`^\d+\) ([\w\\]+::\w+)`),
	failed:     text.AnyOf(`^FAILURES!`, `^ERRORS!`, `^Tests: \d+, Assertions: \d+.*, (?:Errors|Failures): [1-9]`, `^Tests: +.*\b[1-9]\d* failed`),
	empty:      text.AnyOf(`^No tests executed`),
	passed:     text.AnyOf(`^OK \([1-9]\d* test`, `^OK, but `, `^Tests: [1-9]\d*, Assertions: `, `^Tests: +.*\b[1-9]\d* passed`),
}, {
	tools:      "ctest",
	failedTest: text.AnyOf(`^\d+ - (\S+) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted)\)`, `Test +#\d+: (\S+) \.+ ?\*\*\*(?:Failed|Exception|Timeout)`),
	failed:     text.AnyOf(`% tests passed, [1-9]\d* tests failed`, `^The following tests FAILED`, `^Errors while running CTest`),
	empty:      text.AnyOf(`^No tests were found`),
	passed:     text.AnyOf(`^100% tests passed`),
}, {
	tools:      "swift xcodebuild",
	failedTest: text.AnyOf(`^Test [Cc]ase '(?:-\[\S+ )?([\w.]+)(?:\(\)|\])?' failed`, `^\S+ Test (\w+)\(\) failed`, `^\S+ Test "(.+)" failed`),
	failed:     text.AnyOf(`^Executed \d+ tests?, with .*\b[1-9]\d* failures? \(`, `^\*\* TEST (?:EXECUTE )?FAILED`, `Test run with .* failed`),
	empty:      text.AnyOf(`^Executed 0 tests`, `Test run with 0 tests`),
	passed:     text.AnyOf(`^Executed [1-9]\d* tests?, with`, `^\*\* TEST (?:EXECUTE )?SUCCEEDED`, `Test run with [1-9].* passed`),
}, {
	tools:      "flutter dart",
	failedTest: text.AnyOf(`^(?:[\d:]+ )?\+\d+(?: ~\d+)? -\d+: (?:\S+\.dart: )?(.+) \[E\]$`),
	failed:     text.AnyOf(`: Some tests failed\.$`, `^::error::\d+ tests? passed, [1-9]\d* failed`),
	empty:      text.AnyOf(`^No tests (?:ran|were found)`),
	passed:     text.AnyOf(`: All (?:other )?tests passed!$`, `^🎉 [1-9]\d* tests? passed`),
}, {
	tools:      "bazel bazelisk",
	failedTest: text.AnyOf(`^//\S*:(\S+) +(?:FAILED|TIMEOUT) in `),
	failed:     text.AnyOf(`^Executed \d+ out of \d+ tests?:.*\b[1-9]\d* fails?\b`, `^INFO: Build completed, \d+ tests? FAILED`),
	empty:      text.AnyOf(`No test targets were found`),
	passed:     text.AnyOf(`^Executed \d+ out of \d+ tests?: [1-9]\d* tests? pass`),
}, {
	tools:      "zig",
	failedTest: text.AnyOf(`^error: '(?:\w+\.)*test\.(.+)' failed`, `^\d+/\d+ (?:\w+\.)*test\.(.+)\.\.\.FAIL`),
	failed:     text.AnyOf(`^\d+ passed; \d+ skipped; [1-9]\d* failed`, `^Build Summary: .*\b[1-9]\d* failed`, `^[1-9]\d* errors were logged`),
	passed:     text.AnyOf(`^All [1-9]\d* tests passed\.`, `^[1-9]\d* passed; \d+ skipped; 0 failed`, `^Build Summary: .*tests passed`),
}, {
	tools:      "dotnet",
	failedTest: text.AnyOf(`^Failed ([\w.]+)(?:\(.*\))? \[`),
	failed:     text.AnyOf(`^Failed! +-`, `^Test summary: .*failed: [1-9]`),
	passed:     text.AnyOf(`^Passed! +-`, `^Test summary: total: [1-9]`),
}, {
	tools: "rspec rake rails mix jasmine", ecosystem: shell.JavaScript,
	failedTest: text.AnyOf(`^rspec \S+ # (.+)`),
	failed:     text.AnyOf(`^\d+ (?:examples?|runs?|(?:doc)?tests?|specs?),.* [1-9]\d* (?:fail|error)`),
	passed:     text.AnyOf(`^[1-9]\d* (?:examples?|runs?|(?:doc)?tests?|specs?),.* 0 failures`),
}}

// timedName is a test's name, without the time that it took.
const timedName = `(.+?)(?: [(\[]?[\d.]+ ?m?s[)\]]?)?$`

// anyScript is how wrappers and a project's own scripts sum up.
var anyScript = runner{
	failed: text.AnyOf(
		`^[^\w"']*(?:[\w ]{1,20}: )?(?:\d+ (?:tests? )?passed[,;] )?[1-9]\d* (?:tests? )?(?:failed|FAILED)\b`,
		`^\W*(?:Some |SOME )?(?:[Tt]ests?|TESTS?|[Ss]uite|Result|RESULT):? FAILED\b`,
		`^\W*(?:Some )?[Tt]ests? failed\b`, `^\W*FAILED(?::|\W*$| \d)`, `^npm (?:ERR!|error) Test failed`,
		`\b[Pp]assed: \d+\W+[Ff]ailed: [1-9]`, countOfTests+`[1-9]\d* fail(?:ed|ures?|ing)\b`),
	passed: text.AnyOf(`^\W*All (?:\d+ )?tests passed\W*$`, `^\W*ALL TESTS PASSED\W*$`, `^\W*[\w ]{1,20}: [1-9]\d* passed\b`,
		`\b[Pp]assed: [1-9]\d*\W+[Ff]ailed: 0\b`, countOfTests+`0 fail(?:ed|ures|ing)\b`),
}

// countOfTests begins a line such as "[e2e] Results: 43 passed, 0 failed".
const countOfTests = `^(?:\[[\w :.-]{1,20}\] +)?[^\w"']*(?:[\w ]{1,20}: +)?[1-9]\d* (?:tests?|specs?|passed|passing)\b[\w ]{0,20}[,;|/] *`

// runnersOf returns the rows that may have written a run's output. A wrapper or
// script can start any runner.
func runnersOf(runs []shell.Run) []*runner {
	rows := []*runner{}
	for i := range runners {
		for _, r := range runs {
			if runners[i].wrote(r) {
				rows = append(rows, &runners[i])
				break
			}
		}
	}
	return append(rows, &anyScript)
}

func (row *runner) wrote(r shell.Run) bool {
	switch {
	case r.Kind != shell.Test && r.Kind != shell.Other:
		return false
	case r.Kind == shell.Other:
		return true
	case r.Ecosystem != "":
		return r.Ecosystem == row.ecosystem
	}
	return text.Among(r.Tool, row.tools) || !hasRow(r.Tool)
}

func hasRow(tool string) bool {
	for _, row := range runners {
		if text.Among(tool, row.tools) {
			return true
		}
	}
	return false
}

// What compilers, linters, formatters and task runners print, whatever they were started for.
var (
	compileError = text.AnyOf(`\[build failed\]`, `\[setup failed\]`, `^error(?:\[E\d+\]|: could not compile)`, `\berror TS\d+`, `\berror CS\d+`,
		`COMPILATION ERROR`, `\.(?:java|c|cc|cpp|h|zig|py):[\d:]+ (?:fatal )?error`, `^\[ERROR\] \S+\.java:\[`,
		`^> Task \S*compile\w* FAILED`, `^Failed to compile`, `^error during build`, `compiled with \d+ errors?`, `^ERROR in `, `^\*\* BUILD FAILED`,
		`^\[error\] \(.*\) Compilation failed`,
		`\.swift:\d+:\d+: error`) // XCTest words a failed assertion so too, but gives no column.
	// diagnostic has the same form in compilers and linters.
	diagnostic = text.AnyOf(`^(?:vet: )?\S+\.go:\d+:\d+: `, `^Found [1-9]\d* errors?`)
	lintError  = text.AnyOf(`^✖ \d+ problems? \([1-9]`, `^[1-9]\d* issues?:$`, `^\S+\.py:\d+:\d+: [A-Z]+\d+`, `^Found \d+ warnings? and [1-9]`,
		`[1-9]\d* offenses? detected`, `ESLint found too many warnings`)
	formatError = text.AnyOf(`Code style issues found`, `would be reformatted`, `^Diff in \S+`, `Format issues found`)
	taskFailed  = text.AnyOf(`(?i)^(?:[✗x✘] )?build failed`, `BUILD FAILURE`, `^make.*\*\*\* .*Error \d`, `^ELIFECYCLE`, `^error Command failed`,
		`ERROR task failed`, `^error: script ".*" exited`, `^ERROR +run failed`, `^Failed: +\S+#`, `^error: Recipe .* failed`, `^task: Failed to run`,
		`^\[ELIFECYCLE\]`, `^\[error\] Total time: `, `^error: the following (?:build|test) command failed`, `Build did NOT complete successfully`)
	taskPassed = text.AnyOf(`BUILD SUCCE`, `^Finished .*target`, `built in \d`, `ompiled successfully`, `^Build complete!`, `^0 issues\.$`,
		`^All checks passed!`, `^Success: no issues`, `^Tasks: +[1-9]\d* successful`, `^Found 0 (?:warnings and 0 )?errors`, `^All matched files use`,
		`^\[success\] Total time: `, `^INFO: Build completed successfully`)
	cannotStart = text.AnyOf(`: (?:command )?not found$`, `command not found: `, `: No module named \w+$`, `^\S*sh: .*No such file`, `: no such file or directory: `,
		`[Mm]issing script`, `Script not found`, `is not recognized as`, `^Error: no test specified`, `No rule to make target`, `unrecognized subcommand`,
		`^(?:Syntax|Indentation|Import|ModuleNotFound)Error: `, `^ERROR: file or directory not found`, `go\.mod file not found`,
		`does not contain main module`, `could not find .Cargo\.toml`, `ERROR no task `, `ERR_PNPM_NO_`, `^cd: .*[Nn]o such file`, `are not trusted`)
	coverageGate = text.AnyOf(`^(?:FAIL|ERROR):? (?:Required |[Tt]otal |test )*[Cc]overage `, `coverage threshold`)
)
