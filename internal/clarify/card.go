package clarify

import (
	"context"
	"errors"
	"slices"
	"strings"

	"spotter/internal/text"
)

// Question is one question on a host's card.
type Question struct {
	ID          string   `json:"id"`
	Header      string   `json:"header,omitempty"`
	Question    string   `json:"question"`
	Detail      string   `json:"detail,omitempty"` // plain text, to be shown exactly
	Options     []Option `json:"options,omitempty"`
	MultiSelect bool     `json:"multiSelect,omitempty"`
	KeepsWords  bool     `json:"-"` // what is typed must arrive even if an option is chosen too
}

// Option is one choice.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	EndsCard    bool   `json:"-"` // it answers the later questions too
	NeedsWords  bool   `json:"-"` // it says little unless something is typed
}

// Answer is what the user chose or typed. Both are empty for a skipped question.
type Answer struct {
	ID       string   `json:"id"`
	Selected []string `json:"selected"`
	Custom   string   `json:"custom,omitempty"`
}

// Asker shows a card and waits for the user. Its answers never pass through the model.
type Asker func(context.Context, []Question) ([]Answer, error)

var (
	// ErrNoCard means that the host cannot show a card.
	ErrNoCard = errors.New("no card can be shown")
	// ErrDismissed means that the card was closed, timed out or was cancelled.
	ErrDismissed = errors.New("the card was dismissed")
)

// longestTitle is in characters. A card's title does not scroll, so a longer
// one would push the options out of sight.
const longestTitle = 160

// Card words questions for the host's card. The first offers to take every
// recommendation at once, and says what they are.
func Card(questions []AskedQuestion, lang text.Lang) []Question {
	card := make([]Question, len(questions))
	var recommendations []string
	for i, q := range questions {
		card[i] = Question{ID: q.ID, Header: q.Header, Question: q.Question, MultiSelect: q.MultiSelect}
		if text.Len(q.Question) > longestTitle {
			card[i].Question, card[i].Detail = text.Line(q.Question, longestTitle/2), q.Question
		}
		for j, option := range q.Options {
			if j == q.recommended {
				option.Label += text.Recommended.In(lang)
			}
			card[i].Options = append(card[i].Options, Option{Label: option.Label, Description: option.Description})
		}
		recommendations = append(recommendations, text.Line(q.Question, longestTitle/2)+" → "+q.recommendation())
	}
	if len(card) > 1 {
		takeAll := Option{Label: text.TakeAll.In(lang), Description: strings.Join(recommendations, " · "), EndsCard: true}
		card[0].Options = append(card[0].Options, takeAll)
	}
	return card
}

// FirstAlone suits a host that steps through a card's questions and cannot end
// it early. It shows the first question, and the rest unless its answer covers them.
func FirstAlone(ask Asker) Asker {
	return func(ctx context.Context, card []Question) ([]Answer, error) {
		end := slices.IndexFunc(card[0].Options, func(o Option) bool { return o.EndsCard })
		if end < 0 {
			return ask(ctx, card)
		}
		first, err := ask(ctx, card[:1])
		if err != nil || slices.Contains(answerTo(card[0].ID, first).Selected, card[0].Options[end].Label) {
			return first, err
		}
		rest, err := ask(ctx, card[1:])
		return append(first, rest...), err
	}
}

func answerTo(id string, answers []Answer) Answer {
	i := slices.IndexFunc(answers, func(a Answer) bool { return a.ID == id })
	if i < 0 {
		return Answer{}
	}
	return Answer{ID: id, Selected: answers[i].Selected, Custom: strings.TrimSpace(answers[i].Custom)}
}

// is reports whether the user chose exactly this label, and typed nothing.
func (a Answer) is(label string) bool {
	return a.Custom == "" && slices.Equal(a.Selected, []string{label})
}

// ApprovalCard asks the user to let one call through a closed gate.
func ApprovalCard(call string, why text.Phrase, lang text.Lang) []Question {
	return []Question{{
		ID:         "spotter-allow",
		Header:     why.In(lang),
		Question:   text.ApprovalQuestion.In(lang),
		Detail:     text.Plain(call),
		KeepsWords: true,
		Options:    []Option{{Label: text.ApprovalAllow.In(lang)}, {Label: text.ApprovalReject.In(lang)}},
	}}
}

// Approved reads the answer to an ApprovalCard.
func Approved(answers []Answer, lang text.Lang) (allowed bool, feedback string) {
	answer := answerTo("spotter-allow", answers)
	return answer.is(text.ApprovalAllow.In(lang)), answer.Custom
}
