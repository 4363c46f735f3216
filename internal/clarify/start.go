package clarify

import (
	"errors"
	"slices"
	"strings"

	"spotter/internal/clarify/judge"
	"spotter/internal/secret"
	"spotter/internal/text"
)

// StartResult is what grill_start returns.
type StartResult struct {
	Verdict       string   `json:"verdict"`
	Skip          bool     `json:"skip"`
	Reason        string   `json:"reason"`
	GateState     string   `json:"gate_state"`
	Answers       []Point  `json:"answers,omitempty"`
	OpenPoints    []Point  `json:"open_points,omitempty"`
	FocusHints    []string `json:"focus_hints,omitempty"`
	Hint          string   `json:"hint,omitempty"`
	MemoryContext string   `json:"memory_context,omitempty"`
	*Progress
}

// Progress is how far an interview has come.
type Progress struct {
	RoundsUsed           int     `json:"rounds_used"`
	MaxRounds            int     `json:"max_rounds"`
	MaxQuestions         int     `json:"max_questions_per_round"`
	Intensity            string  `json:"intensity"`
	History              []Round `json:"clarification_history"`
	ConfirmationRequired bool    `json:"confirmation_required"`
}

// Clear is the result that sends the agent straight to work.
func Clear(reason string) StartResult {
	return StartResult{Verdict: "clear", Skip: true, Reason: reason, GateState: "open"}
}

// Refusal is the result of a call that changed nothing.
func (s *State) Refusal(reason, hint string) StartResult {
	result := StartResult{Verdict: "needs-clarification", Reason: reason, GateState: "open", Hint: hint}
	if s.Closed {
		result.GateState = "closed"
	}
	return result
}

func (s *State) progress(reason string, hint text.Phrase, p Policy) StartResult {
	result := s.Refusal(reason, hint.In(p.Lang))
	result.Answers, result.OpenPoints = s.Interview.Answered, s.Interview.Open
	if len(s.Interview.Rounds) == 0 {
		result.FocusHints = s.Interview.Missing
	}
	result.Progress = &Progress{
		RoundsUsed:           len(s.Interview.Rounds),
		MaxRounds:            p.MaxRounds + s.Interview.Extra,
		MaxQuestions:         p.MaxQuestionsPerRound,
		Intensity:            p.Intensity,
		History:              append([]Round{}, s.Interview.Rounds...),
		ConfirmationRequired: !p.proceedsOnAssumptions(),
	}
	return result
}

// Start handles grill_start. It returns either questions to put to the user, or
// the result. What the agent says here can close the gate, and never opens it.
func (s *State) Start(args StartArgs, p Policy) ([]AskedQuestion, StartResult) {
	if !s.Closed {
		if result, clear := s.staysOpen(args, p); clear {
			return nil, result
		}
	}
	if s.userMovedOn(args) {
		s.replaceTask(secret.Head(args.Task, maxKept))
	}
	s.Hint = ""
	if summary := secret.Mask(strings.TrimSpace(args.AnswerSummary)); summary != "" {
		s.Interview.sumUp(Round{summary, args.AskedDimensions}, p)
	}
	// A question is put again only if the user has spoken since: they may have misclicked.
	questions := slices.DeleteFunc(slices.Clone(args.Questions), func(q AskedQuestion) bool {
		return !s.Interview.Spoken && indexOf(s.Interview.Answered, q.Question) >= 0
	})
	switch {
	case !p.Attended:
		s.Interview.leaveOpen(questions...)
		return nil, s.progress("unattended", p.wayForward(), p)
	case s.Interview.roundsLeft(p) == 0:
		s.Interview.leaveOpen(questions...)
		return nil, s.progress("max-rounds-reached", p.afterQuestions(text.StartAtLimit), p)
	case len(questions) > 0:
		asked := min(len(questions), p.MaxQuestionsPerRound)
		s.Interview.leaveOpen(questions[asked:]...)
		return questions[:asked], StartResult{}
	case len(s.Interview.Rounds) > 0:
		return nil, s.progress("confirmation-required", p.afterQuestions(text.StartAnswered), p)
	}
	return nil, s.progress("dimensions-missing", p.wayForward(), p)
}

// staysOpen answers a call that finds the gate open, or else closes the gate.
func (s *State) staysOpen(args StartArgs, p Policy) (StartResult, bool) {
	// The skip words are the user's: in the agent's text they count for nothing.
	verdict := judge.Judge(args.Task, judge.Options{Intensity: p.Intensity, Workspace: p.Workspace})
	confirmed := s.Brief != nil && s.ConfirmedAt == s.Messages
	switch {
	case s.Skipped:
		return Clear("bypass-keyword"), true
	case len(args.Questions) > 0:
	case args.Mode == "continue":
		return s.Refusal("no-active-task", text.StartNoTask.In(p.Lang)), true
	case confirmed && args.Mode != "drift-check":
		return Clear("confirmed"), true
	case !verdict.Ask && (s.Opinion == nil || !s.Opinion.Local):
		return Clear("dimensions-covered"), true
	}
	if s.userMovedOn(args) {
		s.replaceTask("")
	}
	if args.isNewTask() && s.Brief == nil { // A confirmed brief stands, with its title, until the user replaces it.
		s.Task = secret.Head(args.Task, maxKept)
	}
	s.close(verdict.Missing)
	return StartResult{}, false
}

func (p Policy) afterQuestions(lead text.Phrase) text.Phrase {
	if p.Planning {
		return lead.With(text.NextPlan)
	}
	return lead.With(text.NextConfirm)
}

// Answer takes what came back from a card of questions. It returns the result,
// and the user's answers as text.
func (s *State) Answer(questions []AskedQuestion, answers []Answer, cardErr error, p Policy) (StartResult, string) {
	if !s.Closed { // The user waived the questions while the card was up.
		return Clear("bypass-keyword"), ""
	}
	s.Interview.Spoken = false
	if errors.Is(cardErr, ErrNoCard) && len(answers) == 0 {
		s.Interview.count(Round{}, p)
		return s.progress("no-card", text.StartInChat, p), ""
	}
	round := s.Interview.take(questions, answers, p.Lang)
	s.Interview.count(round, p)
	switch {
	case cardErr != nil:
		return s.progress("questions-dismissed", text.StartDismissed, p), round.Answer
	case s.Interview.roundsLeft(p) == 0:
		return s.progress("max-rounds-reached", p.afterQuestions(text.StartAtLimit), p), round.Answer
	}
	return s.progress("confirmation-required", p.afterQuestions(text.StartAnswered), p), round.Answer
}

// take settles the questions that have an answer, and leaves the others open.
func (i *Interview) take(questions []AskedQuestion, answers []Answer, lang text.Lang) (round Round) {
	takeAll := slices.Contains(answerTo(questions[0].ID, answers).Selected, text.TakeAll.In(lang))
	var lines []string
	for _, q := range questions {
		answer := answerTo(q.ID, answers).text(lang)
		if answer == "" && takeAll {
			answer = q.recommendation()
		}
		if answer == "" {
			if indexOf(i.Answered, q.Question) < 0 {
				i.leaveOpen(q)
			}
			continue
		}
		i.settle(Point{Question: q.Question, Answer: answer})
		lines = append(lines, q.Question+" → "+answer)
		if q.Dimension != "" && !slices.Contains(round.Asked, q.Dimension) {
			round.Asked = append(round.Asked, q.Dimension)
		}
	}
	round.Answer = strings.Join(lines, "\n")
	return round
}

// text words an answer without the card's own additions.
func (a Answer) text(lang text.Lang) string {
	var parts []string
	for _, label := range a.Selected {
		if label != text.TakeAll.In(lang) {
			parts = append(parts, strings.TrimSuffix(label, text.Recommended.In(lang)))
		}
	}
	if a.Custom != "" {
		parts = append(parts, a.Custom)
	}
	return secret.Head(strings.Join(parts, "; "), maxSummary)
}
