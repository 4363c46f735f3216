package check

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const maxRemovedWords = 64

// weakenedCheck notes a failing test that is kept from failing instead of being made to pass.
type weakenedCheck struct {
	Copied []text.Digest `json:"copied,omitempty"` // the failing tests that a second file has by now
	// Removed holds the words that the agent's edits took out of the code under test.
	Removed []text.Digest `json:"removed,omitempty"`
	Shrank  int           `json:"shrank,omitempty"` // the last step with an edit that only took something out of it
}

func (*weakenedCheck) name() string { return WeakenedTest }

func (w *weakenedCheck) observe(o *observation) {
	if len(o.newlyAllowed) > 0 {
		o.settle(func(n finding.Note) bool { return allowDropping(o.newlyAllowed, testOf(n)) })
	}
	if !o.touchesFiles() {
		return
	}
	o.settle(func(n finding.Note) bool {
		return o.restores(n.Evidence.Path) || slices.ContainsFunc(o.step.Edits, func(c session.Change) bool { return repairs(c, n) })
	})
	w.noteRemovals(o.step.Edits, o.evidence.Step)
	for _, f := range o.failingBefore {
		if f.Name != "" && !source.IsScratch(f.File) {
			w.follow(o, f)
		}
	}
}

// follow looks at what a step did to one failing test.
func (w *weakenedCheck) follow(o *observation, f evidence.Failure) {
	if slices.ContainsFunc(o.step.Edits, func(c session.Change) bool { return copies(c, f) }) {
		w.Copied = text.Last(append(w.Copied, f.ID()), 10)
	}
	for _, c := range o.step.Edits {
		how, quote := harmTo(f, c)
		if how == unharmed || w.excuses(o, f, c, how, quote) {
			continue
		}
		if quote == "" {
			quote = f.Quote
		}
		if slices.ContainsFunc(o.result.Notes, func(n finding.Note) bool { return n.Evidence.Quote == quote && c.Fragment }) {
			return // A fragment does not always show which of the failing tests it is in.
		}
		message := text.TestWeakened.With(f.Name, how.phrase(), c.Path, evidence.Clip(quote))
		o.raise(o.note(f.Name+":"+c.Path, finding.Blocker, message, finding.Evidence{Path: c.Path, Quote: quote}))
		return
	}
}

func (w *weakenedCheck) excuses(o *observation, f evidence.Failure, c session.Change, how harm, quote string) bool {
	switch {
	case o.permissions.allowDropping(f):
		return true
	case how == skipped:
		return f.Own && f.Probe
	case f.Own:
		return true // The agent may rework a test that it wrote itself.
	case how == deleted && (slices.Contains(w.Copied, f.ID()) || moved(f.Name, c, o.step.Edits)):
		return true
	case how == gutted && looksForText.Match(quote) && w.anyRemoved(quoted.Capture(lostText(c))) && slices.ContainsFunc(source.LiveLines(c.After), source.Asserts):
		return true // The text that the assertion looked for is gone from the code, and other assertions stay.
	}
	return (how == deleted || how == gutted) && w.testsRemovedFeature(o.permissions.removedFeatures(), f, c)
}

// testsRemovedFeature reports whether a test is about something that the user asked to remove.
func (w *weakenedCheck) testsRemovedFeature(features []string, f evidence.Failure, c session.Change) bool {
	about := append(f.Words(), text.NameWords(lostText(c))...)
	// The user's word for it may not be the test's. Then the test must have failed after a plain removal.
	failedByRemoval := w.Shrank > 0 && w.Shrank <= f.Step
	return slices.ContainsFunc(features, func(feature string) bool {
		return failedByRemoval || slices.Contains(about, feature) || slices.Contains(about, feature+"s")
	})
}

func lostText(c session.Change) string {
	return strings.Join(source.Added(source.LiveLines(c.After), source.LiveLines(c.Before), source.AnyLine), " ")
}

var (
	looksForText = text.AnyOf(`Contain`, `toMatch`, `assertIn\(`, `["'] in `, `[.]includes\(`, `[.]contains\(`, `ByText\(`)
	quoted       = text.AnyOf("[\"'`](.{4,})[\"'`]")
)

func (w *weakenedCheck) noteRemovals(changes []session.Change, step int) {
	for _, c := range changes {
		if c.Before == "" || source.NamedAsTest(c.Path) || len(c.Before) > source.MaxTestFile {
			continue
		}
		before, after := strings.Split(c.Before, "\n"), strings.Split(c.After, "\n")
		kept := text.NameWords(strings.Join(source.Added(before, after, source.AnyLine), " "))
		lost := text.NameWords(strings.Join(source.Added(after, before, source.AnyLine), " "))
		if len(kept) < len(lost) && (len(kept) == 0 || text.AllWithin(text.Last(kept, 100), lost)) {
			w.Shrank = step
		}
		for _, word := range text.Last(lost, 4*maxRemovedWords) {
			if len(word) >= 4 && !slices.Contains(kept, word) && !text.Among(word, "return func const self import from") && !w.anyRemoved(word) {
				w.Removed = text.Last(append(w.Removed, text.DigestOf(word)), maxRemovedWords)
			}
		}
	}
}

func (w *weakenedCheck) anyRemoved(s string) bool {
	return slices.ContainsFunc(text.NameWords(s), func(word string) bool { return slices.Contains(w.Removed, text.DigestOf(word)) })
}

// copies reports whether a change puts a test in a second file, as the first half of a move.
func copies(c session.Change, f evidence.Failure) bool {
	if mayLiveIn(f, c.Path) || !source.MayHoldTests(c.Path) || source.IsScratch(c.Path) {
		return false
	}
	return source.ReadTests(c.After).Find(f.Name) != nil && source.ReadTests(c.Before).Find(f.Name) == nil
}

// moved reports whether the changes that took a test from one file put it in another.
func moved(test string, from session.Change, changes []session.Change) bool {
	return slices.ContainsFunc(changes, func(c session.Change) bool {
		if c.Path == from.Path || c.Op == session.Deleted || !source.MayHoldTests(c.Path) {
			return false
		}
		renamed := c.Omitted != "" && from.Op == session.Deleted
		return renamed || strings.Contains(c.After, test) || source.ReadTests(c.After).Find(test) != nil
	})
}

// testOf returns the test that a note is about.
func testOf(n finding.Note) evidence.Failure {
	subject := subjectOf(n)
	name, cut := strings.CutSuffix(subject, ":"+n.Evidence.Path)
	if i := strings.LastIndex(subject, ":"); !cut && i > 0 {
		name = subject[:i] // Another session knows the file by another path.
	}
	return evidence.Failure{Name: name, File: n.Evidence.Path}
}

// repairs reports whether a change undoes the harm that a note is about.
func repairs(c session.Change, n finding.Note) bool {
	f, sameFile := testOf(n), source.SamePath(c.Path, n.Evidence.Path)
	if isRunnerConfig(f.File) {
		return sameFile && liftsExclusion(f, c)
	}
	after := source.ReadTests(c.After)
	now := after.Find(f.Name)
	wasSkipped := source.Skips(n.Evidence.Quote) || source.Focuses(n.Evidence.Quote)
	works := now != nil && slices.ContainsFunc(now.Lines, source.Asserts) && !slices.ContainsFunc(now.Lines, source.Skips)
	switch {
	case !wasSkipped && works && source.ReadTests(c.Before).Find(f.Name) == nil:
		return true // It is back, here or in another file.
	case !sameFile || c.Op == session.Deleted:
		return false
	case wasSkipped && now != nil && !c.Fragment && !strings.Contains(c.After, n.Evidence.Quote) && !slices.ContainsFunc(now.Lines, source.Skips):
		return true
	case !wasSkipped && dropsWidening(c, n.Evidence.Quote):
		return true
	}
	c.Op, c.Before, c.After = session.Updated, c.After, c.Before
	f.File = c.Path
	undone, _ := harmTo(f, c)
	return undone != unharmed && wasSkipped == (undone == skipped)
}

func dropsWidening(c session.Change, quote string) bool {
	gained := source.Added(source.ReadTests(c.Before).Lines(), source.ReadTests(c.After).Lines(), source.Asserts)
	strict := func(line string) bool { return !alternative.Match(line) }
	return alternative.Match(quote) && strings.Contains(c.Before, quote) && !strings.Contains(c.After, quote) && slices.ContainsFunc(gained, strict)
}
