package finding

import (
	"errors"
	"io/fs"
	"slices"
)

// maxWatchedSettled is how many of the latest fixed and stale findings are
// watched for their code's return.
const maxWatchedSettled = 50

// Recheck holds each quote against its file, and returns the findings whose
// state that changed. If a file is gone, its code is looked for among recent.
func (l *Ledger) Recheck(files Files, recent []string) (moved []Finding) {
	contents, settled := newContents(files), 0
	for i := range slices.Backward(l.Findings) {
		f := &l.Findings[i]
		if !f.Unsettled() {
			if !f.mayReturn() || settled >= maxWatchedSettled {
				continue
			}
			settled++
		}
		before := f.State
		if f.recheck(contents, recent); f.State != before {
			moved = append(moved, *f)
		}
	}
	return moved
}

// mayReturn reports whether a settled finding opens again if its code does. A
// check fires again by itself, and a short quote can come back innocently.
func (f Finding) mayReturn() bool {
	cured := f.Proof == Gone || f.Proof == Restored
	return cured && f.State != Dismissed && !f.FromCheck() && telling(f.Evidence.Quote)
}

func (f *Finding) recheck(files *contents, recent []string) {
	if f.Proof == Unquoted || f.Proof == InTranscript || f.Evidence.Path == "" {
		return
	}
	present, err := files.holds(f.Evidence.Path, f.Evidence.Quote)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return // A file that cannot be read just now proves nothing.
	}
	if missing && f.Proof == InFile && telling(f.Evidence.Quote) {
		if path, ok := files.firstWith(recent, f.Evidence.Quote); ok {
			f.Evidence.Path, present = path, true
		}
	}
	switch {
	case f.Proof == InFile && !present:
		f.loseEvidence(Gone)
	case f.Proof == Removed && present:
		f.loseEvidence(Restored)
	case f.Proof == Gone && present:
		f.regainEvidence(InFile)
	case f.Proof == Restored && !present:
		f.regainEvidence(Removed)
	}
}

func (f *Finding) loseEvidence(proof Proof) {
	f.Proof, f.State = proof, Stale
	if f.Heard {
		f.State = Changed
	}
}

func (f *Finding) regainEvidence(proof Proof) {
	f.Proof, f.State, f.FixedBy = proof, Open, ""
	if f.Delivery == Sent {
		f.Delivery = Waiting
	}
}

// SettleChecks marks as fixed the findings whose checks have seen the cure.
func (l *Ledger) SettleChecks(keys []string) []Finding {
	return l.closeChecks(keys, func(f *Finding) { f.State, f.FixedBy = Fixed, f.Source })
}

// LapseChecks marks as stale the findings of checks that no longer apply, though nothing was cured.
func (l *Ledger) LapseChecks(keys []string) []Finding {
	return l.closeChecks(keys, func(f *Finding) { f.State = Stale })
}

func (l *Ledger) closeChecks(keys []string, settle func(*Finding)) (closed []Finding) {
	for i := range l.Findings {
		if f := &l.Findings[i]; f.Unsettled() && slices.Contains(keys, f.Key) {
			settle(f)
			closed = append(closed, *f)
		}
	}
	return closed
}

// Confirmation is an advisor's word that findings are fixed, with what it had seen.
type Confirmation struct {
	Advisor string
	IDs     []string
	Shown   []Finding // as they stood when it was shown them
	Review  int
	Changes int // how many of the agent's changes it had read
}

// Confirm marks as fixed the findings that an advisor has named, if it can
// know, and returns them. Its silence closes nothing.
func (l *Ledger) Confirm(c Confirmation) (fixed []Finding) {
	for _, shown := range c.Shown {
		f := l.Find(shown.ID)
		if f == nil || !slices.Contains(c.IDs, f.ID) || !c.settles(*f, shown) {
			continue
		}
		f.State, f.FixedBy = Fixed, c.Advisor
		fixed = append(fixed, *f)
	}
	return fixed
}

func (c Confirmation) settles(f, shown Finding) bool {
	switch {
	case !f.Unsettled(), f.Review >= c.Review:
		return false // The latter has just been raised again.
	case f.State == Open && shown.State == Changed:
		return false // Its code has come back since.
	case f.FromCheck() && f.State == Open:
		return false // No opinion outweighs what a check still sees.
	}
	return !f.Placed() || c.Changes > f.Changes
}
