package engine

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// ReviewOptions says how to review a saved session.
type ReviewOptions struct {
	Workspace string // where the roster comes from, and what the advisors' tools read
	NoModel   bool   // run the checks alone
}

// Report is the result of reviewing a saved session or a diff.
type Report struct {
	Findings []finding.Finding `json:"findings"` // those still open at its end, gravest first
	Settled  []finding.Finding `json:"settled"`  // those raised and then settled, in order
	Coverage Coverage          `json:"coverage"`
	Advisors []AdvisorStatus   `json:"advisors"`
	Usage    model.Usage       `json:"usage"`
	// Unreviewed says why an advisor gave no verdict, if one did not.
	Unreviewed *text.Phrase  `json:"unreviewed"`
	Warnings   []text.Phrase `json:"warnings"`
	// LockFiles are those of a diff. Advisors get only their names, and they do not count as unseen.
	LockFiles []string `json:"lockFiles,omitempty"`
}

// Review replays events through the checks and has the advisors read them. A
// tool event with no Changes gets those that its arguments state. Nothing is stored.
func (e *Engine) Review(ctx context.Context, events []session.Event, o ReviewOptions) (Report, error) {
	s, discard, err := e.temporarySession(o.Workspace)
	if err != nil {
		return Report{}, err
	}
	defer discard()
	s.ownLedger = true
	if err := s.reviewOnce(ctx, o.NoModel, func(t *tx) { t.replay(events) }); err != nil {
		return Report{}, err
	}
	status, err := s.Status()
	report := newReport(status, s.settings.Problems, o.NoModel, func(f finding.Finding) bool { return f.Delivery != finding.Inherited })
	report.Settled = finding.Where(status.Findings, func(f finding.Finding) bool { return f.State != finding.Open && f.State != finding.Dismissed })
	return report, err
}

// temporarySession returns a session for one review that the user has asked for.
func (e *Engine) temporarySession(workspace string) (s *Session, discard func(), err error) {
	dir, err := os.MkdirTemp("", "spotter-review-")
	if err != nil {
		return nil, nil, err
	}
	config := e.config
	config.Host = Passive{}
	config.Settings = func() settings.Resolved {
		asked := e.config.Settings() // The user reads its findings.
		asked.Advisors.Checks, asked.Advisors.RecordOnly = true, false
		return asked
	}
	s = New(config).Session(session.Info{ID: filepath.Base(dir), Host: "cli", Workspace: workspace})
	s.dir, s.saved = dir, true
	return s, func() { os.RemoveAll(dir) }, nil
}

// reviewOnce has the advisors read what enter puts in the session.
func (s *Session) reviewOnce(ctx context.Context, noModel bool, enter func(*tx)) error {
	err := s.update(func(t *tx) {
		if enter(t); !noModel && t.settings.AdvisorsErr == nil {
			t.requestReview(advisor.TurnEnd)
		}
	})
	if err == nil && !noModel {
		err = s.Work(ctx)
	}
	return cmp.Or(err, ctx.Err())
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

// newReport lists the open findings that belong to the review, and counts the others.
func newReport(status Status, problems []text.Phrase, noModel bool, belongs func(finding.Finding) bool) Report {
	r := Report{Settled: []finding.Finding{}, Advisors: status.Advisors, Usage: status.Usage, Warnings: append([]text.Phrase{}, problems...)}
	r.Findings = finding.Where(status.Open(), belongs)
	slices.SortStableFunc(r.Findings, func(a, b finding.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	if others := len(status.Open()) - len(r.Findings); others > 0 {
		r.Warnings = append(r.Warnings, text.OpenElsewhere.With(others))
	}
	r.Coverage = Coverage{Unseen: []Unseen{}, Dropped: []DroppedNote{}}
	if !noModel {
		r.Unreviewed, r.Coverage = status.Unreviewed, status.Coverage
		if len(status.Advisors) == 0 && r.Unreviewed == nil {
			r.Unreviewed = new(text.NoAdvisorOn)
		}
	}
	for _, notice := range status.Notices {
		if notice.Finding == "" {
			r.Warnings = append(r.Warnings, notice.Phrase)
		}
	}
	return r
}
