package advisor

import (
	"slices"

	"spotter/internal/model"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Journal is a session's entries on disk.
type Journal = store.Journal[Entry]

// History is one advisor's conversation about one session. Its messages are
// only ever appended to, so that the provider's cache pays for them.
type History struct {
	Provider string          `json:"provider"`
	Model    string          `json:"model"`
	Messages []model.Message `json:"messages"`
	Standing string          `json:"standing"` // key of the brief and preferences that it has read
	Cursor   int64           `json:"cursor"`   // how much of the journal has entered the backlog
	Backlog  Backlog         `json:"backlog"`

	Rules map[string]ShownRules `json:"rules,omitempty"` // by name
	// FixFailed holds from the user's saying so to the review at the end of that turn.
	FixFailed bool `json:"fixFailed,omitempty"`
}

// Catch adds the journal's entries up to offset end to the backlog, of which it
// keeps what the reviews of one user message can read.
func (h *History) Catch(journal Journal, end int64, limits settings.Advisors) error {
	limit, added := limits.MaxTranscriptChars*limits.MaxReviewsPerMessage*2/3, 0
	damaged, err := journal.Read(h.Cursor, end, func(e Entry) {
		if message, ok := e.userMessage(); ok {
			h.FixFailed = e.Seq > 1 && SaysFixFailed(message) // Before the first entry there was no fix.
		}
		h.Backlog.Entries = append(h.Backlog.Entries, split(e, limits.MaxTranscriptChars/3)...)
		if added += e.size(); added > limit {
			h.Backlog.trim(limit)
			added = 0
		}
	})
	if err != nil {
		return err
	}
	h.Backlog.trim(limit)
	h.Backlog.LostEvidence += damaged
	h.Backlog.Damaged = damaged > 0
	h.Cursor = max(h.Cursor, end)
	return nil
}

// restart forgets the conversation. The next review opens with what must last.
func (h *History) restart(route model.Route) {
	h.Provider, h.Model, h.Messages, h.Standing, h.Rules = route.Provider, route.Model, nil, "", nil
}

func (h *History) size() (total int) {
	for _, m := range h.Messages {
		total += max(text.Len(m.Text), len(m.Native))
	}
	return total
}

// earlier returns what the user said that is neither in the backlog nor yet to
// come, and the answer to which they last replied, unless that is in the backlog.
func (h *History) earlier(journal Journal) (words, repliedTo []Entry, err error) {
	var answer []Entry
	_, err = journal.Read(0, h.Cursor, func(e Entry) {
		if e.Priority != Words && e.Priority != Claim {
			return
		}
		read := []Entry{e}
		if slices.ContainsFunc(h.Backlog.Entries, func(b Entry) bool { return b.Seq == e.Seq }) {
			read = nil
		}
		if e.Priority == Claim {
			answer = read
			return
		}
		words = append(words, read...)
		if _, typed := e.userMessage(); typed {
			repliedTo, answer = answer, nil
		}
	})
	return words, repliedTo, err
}
