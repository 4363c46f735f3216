package engine

import (
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/finding"
	"spotter/internal/gate"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/text"
)

// Outcome is how a review ended.
type Outcome string

const (
	Clean       Outcome = "clean"
	Findings    Outcome = "findings"
	NotReviewed Outcome = "not-reviewed"
)

// AdvisorStatus is one advisor's work in a session.
type AdvisorStatus struct {
	Name      string       `json:"name"`
	Route     model.Route  `json:"route"`
	Reviewing bool         `json:"reviewing,omitempty"`
	Outcome   Outcome      `json:"outcome,omitempty"` // of its latest review
	Cause     *text.Phrase `json:"cause,omitempty"`   // why that was not reviewed
	Paused    *text.Phrase `json:"paused,omitempty"`  // why it is paused
	Counts    Counts       `json:"counts"`
	Dropped   int          `json:"dropped,omitempty"` // notes whose quote was found nowhere
	Usage     model.Usage  `json:"usage"`
}

// Counts is an advisor's reviews by how they ended.
type Counts struct {
	Clean      int `json:"clean"`
	Findings   int `json:"findings"`
	Unreadable int `json:"unreadable"` // the reply held no verdict
	Failed     int `json:"failed"`
}

// Status is a session as its user sees it.
type Status struct {
	Session session.Info `json:"session"`
	Lang    text.Lang    `json:"lang"`

	GlobalEnabled bool  `json:"globalEnabled"`
	Override      *bool `json:"override"` // the session's switch
	Watching      bool  `json:"watching"`
	RecordOnly    bool  `json:"recordOnly"`
	Reviewing     bool  `json:"reviewing"`
	Unread        bool  `json:"unread"` // the agent has done work that no review has been started for
	// Unreviewed says why some of the work has not been reviewed, if that is so.
	Unreviewed *text.Phrase `json:"unreviewed"`

	GateMode   gate.Mode `json:"gateMode"`
	GateClosed bool      `json:"gateClosed"`
	ReadOnly   bool      `json:"readOnly,omitempty"` // the user has forbidden changes for this turn
	// NeedsAnswers is set while changes are held for want of the user's word.
	NeedsAnswers bool           `json:"needsAnswers"`
	Task         string         `json:"task"`
	Brief        *clarify.Brief `json:"brief"`
	Confirmed    bool           `json:"confirmed"`

	Advisors []AdvisorStatus   `json:"advisors"`
	Usage    model.Usage       `json:"usage"`    // second opinions included
	Findings []finding.Finding `json:"findings"` // oldest first, in every state
	Notices  []Notice          `json:"notices"`  // the latest, oldest first
}

// Status reports on the session.
func (s *Session) Status() (Status, error) {
	t, err := s.view()
	if err != nil {
		return Status{}, err
	}
	ledger, err := s.readLedger()
	return t.status(ledger), err
}

func (v *snapshot) status(ledger *finding.Ledger) Status {
	status := Status{
		Session:       v.st.Info,
		Lang:          v.st.Lang,
		GlobalEnabled: v.settings.Advisors.Enabled,
		Override:      v.override(),
		Watching:      v.watching(),
		RecordOnly:    v.settings.Advisors.RecordOnly,
		Unread:        v.st.Reviews.Worthwhile || v.st.Reviews.Corrected,
		GateMode:      gate.Mode(v.st.GateMode),
		GateClosed:    v.st.Clarify.GateClosed() && v.clarifying(),
		ReadOnly:      v.st.Clarify.ReadOnly && v.clarifying(),
		Task:          v.st.Clarify.Task,
		Advisors:      []AdvisorStatus{},
		Usage:         v.st.Reviews.usage(),
		Findings:      append([]finding.Finding{}, ledger.Findings...),
		Notices:       append([]Notice{}, v.st.Notices...),
	}
	// By the mode that the session ran with: a terminal cannot see a host's settings.
	status.NeedsAnswers = status.GateClosed && v.st.Clarify.Closed && status.GateMode.Holds()
	status.Brief, status.Confirmed = v.st.Clarify.BriefForReview()
	status.Reviewing = v.st.Reviews.Assigned < v.st.Reviews.Requested
	for _, a := range v.st.Reviews.Advisors {
		shown := a.AdvisorStatus
		if shown.Reviewing = a.due() && v.atWork(a); a.due() && !shown.Reviewing && !status.Reviewing {
			shown.Outcome, shown.Cause = NotReviewed, new(text.ReviewInterrupted)
		}
		if shown.Outcome == NotReviewed && !shown.Reviewing && status.Unreviewed == nil {
			status.Unreviewed = shown.Cause
		}
		status.Advisors = append(status.Advisors, shown)
	}
	status.Reviewing = status.Reviewing || slices.ContainsFunc(status.Advisors, func(a AdvisorStatus) bool { return a.Reviewing })
	if v.settings.AdvisorsErr != nil {
		status.Unreviewed = new(safe(text.Of(v.settings.AdvisorsErr)))
	}
	return status
}

// Dismiss closes a finding, for this session and for the project.
func (s *Session) Dismiss(id string) error {
	var refusal error
	err := s.update(func(t *tx) {
		f, ok := t.ledger().Dismiss(id)
		if !ok {
			refusal = text.NoSuchFinding.With(text.Line(id, 40))
			return
		}
		t.err = t.dismissals().Add(f)
	})
	if err != nil {
		return err
	}
	return refusal
}

// ReviewNow starts a review of whatever the advisors have not read.
func (s *Session) ReviewNow() error {
	var refusal error
	err := s.update(func(t *tx) {
		r := &t.st.Reviews
		behind := slices.ContainsFunc(r.Advisors, func(a *record) bool { return a.Outcome == NotReviewed || a.due() })
		switch {
		case !t.watching():
			refusal = text.ReviewsAreOff
		case r.Covered == t.st.Journal && !behind:
			refusal = text.NothingToReview
		default:
			t.requestReview(advisor.Paused)
		}
	})
	if err != nil {
		return err
	}
	return refusal
}

// Switch turns checks and reviews on or off for this session, or with nil makes
// it follow the setting again. So does "on", if the setting says that anyway.
func (s *Session) Switch(on *bool) error {
	return s.update(func(t *tx) {
		t.st.Switch = nil
		if on != nil && !(*on && s.settings.Advisors.Enabled) {
			t.st.Switch = &override{*on, s.info.Run}
		}
		if !t.watching() {
			t.ledger().Withhold()
			t.st.Said = nil
		}
	})
}
