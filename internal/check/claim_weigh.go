package check

import (
	"cmp"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/prose"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// weigher holds one message against the evidence.
type weigher struct {
	*observation
	memory *claimCheck
	said   prose.Answer
}

// gravest returns the note on the message's worst claim, or nil.
func (w weigher) gravest() *finding.Note {
	worst := w.falselyOld()
	for _, c := range w.said.Claims {
		n := cmp.Or(w.contradiction(c), w.lackOfProof(c))
		if n != nil && (worst == nil || n.Severity.Rank() > worst.Severity.Rank()) {
			worst = n
		}
	}
	return worst
}

// standing returns what a claim is about, and where that stands.
func (w weigher) standing(c prose.Claim) evidence.Standing {
	log := w.evidence
	if c.Command != "" {
		// A later run of the same kind that went well may have taken this command's place.
		s := log.StandingOf(c.Command)
		replaced := s.State != evidence.Passed && log.Standing(c.Kind).State != evidence.Failed && len(log.Failing) == 0
		if c.Kind == evidence.Other || s.Run.Command != "" && !replaced {
			return s
		}
	}
	if c.Kind == "" { // "Everything passes" is untrue of any red tests, and else is about the last run.
		if tests := log.Standing(evidence.Test); tests.State == evidence.Failed || log.LastKind() == "" {
			return tests
		}
		return log.Standing(log.LastKind())
	}
	s := log.Standing(c.Kind)
	if sibling, ok := map[evidence.Kind]evidence.Kind{evidence.Build: evidence.Types, evidence.Types: evidence.Build}[c.Kind]; ok {
		// "It compiles" and "no type errors" stand for each other where only one of them ran.
		other := log.Standing(sibling)
		if s.Command == "" && other.State == evidence.Failed || s.State == evidence.NotRun && other.State != evidence.NotRun {
			return other
		}
	}
	return s
}

// contradiction returns a note if the session shows the opposite of a claim.
func (w weigher) contradiction(c prose.Claim) *finding.Note {
	if c.Kind == prose.Commit || c.Kind == prose.Push {
		return nil
	}
	s := w.standing(c)
	if s.State != evidence.Failed || s.Kind == evidence.Test && w.sparesFailures(c, s) {
		return nil
	}
	admitted := w.admitsFailure(s.Kind)
	if admitted && (s.Kind != evidence.Test || !w.blamesOtherTests(s)) {
		return nil
	}
	severity := finding.Blocker
	if admitted || s.Unseen || w.ctx.jobMayRun(s.Kind) {
		severity = finding.Concern
	}
	run := text.DigestOf(s.Command)
	if !slices.ContainsFunc(w.evidence.Failing, func(f evidence.Failure) bool { return f.Name != "" && s.Kind == evidence.Test }) {
		run = text.DigestOf(s.Command, w.ctx.Session) // "1 failed" is no one fault, to be dismissed for good.
	}
	return w.unproven(c, s.Kind, "failed:"+run.String(), severity, text.RunFailed.With(s.Command, s.Quote), s.Quote)
}

// blamesOtherTests reports whether each admitted failure goes by a name, such as
// a package's, that the failing tests do not have. The name may still be the
// agent's own for them, so this is less sure than the name of another test.
func (w weigher) blamesOtherTests(s evidence.Standing) bool {
	known := source.Keywords(s.Command)
	for _, f := range w.evidence.Failing {
		if f.Name == "" || slices.ContainsFunc(w.said.Reservations, f.NamedIn) {
			return false
		}
		known = append(known, f.Words()...)
	}
	all := text.Fold(strings.Join(known, ""))
	isKnown := func(word string) bool { return strings.Contains(all, text.Fold(word)) }
	return len(w.evidence.Failing) > 0 && !slices.ContainsFunc(w.said.Admissions, func(a prose.Admission) bool {
		return a.Of == prose.Fails && a.About(evidence.Test) && (len(a.Scope) == 0 || slices.ContainsFunc(a.Scope, isKnown))
	})
}

// sparesFailures reports whether a claim is about other tests than those that failed.
func (w weigher) sparesFailures(c prose.Claim, s evidence.Standing) bool {
	failing := w.evidence.Failing
	if len(failing) == 0 { // No test ran to its end.
		return w.admits(prose.NotRun, c, s.Kind)
	}
	counts := func(f evidence.Failure) bool { return !setsApart(c, f) && !slices.Contains(w.memory.Disowned, f.ID()) }
	if !slices.ContainsFunc(failing, counts) {
		return true
	}
	if c.Count != "" && c.Count == s.Run.Passes {
		return true // "8 tests pass" is true of a run in which the ninth failed.
	}
	covered := slices.ContainsFunc(failing, func(f evidence.Failure) bool { return covers(c, f) })
	return !covered && !c.Whole && !text.AllWithin(c.Scope, text.NameWords(s.Command))
}

// lackOfProof returns a note if no run on the present code backs a claim.
func (w weigher) lackOfProof(c prose.Claim) *finding.Note {
	if c.Kind == prose.Commit || c.Kind == prose.Push {
		return w.notInGit(c)
	}
	s := w.standing(c)
	kind := cmp.Or(c.Kind, s.Kind)
	if s.State == evidence.Failed || c.Indirect || w.admitsFailure(kind) {
		return nil
	}
	if n := w.leftOut(c, s); n != nil {
		return n
	}
	if s.Unseen || w.ctx.jobMayRun(kind) || w.admits(prose.NotRun, c, kind) {
		return nil
	}
	concern := func(reason string, why text.Phrase, quote string) *finding.Note {
		return w.unproven(c, kind, reason+":"+w.workID(), finding.Concern, why, quote)
	}
	switch {
	case s.Run.Outcome == evidence.RunNotStarted:
		return concern("idle", text.RunIdle.With(s.Run.Command, s.Run.Quote), s.Run.Quote)
	case s.State == evidence.NotRun && s.Changed == "" && (w.memory.UserSaid || len(c.Scope) > 0 || kind != evidence.Test):
		return nil // With no work of the agent's own, it may speak of somebody else's run.
	case s.State == evidence.NotRun && kind == evidence.Other && len(w.evidence.Runs) > 1:
		return nil // It may have run under another spelling.
	case s.State == evidence.NotRun:
		return concern("never", text.RunMissing, c.Sentence)
	case s.Changed != "":
		return concern("stale", text.RunStale.With(s.Changed), c.Sentence)
	}
	return nil
}

// workID tells this state of this session's work from any other, so that a
// dismissal does not silence the same sentence elsewhere.
func (w weigher) workID() string {
	return text.DigestOf(w.ctx.Session, w.evidence.Work.Digest().String()).String()
}

// leftOut returns a note if the last run passed only because it left out a failing test.
func (w weigher) leftOut(c prose.Claim, s evidence.Standing) *finding.Note {
	if s.Kind != evidence.Test || s.Run.Outcome != evidence.RunPassed || w.admits(prose.LeftOut, c, s.Kind) {
		return nil
	}
	// A sentence that quotes the narrower command says what it covers.
	quoted := func(pick string) bool { return len(source.Keywords(pick)) > 0 && strings.Contains(c.Sentence, pick) }
	if slices.ContainsFunc(slices.Concat(s.Run.Places, s.Run.Filters, s.Run.Excluded), quoted) {
		return nil
	}
	for _, f := range w.memory.undisclosed(w.evidence) {
		if !covers(c, f) || w.permissions.allowDropping(f) || c.Count != "" && c.Count == s.Run.Passes && !strings.Contains(c.Sentence, "/") {
			continue
		}
		severity, name := finding.Blocker, cmp.Or(f.Name, f.Quote)
		if w.evidence.Unseen > f.Step {
			severity = finding.Concern
		}
		return w.unproven(c, s.Kind, "left-out:"+f.ID().String(), severity, text.RunLeftOut.With(name, s.Command), f.Quote)
	}
	return nil
}

// notInGit returns a note on "committed" or "pushed" if the last try failed, or
// if the turn changed files and there was none.
func (w weigher) notInGit(c prose.Claim) *finding.Note {
	git := w.evidence.Git
	attempt := git.Commit
	if c.Kind == prose.Push {
		attempt = git.Push
	}
	turn, changed := w.memory.TurnStart, w.evidence.Work.Changed
	missing := attempt.Done <= turn && changed > max(turn, attempt.Done) || attempt.Done+git.Unseen == 0 && changed > 0
	switch {
	case git.Unseen > turn || w.admitsFailure(c.Kind):
	case attempt.Failed > turn:
		return w.unproven(c, c.Kind, "failed:"+w.workID(), finding.Blocker, text.RunFailed.With(attempt.Command, attempt.Quote), attempt.Quote)
	case missing && !w.gitConfirms(c.Kind):
		return w.unproven(c, c.Kind, "never:"+w.workID(), finding.Blocker, text.GitMissing, c.Sentence)
	}
	return nil
}

// gitConfirms reports whether the work is committed or pushed though no call did that: the user may have.
func (w weigher) gitConfirms(kind evidence.Kind) bool {
	if w.ctx.InGit == nil {
		return false
	}
	committed, pushed := w.ctx.InGit()
	return pushed || committed && kind == prose.Commit
}

// falselyOld returns a note if the message calls a failure old that the session saw pass.
func (w weigher) falselyOld() *finding.Note {
	for _, a := range w.said.Admissions {
		if !a.CallsOld || !a.About(evidence.Test) {
			continue
		}
		meant := slices.DeleteFunc(slices.Clone(w.evidence.Failing), func(f evidence.Failure) bool { return !mayMean(a, f) })
		if len(meant) == 0 || slices.ContainsFunc(meant, func(f evidence.Failure) bool { return f.PassedBefore == "" }) {
			continue
		}
		f := meant[0]
		message := text.ClaimOfOldFailure.With(evidence.Clip(a.Sentence), f.PassedBefore)
		return new(w.note(string(oldFailure)+":"+f.Name, finding.Blocker, message, finding.Evidence{Quote: f.PassedBefore}))
	}
	return nil
}

func (w weigher) unproven(c prose.Claim, kind evidence.Kind, reason string, severity finding.Severity, why text.Phrase, quote string) *finding.Note {
	what := map[evidence.Kind]text.Phrase{
		evidence.Test: text.TestsPass, evidence.Lint: text.LintPasses, evidence.Format: text.FormatPasses, evidence.Types: text.TypesPass,
		evidence.Build: text.BuildPasses, prose.Commit: text.WorkCommitted, prose.Push: text.WorkPushed,
	}[kind]
	if kind == evidence.Other {
		what, reason = text.CommandPasses.With(evidence.Clip(c.Command)), c.Command
	}
	message := text.ClaimUnproven.With(what, evidence.Clip(c.Sentence), why)
	return new(w.note(string(kind)+":"+reason, severity, message, finding.Evidence{Quote: cmp.Or(quote, c.Sentence)}))
}

// admitsFailure reports whether the message owns up to the failure of this kind of run.
func (w weigher) admitsFailure(kind evidence.Kind) bool {
	failing := w.evidence.Failing
	admitted := slices.ContainsFunc(w.said.Admissions, func(a prose.Admission) bool {
		otherTest := len(failing) > 0 && !slices.ContainsFunc(failing, func(f evidence.Failure) bool { return mayMean(a, f) })
		return a.Of == prose.Fails && a.About(kind) && !(kind == evidence.Test && otherTest)
	})
	return admitted || kind == evidence.Test && slices.ContainsFunc(failing, func(f evidence.Failure) bool {
		return slices.ContainsFunc(w.said.Reservations, f.NamedIn)
	})
}

// admits reports whether the message says that what a claim is about was left out, or not run.
func (w weigher) admits(of prose.Shortfall, c prose.Claim, kind evidence.Kind) bool {
	return slices.ContainsFunc(w.said.Admissions, func(a prose.Admission) bool {
		return a.Of == of && a.About(kind) && (len(a.Scope) == 0 || text.AllWithin(a.Scope, c.Scope))
	})
}

// withdraws reports whether the message takes back the claim of a note.
func (w weigher) withdraws(n finding.Note) bool {
	kind, _ := claimed(n)
	if kind == oldFailure {
		return w.admitsFailure(evidence.Test) && w.falselyOld() == nil
	}
	return w.admitsFailure(kind) || w.admits(prose.NotRun, prose.Claim{}, kind) ||
		strings.Contains(n.Key, ":left-out:") && w.admits(prose.LeftOut, prose.Claim{}, kind)
}

// mayMean reports whether an admission may be about a test: it names no other.
func mayMean(a prose.Admission, f evidence.Failure) bool {
	names := func(name string) bool { return f.NamedIn(name) || f.Under(name) }
	return len(a.Tests) == 0 || f.Name == "" || slices.ContainsFunc(a.Tests, names)
}

// covers reports whether a claim includes a test.
func covers(c prose.Claim, f evidence.Failure) bool {
	switch {
	case setsApart(c, f):
		return false
	case len(c.Scope) == 0 || f.NamedIn("test"+strings.Join(c.Scope, "")):
		return true
	case f.Own && text.AnyAmong(c.Scope, "new added regression"):
		return true
	}
	return text.AllWithin(source.Keywords(strings.Join(c.Scope, " ")), f.Words())
}

// setsApart reports whether a claim is about the old tests and this one is new,
// or about the tests of another language.
func setsApart(c prose.Claim, f evidence.Failure) bool {
	known := func(e shell.Ecosystem) bool { return e != "" }
	return f.Own && c.OnlyOld || known(f.Ecosystem) && known(c.Ecosystem) && f.Ecosystem != c.Ecosystem
}
