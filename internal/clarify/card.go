package clarify

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"spotter/internal/text"
)

// Question is one question on a host's card.
type Question struct {
	ID          string   `json:"id"`
	Header      string   `json:"header,omitempty"`
	Question    string   `json:"question"`
	Detail      string   `json:"detail,omitempty"` // Markdown
	Options     []Option `json:"options,omitempty"`
	MultiSelect bool     `json:"multiSelect,omitempty"`
}

// Option is one choice.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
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
func ApprovalCard(call string, lang text.Lang) []Question {
	return []Question{{
		ID:       "spotter-allow",
		Header:   text.ApprovalHeader.In(lang),
		Question: text.ApprovalQuestion.In(lang),
		Detail:   markdown(call),
		Options:  []Option{{Label: text.ApprovalAllow.In(lang)}, {Label: text.ApprovalReject.In(lang)}},
	}}
}

// Approved reads the answer to an ApprovalCard.
func Approved(answers []Answer, lang text.Lang) (allowed bool, feedback string) {
	answer := answerTo("spotter-allow", answers)
	return answer.is(text.ApprovalAllow.In(lang)), answer.Custom
}

// hiding matches a code span, or else a character with which Markdown can hide
// text: as HTML, a link's target, a fence's label or a table's spare cell.
var hiding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`\n]+`|[\\\\<\\[`~|$]") })

// markdown makes a card show all of s, line for line.
func markdown(s string) string {
	s = hiding().ReplaceAllStringFunc(text.Plain(s), func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
	return strings.ReplaceAll(s, "\n", "  \n")
}
