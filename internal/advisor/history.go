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
}

// Catch adds the journal's entries up to offset end to the backlog, of which it
// keeps what the reviews of one user message can read.
func (h *History) Catch(journal Journal, end int64, limits settings.Advisors) error {
	limit, added := limits.MaxTranscriptChars*limits.MaxReviewsPerMessage*2/3, 0
	damaged, err := journal.Read(h.Cursor, end, func(e Entry) {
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
	h.Cursor = max(h.Cursor, end)
	return nil
}

// restart forgets the conversation. The next review opens with what must last.
func (h *History) restart(route model.Route) {
	h.Provider, h.Model, h.Messages, h.Standing = route.Provider, route.Model, nil, ""
}

func (h *History) size() (total int) {
	for _, m := range h.Messages {
		total += max(text.Len(m.Text), len(m.Native))
	}
	return total
}

// earlierWords returns what the user said that is neither in the backlog nor yet to come.
func (h *History) earlierWords(journal Journal) (words []Entry, err error) {
	_, err = journal.Read(0, h.Cursor, func(e Entry) {
		if e.Priority == Words && !slices.ContainsFunc(h.Backlog.Entries, func(b Entry) bool { return b.Seq == e.Seq }) {
			words = append(words, e)
		}
	})
	return words, err
}
