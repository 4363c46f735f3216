package engine

import (
	"context"
	"os"
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// ReviewOptions says how to review a saved session.
type ReviewOptions struct {
	Workspace string // where the roster comes from, and what the advisors' tools read
	// ProjectFiles, if set, gives the roster and guidance in place of the workspace's own.
	ProjectFiles roster.ProjectFiles
	NoModel      bool // run the checks alone
}

// Report is the result of reviewing a saved session.
type Report struct {
	Findings []finding.Finding `json:"findings"` // those still open at its end, gravest first
	Advisors []AdvisorStatus   `json:"advisors"`
	Usage    model.Usage       `json:"usage"`
	// Unreviewed says why an advisor gave no verdict, if one did not.
	Unreviewed *text.Phrase  `json:"unreviewed"`
	Warnings   []text.Phrase `json:"warnings"`
}

// Review replays events through the checks and has the advisors read them. A
// tool event with no Changes gets those that its arguments state. It stores nothing.
func (e *Engine) Review(ctx context.Context, events []session.Event, o ReviewOptions) (Report, error) {
	dir, err := os.MkdirTemp("", "spotter-review-")
	if err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(dir)
	config := e.config
	config.Host = Passive{}
	config.Settings = func() settings.Resolved {
		asked := e.config.Settings() // The user asked for this review, and reads its findings.
		asked.Advisors.Checks, asked.Advisors.RecordOnly = true, false
		return asked
	}
	s := New(config).Session(session.Info{ID: "saved", Host: "cli", Workspace: o.Workspace})
	s.dir, s.saved, s.projectFiles = dir, true, o.ProjectFiles

	err = s.update(func(t *tx) {
		t.replay(events)
		if !o.NoModel && t.settings.AdvisorsErr == nil {
			t.requestReview(advisor.TurnEnd)
		}
	})
	if err == nil && !o.NoModel {
		err = s.Work(ctx)
	}
	if err != nil {
		return Report{}, err
	} else if ctx.Err() != nil {
		return Report{}, ctx.Err()
	}
	status, err := s.Status()
	return status.report(s.settings.Problems, o), err
}

func (t *tx) replay(events []session.Event) {
	for _, e := range events {
		e.Call = e.Parsed()
		switch {
		case e.Type == session.User:
			t.st.Lang = text.Detect(e.Text, t.st.Lang)
		case e.Type == session.Tool && t.st.Clarify.Replay(e):
			continue
		case e.Type == session.Tool && e.Changes == nil:
			e.Changes = e.StatedChanges()
		}
		t.record(e)
	}
	if len(events) > 0 && events[len(events)-1].Type == session.Assistant {
		t.record(session.Event{Type: session.End})
	}
}

func (s Status) report(problems []text.Phrase, o ReviewOptions) Report {
	r := Report{Findings: append([]finding.Finding{}, s.Open()...), Advisors: s.Advisors, Usage: s.Usage, Warnings: append([]text.Phrase{}, problems...)}
	slices.SortStableFunc(r.Findings, func(a, b finding.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	if !o.NoModel {
		r.Unreviewed = s.Unreviewed
		if len(s.Advisors) == 0 && r.Unreviewed == nil {
			r.Unreviewed = new(text.NoAdvisorOn)
		}
	}
	for _, notice := range s.Notices {
		if notice.Finding == "" {
			r.Warnings = append(r.Warnings, notice.Phrase)
		}
	}
	return r
}
