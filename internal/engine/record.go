package engine

import (
	"time"

	"spotter/internal/advisor"
	"spotter/internal/session"
	"spotter/internal/text"
)

// shortReply is the length up to which a reply that used no tool is small talk,
// which waits for the next review.
const shortReply = 400

// record passes an event to the checks, and to the journal that advisors read.
func (t *tx) record(e session.Event) {
	t.st.Worked = time.Now().UTC()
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
		shown := t.tracker().WithoutPrivateText(e)
		t.countChanges(shown.Changes, true)
		t.st.Reviews.Worthwhile = true
		if t.info.Child { // A subagent's session is not reviewed, but its changes are the agent's.
			t.write(advisor.Diffs(t.st.Steps, shown.Changes)...)
		} else {
			t.write(advisor.ToolCall(t.st.Steps, shown)...)
		}
	}
	t.check(e)
}

func (t *tx) write(entries ...advisor.Entry) {
	for _, e := range entries {
		t.st.Entries++
		e.Seq = t.st.Entries
		t.entries = append(t.entries, e)
		if e.Cut && e.Path != "" {
			t.st.Coverage.miss(e.Path, text.MissedTooLarge)
		}
	}
}
