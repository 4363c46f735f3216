// Package clarify owns what happens before the work: judging the user's
// message, the interview, and the brief. Everything is a plain function of
// State and an event. Three functions alone open the gate, open, accept and
// EndTask, and only the user's own message, answer or command reaches them.
package clarify

import (
	"io/fs"

	"spotter/internal/clarify/judge"
	"spotter/internal/gate"
	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// maxKept is how much of a message the state keeps.
const maxKept = 2000

// Policy is the settings and circumstances that a decision depends on.
type Policy struct {
	settings.Clarify
	Lang      text.Lang
	Attended  bool  // somebody can answer
	Planning  bool  // the host's plan mode confirms the brief
	Guest     bool  // the message is not from the session's owner
	Workspace fs.FS // may be nil
}

// Mode returns the gate's mode.
func (p Policy) Mode() gate.Mode { return gate.Mode(p.GateMode) }

func (p Policy) judge(message string, attachments int) judge.Verdict {
	return judge.Judge(message, judge.Options{
		Intensity: p.Intensity, SkipWords: p.BypassKeywords, Attachments: attachments, Guest: p.Guest, Workspace: p.Workspace,
	})
}

// State is where one session stands with its task.
type State struct {
	Messages  int    `json:"messages"` // how many the user has sent
	Latest    string `json:"latest,omitempty"`
	Skipped   bool   `json:"skipped,omitempty"` // the latest message waived questions
	Task      string `json:"task,omitempty"`
	Begun     bool   `json:"begun,omitempty"`     // there is a task that later messages continue
	Discussed bool   `json:"discussed,omitempty"` // the user has asked something that a first task can lean on

	ReadOnly       bool `json:"readOnly,omitempty"` // the latest message forbids all changes
	ReadOnlyWarned bool `json:"readOnlyWarned,omitempty"`

	Closed    bool      `json:"closed,omitempty"`
	Interview Interview `json:"interview,omitzero"`
	Opinion   *Opinion  `json:"opinion,omitempty"` // a second opinion that is due

	Brief       *Brief `json:"brief,omitempty"` // confirmed by the user
	ConfirmedAt int    `json:"confirmedAt,omitempty"`
	Draft       *Brief `json:"draft,omitempty"`  // proposed, and not confirmed
	ToShow      string `json:"toShow,omitempty"` // the draft as the agent must show it, where no card can
	Shown       bool   `json:"shown,omitempty"`  // the agent's latest message holds that

	Hint string `json:"hint,omitempty"` // for the agent's next step
}

// GateClosed reports whether a change would go against the user: no brief is
// confirmed, or they have forbidden changes for this turn.
func (s *State) GateClosed() bool { return s.Closed || s.ReadOnly }

// Said notes the agent's latest text.
func (s *State) Said(answer string, p Policy) {
	if s.Closed && s.Draft == nil && p.proceedsOnAssumptions() && statesAssumptions(answer) {
		s.Draft = &Brief{Requirements: secret.Head(answer, maxRequirements)}
		return
	}
	s.Shown = s.Closed && s.Draft != nil && shows(answer, s.ToShow)
}

// Changed notes that the agent has changed something.
func (s *State) Changed(p Policy) {
	s.Begun = true
	if s.Closed && !p.Mode().Holds() {
		s.Interview.Overrun = true
	}
}

// close starts an interview, unless one is under way: an agent cannot get
// round the limits by starting again.
func (s *State) close(missing []string) {
	s.Opinion = nil
	if s.Closed {
		return
	}
	s.Closed, s.Begun, s.Draft, s.ToShow, s.Shown = true, true, nil, "", false
	s.Interview = Interview{Missing: missing, Open: s.Interview.Open}
}

// closeOnVague starts the interview for a new task, the latest message.
func (s *State) closeOnVague(missing []string, p Policy) {
	s.replaceTask(s.Latest)
	s.Closed = false
	s.close(missing)
	s.Hint = text.HintVague.With(p.wayForward()).In(p.Lang)
}

// open lets the work go on without a brief, on the user's skip phrase.
func (s *State) open(p Policy) {
	if s.Closed {
		s.Hint = text.HintSkipped.In(p.Lang)
	} else if !s.Begun {
		s.Task = s.Latest
	}
	s.Closed, s.Begun, s.Interview = false, true, Interview{}
}

// accept makes the draft the brief, on the user's yes.
func (s *State) accept() {
	s.Brief, s.ConfirmedAt = s.Draft, s.Messages
	s.Draft, s.ToShow, s.Shown, s.Opinion, s.Hint = nil, "", false, nil, ""
	s.Closed, s.ReadOnly, s.Begun = false, false, true
	s.Interview = Interview{Open: s.Interview.Open} // An amended brief keeps these assumptions.
}

func (p Policy) proceedsOnAssumptions() bool { return !p.Attended && !p.Mode().Holds() }

// wayForward tells the agent how to get past a closed gate from here.
func (p Policy) wayForward() text.Phrase {
	switch {
	case p.proceedsOnAssumptions():
		return text.WayAssume
	case !p.Attended:
		return text.WayFinish
	case p.Planning:
		return text.WayPlan.With(p.MaxQuestionsPerRound)
	}
	return text.WayInterview.With(p.MaxQuestionsPerRound)
}

// Denial tells the agent which part of a call was held, and the way forward.
func (s *State) Denial(what text.Phrase, p Policy) string {
	if s.ReadOnly {
		return text.ReadOnlyDenied.With(what).In(p.Lang)
	}
	return text.GateDenied.With(what, p.wayForward()).In(p.Lang)
}

// WhyClosed tells the user why a change needs their approval.
func (s *State) WhyClosed() text.Phrase {
	if s.ReadOnly {
		return text.ClosedReadOnly
	}
	return text.ClosedUnconfirmed
}

// Warned reports whether agent and user know that changes run past the closed gate.
func (s *State) Warned() bool {
	if s.ReadOnly {
		return s.ReadOnlyWarned
	}
	return s.Interview.Warned
}

// Warn notes the first change that ran while the gate was closed, and returns
// what to tell the user.
func (s *State) Warn(p Policy) text.Phrase {
	if s.ReadOnly {
		s.ReadOnlyWarned, s.Hint = true, text.HintReadOnlyWarned.In(p.Lang)
		return text.ChangingReadOnly
	}
	s.Interview.Warned = true
	if p.Attended || s.Draft == nil {
		s.Hint = text.HintWarned.With(p.wayForward()).In(p.Lang)
	}
	return text.WorkingUnconfirmed
}
