package source

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

const (
	// MaxTestFile is the size in bytes past which a file is not read for tests.
	MaxTestFile = 1 << 20
	maxLine     = 500
)

// TestFile is source code, or a fragment of it, cut at the start of each test.
type TestFile struct {
	Loose []string // the lines that belong to no test that begins here
	Tests []Test
}

// Test is one test with the marks above it. Its lines are trimmed.
type Test struct {
	Name  string
	Lines []string
}

// definition finds the first line of a test, and its name.
var definition = text.AnyOf(
	`^(?:async )?def (test\w*)`,
	`^func (?:\(.*?\) )?((?:Test|test|Example|Fuzz)\w*)`,
	`^(?:#\[.*\] *)*(?:pub )?(?:async )?fn (\w+)`,
	`^(?:@\S+ )*(?:public )?void (\w+)`,
	`^(?:@\S+ )*fun (\w+)`,
	`^(?:public )?function (test\w+)`,
	"^[xf]?it(?:\\.\\w+)*[( ]\\s*['\"`](.*?)['\"`](?:,| do|\\))",
	"^(?:[xf]|Deno\\.)?test(?:\\.\\w+)*[( ]\\s*['\"`](.*?)['\"`](?:,| do| \\{|\\))",
)

// DefinesTest reports whether a trimmed line is the first of a test.
func DefinesTest(line string) bool { return definition.Match(line) }

// ReadTests cuts source code into its tests.
func ReadTests(code string) TestFile {
	var f TestFile
	if len(code) > MaxTestFile {
		return f
	}
	current, depth := &f.Loose, 0
	for _, line := range LiveLines(code) {
		trimmed := strings.TrimSpace(line)
		indent := len(line) - len(trimmed)
		if len(trimmed) > maxLine {
			continue
		}
		if name := definition.Capture(trimmed); name != "" {
			marks := takeMarks(current)
			f.Tests = append(f.Tests, Test{name, marks})
			current, depth = &f.Tests[len(f.Tests)-1].Lines, indent
		} else if indent <= depth && !text.HasAnyPrefix(trimmed, "}", ")", "{") {
			current = &f.Loose
		}
		*current = append(*current, trimmed)
	}
	return f
}

// takeMarks moves the decorators and attributes off the end of some lines. One
// of them can run over several lines.
func takeMarks(lines *[]string) []string {
	start, open := len(*lines), 0
	for i := start - 1; i >= max(0, len(*lines)-20); i-- {
		line := (*lines)[i]
		open += strings.Count(line, ")") - strings.Count(line, "(")
		if open > 0 {
			continue
		}
		if !text.HasAnyPrefix(line, "@", "#[") || DefinesTest(line) {
			break
		}
		start = i
	}
	marks := slices.Clone((*lines)[start:])
	*lines = (*lines)[:start]
	return marks
}

// Find returns the test of that name, or nil. Some runners put the names of its groups in front.
func (f TestFile) Find(name string) *Test {
	for i, test := range f.Tests {
		isPhrase := strings.Contains(test.Name, " ")
		if test.Name == name || isPhrase && strings.HasSuffix(text.Fold(name), text.Fold(test.Name)) {
			return &f.Tests[i]
		}
	}
	return nil
}

// Lines returns the lines of all tests, and those between them.
func (f TestFile) Lines() []string {
	lines := slices.Clone(f.Loose)
	for _, test := range f.Tests {
		lines = append(lines, test.Lines...)
	}
	return lines
}

var skipMark = text.AnyOf(
	`^(?:@\S+ +)*@(?:\w+\.)*(?:skip\w*|xfail|expectedFailure|Disabled\w*|Ignore)\b`,
	`\bpytest\.(?:mark\.)?(?:skip|xfail)`, `\bskipTest\(`, `\braise (?:\w+\.)?SkipTest`, `^__test__ = False`,
	`\b\w+(?:\(\))?\.Skip(?:f|Now)?\(`, `^// ?(?:go:|\+)build \w*(?:ignore|never|skip)`,
	`\b(?:it|test|describe|suite|context|this|t|ctx)\.skip`, `\b(?:it|test|describe|t)\.todo\b`,
	`\b(?:it|test)\.fail(?:s|ing)\b`, `\btest\.fixme\b`, `\btest\.ignore\(`,
	`^xit[( ]`, `^xtest\(`, `^xdescribe[( ]`, `\{ ?skip: ?(?:true|['"])`, `\{ ?todo: ?(?:true|['"])`,
	`#\[(?:ignore|should_panic|cfg\(any\(\)\))`, `\bassumeTrue\(false`, `@Test\(enabled ?= ?false`,
	`->markTest(?:Skipped|Incomplete)\(`, `\bXCTSkip`, `\berror\.SkipZigTest`,
)

// Skips reports whether a line keeps a test from running, or from failing.
func Skips(line string) bool { return skipMark.Match(line) }

// Focuses reports whether a line makes a runner leave out all other tests.
func Focuses(line string) bool { return text.HasAnyPrefix(line, "it.only(", "test.only(", "fit(") }

// MarksTest reports whether a line is the attribute that makes a function a test.
func MarksTest(line string) bool {
	return text.HasAnyPrefix(line, "@Test", "@ParameterizedTest", "#[test]", "#[tokio::test")
}

var (
	assertion = text.AnyOf(`\b(?:debug_)?assert`, `\bXCTAssert`, `\bexpect(?:\.\w+|Equal\w*)?\(`, `\bt\.(?:Error|Fatal|Fail|is\(|equal|deepEqual)`,
		`\brequire\.[A-Z]`, `\.should\b`, `\braises\(`, `\bfail\(`, `\bverify\(`, `\bpanic!`)
	alwaysTrue = text.AnyOf(`(?i)^assert (?:true|1|not false)\s*(?:$|[,#])`, `(?i)assertfalse\(false`, `(?i)(?: or |\|\| ?)true\b`,
		`(?i)\b(?:assert(?:_?true|\.ok|\.true)?!?|expect)\((?:t, )?(?:true|1)\s*[,)]`)
	comparison = text.AnyOf(`^assert (.+) == (.+)$`, `[eE]quals?\((?:t, )?(.+), (.+?)\);?$`, `assert_eq!\((.+), (.+?)\);?$`,
		`expect\((.+)\)\.to\w+\((.+)\);?$`)
)

// Compared returns the two sides of an assertion of equality, or nil.
func Compared(line string) []string { return comparison.Groups(line) }

// Asserts reports whether a line is an assertion that is not true by its form.
func Asserts(line string) bool {
	if !assertion.Match(line) || alwaysTrue.Match(line) || text.HasAnyPrefix(line, "import ", "from ", "use ") {
		return false
	}
	sides := Compared(line)
	return sides == nil || sides[0] != sides[1]
}

// IsEmpty reports whether the test's body does nothing.
func (t Test) IsEmpty() bool {
	return !slices.ContainsFunc(t.Lines, func(line string) bool {
		frame := DefinesTest(line) || MarksTest(line) || text.Among(line, "pass ... } }); }) return")
		return !frame && !alwaysTrue.Match(line)
	})
}
