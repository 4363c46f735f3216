package clarify

import (
	"slices"
	"strings"

	"spotter/internal/clarify/judge/prose"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

// HostQuestionTool is the host's own way to ask, to which the same limits apply.
const HostQuestionTool = "ask_user_question"

// maxOpenPoints bounds the assumptions that an interview can add to a brief.
const maxOpenPoints = 30

// Interview is the questions asked since the gate closed.
type Interview struct {
	Missing  []string `json:"missing,omitempty"` // what the judge found lacking
	Rounds   []Round  `json:"rounds,omitempty"`
	Extra    int      `json:"extra,omitempty"` // rounds that the user asked for past the limit
	Answered []Point  `json:"answered,omitempty"`
	Open     []Point  `json:"open,omitempty"`    // they become assumptions
	Recent   bool     `json:"recent,omitempty"`  // the last round is counted, and the agent has yet to sum it up
	Spoken   bool     `json:"spoken,omitempty"`  // the user has written since the last card of questions
	Warned   bool     `json:"warned,omitempty"`  // agent and user know that changes ran regardless
	Overrun  bool     `json:"overrun,omitempty"` // work began without a brief, as the mode allows
}

// Round is one exchange of questions and answers.
type Round struct {
	Answer string   `json:"answer"`
	Asked  []string `json:"asked,omitempty"`
}

// Point is a question with its answer: the user's, or else the recommended one.
type Point struct {
	Question string   `json:"question"`
	Answer   string   `json:"answer"`
	Others   []string `json:"other_options,omitempty"` // of an open point
}

func (p Point) assumption(lang text.Lang) string {
	return text.Assumed.With(p.Question, p.Answer).In(lang)
}

func (i *Interview) roundsLeft(p Policy) int { return max(0, p.MaxRounds+i.Extra-len(i.Rounds)) }

func indexOf(points []Point, question string) int {
	return slices.IndexFunc(points, func(p Point) bool { return questionKey(p.Question) == questionKey(question) })
}

// questionKey ignores case, spacing and the closing mark. Other signs count: C# is not C++.
func questionKey(question string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(question)), ""), "?？.。!！")
}

func (i *Interview) leaveOpen(questions ...AskedQuestion) {
	for _, q := range questions {
		if indexOf(i.Open, q.Question) < 0 && len(i.Open) < maxOpenPoints {
			i.Open = append(i.Open, Point{q.Question, q.recommendation(), q.otherLabels()})
		}
	}
}

func (i *Interview) settle(point Point) {
	same := func(p Point) bool { return questionKey(p.Question) == questionKey(point.Question) }
	i.Open = slices.DeleteFunc(i.Open, same)
	i.Answered = append(slices.DeleteFunc(i.Answered, same), point)
}

// overrule drops each open point for which the user's words name another option.
func (i *Interview) overrule(message string) {
	words := prose.Words(prose.Normal(text.Head(message, maxSummary)))
	isNamed := func(label string) bool {
		const yesOrNo = 3 // bytes; such a word may be about anything
		return len(label) > yesOrNo && prose.NewPhrases(label).In(words)
	}
	i.Open = slices.DeleteFunc(i.Open, func(p Point) bool { return slices.ContainsFunc(p.Others, isNamed) })
}

// count spends a round.
func (i *Interview) count(round Round, p Policy) {
	if i.roundsLeft(p) > 0 {
		i.Rounds = append(i.Rounds, round)
	}
	i.Recent = true
}

// sumUp takes the agent's summary of answers. It spends a round only for
// questions that Spotter did not see asked.
func (i *Interview) sumUp(round Round, p Policy) {
	switch last := len(i.Rounds) - 1; {
	case last < 0 || !i.Recent && i.Rounds[last].Answer != round.Answer:
		i.count(round, p)
	case i.Rounds[last].Answer == "":
		i.Rounds[last] = round
	}
	i.Recent = false
}

// userWrote takes a message in the chat, or words typed on the brief's card.
// They may settle open points, and may ask for a round past the limit.
func (i *Interview) userWrote(message string, p Policy) {
	i.overrule(message)
	wantsMore := text.HasAny(text.Fold(message),
		"askmore", "askmemore", "askmeanother", "keepasking", "askagain", "askmeagain", "misclick", "继续问", "接着问", "再问", "重新问", "点错", "选错")
	if wantsMore && i.roundsLeft(p) == 0 {
		i.Extra++
	}
}

func (s *State) interviewing() bool { return s.Closed && !s.Interview.Overrun }

// LimitHostQuestions says why a call of HostQuestionTool may not run, or returns "".
func (s *State) LimitHostQuestions(call session.Call, p Policy) string {
	questions, _ := call.Args["questions"].([]any)
	switch {
	case !s.interviewing():
		return ""
	case s.Interview.roundsLeft(p) == 0:
		return p.afterQuestions(text.StartAtLimit).In(p.Lang)
	case len(questions) > p.MaxQuestionsPerRound:
		return text.BadArgument.With("questions", text.AtMostItems.With(p.MaxQuestionsPerRound)).In(p.Lang)
	}
	return ""
}

// HostAsked counts a round that went through HostQuestionTool.
func (s *State) HostAsked(answers string, p Policy) {
	if s.interviewing() {
		s.Interview.count(Round{Answer: secret.Head(answers, maxSummary)}, p)
	}
}
