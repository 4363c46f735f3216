package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Effort is how often Spotter has stepped into a session, and what its models used.
type Effort struct {
	Interruptions int          `json:"interruptions"` // times that the agent was sent back to work
	HeldCalls     int          `json:"heldCalls"`     // by the guard
	Models        []ModelUsage `json:"models"`
}

// ModelUsage is the tokens that went to one model.
type ModelUsage struct {
	Model string `json:"model"` // "provider/model"; empty if an earlier release did not note it
	model.Usage
}

func (e *Effort) spend(route model.Route, used model.Usage) {
	e.addUsage(ModelUsage{route.Provider + "/" + route.Model, used})
}

func (e *Effort) addUsage(used ModelUsage) {
	i := slices.IndexFunc(e.Models, func(known ModelUsage) bool { return known.Model == used.Model })
	switch {
	case used.Usage == model.Usage{}:
	case i < 0:
		e.Models = append(e.Models, used)
	default:
		e.Models[i].Usage = e.Models[i].Add(used.Usage)
	}
}

// addSession adds a session's effort, with the tokens that it counted before it noted their models.
func (e *Effort) addSession(st *state) {
	e.Interruptions += st.Effort.Interruptions
	e.HeldCalls += st.Effort.HeldCalls
	rest := st.Reviews.usage()
	for _, used := range st.Effort.Models {
		e.addUsage(used)
		rest = model.Usage{Uncached: max(0, rest.Uncached-used.Uncached), Cached: max(0, rest.Cached-used.Cached), Output: max(0, rest.Output-used.Output)}
	}
	e.addUsage(ModelUsage{Usage: rest})
}

// SourceTotals is what became of the findings of one check or advisor.
type SourceTotals struct {
	Source    string `json:"source"`
	Raised    int    `json:"raised"`
	Fixed     int    `json:"fixed"`
	Dismissed int    `json:"dismissed"`
	Open      int    `json:"open"`
	Changed   int    `json:"changed"`
	Stale     int    `json:"stale"`
}

func (s *SourceTotals) count(state finding.State) {
	s.Raised++
	switch state {
	case finding.Fixed:
		s.Fixed++
	case finding.Dismissed:
		s.Dismissed++
	case finding.Open:
		s.Open++
	case finding.Changed:
		s.Changed++
	case finding.Stale:
		s.Stale++
	}
}

// Totals sums up all that is stored.
type Totals struct {
	Sessions int            `json:"sessions"`
	Sources  []SourceTotals `json:"sources"` // the busiest first
	Effort
	Problems []text.Phrase `json:"-"` // what could not be read, and so is not counted
}

// Totals counts the findings that were raised since a moment, and the whole of each session that was used since.
func (e *Engine) Totals(since time.Time) (Totals, error) {
	totals := Totals{Sources: []SourceTotals{}, Effort: Effort{Models: []ModelUsage{}}}
	stored, err := e.storedSessions()
	for _, s := range stored {
		if s.active.Before(since) {
			continue
		}
		var st state
		if err := store.Load(filepath.Join(s.dir, stateFile), formatVersion, &st); err != nil {
			totals.Problems = append(totals.Problems, text.Of(err))
		} else if st.Info.ID != "" {
			totals.Sessions++
			totals.addSession(&st)
		}
	}
	imported := map[string]bool{}
	for _, folder := range e.projectFolders() {
		var ledger finding.Stored
		if err := store.Load(filepath.Join(folder, ledgerFile), finding.Version, &ledger); err != nil {
			totals.Problems = append(totals.Problems, text.Of(err))
			continue
		}
		totals.addLedger(ledger, since)
		for _, key := range ledger.Imported {
			imported[key] = true
		}
	}
	for _, s := range stored { // Findings of format 1 join a ledger only when it is next changed.
		if key := filepath.Base(s.dir); !imported[key] {
			var ledger finding.Stored
			ledger.Import(key, "", readFormer(s.dir))
			totals.addLedger(ledger, since)
		}
	}
	slices.SortFunc(totals.Sources, func(a, b SourceTotals) int { return cmp.Or(b.Raised-a.Raised, cmp.Compare(a.Source, b.Source)) })
	slices.SortFunc(totals.Models, func(a, b ModelUsage) int { return cmp.Compare(a.Model, b.Model) })
	return totals, err
}

func (t *Totals) addLedger(ledger finding.Stored, since time.Time) {
	for _, entry := range ledger.Entries {
		if !entry.Raised.Before(since) {
			t.source(entry.Source).count(entry.State)
		}
	}
}

func (t *Totals) source(name string) *SourceTotals {
	i := slices.IndexFunc(t.Sources, func(s SourceTotals) bool { return s.Source == name })
	if i < 0 {
		i, t.Sources = len(t.Sources), append(t.Sources, SourceTotals{Source: name})
	}
	return &t.Sources[i]
}

// projectFolders lists the folders of all work trees and repositories.
func (e *Engine) projectFolders() (folders []string) {
	projects := filepath.Dir(e.config.Home.Project(""))
	entries, _ := os.ReadDir(projects) // Without the folder there are none.
	for _, entry := range entries {
		if entry.IsDir() && store.IsKey(entry.Name()) {
			folders = append(folders, filepath.Join(projects, entry.Name()))
		}
	}
	return folders
}
