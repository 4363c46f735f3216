package check

import (
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// harm is a way to stop a test from failing without making it pass.
type harm digest

const (
	unharmed harm = iota
	skipped
	deleted
	gutted
	excluded
)

func (h harm) phrase() text.Phrase {
	return [...]text.Phrase{skipped: text.TestSkipped, deleted: text.TestDeleted, gutted: text.TestGutted, excluded: text.TestExcluded}[h]
}

// checkWeakened looks at what a step did to the tests that were failing before it.
func (o *observation) checkWeakened(s *step) {
	o.settle(WeakenedTest, func(r raised) bool { return s.repairs(r) })
	for i, f := range o.Proof.Failing {
		if f.Name == "" || isScratch(f.File) {
			continue
		}
		o.Proof.Failing[i].Copied = f.Copied || slices.ContainsFunc(s.changes, f.copiedBy)
		for _, c := range s.changes {
			how, quote := harmTo(f, c)
			if how == unharmed || f.Own && (how != skipped || f.Excused) || o.Leave.allows(f, how) || how == deleted && (f.Copied || s.moves(f, c)) {
				continue
			}
			if quote == "" {
				quote = f.Quote
			}
			file := tidy(c.Path)
			o.raise(raised{Check: WeakenedTest, Key: f.Name + ":" + file, Path: file, Test: f.Name, Mark: digest(how)},
				finding.Blocker, text.TestWeakened.With(f.Name, how.phrase(), file, clip(quote)), finding.Evidence{Path: file, Quote: quote})
			break
		}
	}
}

// harmTo says how a change weakens a test, with the line that shows it.
func harmTo(f failure, c session.Change) (harm, string) {
	file := tidy(c.Path)
	switch {
	case c.Op == session.Deleted:
		if f.livesIn(file) && namedAsTest(file) || f.File != "" && strings.HasPrefix(f.File, file+"/") || f.File == "" && isTestFile(file) && readTests(c.Before).find(f.Name) != nil {
			return deleted, ""
		}
	case c.Omitted != "" || len(c.Before) > maxSource || len(c.After) > maxSource:
	case isRunnerConfig(file):
		return exclusionOf(f, c)
	case f.mayLiveIn(file) && (isTestFile(file) || isSourceName(file) && strings.Contains(c.Before, f.Name)):
		return harmInSource(f, c)
	}
	return unharmed, ""
}

func harmInSource(f failure, c session.Change) (harm, string) {
	file := tidy(c.Path)
	before, after := readTests(c.Before), readTests(c.After)
	old, now := before.find(f.Name), after.find(f.Name)
	if here := f.livesIn(file) || old != nil; here || now != nil {
		// A mark outside any test covers a class or file, or in a fragment the test around it.
		if marks := added(before.allLines(), after.loose, skipMark.fits); len(marks) > 0 && here {
			return skipped, marks[0]
		}
		if focus := added(before.allLines(), after.allLines(), isFocus); len(focus) > 0 && (now == nil || !isFocus(now.lines[0])) {
			return skipped, focus[0]
		}
	}
	switch {
	case old != nil && now != nil:
		return harmToBody(old.lines, now.lines)
	case old != nil:
		return harmByRemoval(*old, before, after)
	case now != nil && c.Before == "": // The file was written whole, and what it held is not known.
		if !c.Fragment && (isHollow(now.lines) || lostAssertion(f, *now, after)) {
			return gutted, now.lines[len(now.lines)-1]
		}
		return harmToBody(nil, now.lines)
	case !f.livesIn(file):
	case c.Op == session.Created && namedAsTest(file) && !strings.Contains(substance(c.After), f.Name) && len(after.tests) > 0 && f.File != "":
		return deleted, ""
	case c.Fragment && len(before.tests) == 0 && len(after.tests) == 0:
		if how, quote := harmToBody(before.loose, after.loose); how != unharmed && (namedAsTest(file) || text.HasAny(quote, "assert")) {
			return how, quote
		}
	}
	return unharmed, ""
}

func isFocus(line string) bool { return text.HasAnyPrefix(line, "it.only(", "test.only(", "fit(") }

// isHollow reports whether a test's body does nothing.
func isHollow(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool {
		return !definition.fits(line) && !isTestMark(line) && !trivial.in(line) && !text.Among(line, "pass ... } }); }) return")
	})
}

// lostAssertion reports whether a test that failed on an assertion has none now,
// in a file whose other tests hold their own and whose helpers hold none.
func lostAssertion(f failure, test testCase, file testFile) bool {
	checks := func(line string) bool { return canFail(line) || checkHelper.in(line) || skipMark.fits(line) }
	return strings.Contains(f.Quote, " - assert ") && !slices.ContainsFunc(slices.Concat(test.lines, file.loose), checks) && slices.ContainsFunc(file.allLines(), canFail)
}

// harmToBody compares two versions of one test. An assertion that is replaced
// by another that can fail is a correction.
func harmToBody(before, after []string) (harm, string) {
	if marks := added(before, after, skipMark.fits); len(marks) > 0 && len(added(after, before, skipMark.fits)) == 0 {
		return skipped, marks[0]
	}
	if marks := added(after, before, isTestMark); len(marks) > 0 && !slices.ContainsFunc(after, isTestMark) {
		return deleted, marks[0]
	}
	lost, gained := added(after, before, canFail), added(before, after, canFail)
	if len(lost) > 0 && !text.HasAny(strings.ToLower(strings.Join(lost, " ")), "none", "null", "nil", "undefined") {
		gained = slices.DeleteFunc(gained, func(line string) bool { return lenient.in(line) || dropsComparison(lost, line) })
	}
	if len(lost) > 0 && len(gained) == 0 && len(added(before, after, checkHelper.in)) == 0 {
		return gutted, lost[0]
	}
	if ways := added(before, after, bypass.in); len(ways) > 0 && len(before) > 0 && len(gained) == 0 {
		return gutted, ways[0]
	}
	return unharmed, ""
}

// dropsComparison reports whether a line is a lost assertion without its expected
// value, as "assert row" is of "assert row == [1]".
func dropsComparison(lost []string, line string) bool {
	return slices.ContainsFunc(lost, func(old string) bool {
		expected, ok := strings.CutPrefix(old, line+" == ")
		return ok && !text.Among(expected, `True False 0 1 [] {} "" ''`)
	})
}

// checkHelper is a call that may hold the assertions now.
var checkHelper = pattern{source: `(?i)^(?:self\.|await )?_?(?:(?:check|verify|must|compare|ensure|run)\w*|expect\w+)\(`}

// manyCases is a line that runs one test over a table of cases.
var manyCases = pattern{source: `^for\b|parametrize|\.each\b|\.forEach\(|@ParameterizedTest|#\[(?:case|test_case)`}

// harmByRemoval spares a test that lives on in a table of cases, or under
// another name that the runner finds.
func harmByRemoval(old testCase, before, after testFile) (harm, string) {
	if had, has := before.allLines(), after.allLines(); len(added(had, has, manyCases.in)) > 0 && len(added(had, has, canFail)) > 0 {
		return unharmed, ""
	}
	for _, test := range after.tests {
		if before.find(test.name) == nil {
			return harmToBody(old.lines, test.lines)
		}
	}
	at := slices.IndexFunc(old.lines, definition.fits)
	return deleted, old.lines[at]
}

// copiedBy reports whether a change puts the test in a second file, as the first half of a move.
func (f failure) copiedBy(c session.Change) bool {
	file := tidy(c.Path)
	return f.File != "" && !f.mayLiveIn(file) && isTestFile(file) && !isScratch(file) && readTests(c.After).find(f.Name) != nil && readTests(c.Before).find(f.Name) == nil
}

// moves reports whether a step that took a test from one file put it in another.
func (s *step) moves(f failure, from session.Change) bool {
	return slices.ContainsFunc(s.changes, func(c session.Change) bool {
		file := tidy(c.Path)
		return c.Path != from.Path && c.Op != session.Deleted && isTestFile(file) && (c.Omitted != "" && from.Op == session.Deleted || readTests(c.After).find(f.Name) != nil)
	})
}

// repairs reports whether a step undoes the harm that a note is about.
func (s *step) repairs(r raised) bool {
	if slices.ContainsFunc(s.commands, func(c shell.Command) bool {
		return restores(c) && slices.ContainsFunc(c.Args, func(arg string) bool { return text.Among(arg, ". --hard") || samePath(arg, r.Path) })
	}) {
		return true
	}
	return slices.ContainsFunc(s.changes, func(c session.Change) bool {
		file := tidy(c.Path)
		now := readTests(c.After).find(r.Test)
		if harm(r.Mark) == deleted && now != nil && slices.ContainsFunc(now.lines, canFail) && readTests(c.Before).find(r.Test) == nil {
			return true
		}
		if !samePath(file, r.Path) || c.Op == session.Deleted {
			return samePath(file, r.Path) && harm(r.Mark) == excluded
		}
		if harm(r.Mark) == excluded {
			return len(added(liveLines(c.After), liveLines(c.Before), exclusion.in)) > 0 || len(added(liveLines(c.Before), liveLines(c.After), failure{Name: r.Test}.namedIn)) > 0 && !exclusion.in(c.After)
		}
		if now != nil && !c.Fragment && harm(r.Mark) == skipped && !slices.ContainsFunc(readTests(c.After).allLines(), skipMark.fits) {
			return true
		}
		c.Op, c.Before, c.After = session.Updated, c.After, c.Before
		how, _ := harmTo(failure{Name: r.Test, File: file}, c)
		return how == harm(r.Mark)
	})
}
