// Package finding owns what happens to a note once a check or an advisor has
// written it: proving its evidence, merging it, keeping it in the ledger, and
// deciding when the agent hears of it.
package finding

import "strconv"

// Severity says how much a note matters.
type Severity string

const (
	Nit     Severity = "nit"
	Concern Severity = "concern"
	Blocker Severity = "blocker"
)

// Rank orders severities, from 0 for a nit.
func (s Severity) Rank() int {
	switch s {
	case Blocker:
		return 2
	case Concern:
		return 1
	}
	return 0
}

// Evidence is the text on which a note rests.
type Evidence struct {
	Path  string `json:"path,omitempty"`
	Quote string `json:"quote"`
	// Line is set only in the report of a diff. It counts from 1.
	Line int `json:"line,omitempty"`
}

// Place returns "path:line", or as much of it as is known.
func (e Evidence) Place() string {
	if e.Path == "" || e.Line == 0 {
		return e.Path
	}
	return e.Path + ":" + strconv.Itoa(e.Line)
}

// Note is one point made by a check or an advisor.
type Note struct {
	Source   string   `json:"source"` // an advisor's name, or "check:" and the check's
	Severity Severity `json:"severity"`
	Text     string   `json:"note"`
	Kind     string   `json:"kind,omitempty"`
	Evidence Evidence `json:"evidence,omitzero"`
	// Key is set by checks alone. Notes with one key are one finding.
	Key string `json:"key,omitempty"`
}

// FromCheck reports whether a rule wrote the note, not a model.
func (n Note) FromCheck() bool { return n.Key != "" }
