package mcp

import (
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/clarify"
	"spotter/internal/text"
)

// form is a card as an elicitation form: for each question, a field of choices
// and one for typed words. Hosts show the fields in the order of their names.
type form []clarify.Question

func choiceField(i int) string { return fmt.Sprintf("q%d", i+1) }
func wordsField(i int) string  { return choiceField(i) + "_words" }

// params makes the first choice required: with nobody present, Codex accepts a
// form that requires nothing.
func (f form) params() *sdk.ElicitParams {
	fields := map[string]any{}
	for i := range f {
		fields[choiceField(i)] = f.choices(i)
		fields[wordsField(i)] = map[string]any{"type": "string", "title": text.CardOwnWords.In(f.lang())}
	}
	return &sdk.ElicitParams{
		Mode:            "form",
		Message:         f.message(),
		RequestedSchema: map[string]any{"type": "object", "properties": fields, "required": []string{choiceField(0)}},
	}
}

func (f form) message() string {
	parts := []string{"Spotter"}
	for _, question := range f {
		if question.Detail != "" {
			parts = append(parts, question.Detail)
		}
	}
	return strings.Join(parts, "\n\n")
}

func (f form) choices(i int) map[string]any {
	question := f[i]
	var options []any
	for _, option := range question.Options {
		title := option.Label
		if option.Description != "" {
			title += " — " + option.Description
		}
		options = append(options, map[string]string{"const": option.Label, "title": text.Plain(title)})
	}
	if question.MultiSelect { // Codex refuses a form that has a list in it.
		options = append(options, map[string]string{"const": allChoices, "title": text.CardAll.In(f.lang())})
	}
	if i == 0 && question.Detail == "" { // A required choice must not force a wrong answer.
		options = append(options, map[string]string{"const": otherChoice, "title": text.CardOther.In(f.lang())})
	}
	return map[string]any{"type": "string", "title": text.Plain(question.Question), "oneOf": options}
}

// The choices that a form adds to a question's own.
const (
	allChoices  = "(all)"
	otherChoice = "(other)"
)

func (f form) lang() text.Lang {
	var words []string
	for _, option := range f[0].Options {
		words = append(words, option.Label)
	}
	return text.Detect(strings.Join(words, " "), text.English)
}

// read keeps only choices that the form offered. A form that comes back without
// its required field was not filled in by a person.
func (f form) read(content map[string]any) ([]clarify.Answer, error) {
	if content[choiceField(0)] == nil && content[wordsField(0)] == nil {
		return nil, clarify.ErrNoCard
	}
	answers := make([]clarify.Answer, len(f))
	for i, question := range f {
		chosen, _ := content[choiceField(i)].(string)
		answers[i].ID = question.ID
		answers[i].Custom, _ = content[wordsField(i)].(string)
		for _, option := range question.Options {
			if chosen == option.Label || chosen == allChoices && question.MultiSelect {
				answers[i].Selected = append(answers[i].Selected, option.Label)
			}
		}
	}
	return answers, nil
}
