package engine

import (
	"time"

	"spotter/internal/advisor"
	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

// shortReply is the length up to which a reply that used no tool is small talk,
// which waits for the next review.
const shortReply = 400

// record passes an event to the checks, and to the journal that advisors read.
func (t *tx) record(e session.Event) {
	if mayAddCredentialFile(e) {
		t.listCredentialFiles()
	}
	if said := t.st.Said; said != nil && !t.info.Child {
		if e.Type == session.End || e.Type == session.User { // The user replies to all of it.
			t.write(said.Answer)
		} else {
			t.write(said.Remark)
		}
		t.st.Said = nil
	}
	switch e.Type {
	case session.User:
		t.write(advisor.UserWords(e.Text, e.Attachments))
	case session.Assistant:
		t.st.Said = &said{advisor.Remark(e.Text), advisor.Answer(e.Text)}
		t.st.Reviews.Worthwhile = t.st.Reviews.Worthwhile || text.Len(e.Text) > shortReply
	case session.Tool:
		t.st.Steps++
		t.st.Changes += len(e.Changes)
		t.st.Reviews.Worthwhile = true
		if t.info.Child { // A subagent's session is not reviewed, but its changes are the agent's.
			t.write(advisor.Diffs(t.st.Steps, e.Changes)...)
		} else {
			t.write(advisor.ToolCall(t.st.Steps, e)...)
		}
	}
	if t.settings.Advisors.Checks {
		t.check(e)
	}
}

func (t *tx) write(entries ...advisor.Entry) {
	for _, e := range entries {
		t.st.Entries++
		e.Seq = t.st.Entries
		t.entries = append(t.entries, e)
	}
}

func (t *tx) check(e session.Event) {
	context := check.Context{Lang: t.st.Lang, Waiting: t.info.Waiting}
	if brief := t.st.Clarify.Brief; brief != nil {
		context.BriefID, context.Brief = brief.ID(), brief.Requirements
		context.Paths, context.Commands = brief.Paths, brief.Commands
	}
	result := t.st.Checks.Observe(e, context)
	if len(result.Settled) > 0 {
		t.ledger().SettleChecks(result.Settled)
	}
	for _, note := range result.Notes {
		// It counts with the review that will read this event, whose notes it must not demote.
		t.raise(finding.Finding{Note: note, Proof: finding.InTranscript, Review: t.st.Reviews.Requested + 1})
	}
}

// raise enters a note in the ledger, and reports whether it stands as an open finding.
func (t *tx) raise(note finding.Finding) bool {
	note.Raised, note.Changes = time.Now().UTC(), t.st.Changes
	f, news := t.ledger().Add(note, t.dismissed())
	switch {
	case news:
		t.st.Reviews.Checkpoints.Alarm()
	case f.State == finding.Stale:
		t.log("stale", fields{"finding": f.ID, "note": text.Head(note.Text, 200)})
	default:
		t.log("duplicate", fields{"finding": f.ID, "state": f.State, "advisor": note.Source})
	}
	if t.settings.Advisors.RecordOnly {
		t.announce(t.ledger().Withhold()...)
	}
	return f.State == finding.Open
}

func (t *tx) dismissed() []finding.Finding {
	dismissed, err := t.dismissals().Load()
	if err != nil {
		t.tell(text.Of(err))
	}
	return dismissed
}

func (s *Session) tracker() *workspace.Tracker {
	return workspace.NewTracker(s.info.Workspace, s.dir, s.config.Home.Project(s.info.Workspace))
}

// files returns the workspace for proving evidence, or nil if there is none to go by.
func (s *Session) files() finding.Files {
	w, err := workspace.Open(s.info.Workspace)
	if err != nil || s.saved {
		return nil
	}
	return w
}
