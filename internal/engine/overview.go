package engine

import (
	"cmp"
	"time"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/store"
)

// Overview is what a list of sessions shows of one.
type Overview struct {
	Session  session.Info
	Active   time.Time
	Task     string // or else what the user last asked for, masked
	Watching bool
	Needs    []Need
	Open     int   // findings of its own
	Err      error // why some of it could not be read
}

// Overviews reports on many sessions. Unlike Account for each, it reads a work
// tree's ledger once, and holds only a session's own findings against the files.
func (e *Engine) Overviews(infos []session.Info) []Overview {
	ledgers := map[string]*finding.Stored{}
	all := make([]Overview, len(infos))
	for i, info := range infos {
		all[i] = e.Session(info).overview(ledgers)
	}
	return all
}

func (s *Session) overview(ledgers map[string]*finding.Stored) Overview {
	v, err := s.view()
	if err != nil {
		return Overview{Session: s.info, Needs: []Need{}, Err: err}
	}
	own, err := v.ownFindings(ledgers)
	return Overview{
		Session: s.info, Active: v.st.active(), Task: cmp.Or(v.st.Clarify.Task, v.st.Guard.Request), Watching: v.watching(),
		Needs: v.needs(own), Open: len(finding.InState(own, finding.Open)), Err: err,
	}
}

// ownFindings is currentFindings for those that the session raised. ledgers keeps what it reads, by path.
func (v *snapshot) ownFindings(ledgers map[string]*finding.Stored) ([]finding.Finding, error) {
	path := v.ledgerPath()
	if ledgers[path] == nil {
		stored := &finding.Stored{}
		if err := store.Load(path, finding.Version, stored); err != nil {
			return nil, err
		}
		ledgers[path] = stored
	}
	former := v.importFormer(ledgers[path], true)
	ledger := ledgers[path].RaisedIn(v.key())
	if len(ledger.Findings) > 0 {
		v.applyDismissals(ledger, former)
		v.recheckUnsaved(ledger)
	}
	return ledger.Findings, nil
}
