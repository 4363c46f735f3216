package engine

import (
	"cmp"
	"slices"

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
	Findings []finding.Finding `json:"findings"` // the work tree's and the session's own, oldest first, in every state
	Notices  []Notice          `json:"notices"`  // the latest whose cause stands, oldest first
	Coverage Coverage          `json:"coverage"`
	Receipt  *Receipt          `json:"receipt"` // of the latest turn as it stands now, if that changed something
}

// Status reports on the session.
func (s *Session) Status() (Status, error) {
	t, err := s.view()
	if err != nil {
		return Status{}, err
	}
	findings, err := t.currentFindings()
	status := t.status(findings)
	status.Receipt = t.receipt(status)
	return status, err
}

func (v *snapshot) status(findings []finding.Finding) Status {
	status := Status{
		Session:       v.st.Info,
		Lang:          v.st.Lang,
		GlobalEnabled: v.settings.Advisors.Enabled,
		Override:      v.override(),
		Watching:      v.watching(),
		RecordOnly:    v.settings.Advisors.RecordOnly,
		Unread:        v.unread(),
		GateMode:      gate.Mode(v.st.GateMode),
		GateClosed:    v.st.Clarify.GateClosed() && v.clarifying(),
		ReadOnly:      v.st.Clarify.ReadOnly && v.clarifying(),
		Task:          v.st.Clarify.Task,
		Advisors:      []AdvisorStatus{},
		Usage:         v.st.Reviews.usage(),
		Findings:      findings,
		Notices:       slices.DeleteFunc(append([]Notice{}, v.st.Notices...), func(n Notice) bool { return !v.stands(n) }),
	}
	status.NeedsAnswers = v.needsAnswers()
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
	if v.st.Reviews.NoAdvisor && !status.Reviewing && status.Watching {
		status.Unreviewed = new(text.NoAdvisorOn)
	}
	status.Coverage = v.st.Coverage.report(*cmp.Or(status.Unreviewed, &text.UnseenWaiting))
	if v.settings.AdvisorsErr != nil {
		status.Unreviewed = new(safe(text.Of(v.settings.AdvisorsErr)))
	} else if missed := status.Coverage.Missed(); status.Unreviewed == nil && status.Watching && len(missed) > 0 {
		status.Unreviewed = new(missed[0].Describe())
	}
	return status
}

// unread is false once a review has all that a cancelled or crashed turn left.
func (v *snapshot) unread() bool {
	r := v.st.Reviews
	handedOver := v.st.ProviderChosen && r.Covered == v.st.Journal
	return r.Corrected || r.Worthwhile && !handedOver
}

// FullyReviewed reports whether the advisors are on, and have given a verdict on all of the work.
func (s Status) FullyReviewed() bool {
	idle := !s.Reviewing && !s.Unread
	return s.Watching && idle && s.Unreviewed == nil && len(s.Coverage.Unseen) == 0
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
