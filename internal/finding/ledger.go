package finding

import (
	"slices"
	"strconv"
	"time"
)

// State is where a finding stands.
type State string

const (
	Open      State = "open"
	Fixed     State = "fixed"
	Stale     State = "stale" // its evidence was gone before the agent heard of it
	Dismissed State = "dismissed"
)

// Finding is one point, however many reviewers made it and however often.
type Finding struct {
	ID string `json:"id"`
	Note
	Sources []string  `json:"sources"`
	State   State     `json:"state"`
	Proof   Proof     `json:"proof,omitempty"`
	Raised  time.Time `json:"raised"`

	Delivery    Delivery `json:"delivery"`
	Interrupted bool     `json:"interrupted,omitempty"`
	Review      int      `json:"review"`            // the latest review that made the point
	Changes     int      `json:"changes,omitempty"` // how many changes the agent had made by then
}

// maxFindings bounds a ledger. Past it, the findings that matter least go.
const maxFindings = 2000

// Ledger holds a session's findings, and what limits their delivery.
type Ledger struct {
	Findings []Finding `json:"findings"`
	LastID   int       `json:"lastId"`
	Pace     Pace      `json:"pace"`
}

// Add records a note, given as a finding with its Proof, Raised, Review and
// Changes. It returns the finding that the note became, and whether that is news.
func (l *Ledger) Add(f Finding, dismissed []Finding) (_ Finding, news bool) {
	for i := len(l.Findings) - 1; i >= 0; i-- {
		known := &l.Findings[i]
		if known.absorbs(f) {
			news = known.merge(f)
			return *known, news
		}
	}
	l.LastID++
	f.ID, f.Sources, f.State, f.Delivery = strconv.Itoa(l.LastID), []string{f.Source}, Open, Waiting
	if f.Proof == Gone {
		f.State = Stale
	} else if slices.ContainsFunc(dismissed, func(d Finding) bool { return d.silences(f) }) {
		f.State = Dismissed
	}
	l.makeRoom()
	l.Findings = append(l.Findings, f)
	return f, f.State == Open
}

func (f *Finding) merge(again Finding) (news bool) {
	if !slices.Contains(f.Sources, again.Source) {
		f.Sources = append(f.Sources, again.Source)
	}
	if again.Proof == Gone && f.Proof == InTranscript && f.State == Open {
		again.Proof = InTranscript // It is about a deletion in an earlier review.
	}
	if f.State == Dismissed || again.Proof == Gone {
		return false
	}
	returned := f.Proof == Gone && again.Proof == InFile
	graver := again.Severity.Rank() > f.Severity.Rank()
	if f.State != Open && f.Proof == Gone && !returned {
		return false
	}
	f.State, f.Review, f.Changes = Open, max(f.Review, again.Review), again.Changes
	if graver {
		f.Severity = again.Severity
	}
	if !f.FromCheck() && (graver || returned || again.FromCheck()) {
		f.Source, f.Text, f.Key = again.Source, again.Text, again.Key
	}
	if again.Proof != Unquoted && (f.Proof == Unquoted || returned) {
		f.Evidence, f.Proof = again.Evidence, again.Proof
	}
	if graver || returned {
		f.Delivery = Waiting
	}
	return graver || returned
}

func (l *Ledger) makeRoom() {
	if len(l.Findings) < maxFindings {
		return
	}
	i := slices.IndexFunc(l.Findings, func(f Finding) bool { return f.State != Open })
	if i < 0 {
		i = max(0, slices.IndexFunc(l.Findings, func(f Finding) bool { return f.Severity == Nit }))
	}
	l.Findings = slices.Delete(l.Findings, i, i+1)
}

// Open returns the open findings, oldest first.
func (l *Ledger) Open() []Finding {
	return slices.DeleteFunc(slices.Clone(l.Findings), func(f Finding) bool { return f.State != Open })
}

// each passes visit every open finding.
func (l *Ledger) each(visit func(*Finding)) {
	for i := range l.Findings {
		if l.Findings[i].State == Open {
			visit(&l.Findings[i])
		}
	}
}

// Recheck closes the findings in the given stage of delivery whose quote has
// left its file, and returns them.
func (l *Ledger) Recheck(files Files, stage Delivery) (closed []Finding) {
	l.each(func(f *Finding) {
		if f.Delivery != stage || f.Proof != InFile || !vanished(files, f.Evidence) {
			return
		}
		f.Proof, f.State = Gone, Stale
		if stage == Sent {
			f.State = Fixed
		}
		closed = append(closed, *f)
	})
	return closed
}

// SettleChecks closes the findings whose checks no longer fire.
func (l *Ledger) SettleChecks(keys []string) {
	l.each(func(f *Finding) {
		if slices.Contains(keys, f.Key) {
			f.State = Fixed
		}
	})
}

// SettleShown closes the findings that their own advisor was shown in the
// given review and did not repeat. Its silence does not close one that quotes a
// file while the agent has changed nothing.
func (l *Ledger) SettleShown(shown []Finding, advisor string, review, changes int) {
	l.each(func(f *Finding) {
		heard := slices.ContainsFunc(shown, func(s Finding) bool { return s.ID == f.ID && s.Delivery != Waiting })
		untouched := f.Proof == InFile && changes == f.Changes
		if heard && !f.FromCheck() && slices.Contains(f.Sources, advisor) && f.Review < review && !untouched {
			f.State = Fixed
		}
	})
}

// Dismiss closes a finding on the user's word.
func (l *Ledger) Dismiss(id string) (Finding, bool) {
	i := slices.IndexFunc(l.Findings, func(f Finding) bool { return f.ID == id })
	if i < 0 {
		return Finding{}, false
	}
	l.Findings[i].State = Dismissed
	return l.Findings[i], true
}

// ApplyDismissals closes the open findings that were dismissed in another
// session of the project.
func (l *Ledger) ApplyDismissals(dismissed []Finding) {
	l.each(func(f *Finding) {
		if f.Delivery == Waiting && slices.ContainsFunc(dismissed, func(d Finding) bool { return d.silences(*f) }) {
			f.State = Dismissed
		}
	})
}
