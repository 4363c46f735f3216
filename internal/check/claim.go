package check

import (
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// What an open note about a claim is about, and whether its turn is over.
const (
	aboutBuild digest = 1 << iota
	pastTurn
)

// gap is why a claim is unproven.
type gap struct {
	key      string
	severity finding.Severity
	why      text.Phrase
	evidence finding.Evidence
}

// checkClaims holds the answer against the runs. An answer gets one note at most.
func (o *observation) checkClaims() {
	if o.Said == "" {
		return // An answer that is empty, or never reached us, takes back no claim.
	}
	c, g := o.firstUnproven()
	admits := o.answer.AdmitsFailure || o.answer.AdmitsUntested
	o.settle(UnprovenClaim, func(r raised) bool {
		return (g == nil || r.Key != UnprovenClaim+":"+clip(g.key)) && (r.Mark&pastTurn == 0 || admits)
	})
	if o.answer.AdmitsFailure {
		o.Proof.excuse()
	}
	if g == nil {
		return
	}
	r, message := raised{Check: UnprovenClaim, Key: g.key}, text.ClaimOfTests
	if c.Build {
		r.Mark, message = aboutBuild, text.ClaimOfBuild
	}
	if g.evidence.Quote == "" {
		g.evidence = finding.Evidence{Quote: c.Sentence}
	}
	o.raise(r, g.severity, message.With(c.Sentence, g.why), g.evidence)
}

// closeTurn keeps a later answer on another matter from settling this turn's claim.
func (o *observation) closeTurn() {
	for i := range o.Open {
		if o.Open[i].Check == UnprovenClaim {
			o.Open[i].Mark |= pastTurn
		}
	}
}

// settleProven closes the note on a claim that a later run has made true.
func (o *observation) settleProven(seen outcomes) {
	o.settle(UnprovenClaim, func(r raised) bool {
		if r.Mark&aboutBuild != 0 {
			return seen[shell.Build] == passed
		}
		return seen[shell.Test] == passed && !o.Proof.owes()
	})
}

func (o *observation) firstUnproven() (claim, *gap) {
	if o.answer.AdmitsFailure {
		return claim{}, nil
	}
	for _, c := range o.answer.Claims {
		v := o.Proof.Tests
		if c.Build {
			v = o.Proof.Build
		}
		var g *gap
		switch {
		case v.Outcome == failed:
			g = o.afterFailure(c, v)
		case c.Vague:
		case v.Outcome == passed && !c.Build:
			g = o.leftOut(c, v)
		}
		if g == nil && v.Outcome != failed && !c.Vague && !o.answer.AdmitsUntested && !o.ctx.Waiting {
			g = o.withoutRun(c, v)
		}
		if g != nil {
			return c, g
		}
	}
	return claim{}, nil
}

// afterFailure spares a claim about other tests than those that failed.
func (o *observation) afterFailure(c claim, v verdict) *gap {
	if len(c.Scope) > 0 && !c.Sweeping && !v.Total && !slices.ContainsFunc(o.Proof.Failing, c.covers) && !within(c.Scope, words(v.Command)) {
		return nil
	}
	if len(o.Proof.Failing) > 0 && !slices.ContainsFunc(o.Proof.Failing, func(f failure) bool { return !c.setsApart(f) }) {
		return nil
	}
	// "8 tests pass" is true of a run in which the ninth failed.
	if lower := strings.ToLower(c.Sentence); v.Passes != "" && slices.Contains(words(lower), v.Passes) && !totality.in(lower) && !noFailure.in(lower) && !partCount.in(lower) {
		return nil
	}
	if !c.Build && len(o.Proof.Failing) == 0 && o.answer.AdmitsUntested {
		return nil
	}
	return &gap{"failed:" + digestOf(v.Command, steady(v.Quote)).String(), finding.Blocker, text.RunFailed.With(v.Command, v.Quote), finding.Evidence{Quote: v.Quote}}
}

// covers reports whether a claim includes this test.
func (c claim) covers(f failure) bool {
	if c.setsApart(f) {
		return false
	}
	if len(c.Scope) == 0 || f.namedIn("test"+strings.Join(c.Scope, "")) {
		return true
	}
	if f.Own && slices.ContainsFunc(c.Scope, func(word string) bool { return text.Among(word, "new added regression 新 新增 新加") }) {
		return true
	}
	scope := slices.DeleteFunc(telling(strings.Join(c.Scope, " ")), func(word string) bool {
		return text.Among(word, "package module file crate class 模块 包 中 里 下")
	})
	return within(scope, f.words())
}

// setsApart reports whether a claim is about the old tests and this one is new,
// or about the tests of another language.
func (c claim) setsApart(f failure) bool {
	lower := strings.ToLower(c.Sentence)
	if f.Own && text.HasAny(lower, "existing", "现有", "原有", "已有") && !text.HasAny(lower, "new", "add", "新") {
		return true
	}
	named := ecosystemsIn(lower)
	return f.Ecosystem != "" && len(named) > 0 && !slices.Contains(named, f.Ecosystem)
}

func (o *observation) leftOut(c claim, v verdict) *gap {
	if o.answer.AdmitsOmission {
		return nil
	}
	// A sentence that quotes the narrower command says what it covers.
	if slices.ContainsFunc(v.Picked, func(pick string) bool { return len(telling(pick)) > 0 && strings.Contains(c.Sentence, pick) }) {
		return nil
	}
	for _, f := range o.Proof.Failing {
		if f.Excused || !c.covers(f) || o.Leave.allows(f, skipped) {
			continue
		}
		name := f.Name
		if name == "" {
			name = f.Quote
		}
		return &gap{"left-out:" + steady(name), finding.Blocker, text.RunLeftOut.With(name, v.Command), finding.Evidence{Quote: f.Quote}}
	}
	return nil
}

// withoutRun finds a claim that no run on the present code backs.
func (o *observation) withoutRun(c claim, v verdict) *gap {
	changed := ""
	if len(v.Since) > 0 {
		changed = v.Since[len(v.Since)-1].Path
	}
	switch {
	case v.Outcome == idle:
		return &gap{"idle:" + digestOf(v.Command).String(), finding.Concern, text.RunIdle.With(v.Command, v.Quote), finding.Evidence{Quote: v.Quote}}
	case v.Outcome == neverRan && (changed != "" || !o.Proof.Hearsay && len(c.Scope) == 0):
		return &gap{key: "never:" + digestOf(changed, c.Sentence).String(), severity: finding.Concern, why: text.RunMissing}
	case v.Outcome != neverRan && changed != "":
		return &gap{key: "stale:" + changed + ":" + v.Since[len(v.Since)-1].Sum.String(), severity: finding.Concern, why: text.RunStale.With(changed)}
	}
	return nil
}
