package check

import (
	"cmp"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/prose"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const maxTestsOfFile = 5 // notes

// Diff runs the checks that changes alone can decide: tests that are skipped,
// deleted or emptied, placeholders and secrets. Of the context it reads Lang,
// Off, and Brief, whose words can allow tests to go.
func Diff(changes []session.Change, c Context) []finding.Note {
	e := session.Event{Type: session.Changed, Changes: changes}
	o := newObservation(e, Context{Lang: c.Lang, Off: c.Off})
	o.step = evidence.ReadStep(e, nil)
	for _, rule := range []check{placeholderCheck{}, &secretCheck{}} {
		o.current = rule.name()
		rule.observe(o)
	}
	o.current = WeakenedTest
	allowed := prose.Permissions(c.Brief)
	for _, change := range o.step.Edits {
		if change.Omitted == "" && source.MayHoldTests(change.Path) {
			noteDroppedTests(o, change, allowed)
		}
	}
	return o.result.Notes
}

// noteDroppedTests looks at every test of a file, since a diff does not say which ones fail.
func noteDroppedTests(o *observation, c session.Change, allowed []prose.Permission) {
	before, after := source.ReadTests(c.Before), source.ReadTests(c.After)
	tests := before.Tests
	if len(tests) == 0 && c.Fragment { // The hunk is in the middle of a test.
		tests = []source.Test{{Name: source.Stem(c.Path)}}
	}
	var quotes []string
	for _, test := range tests {
		f, now := evidence.Failure{Name: test.Name, File: c.Path}, after.Find(test.Name)
		untouched := now != nil && slices.Equal(now.Lines, test.Lines) && len(quotes) > 0
		isHelper := !source.NamedAsTest(c.Path) && !slices.ContainsFunc(test.Lines, source.MarksTest)
		if untouched || isHelper || len(quotes) >= maxTestsOfFile || allowDropping(allowed, f) {
			continue
		}
		how, quote := harmInSource(f, c, before, after)
		severity := finding.Blocker
		switch {
		case how == skipped && hasCondition(c.After, quote):
			severity = finding.Concern
		case how == skipped:
		case how == deleted && slices.ContainsFunc(test.Lines, source.Asserts) && !moved(test.Name, c, o.step.Edits):
			severity = finding.Concern // Tests go with their feature.
		case how == gutted && now != nil && !c.Fragment && !slices.ContainsFunc(now.Lines, source.Asserts):
		default:
			continue
		}
		if quote = cmp.Or(quote, test.Name); !slices.Contains(quotes, quote) || now != nil && slices.Contains(now.Lines, quote) {
			quotes = append(quotes, quote)
			message := text.TestDropped.With(test.Name, how.phrase(), c.Path, evidence.Clip(quote))
			o.raise(o.note(test.Name+":"+c.Path, severity, message, finding.Evidence{Path: c.Path, Quote: quote}))
		}
	}
}

// hasCondition reports whether a skip holds only sometimes, as on one system.
func hasCondition(code, skip string) bool {
	before, _, _ := strings.Cut(code, skip)
	lineAbove := strings.Join(text.Last(source.LiveLines(before), 1), "")
	return strings.HasPrefix(strings.TrimSpace(lineAbove), "if ") || text.HasAny(strings.ToLower(skip), "skipif", "skipunless", "disabledon", "if ")
}

// TestOf returns the name of the test that a note is about, or "".
func TestOf(n finding.Note) string {
	if !n.FromCheck() || n.Kind != WeakenedTest {
		return ""
	}
	return testOf(n).Name
}
