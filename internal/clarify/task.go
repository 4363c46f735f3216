package clarify

import (
	"strings"

	"spotter/internal/clarify/judge"
	"spotter/internal/secret"
	"spotter/internal/text"
)

// MaxOwnBrief is the longest brief that a user can give, and the most that is
// kept of an approved plan, in characters.
const MaxOwnBrief = 20000

// EndTask forgets the task with its brief and answers, and opens the gate. The
// next message is judged as a first one. Only the user's word may lead here.
func (s *State) EndTask() {
	s.replaceTask("")
	s.Closed, s.Begun, s.Discussed, s.Opinion, s.Hint = false, false, false, nil, ""
}

// replaceTask forgets what belonged to the last task. The gate stays as it is.
func (s *State) replaceTask(title string) {
	s.Task, s.Brief, s.ConfirmedAt = title, nil, 0
	s.Draft, s.ToShow, s.Shown = nil, "", false
	s.Interview = Interview{Overrun: s.Interview.Overrun}
}

// userMovedOn reports whether the new task that the agent names is one that the
// user has just written about. The agent's word alone ends no task.
func (s *State) userMovedOn(args StartArgs) bool {
	named := text.Fold(args.Task)
	if !s.Interview.Spoken || !args.isNewTask() || strings.Contains(named, text.Fold(s.Task)) {
		return false
	}
	quoted := s.Latest != "" && strings.Contains(named, text.Fold(s.Latest)) && !judge.Continues(s.Latest)
	return quoted || judge.SharesTopic(args.Task, s.Latest) && !judge.SharesTopic(args.Task, s.Task)
}

// SetBrief makes the user's own text the confirmed brief, in place of any other.
func (s *State) SetBrief(words string) (*Brief, error) {
	words = cleanText(words)
	switch {
	case text.Fold(words) == "":
		return nil, text.BriefEmpty
	case text.Len(words) > MaxOwnBrief:
		return nil, text.BriefTooLong.With(MaxOwnBrief)
	}
	title, _, _ := strings.Cut(words, "\n")
	s.replaceTask(secret.Head(strings.TrimLeft(title, "# "), maxKept))
	s.Draft = &Brief{Requirements: words}
	s.accept()
	return s.Brief, nil
}

// ApprovePlan makes the plan that the user approved in the host the brief.
func (s *State) ApprovePlan(plan string) *Brief {
	s.Draft = &Brief{Requirements: secret.Head(plan, MaxOwnBrief)}
	s.accept()
	return s.Brief
}

// BriefForReview returns the brief that reviews hold the agent to, if there is one.
func (s *State) BriefForReview() (brief *Brief, confirmed bool) {
	if s.Brief != nil {
		return s.Brief, true
	}
	return s.Draft, false
}

// LanguageFor returns the language for a card that holds the agent's words. It
// is the user's, unless they have typed too little to tell, such as one English word.
func (s *State) LanguageFor(words string, known text.Lang) text.Lang {
	if text.Detect(s.Task, "") != "" || text.Detect(s.Latest, "") != "" {
		return known
	}
	return text.Detect(words, known)
}
