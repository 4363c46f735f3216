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
	if s.Interview.Spoken && args.isNewTask() && !strings.Contains(text.Fold(args.Task), text.Fold(s.Task)) {
		s.Task, s.Interview.Rounds, s.Interview.Extra = secret.Head(args.Task, maxKept), nil, 0 // The user has moved on.
	}
	s.Hint, s.Interview.Spoken = "", false
	if summary := secret.Mask(strings.TrimSpace(args.AnswerSummary)); summary != "" {
		s.Interview.sumUp(Round{summary, args.AskedDimensions}, p)
	}
	questions := slices.DeleteFunc(slices.Clone(args.Questions), func(q AskedQuestion) bool { return indexOf(s.Interview.Answered, q.Question) >= 0 })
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
	verdict := judge.Judge(args.Task, judge.Options{Intensity: p.Intensity})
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
	if args.isNewTask() && !confirmed { // The confirmed brief stands until the user replaces it.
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

// Card words questions for the host's card. The first offers to take every
// recommendation at once.
func Card(questions []AskedQuestion, lang text.Lang) []Question {
	card := make([]Question, len(questions))
	for i, q := range questions {
		card[i] = Question{ID: q.ID, Header: q.Header, Question: q.Question, MultiSelect: q.MultiSelect}
		for j, option := range q.Options {
			if j == q.recommended {
				option.Label += text.Recommended.In(lang)
			}
			card[i].Options = append(card[i].Options, Option{option.Label, option.Description})
		}
	}
	if len(card) > 1 {
		card[0].Options = append(card[0].Options, Option{text.TakeAll.In(lang), text.TakeAllHow.In(lang)})
	}
	return card
}

// Answer takes what came back from a card of questions. It returns the result,
// and the user's answers as text.
func (s *State) Answer(questions []AskedQuestion, answers []Answer, cardErr error, p Policy) (StartResult, string) {
	switch {
	case !s.Closed: // The user waived the questions while the card was up.
		return Clear("bypass-keyword"), ""
	case errors.Is(cardErr, ErrNoCard):
		s.Interview.count(Round{}, p)
		return s.progress("no-card", text.StartInChat, p), ""
	case cardErr != nil:
		s.Interview.leaveOpen(questions...)
		s.Interview.count(Round{}, p)
		return s.progress("questions-dismissed", text.StartDismissed, p), ""
	}
	takeAll := slices.Contains(answerTo(questions[0].ID, answers).Selected, text.TakeAll.In(p.Lang))
	round, lines := Round{}, []string(nil)
	for _, q := range questions {
		answer := answerTo(q.ID, answers).text(p.Lang)
		if answer == "" && takeAll {
			answer = q.recommendation()
		}
		if answer == "" {
			s.Interview.leaveOpen(q)
			continue
		}
		s.Interview.settle(Point{q.Question, answer})
		lines = append(lines, q.Question+" → "+answer)
		if q.Dimension != "" && !slices.Contains(round.Asked, q.Dimension) {
			round.Asked = append(round.Asked, q.Dimension)
		}
	}
	round.Answer = strings.Join(lines, "\n")
	s.Interview.count(round, p)
	if s.Interview.roundsLeft(p) == 0 {
		return s.progress("max-rounds-reached", p.afterQuestions(text.StartAtLimit), p), round.Answer
	}
	return s.progress("confirmation-required", p.afterQuestions(text.StartAnswered), p), round.Answer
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
