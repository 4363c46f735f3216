package engine

import (
	"context"
	"slices"
	"time"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/text"
)

// rosterWait is the longest that a turn's end waits to learn whether anyone will review it.
const rosterWait = 300 * time.Millisecond

// receiptState is where the current turn's receipt stands.
type receiptState struct {
	Due         bool         `json:"due,omitempty"`         // something has changed since the last one
	Issued      bool         `json:"issued,omitempty"`      // the turn has had one
	Provisional bool         `json:"provisional,omitempty"` // that one said that a review is running
	Line        *text.Phrase `json:"line,omitempty"`        // for the host to take
	Git         *inGit       `json:"git,omitempty"`         // as of that one, if git was asked
}

// Receipt is what a turn changed, and what is known about it.
type Receipt struct {
	Line  text.Phrase   `json:"line"`
	Parts []ReceiptPart `json:"parts"`
}

// ReceiptPart is one statement of a receipt.
type ReceiptPart struct {
	Topic string      `json:"topic"` // "files", a kind of run, "review", "git", "ci" or "findings"
	Tone  Tone        `json:"tone"`
	Text  text.Phrase `json:"text"`
}

// Tone says whether a statement is good news.
type Tone string

const (
	Good    Tone = "good"
	Neutral Tone = "neutral"
	Bad     Tone = "bad"
)

// issueReceipt gives the user the receipt of a turn that has closed, if it changed something.
func (s *Session) issueReceipt(ctx context.Context) error {
	v, err := s.view()
	if err != nil || !v.st.Receipt.Due {
		return err
	}
	if s.settings.Advisors.Receipt && v.st.Reviews.Assigned < v.st.Reviews.Requested {
		ctx, cancel := context.WithTimeout(ctx, rosterWait)
		defer cancel()
		// With nobody to review, the receipt must not say that a review is running.
		if !s.loadAdvisors(ctx).anyRoute() {
			if _, err := s.assign(ctx); err != nil {
				return err
			}
		}
	}
	var git *inGit
	if v.st.Checks.Evidence.MayHaveCommitted() {
		git = v.askGit()
	}
	return s.update(func(t *tx) {
		t.st.Receipt.Git = git
		t.writeReceipt()
	})
}

func (t *tx) writeReceipt() {
	t.st.Receipt = receiptState{Issued: true, Git: t.st.Receipt.Git}
	if !t.settings.Advisors.Receipt {
		return
	}
	status := t.status(t.ledger().Findings)
	status.Reviewing = t.st.Reviews.pending() && status.Watching
	t.st.Receipt.Line, t.st.Receipt.Provisional = &t.receipt(status).Line, status.Reviewing
}

// completeReceipt follows up a receipt that said "review running", unless the
// agent is about to be woken, and so to earn another.
func (t *tx) completeReceipt() {
	r := t.st.Receipt
	if !r.Provisional || r.Due || t.st.Reviews.pending() {
		return
	}
	if t.info.Planning || !t.ledger().Urgent(*t.pace(), t.info.Waiting) {
		t.writeReceipt()
	}
}

// noteGitProgress makes a commit or a push worth a receipt, though no file changed.
func (t *tx) noteGitProgress(before evidence.Git) {
	now := t.st.Checks.Evidence.Git
	if now.Commit.Done > before.Commit.Done || now.Push.Done > before.Push.Done {
		t.st.Receipt.Due = true
	}
}

// startReceipt begins a turn's account. A message that joins a running turn does not end it.
func (t *tx) startReceipt() {
	if !t.st.Receipt.Due {
		t.st.Receipt = receiptState{}
		t.st.Coverage.startTurn()
	}
}

// receipt returns nil for a turn that has changed nothing.
func (v *snapshot) receipt(status Status) *Receipt {
	if !v.st.Receipt.Due && !v.st.Receipt.Issued {
		return nil
	}
	parts := v.filesPart()
	summary := v.st.Checks.Summary()
	if status.Watching {
		parts = append(parts, v.runParts(summary)...)
	}
	parts = append(parts, v.reviewParts(status)...)
	if _, isGit := v.config.Home.WorkTreeRoot(v.info.Workspace); isGit && status.Watching {
		parts = append(parts, ReceiptPart{"git", Neutral, v.gitState(summary)})
	}
	parts = append(parts, v.ciParts()...)
	parts = append(parts, findingParts(status.Findings)...)
	line := text.ReceiptStart.With(parts[0].Text)
	for _, part := range parts[1:] {
		line = text.ReceiptJoin.With(line, part.Text)
	}
	return &Receipt{line, parts}
}

func (v *snapshot) filesPart() []ReceiptPart {
	count := 0
	for _, f := range v.st.Coverage.Files {
		if f.InTurn {
			count += f.files()
		}
	}
	if count == 0 {
		return nil
	}
	return []ReceiptPart{{"files", Neutral, text.Files(count)}}
}

// runParts names tests, lint and the project's own checks even if they never ran, since that is what a user asks first.
func (v *snapshot) runParts(summary evidence.Summary) (parts []ReceiptPart) {
	for _, run := range []struct {
		kind evidence.Kind
		name text.Phrase
	}{
		{evidence.Test, text.ReceiptTests}, {evidence.Lint, text.ReceiptLint}, {evidence.Format, text.ReceiptFormat},
		{evidence.Types, text.ReceiptTypes}, {evidence.Build, text.ReceiptBuild}, {evidence.Other, text.ReceiptOtherChecks},
	} {
		tone, says := Neutral, text.ReceiptRunUnknown
		state := summary.Of(run.kind).State
		if run.kind == evidence.Other {
			state = v.stateOfOtherChecks()
		}
		switch state {
		case evidence.Passed:
			if tone, says = Good, text.ReceiptRunPassed; summary.Of(run.kind).Partial {
				run.name = text.ReceiptSomeTests
			}
		case evidence.Stale:
			says = text.ReceiptRunStale
		case evidence.Failed:
			tone, says = Bad, text.ReceiptRunFailed
		case evidence.NotRun:
			says = text.ReceiptRunNotRun
		}
		noResult := says == text.ReceiptRunUnknown || says == text.ReceiptRunNotRun
		expected := run.kind == evidence.Test || run.kind == evidence.Lint || v.hasCheckOf(run.kind)
		if noResult && !expected {
			continue
		}
		parts = append(parts, ReceiptPart{string(run.kind), tone, says.With(run.name)})
	}
	return parts
}

func (v *snapshot) reviewParts(status Status) (parts []ReceiptPart) {
	add := func(tone Tone, says text.Phrase) { parts = append(parts, ReceiptPart{"review", tone, says}) }
	waiting := slices.ContainsFunc(status.Coverage.Unseen, func(u Unseen) bool { return u.Waiting })
	failed := slices.ContainsFunc(status.Advisors, func(a AdvisorStatus) bool { return a.Outcome == NotReviewed })
	missed := missedPart(status.Coverage)
	switch {
	case v.settings.AdvisorsErr != nil:
		return []ReceiptPart{{"review", Bad, text.ReceiptNoSettings}}
	case !status.Watching:
		return []ReceiptPart{{"review", Neutral, text.ReceiptOff}}
	case !v.st.ProviderChosen, v.st.Reviews.NoRoute && !status.Reviewing:
		return []ReceiptPart{{"review", Neutral, text.ReceiptNoModel}}
	case status.Reviewing:
		add(Neutral, text.ReceiptReviewing)
	case v.st.Reviews.NoAdvisor:
		add(Neutral, text.ReceiptNoAdvisor)
	case failed && waiting:
		add(Bad, text.ReceiptReviewFailed)
	case failed:
		add(Bad, text.ReceiptPartlyReviewed)
	case waiting || status.Unread:
		add(Neutral, text.ReceiptNotYet)
	case missed == nil:
		add(Good, text.ReceiptReviewed)
	}
	if missed != nil {
		add(Bad, *missed)
	}
	dropped := 0
	for _, note := range status.Coverage.Dropped {
		if note.InTurn {
			dropped++
		}
	}
	if dropped > 0 {
		add(Neutral, text.ReceiptDropped.With(dropped))
	}
	return parts
}

func missedPart(coverage Coverage) *text.Phrase {
	missed := coverage.Missed()
	if len(missed) == 0 {
		return nil
	}
	count := 0
	for _, u := range missed {
		count += u.Count
	}
	return new(text.ReceiptMissed.With(text.Files(count)))
}

func (v *snapshot) gitState(summary evidence.Summary) text.Phrase {
	git := v.st.Receipt.Git
	asked := git != nil && !v.st.Receipt.Due
	switch {
	case asked && git.Uncommitted > 0 && summary.Committed:
		return text.ReceiptPartlyCommitted.With(text.Files(git.Uncommitted))
	case asked && git.Uncommitted > 0:
	case summary.Pushed || asked && git.Pushed: // A single-branch clone keeps no record of a push.
		return text.ReceiptPushed
	case summary.Committed || asked:
		return text.ReceiptNotPushed
	}
	return text.ReceiptNotCommitted
}

func findingParts(findings []finding.Finding) (parts []ReceiptPart) {
	if open := len(finding.InState(findings, finding.Open)); open > 0 {
		parts = append(parts, ReceiptPart{"findings", Bad, text.ReceiptOpen.With(open)})
	}
	changed := finding.Where(findings, func(f finding.Finding) bool { return f.State == finding.Changed && f.Delivery != finding.Inherited })
	if len(changed) > 0 {
		parts = append(parts, ReceiptPart{"findings", Neutral, text.ReceiptChanged.With(len(changed))})
	}
	return parts
}
