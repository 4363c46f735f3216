package engine

import (
	"time"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// raise enters a note in the ledger, and reports whether it stands as an open finding.
func (t *tx) raise(note finding.Finding) bool {
	note.Raised = time.Now().UTC()
	ledger := t.ledger()
	f, news := ledger.Add(note, t.dismissed)
	switch {
	case news:
		t.st.Reviews.Checkpoints.Alarm()
	case f.State == finding.Stale:
		t.log("stale", fields{"finding": f.ID, "note": text.Head(note.Text, 200)})
	default:
		t.log("duplicate", fields{"finding": f.ID, "state": f.State, "advisor": note.Source})
	}
	if t.settings.Advisors.RecordOnly {
		t.announce(ledger.Withhold()...)
	}
	return f.State == finding.Open
}

// raiseCheck enters a check's note, whose path is relative to the workspace.
func (t *tx) raiseCheck(note finding.Note) {
	note.Evidence.Path = t.tree().fromRoot(note.Evidence.Path)
	t.raise(finding.Finding{
		Note:    note,
		Proof:   finding.ProofOfCheck(t.files(), note.Evidence),
		Changes: t.st.Changes,
		// It counts with the review that will read this event, whose notes it must not demote.
		Review: t.st.Reviews.Requested + 1,
	})
}

// openCheckNotes returns the checks' notes that this session may settle, with
// paths relative to its workspace. A diff shows no cure of what others raised.
func (t *tx) openCheckNotes() (notes []finding.Note) {
	tree := t.tree()
	for _, f := range t.ledger().Findings {
		if f.FromCheck() && f.Unsettled() && (!t.saved || f.Delivery != finding.Inherited) {
			f.Evidence.Path = tree.fromWorkspace(f.Evidence.Path)
			notes = append(notes, f.Note)
		}
	}
	return notes
}

// settleChecks closes findings by their keys: those whose cure was seen, and those that no longer apply.
func (t *tx) settleChecks(cured, lapsed []string) {
	if len(cured)+len(lapsed) == 0 {
		return
	}
	for _, f := range append(t.ledger().SettleChecks(cured), t.ledger().LapseChecks(lapsed)...) {
		t.logState(f)
	}
}
