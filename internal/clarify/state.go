// Package clarify owns what happens before the work: judging the user's
// message, the interview, and the brief. Everything is a plain function of
// State and an event. Two functions alone open the gate, open and accept, and
// only the user's own message or answer reaches them.
package clarify

import (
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
	Lang     text.Lang
	Attended bool // somebody can answer
	Planning bool // the host's plan mode confirms the brief
}

// Mode returns the gate's mode.
func (p Policy) Mode() gate.Mode { return gate.Mode(p.GateMode) }

func (p Policy) judge(message string, attachments int) judge.Verdict {
	return judge.Judge(message, judge.Options{Intensity: p.Intensity, SkipWords: p.BypassKeywords, Attachments: attachments})
}

// State is where one session stands with its task.
type State struct {
	Messages int    `json:"messages"` // how many the user has sent
	Latest   string `json:"latest,omitempty"`
	Skipped  bool   `json:"skipped,omitempty"` // the latest message waived questions
	Task     string `json:"task,omitempty"`
	Begun    bool   `json:"begun,omitempty"` // there is a task that later messages continue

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

// Heard is what a user's message led to.
type Heard struct {
	NewTask   bool
	Confirmed *Brief // the brief that it said yes to
}

// Hear takes a message in the user's own words. previous is the agent's last answer.
func (s *State) Hear(message string, attachments int, previous string, p Policy) Heard {
	s.Settle(nil, p)
	verdict := p.judge(message, attachments)
	earlier, shown := s.Latest, s.Shown
	s.Messages++
	s.Latest, s.Shown, s.Hint = secret.Head(message, maxKept), false, ""
	s.Skipped = verdict.Kind == judge.Skip

	switch {
	case s.Skipped:
		s.open(p)
		return Heard{NewTask: true}
	case s.Closed && shown && judge.Affirms(message):
		s.accept()
		s.Hint = text.HintConfirmed.In(p.Lang)
		return Heard{Confirmed: s.Brief}
	case s.interviewing():
		s.Interview.userWrote(message, p)
		s.Hint = s.reminder(message, p).In(p.Lang)
		return Heard{}
	case verdict.Kind != judge.Task && !verdict.Ask && (verdict.Sure || verdict.Kind != judge.Question):
		return Heard{}
	case s.Begun:
		if p.SecondOpinion && !judge.Continues(message) && (verdict.Ask || !verdict.Sure) {
			s.Opinion = &Opinion{Message: s.Messages, Missing: verdict.Missing, Later: true, Earlier: earlier, Answer: previous, Attachments: attachments}
		}
		return Heard{}
	}
	s.Task, s.Begun = s.Latest, verdict.Kind == judge.Task
	if p.SecondOpinion && !verdict.Sure {
		s.Opinion = &Opinion{Message: s.Messages, Missing: verdict.Missing, Local: verdict.Ask, Answer: previous, Attachments: attachments}
	} else if verdict.Ask {
		s.closeOnVague(verdict.Missing, p)
	}
	return Heard{NewTask: true}
}

// reminder tells the agent why a message has left the gate closed.
func (s *State) reminder(message string, p Policy) text.Phrase {
	if s.Draft != nil && judge.Affirms(message) {
		return text.HintYesUnshown
	}
	return text.HintStillClosed.With(p.wayForward())
}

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

// ApprovePlan makes the plan that the user approved in the host the brief.
func (s *State) ApprovePlan(plan string) *Brief {
	s.Draft = &Brief{Requirements: secret.Head(plan, maxPlan)}
	s.accept()
	return s.Brief
}

// Yardstick returns the brief that reviews hold the agent to, if there is one.
func (s *State) Yardstick() (brief *Brief, confirmed bool) {
	if s.Brief != nil {
		return s.Brief, true
	}
	return s.Draft, false
}

// close starts an interview, unless one is under way: an agent cannot get
// round the limits by starting again.
func (s *State) close(missing []string) {
	s.Opinion = nil
	if s.Closed {
		return
	}
	s.Closed, s.Begun, s.Draft, s.ToShow, s.Shown = true, true, nil, "", false
	s.Interview = Interview{Missing: missing}
}

// closeOnVague starts the interview for a new task, the latest message.
func (s *State) closeOnVague(missing []string, p Policy) {
	s.Closed, s.Task, s.Brief = false, s.Latest, nil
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
	s.Closed, s.Begun, s.Interview = false, true, Interview{}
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
func (p Policy) Denial(what text.Phrase) string {
	return text.GateDenied.With(what, p.wayForward()).In(p.Lang)
}

// Warn notes a change that ran while the gate was closed. It reports whether
// this is the first, of which agent and user are told.
func (s *State) Warn(p Policy) bool {
	if s.Interview.Warned {
		return false
	}
	s.Interview.Warned = true
	if p.Attended || s.Draft == nil {
		s.Hint = text.HintWarned.With(p.wayForward()).In(p.Lang)
	}
	return true
}
