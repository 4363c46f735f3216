package engine

import (
	"slices"
	"strings"
	"time"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxNotices    = 40
	maxTold       = 200
	maxNoticeText = 1500
)

// Notice is something that the user is told.
type Notice struct {
	text.Phrase
	Time    time.Time `json:"time"`
	Finding string    `json:"finding,omitempty"` // the finding that it announces, if any
	About   string    `json:"about,omitempty"`   // what it ends with, if its text does not say
	Key     string    `json:"key,omitempty"`     // its entry in what has been told
	Taken   bool      `json:"taken,omitempty"`
}

const (
	aboutSettings = "settings"
	aboutRoster   = "roster"
	aboutReview   = "review"
	aboutOffer    = "offer"
)

// stands reports whether a notice's cause still holds.
func (v *snapshot) stands(n Notice) bool {
	anyAdvisor := func(test func(*record) bool) bool { return slices.ContainsFunc(v.st.Reviews.Advisors, test) }
	switch {
	case n.About == aboutSettings:
		return slices.ContainsFunc(v.settings.Problems, func(p text.Phrase) bool { return store.Key(p.EN) == n.Key })
	case n.About == aboutOffer:
		return v.st.Offer != nil
	case n.About == aboutReview:
		return anyAdvisor(func(a *record) bool { return a.Outcome == NotReviewed && a.Failure == n.Key })
	case n.Key == "" && strings.HasPrefix(n.EN, "not reviewed by "): // As format 1 stored it.
		return anyAdvisor(func(a *record) bool { return a.Outcome == NotReviewed })
	case n.Phrase == text.ReviewsSuspended:
		return v.settings.AdvisorsErr != nil
	case n.Phrase == text.WorkingUnconfirmed, n.Phrase == text.HeldUnattended, n.Phrase == text.StillHeld:
		return v.st.Clarify.Closed
	case n.Phrase == text.HoldRanOut:
		return v.st.Reviews.pending()
	}
	return true
}

func (t *tx) dropEndedNotices() { t.dropNotices(func(n Notice) bool { return !t.stands(n) }) }

// dropNotices also forgets that they were told, so that a cause which returns is told again.
func (t *tx) dropNotices(ended func(Notice) bool) {
	t.st.Notices = slices.DeleteFunc(t.st.Notices, func(n Notice) bool {
		if !ended(n) {
			return false
		}
		t.st.Told = slices.DeleteFunc(t.st.Told, func(key string) bool { return key == n.Key })
		return true
	})
}

func (t *tx) tellOfSettings() {
	t.dropEndedNotices()
	for _, problem := range t.settings.Problems {
		t.tellOnce(problem.EN, Notice{Phrase: problem, About: aboutSettings})
	}
	if t.settings.AdvisorsErr != nil {
		t.tell(text.ReviewsSuspended)
	}
}

// tellOfRoster takes all that is wrong with the roster now.
func (t *tx) tellOfRoster(warnings []text.Phrase) {
	t.dropNotices(func(n Notice) bool {
		return n.About == aboutRoster && !slices.ContainsFunc(warnings, func(p text.Phrase) bool { return store.Key(p.EN) == n.Key })
	})
	for _, warning := range warnings {
		t.tellOnce(warning.EN, Notice{Phrase: warning, About: aboutRoster})
	}
}

// announceInherited tells the user, as a session begins, what earlier ones left open.
func (t *tx) announceInherited() {
	if t.st.Entries > 0 {
		return
	}
	t.recheck()
	open := finding.Where(t.ledger().Open(), func(f finding.Finding) bool { return f.Delivery == finding.Inherited && f.Severity != finding.Nit })
	if len(open) > 0 {
		gravest := slices.MaxFunc(open, func(a, b finding.Finding) int { return a.Severity.Rank() - b.Severity.Rank() })
		t.tellOnce("inherited", Notice{Phrase: text.InheritedFinding.With(len(open), gravest.ID, gravest.Summary(300)), Finding: gravest.ID})
	}
}

// tell tells the user something, once in a session.
func (t *tx) tell(what text.Phrase) { t.tellOnce(what.EN, Notice{Phrase: what}) }

// announce shows the user a finding that the agent will not act on by itself.
func (t *tx) announce(findings ...finding.Finding) {
	for _, f := range findings {
		t.tellOnce("finding "+f.ID, Notice{Phrase: text.OpenFinding.With(f.ID, f.Summary(maxNoticeText)), Finding: f.ID})
	}
}

func (v *snapshot) hasTold(key string) bool { return slices.Contains(v.st.Told, store.Key(key)) }

func (t *tx) tellOnce(key string, notice Notice) {
	if t.hasTold(key) {
		return
	}
	notice.Phrase, notice.Time, notice.Key = safe(notice.Phrase), time.Now().UTC(), store.Key(key)
	t.st.Told = last(append(t.st.Told, store.Key(key)), maxTold)
	t.st.Notices = last(append(t.st.Notices, notice), maxNotices)
}

// safe makes a phrase that may quote a provider or a file fit to store and show.
func safe(p text.Phrase) text.Phrase {
	return p.Map(func(s string) string { return secret.Head(s, maxNoticeText) }).Map(text.Plain)
}

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }

// Notices takes what the user has yet to be told, in their language. A turn's receipt comes last.
func (s *Session) Notices() (notices []string) {
	// On a failure the notices stay for the next call, and the host reports the
	// same failure from the call that it has just made.
	g, err := s.glance()
	if err != nil || g.Receipt.Line == nil && !slices.Contains(g.Notices, struct{ Taken bool }{false}) {
		return nil
	}
	err = s.update(func(t *tx) {
		t.dropEndedNotices()
		for i := range t.st.Notices {
			if n := &t.st.Notices[i]; !n.Taken {
				n.Taken = true
				// A host may print it in a CI log, where a quoted line could pass for a command.
				notices = append(notices, strings.ReplaceAll(n.In(t.st.Lang), "\n", "\n  | "))
			}
		}
		if line := t.st.Receipt.Line; line != nil {
			notices, t.st.Receipt.Line = append(notices, line.In(t.st.Lang)), nil
		}
	})
	if err != nil {
		return nil
	}
	return notices
}
