package engine

import (
	"slices"
	"time"

	"spotter/internal/evidence"
	"spotter/internal/finding"
)

// Need is something for which a session waits for its user.
type Need string

const (
	NeedsAnswers  Need = "answers"  // the gate holds changes
	NeedsApproval Need = "approval" // the guard has held a call since the user last wrote
	NeedsDecision Need = "findings" // a concern or blocker of its own is open
)

// Account is what a whole session has done, and where it stands.
type Account struct {
	Status
	Active   time.Time        `json:"active,omitzero"` // when the user or the agent last did something
	Request  string           `json:"request"`         // what the user last asked for, masked
	Needs    []Need           `json:"needs"`
	Evidence evidence.Summary `json:"evidence"`
	// Acceptance is how each of the brief's commands stands.
	Acceptance []evidence.Status `json:"acceptance"`
	Changes    int               `json:"changes"` // to files, as seen by Spotter
	Effort     Effort            `json:"effort"`
}

// Account reports on the whole session.
func (s *Session) Account() (Account, error) {
	v, err := s.view()
	if err != nil {
		return Account{}, err
	}
	findings, err := v.currentFindings()
	a := Account{
		Status: v.status(findings), Active: v.st.active(), Request: v.st.Guard.Request,
		Evidence: v.st.Checks.Summary(), Acceptance: []evidence.Status{}, Changes: v.st.Changes, Effort: Effort{Models: []ModelUsage{}},
	}
	a.Receipt = v.receipt(a.Status)
	a.Effort.addSession(v.st)
	if a.Brief != nil {
		for _, command := range a.Brief.Commands {
			a.Acceptance = append(a.Acceptance, evidence.Status{Kind: evidence.Other, Command: command, State: v.st.Checks.Evidence.StandingOf(command).State})
		}
	}
	a.Needs = v.needs(a.Own())
	return a, err
}

func (v *snapshot) needs(own []finding.Finding) []Need {
	needs := []Need{}
	if v.needsAnswers() {
		needs = append(needs, NeedsAnswers)
	}
	if v.st.Guard.AwaitsUser() {
		needs = append(needs, NeedsApproval)
	}
	if slices.ContainsFunc(own, func(f finding.Finding) bool { return f.State == finding.Open && f.Severity != finding.Nit }) {
		needs = append(needs, NeedsDecision)
	}
	return needs
}

// needsAnswers goes by the mode that the session ran with: a terminal cannot see a host's settings.
func (v *snapshot) needsAnswers() bool {
	return v.clarifying() && v.st.Clarify.Closed && v.st.holdsChanges()
}

// Own returns the findings that were raised in this session.
func (s Status) Own() []finding.Finding {
	return finding.Where(s.Findings, func(f finding.Finding) bool { return f.Delivery != finding.Inherited })
}

func (st *state) active() time.Time { return latest(st.Heard, st.Worked) }

func latest(moments ...time.Time) time.Time { return slices.MaxFunc(moments, time.Time.Compare) }
