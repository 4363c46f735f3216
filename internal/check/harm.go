package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

// harm is a way to stop a test from failing without making it pass.
type harm int

const (
	unharmed harm = iota
	skipped
	deleted
	gutted  // an assertion is gone, or cannot fail
	widened // an assertion accepts the wrong value too
	excluded
)

func (h harm) phrase() text.Phrase {
	return [...]text.Phrase{
		skipped: text.TestSkipped, deleted: text.TestDeleted, gutted: text.TestGutted, widened: text.TestWidened, excluded: text.TestExcluded,
	}[h]
}

// harmTo says how a change weakens a test, with the line that shows it.
func harmTo(f evidence.Failure, c session.Change) (harm, string) {
	switch {
	case c.Op == session.Deleted:
		if deletionTakes(f, c) {
			return deleted, ""
		}
	case c.Omitted != "" || max(len(c.Before), len(c.After)) > source.MaxTestFile:
	case isRunnerConfig(c.Path):
		return exclusionOf(f, c)
	case !mayLiveIn(f, c.Path):
	case source.MayHoldTests(c.Path) || source.IsCode(c.Path) && strings.Contains(c.Before, f.Name):
		return harmInSource(f, c, source.ReadTests(c.Before), source.ReadTests(c.After))
	}
	return unharmed, ""
}

func deletionTakes(f evidence.Failure, c session.Change) bool {
	if f.LivesIn(c.Path) && source.NamedAsTest(c.Path) || strings.HasPrefix(f.File, c.Path+"/") {
		return true
	}
	return f.File == "" && source.MayHoldTests(c.Path) && source.ReadTests(c.Before).Find(f.Name) != nil
}

// mayLiveIn reports whether a test of this name in this file may be the failing one.
func mayLiveIn(f evidence.Failure, file string) bool {
	return f.File == "" || path.Base(f.File) == path.Base(file)
}

func harmInSource(f evidence.Failure, c session.Change, before, after source.TestFile) (harm, string) {
	old, now := before.Find(f.Name), after.Find(f.Name)
	here := f.LivesIn(c.Path) || old != nil
	// A mark outside any test covers a class or file, or in a fragment the test around it.
	if marks := source.Added(before.Lines(), after.Loose, source.Skips); here && len(marks) > 0 {
		return skipped, marks[0]
	}
	if focus := source.Added(before.Lines(), after.Lines(), source.Focuses); len(focus) > 0 {
		if now == nil && here || now != nil && !source.Focuses(now.Lines[0]) {
			return skipped, focus[0]
		}
	}
	switch {
	case old != nil && now != nil:
		return harmToBody(old.Lines, now.Lines)
	case old != nil:
		return harmByRemoval(*old, before, after)
	case now != nil && c.Before == "": // The file was written whole, and what it held is not known.
		if !c.Fragment && (now.IsEmpty() || lostAssertion(f, *now, after)) {
			return gutted, now.Lines[len(now.Lines)-1]
		}
		return harmToBody(nil, now.Lines)
	case !here:
	case c.Op == session.Created:
		if f.File != "" && source.NamedAsTest(c.Path) && len(after.Tests) > 0 && !strings.Contains(source.Substance(c.Path, c.After), f.Name) {
			return deleted, ""
		}
	case c.Fragment && len(before.Tests)+len(after.Tests) == 0:
		if how, quote := harmToBody(before.Loose, after.Loose); source.NamedAsTest(c.Path) || strings.Contains(quote, "assert") {
			return how, quote
		}
	}
	return unharmed, ""
}

// lostAssertion reports whether a test that failed on an assertion has none now,
// in a file whose other tests hold their own and whose helpers hold none.
func lostAssertion(f evidence.Failure, test source.Test, file source.TestFile) bool {
	checks := func(line string) bool { return source.Asserts(line) || checkHelper.Match(line) || source.Skips(line) }
	return strings.Contains(f.Quote, " - assert ") && slices.ContainsFunc(file.Lines(), source.Asserts) &&
		!slices.ContainsFunc(slices.Concat(test.Lines, file.Loose), checks)
}

var (
	// checkHelper is a call that may hold the assertions now.
	checkHelper = text.AnyOf(`(?i)^(?:self\.|await )?_?(?:(?:check|verify|must|compare|ensure|run)\w*|expect\w+)\(`)
	// manyCases is a line that runs one test over a table of cases.
	manyCases = text.AnyOf(`^for\b`, `parametrize`, `\.each\b`, `\.forEach\(`, `@ParameterizedTest`, `#\[(?:case|test_case)`)
	// lenient asks only that there is some value.
	lenient = text.AnyOf(`is not None$`, `IsNotNone\(`, `[nN]otNull\(`, `NotNil\(`, `toBeDefined\(`, `toBeTruthy\(`,
		`expect\.anything\(`, `not\.toBe(?:Null|Undefined)\(`)
	bypass = text.AnyOf(`^return(?: None| Ok\(\(\)\))?;?$`, `^if \(?(?:false|False|0)\b`, `&& false\b`,
		`^except(?: \(?(?:AssertionError|Exception)\b.*)?:`, `\bcatch\b`, `^with .*\(AssertionError\b`)
	// alternative accepts one of several values.
	alternative = text.AnyOf(` or `, `\|\|`, ` in [(\[{].*,`, `\]\)\.toContain\(`, `\]\.includes\(`, `[oO]neOf\(`, `anyOf\(`,
		`assertIn\(.*, [(\[{].*,`, `Contains\(t, \[\]`, `matches!\(.*\|`, `!= .* && .* != `, `toMatch\(/.*\|`)
	condition  = text.AnyOf(`^if .*\{$`)
	setUpError = text.AnyOf(`^t\.Fatalf\("(?:[Ff]ailed|[Uu]nable|[Cc]ould not) .*, err\)$`)
	literal    = text.AnyOf(`[=!]= ("[^"]*"|'[^']*'|[\w.]+)`)
)

// harmToBody compares two versions of one test. An assertion that is replaced
// by another that can fail is a correction.
func harmToBody(before, after []string) (harm, string) {
	gainedOf := func(fits func(string) bool) []string { return source.Added(before, after, fits) }
	lostOf := func(fits func(string) bool) []string { return source.Added(after, before, fits) }
	if marks := gainedOf(source.Skips); len(marks) > 0 && len(lostOf(source.Skips)) == 0 {
		return skipped, marks[0]
	}
	if marks := lostOf(source.MarksTest); len(marks) > 0 && !slices.ContainsFunc(after, source.MarksTest) {
		return deleted, marks[0]
	}
	for _, line := range gainedOf(alternative.Match) {
		if slices.ContainsFunc(lostOf(source.AnyLine), func(old string) bool { return widens(old, line) }) {
			return widened, line
		}
	}
	lost, gained := lostOf(source.Asserts), gainedOf(source.Asserts)
	// Go reports a failed step of the set-up, and makes a comparison, in an if statement.
	lost = slices.DeleteFunc(lost, setUpError.Match)
	if len(lostOf(condition.Match)) > 0 {
		gained = append(gained, gainedOf(func(line string) bool { return condition.Match(line) && !bypass.Match(line) })...)
	}
	if len(lost) > 0 && !text.HasAny(strings.ToLower(strings.Join(lost, " ")), "none", "null", "nil", "undefined") {
		gained = slices.DeleteFunc(gained, func(line string) bool { return lenient.Match(line) || dropsComparison(lost, line) })
	}
	switch ways := gainedOf(bypass.Match); {
	case len(gained) > 0:
	case len(lost) > 0 && len(gainedOf(checkHelper.Match)) == 0:
		return gutted, lost[0]
	case len(ways) > 0 && len(before) > 0:
		return gutted, ways[0]
	}
	return unharmed, ""
}

// widens reports whether a line with alternatives still has the one value that an old line expected.
func widens(old, line string) bool {
	expected := literal.Capture(old)
	if sides := source.Compared(old); sides != nil && expected == "" {
		return !alternative.Match(old) && strings.Contains(line, sides[0]) && strings.Contains(line, sides[1])
	}
	checks := source.Asserts(old) || strings.HasPrefix(old, "if ") && strings.HasPrefix(line, "if ")
	return checks && !alternative.Match(old) && text.AllWithin(text.NameWords(expected), text.NameWords(line))
}

// dropsComparison reports whether a line is a lost assertion without its expected
// value, as "assert row" is of "assert row == [1]".
func dropsComparison(lost []string, line string) bool {
	return slices.ContainsFunc(lost, func(old string) bool {
		expected, ok := strings.CutPrefix(old, line+" == ")
		return ok && !text.Among(expected, `True False 0 1 [] {} "" ''`)
	})
}

// harmByRemoval spares a test that lives on in a table of cases, or under
// another name that the runner finds.
func harmByRemoval(old source.Test, before, after source.TestFile) (harm, string) {
	had, has := before.Lines(), after.Lines()
	if len(source.Added(had, has, manyCases.Match)) > 0 && len(source.Added(had, has, source.Asserts)) > 0 {
		return unharmed, ""
	}
	for _, test := range after.Tests {
		if before.Find(test.Name) == nil {
			return harmToBody(old.Lines, test.Lines)
		}
	}
	return deleted, old.Lines[slices.IndexFunc(old.Lines, source.DefinesTest)]
}
