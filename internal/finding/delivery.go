package finding

import (
	"cmp"
	"slices"
)

// Delivery says whether the agent has heard of a finding.
type Delivery string

const (
	Waiting  Delivery = "waiting"
	Sent     Delivery = "sent"
	Withheld Delivery = "withheld" // shown to the user only
	// Inherited is a finding that another session raised. It is that one's to deliver.
	Inherited Delivery = "inherited"
)

const (
	// MaxInterruptions is the most that follow one user message, whatever their severity.
	MaxInterruptions = 2
	// maxPerMessage keeps one delivery readable. The rest waits for the next step.
	maxPerMessage = 10
	// Unfinished is the kind of a note that says only that work remains.
	Unfinished = "unfinished"
)

// Pace is the state of the limits on interruptions.
type Pace struct {
	Turn          int  `json:"turn"`          // user messages and corrections so far
	Interruptions int  `json:"interruptions"` // since the last user message
	ImmuneUntil   int  `json:"immuneUntil"`   // the first turn after the immune window
	ImmuneReview  int  `json:"immuneReview"`  // the review that opened it
	Halted        bool `json:"halted"`        // cancelled or failed since the last user message
}

// UserWrote starts the limits afresh.
func (p *Pace) UserWrote() {
	p.Turn++
	p.Interruptions, p.Halted = 0, false
}

// Urgent reports whether a waiting finding may wake the agent or hold its stop.
// While the agent waits for background work, it is not held for being unfinished.
func (l *Ledger) Urgent(pace Pace, background bool) bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return pace.interrupts(f, background) })
}

func (p Pace) interrupts(f Finding, background bool) bool {
	switch {
	case p.Halted, p.Interruptions >= MaxInterruptions:
		return false
	case f.State != Open, f.Delivery != Waiting, f.Interrupted, f.Severity == Nit:
		return false
	case f.FromCheck():
		return true
	case background && (f.Proof != InFile || f.Kind == Unfinished):
		return false
	}
	immune := p.Turn < p.ImmuneUntil && f.Review != p.ImmuneReview
	return !immune || f.Severity == Blocker && f.Proof != Unquoted
}

// Interrupt takes the waiting findings if one is urgent, and opens the immune window.
func (l *Ledger) Interrupt(pace *Pace, background bool, immuneTurns int) []Finding {
	if !l.Urgent(*pace, background) {
		return nil
	}
	before := *pace
	taken := l.take(func(f *Finding) bool { return before.interrupts(*f, background) })
	pace.ImmuneUntil = pace.Turn + immuneTurns
	pace.ImmuneReview = taken[0].Review
	pace.Turn++
	pace.Interruptions++
	return taken
}

// Aside takes the waiting findings, for a step that happens anyway.
func (l *Ledger) Aside() []Finding { return l.take(func(*Finding) bool { return false }) }

// take marks waiting findings as sent: the urgent ones first, then the gravest.
func (l *Ledger) take(urgent func(*Finding) bool) []Finding {
	var waiting []*Finding
	l.each(func(f *Finding) {
		if f.Delivery == Waiting {
			waiting = append(waiting, f)
		}
	})
	weight := func(f *Finding) int {
		if urgent(f) {
			return f.Severity.Rank() + Blocker.Rank()
		}
		return f.Severity.Rank()
	}
	slices.SortStableFunc(waiting, func(a, b *Finding) int { return cmp.Compare(weight(b), weight(a)) })
	var taken []Finding
	for _, f := range waiting[:min(len(waiting), maxPerMessage)] {
		f.Interrupted = f.Interrupted || urgent(f)
		f.Delivery, f.Heard = Sent, true
		taken = append(taken, *f)
	}
	return taken
}

// Withhold keeps the waiting findings from the agent for good, and returns them.
func (l *Ledger) Withhold() (withheld []Finding) {
	l.each(func(f *Finding) {
		if f.Delivery == Waiting {
			f.Delivery = Withheld
			withheld = append(withheld, *f)
		}
	})
	return withheld
}

// MarkHeard is for a review whose findings go straight to the person who asked for it.
func (l *Ledger) MarkHeard() {
	l.each(func(f *Finding) {
		if f.Delivery == Waiting {
			f.Delivery, f.Heard = Sent, true
		}
	})
}

// HasWaiting reports whether the agent has yet to hear of any open finding.
func (l *Ledger) HasWaiting() bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.State == Open && f.Delivery == Waiting })
}
