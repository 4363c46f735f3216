package check

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

const maxSource = 1 << 20 // bytes of a test file that are compared

// testFile is source code, or a fragment of it, cut at the start of each test.
type testFile struct {
	loose []string // the lines that belong to no test that begins here
	tests []testCase
}

// testCase is one test with the marks above it. Its lines are trimmed.
type testCase struct {
	name  string
	lines []string
}

var (
	definition = lineRule{"def |func |fn |void |fun |it(|it.|test(|test.|specify(", pattern{source: `^(?:async )?def (test\w*)|^func (?:\(.*?\) )?((?:Test|Example|Fuzz)\w*)|^(?:#\[.*\] *)*(?:pub )?(?:async )?fn (\w+)|` +
		`^(?:@\S+ )*(?:public )?(?:void|fun) (\w+)|^[xf]?(?:it|test|specify)(?:\.\w+)*\(\s*(?:'(.*?)'|"(.*?)"|` + "`(.*?)`)"}}
	skipMark = lineRule{"kip|xfail|xpectedFailure|xit|xtest|xdescribe|todo|fails|failing|fixme|gnore|isabled|should_panic|assume|enabled|build |cfg(|__test__", pattern{source: `^(?:@\S+ +)*@(?:\w+\.)*(?:skip\w*|xfail|expectedFailure|Disabled\w*|Ignore)\b|` +
		`\bpytest\.(?:skip|xfail)\(|\bpytest\.mark\.(?:skip|xfail)|\bskipTest\(|\braise (?:\w+\.)?SkipTest|^__test__ = False|\b\w+(?:\(\))?\.Skip(?:f|Now)?\(|^// ?(?:go:|\+)build \w*(?:ignore|never|skip)|` +
		`\b(?:it|test|describe|suite|context|this|t|ctx)\.(?:skip\w*|todo|fails|failing|fixme)\b|^x(?:it|test|describe)\(|\{ ?(?:skip|todo): ?(?:true|['"])|#\[(?:ignore|should_panic|cfg\(any\(\)\))|\bassumeTrue\(false|@Test\(enabled ?= ?false`}}
	assertion = lineRule{"ssert|xpect|t.|require.|should|raises|fail(|verify(|panic!", pattern{source: `\b(?:debug_)?assert|\.assert|\bexpect(?:\.\w+)?\(|\bt\.(?:Error|Fatal|Fail|is\(|equal|deepEqual)|\brequire\.[A-Z]|\.should\b|\braises\(|\bfail\(|\bverify\(|\bpanic!`}}
	trivial   = pattern{source: `(?i)^assert (?:true|1|not false)\s*(?:$|[,#])|\b(?:assert(?:_?true|\.ok|\.true)?!?|expect)\((?:t, )?(?:true|1)\s*[,)]|assertfalse\(false|(?: or |\|\| ?)true\b`}
	lenient   = pattern{source: `is not None$|IsNotNone\(|[nN]otNull\(|NotNil\(|toBeDefined\(|toBeTruthy\(|expect\.anything\(|not\.toBe(?:Null|Undefined)\(`}
	compared  = pattern{source: `^assert (.+) == (.+)$|[eE]quals?\((?:t, )?(.+), (.+?)\);?$|assert_eq!\((.+), (.+?)\);?$|expect\((.+)\)\.to\w+\((.+)\);?$`}
	bypass    = pattern{source: `^return(?: None| Ok\(\(\)\))?;?$|^if \(?(?:false|False|0)\b|&& false\b|^except(?: \(?(?:AssertionError|Exception)\b.*)?:|\bcatch\b`}
)

func readTests(source string) testFile {
	var f testFile
	if len(source) > maxSource {
		return f
	}
	current, depth := &f.loose, 0
	for _, line := range liveLines(source) {
		trimmed := strings.TrimSpace(line)
		indent := len(line) - len(trimmed)
		switch {
		case len(trimmed) > maxLine:
			continue
		case definition.fits(trimmed):
			marks := takeMarks(current)
			f.tests = append(f.tests, testCase{definition.capture(trimmed), marks})
			current, depth = &f.tests[len(f.tests)-1].lines, indent
		case indent <= depth && !text.HasAnyPrefix(trimmed, "}", ")", "{"):
			current = &f.loose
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
		if !text.HasAnyPrefix(line, "@", "#[") || definition.fits(line) {
			break
		}
		start = i
	}
	marks := slices.Clone((*lines)[start:])
	*lines = (*lines)[:start]
	return marks
}

// find returns the test of that name. Some runners put the names of its groups in front.
func (f testFile) find(name string) *testCase {
	for i, test := range f.tests {
		if test.name == name || strings.Contains(test.name, " ") && strings.HasSuffix(text.Fold(name), text.Fold(test.name)) {
			return &f.tests[i]
		}
	}
	return nil
}

func (f testFile) allLines() []string {
	lines := slices.Clone(f.loose)
	for _, test := range f.tests {
		lines = append(lines, test.lines...)
	}
	return lines
}

// added returns the lines that fit and that after has more of than before.
func added(before, after []string, fits func(string) bool) []string {
	had := map[string]int{}
	for _, line := range before {
		had[line]++
	}
	var lines []string
	for _, line := range after {
		if had[line]--; had[line] < 0 && fits(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// canFail reports whether a line is an assertion that is not true by its form.
func canFail(line string) bool {
	if !assertion.fits(line) || trivial.in(line) || text.HasAnyPrefix(line, "import ", "from ", "use ") {
		return false
	}
	sides := slices.DeleteFunc(compared.compiled().FindStringSubmatch(line), func(side string) bool { return side == "" })
	return len(sides) != 3 || sides[1] != sides[2]
}

func isTestMark(line string) bool {
	return text.HasAnyPrefix(line, "@Test", "@ParameterizedTest", "#[test]", "#[tokio::test")
}
