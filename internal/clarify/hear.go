package clarify

import (
	"strings"

	"spotter/internal/clarify/judge"
	"spotter/internal/secret"
	"spotter/internal/text"
)

// Heard is what a user's message led to.
type Heard struct {
	NewTask    bool
	BriefEnded bool   // a confirmed brief went with the task before
	Confirmed  *Brief // the brief that it said yes to
}

// message is a user's message with what the judge makes of it.
type message struct {
	judge.Verdict
	text        string
	attachments int
	earlier     string // the user's message before it
	previous    string // the agent's answer to that
}

// Hear takes a message in the user's own words. previous is the agent's last answer.
func (s *State) Hear(words string, attachments int, previous string, p Policy) Heard {
	s.Settle(nil, p)
	m := message{p.judge(words, attachments), words, attachments, s.Latest, previous}
	shown, hadBrief := s.Shown, s.Brief != nil
	s.Messages++
	s.Latest, s.Shown, s.Hint = secret.Head(words, maxKept), false, ""
	s.Skipped = m.Kind == judge.Skip
	s.ReadOnly, s.ReadOnlyWarned = judge.ForbidsChanges(words), false
	if s.Closed && shown && judge.Affirms(words) {
		s.accept()
		s.Hint = text.HintConfirmed.In(p.Lang)
		return Heard{Confirmed: s.Brief}
	}
	ended := !p.Guest && s.endTaskIfAnother(&m, p)
	started := s.respond(m, p)
	s.Interview.Spoken = true
	return Heard{NewTask: ended || started, BriefEnded: hadBrief && s.Brief == nil}
}

// endTaskIfAnother ends the task if the message starts another one.
func (s *State) endTaskIfAnother(m *message, p Policy) bool {
	if task, ok := judge.AnnouncesTask(m.text); ok {
		s.EndTask()
		if !s.Skipped {
			m.Verdict = p.judge(task, m.attachments)
		}
		return true
	}
	if !s.Begun || !judge.Unrelated(m.text, s.subject(m.earlier, m.previous)) {
		return false
	}
	// This is an inference, and an answer in the chat can look the same, so it leaves the gate as it is.
	s.replaceTask(s.Latest)
	return true
}

// subject returns all that the task has been about.
func (s *State) subject(recent ...string) string {
	parts := append(recent, s.Task)
	for _, brief := range []*Brief{s.Brief, s.Draft} {
		if brief != nil {
			parts = append(parts, brief.Requirements, strings.Join(brief.Assumptions, "\n"), strings.Join(brief.Paths, "\n"))
		}
	}
	for _, point := range append(s.Interview.Answered, s.Interview.Open...) {
		parts = append(parts, point.Question, point.Answer)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// respond moves the gate as the message demands, and reports whether it began a task.
func (s *State) respond(m message, p Policy) (began bool) {
	switch {
	case s.Skipped:
		s.open(p)
		return true
	case s.interviewing():
		s.Interview.userWrote(m.text, p)
		s.Hint = s.reminder(m.text, p).In(p.Lang)
		return false
	case s.ReadOnly, m.isNoTask():
		s.Discussed = s.Discussed || m.Kind != judge.Reply
		return false
	case s.Begun:
		s.judgeLater(m, p)
		return false
	}
	s.Task, s.Begun = s.Latest, m.Kind == judge.Task
	// "Fix it" is clear after the answer to a question.
	if !s.Discussed || m.previous == "" || !judge.Continues(m.text) {
		s.judgeFirst(m, p)
	}
	s.Discussed = s.Discussed || m.Kind == judge.Question
	return true
}

func (m message) isNoTask() bool {
	return !m.Ask && (m.Kind == judge.Reply || m.Kind == judge.Question && m.Sure)
}

func (s *State) judgeFirst(m message, p Policy) {
	switch {
	case !m.Sure:
		s.doubt(&Opinion{Missing: m.Missing, Local: m.Ask, Answer: m.previous, Attachments: m.attachments}, p)
	case m.Ask:
		s.closeOnVague(m.Missing, p)
	}
}

func (s *State) judgeLater(m message, p Policy) {
	if judge.MayBeVagueTask(m.text, m.Verdict) {
		s.doubt(&Opinion{Missing: m.Missing, Later: true, Earlier: m.earlier, Answer: m.previous, Attachments: m.attachments}, p)
	}
}

// doubt leaves a message to the second opinion, if there is one.
func (s *State) doubt(opinion *Opinion, p Policy) {
	opinion.Message, s.Opinion = s.Messages, opinion
	if !p.SecondOpinion {
		s.Settle(nil, p)
	}
}

// reminder tells the agent why a message has left the gate closed.
func (s *State) reminder(message string, p Policy) text.Phrase {
	if s.Draft != nil && judge.Affirms(message) {
		return text.HintYesUnshown
	}
	return text.HintStillClosed.With(p.wayForward())
}
