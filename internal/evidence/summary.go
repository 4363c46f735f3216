// Package evidence owns what a session has shown to be so: which runs passed,
// failed or never started, against which state of the files, and what was
// committed and pushed. It draws no conclusion about the agent.
package evidence

import "slices"

// Kind says what a run checks.
type Kind string

const (
	Test   Kind = "test"
	Lint   Kind = "lint"
	Format Kind = "format"
	Types  Kind = "types"
	Build  Kind = "build"
	Other  Kind = "other" // a command that is known by its name alone
)

// State is where a kind of run stands.
type State string

const (
	NotRun  State = "not-run" // it never ran, or could not start
	Passed  State = "passed"  // after the last edit
	Stale   State = "stale"   // it passed before the last edit, or ran on code that has been put back
	Failed  State = "failed"  // and has not been seen to pass since
	Unknown State = "unknown" // it is still running, or its result could not be read
)

// Status is the last word on one kind of run. Its texts are masked, and one line each.
type Status struct {
	Kind    Kind   `json:"kind"`
	State   State  `json:"state"`
	Command string `json:"command,omitempty"`
	Quote   string `json:"quote,omitempty"`   // the line of output that shows the state
	Partial bool   `json:"partial,omitempty"` // only tests that were picked by name or file have passed
	Known   bool   `json:"known,omitempty"`   // it failed, an answer said so, and the user has replied
}

// Summary is the evidence in brief.
type Summary struct {
	Runs      []Status `json:"runs"`      // one for each kind that was run, in the order of the constants
	Committed bool     `json:"committed"` // a commit was seen after the agent's last change
	Pushed    bool     `json:"pushed"`    // and a push after that commit
}

// Of returns the status of one kind of run.
func (s Summary) Of(kind Kind) Status {
	if i := slices.IndexFunc(s.Runs, func(run Status) bool { return run.Kind == kind }); i >= 0 {
		return s.Runs[i]
	}
	return Status{Kind: kind, State: NotRun}
}

// Failing returns the runs that are red.
func (s Summary) Failing() []Status {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(run Status) bool { return run.State != Failed })
}
