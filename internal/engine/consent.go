package engine

import (
	"context"
	"slices"

	"spotter/internal/text"
)

// The journal is kept only to be sent. So nothing enters it while there is
// nobody to send it to: choosing a provider later is no consent for what came before.

// dropUnsendable runs before each save of an event.
func (t *tx) dropUnsendable() {
	if on := t.override(); on != nil && !*on {
		t.forgetWords()
	}
	if !t.st.ProviderChosen && !t.saved {
		t.entries, t.st.Said = nil, nil
	}
}

// noticeProvider runs before an event is taken, and sees whether a provider has been chosen.
func (t *tx) noticeProvider() {
	if t.st.ProviderChosen || !t.watching() || !t.hasProvider() {
		return
	}
	t.st.ProviderChosen = true
	r := &t.st.Reviews
	if t.info.Provider != "" || slices.ContainsFunc(r.Advisors, func(a *record) bool { return a.Usage.Spent() > 0 || a.Route.Model != "" }) {
		return
	}
	// Format 1 kept a journal all the same.
	t.st.Journal, r.Covered = 0, 0
	t.st.Coverage.loseAll(text.MissedNoModel)
	for _, a := range r.Advisors {
		a.From = 0
	}
	t.forgetWords()
}

func (s *Session) hasProvider() bool {
	if s.info.Provider != "" {
		return true
	}
	catalog, err := catalogOf(context.Background(), s.config.Models(s.settings.Values))
	return err != nil || len(catalog) > 0 // One that fails is chosen all the same.
}

// forgetWords drops what the user and the agent have said. An open interview
// keeps its task, and a brief stays.
func (t *tx) forgetWords() {
	t.st.Clarify.Latest, t.st.LastAnswer, t.st.Guard.Request, t.st.Said = "", "", "", nil
	if !t.st.Clarify.Closed && t.st.Clarify.Brief == nil {
		t.st.Clarify.Task = ""
	}
}
