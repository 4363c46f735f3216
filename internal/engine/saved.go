package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// ReviewOptions says how to review a saved session.
type ReviewOptions struct {
	Workspace string // where the roster comes from, and what the advisors' tools read
	// ProjectFiles, if set, gives the roster and guidance in place of the workspace's own.
	ProjectFiles roster.ProjectFiles
	NoModel      bool // run the checks alone
	// Diff says that the events are the work tree's changes as they are now, so that their findings join its ledger.
	Diff bool
}

// Report is the result of reviewing a saved session.
type Report struct {
	Findings []finding.Finding `json:"findings"` // those still open at its end, gravest first
	Settled  []finding.Finding `json:"settled"`  // those raised and then settled, in order
	Coverage Coverage          `json:"coverage"`
	Advisors []AdvisorStatus   `json:"advisors"`
	Usage    model.Usage       `json:"usage"`
	// Unreviewed says why an advisor gave no verdict, if one did not.
	Unreviewed *text.Phrase  `json:"unreviewed"`
	Warnings   []text.Phrase `json:"warnings"`
}

// Review replays events through the checks and has the advisors read them. A
// tool event with no Changes gets those that its arguments state. Only a diff's findings are stored.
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
	s := New(config).Session(session.Info{ID: filepath.Base(dir), Host: "cli", Workspace: o.Workspace})
	s.dir, s.saved, s.projectFiles = dir, true, o.ProjectFiles
	problems := slices.Clone(s.settings.Problems)
	if s.ownLedger = !o.Diff; o.Diff {
		problems = append(problems, s.joinLedger(events)...)
	}

	err = s.update(func(t *tx) {
		t.recheck()
		t.replay(events)
		if !o.NoModel && t.settings.AdvisorsErr == nil {
			t.requestReview(advisor.TurnEnd)
		}
	})
	if err == nil && !o.NoModel {
		err = s.Work(ctx)
	}
	if err == nil && o.Diff {
		err = s.update(func(t *tx) { t.ledger().MarkHeard() })
	}
	if err != nil {
		return Report{}, err
	} else if ctx.Err() != nil {
		return Report{}, ctx.Err()
	}
	status, err := s.Status()
	return s.report(status, problems, o), err
}

// joinLedger prepares the review of a diff. If the ledger cannot be written, as
// in a read-only home, the review goes on without it and says so.
func (s *Session) joinLedger(events []session.Event) (problems []text.Phrase) {
	s.diff = map[string]session.Change{}
	for _, e := range events {
		for _, change := range e.Changes {
			s.diff[change.Path] = change
		}
	}
	l, err := s.lockLedger()
	if err == nil {
		err = store.Save(l.path, finding.Version, l.Stored)
		l.unlock()
	}
	if err != nil {
		s.ownLedger = true
		return []text.Phrase{text.LedgerUnwritable.With(err)}
	} else if l.damage != nil {
		return []text.Phrase{*l.damage}
	}
	return nil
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

func (s *Session) report(status Status, problems []text.Phrase, o ReviewOptions) Report {
	r := Report{Advisors: status.Advisors, Usage: status.Usage, Warnings: append([]text.Phrase{}, problems...)}
	// An advisor does not repeat what is open, so what stands in the diff's files is part of its verdict.
	r.Findings = finding.Where(status.Open(), func(f finding.Finding) bool {
		_, inDiff := s.diff[f.Evidence.Path]
		return f.Delivery != finding.Inherited || inDiff && !o.NoModel
	})
	slices.SortStableFunc(r.Findings, func(a, b finding.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	if others := len(status.Open()) - len(r.Findings); others > 0 {
		r.Warnings = append(r.Warnings, text.OpenElsewhere.With(others))
	}
	r.Settled = finding.Where(status.Findings, func(f finding.Finding) bool {
		return !o.Diff && f.State != finding.Open && f.State != finding.Dismissed
	})
	r.Coverage = Coverage{Unseen: []Unseen{}, Dropped: []DroppedNote{}}
	if !o.NoModel {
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
