package finding

import (
	"slices"
	"strconv"
	"time"

	"spotter/internal/text"
)

// State is where a finding stands.
type State string

const (
	Open      State = "open"
	Changed   State = "changed"   // its quoted code is gone, and nobody has confirmed a cure
	Fixed     State = "fixed"     // a check or an advisor saw the cure
	Stale     State = "stale"     // its evidence was gone before the agent heard of it
	Dismissed State = "dismissed" // by the user
)

// Finding is one point, however many reviewers made it and however often.
type Finding struct {
	ID string `json:"id"`
	Note
	Sources []string  `json:"sources"`
	Also    []string  `json:"also,omitempty"` // how other reviewers put it
	State   State     `json:"state"`
	Proof   Proof     `json:"proof,omitempty"`
	Raised  time.Time `json:"raised"`
	Heard   bool      `json:"heard,omitempty"`   // an agent has been told, in any session
	FixedBy string    `json:"fixedBy,omitempty"` // the check or advisor that saw the cure

	Dismissal *Dismissal `json:"dismissal,omitempty"`

	// The rest is about the session that reads the ledger.
	Delivery    Delivery `json:"delivery"`
	Interrupted bool     `json:"interrupted,omitempty"`
	Review      int      `json:"review"`            // the latest review that made the point
	Changes     int      `json:"changes,omitempty"` // how many changes the agent had made by then
}

// Unsettled reports whether the finding is open, or changed and so not known to be cured.
func (f Finding) Unsettled() bool { return f.State == Open || f.State == Changed }

// maxWordings bounds Finding.Also.
const maxWordings = 3

// Ledger is a work tree's findings as one session sees them: those with a place
// in a file, and its own. Paths are relative to the top of the work tree.
type Ledger struct {
	Findings []Finding
	LastID   int
}

// Add records a note, given as a finding with its Proof, Raised, Review and
// Changes. It returns the finding that the note became, and whether that is
// news to this session.
func (l *Ledger) Add(note Finding, dismissed []Finding) (_ Finding, news bool) {
	if known := l.match(note); known != nil {
		news = known.merge(note)
		return *known, news
	}
	l.LastID++
	f := note
	f.ID, f.Sources, f.State, f.Delivery = strconv.Itoa(l.LastID), []string{f.Source}, Open, Waiting
	if f.Proof == Gone {
		f.State = Stale
	} else if i := slices.IndexFunc(dismissed, func(d Finding) bool { return d.silences(f) }); i >= 0 {
		f.dismissLike(dismissed[i])
	}
	l.Findings = append(l.Findings, f)
	return f, f.State == Open
}

// match returns the finding that a note repeats: an unsettled one if there is
// one, and else the newest.
func (l *Ledger) match(note Finding) (match *Finding) {
	for i := range slices.Backward(l.Findings) {
		known := &l.Findings[i]
		switch {
		case !known.absorbs(note):
		case known.Unsettled():
			return known
		case match == nil:
			match = known
		}
	}
	return match
}

func (f *Finding) merge(again Finding) (news bool) {
	if again.Proof == Gone && f.Proof == Removed {
		again.Proof = Removed // It is about a deletion in an earlier review.
	}
	if f.State == Dismissed || !f.standsAgain(again) {
		f.addSource(again.Source)
		return false
	}
	reopened := f.State != Open
	graver := again.Severity.Rank() > f.Severity.Rank()
	if f.prefersEvidenceOf(again, reopened) {
		f.Evidence, f.Proof = again.Evidence, again.Proof
	}
	if graver {
		f.Severity = again.Severity
	}
	f.mergeWording(again, graver || reopened)
	news = graver || reopened || f.Delivery == Inherited
	if news {
		f.Delivery = Waiting
	}
	f.State, f.FixedBy = Open, ""
	f.Review, f.Changes = max(f.Review, again.Review), max(f.Changes, again.Changes)
	return news
}

// standsAgain reports whether a repeated note shows that the finding holds now.
// Once its code is gone, that takes a quote from the files as they are.
func (f *Finding) standsAgain(again Finding) bool {
	switch {
	case again.FromCheck():
		return true
	case f.Proof == Gone:
		return again.Proof == InFile
	case f.Proof == Restored:
		return again.Proof == Removed
	}
	return again.Proof != Gone
}

func (f *Finding) prefersEvidenceOf(again Finding, reopened bool) bool {
	switch {
	case again.Proof == Unquoted:
		return false
	case f.Placed() != again.Placed() && !f.FromCheck():
		return again.Placed()
	}
	return f.Proof == Unquoted || reopened
}

// mergeWording keeps each reviewer's text, since notes that read alike can still differ.
func (f *Finding) mergeWording(again Finding, replace bool) {
	author, other := again.Source, again.Text
	isNew := !slices.Contains(f.Sources, again.Source)
	if again.FromCheck() || replace && !f.FromCheck() {
		author, other, isNew = f.Source, f.Text, f.Source != again.Source
		f.Source, f.Text, f.Kind, f.Key = again.Source, again.Text, again.Kind, again.Key
	}
	wording := author + ": " + other
	differs := text.Fold(other) != text.Fold(f.Text) && !slices.Contains(f.Also, wording)
	if isNew && differs && len(f.Also) < maxWordings {
		f.Also = append(f.Also, wording)
	}
	f.addSource(again.Source)
}

func (f *Finding) addSource(source string) {
	if !slices.Contains(f.Sources, source) {
		f.Sources = append(f.Sources, source)
	}
}

// Where returns the findings that pass a test, oldest first.
func Where(findings []Finding, test func(Finding) bool) []Finding {
	passed := []Finding{}
	for _, f := range findings {
		if test(f) {
			passed = append(passed, f)
		}
	}
	return passed
}

// InState returns the findings that are in a state, oldest first.
func InState(findings []Finding, state State) []Finding {
	return Where(findings, func(f Finding) bool { return f.State == state })
}

// Open returns the open findings, oldest first.
func (l *Ledger) Open() []Finding { return InState(l.Findings, Open) }

// each passes visit every open finding.
func (l *Ledger) each(visit func(*Finding)) {
	for i := range l.Findings {
		if l.Findings[i].State == Open {
			visit(&l.Findings[i])
		}
	}
}

// Find returns the finding with a number, or nil.
func (l *Ledger) Find(id string) *Finding {
	if i := slices.IndexFunc(l.Findings, func(f Finding) bool { return f.ID == id }); i >= 0 {
		return &l.Findings[i]
	}
	return nil
}
