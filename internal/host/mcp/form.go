package mcp

import (
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/clarify"
	"spotter/internal/text"
)

// form is a card as an elicitation form: for each question, a field of choices
// and one for typed words. Hosts show the fields in the order of their names.
type form struct {
	questions []clarify.Question
	// paged is for a host that gives each field a screen. Words are then asked
	// for afterwards, and only where a choice calls for them.
	paged bool
	// first makes the first choice required: with nobody present, Codex accepts
	// a form that requires nothing.
	first bool
}

func choiceField(i int) string { return fmt.Sprintf("q%d", i+1) }
func wordsField(i int) string  { return choiceField(i) + "_words" }

func (f form) params() *sdk.ElicitParams {
	fields, parts := map[string]any{}, []string{"Spotter"}
	for i, question := range f.questions {
		fields[choiceField(i)] = f.choices(i)
		if !f.paged {
			fields[wordsField(i)] = map[string]any{"type": "string", "title": text.CardOwnWords.In(f.lang())}
		}
		if question.Detail != "" {
			parts = append(parts, question.Detail)
		}
	}
	schema := map[string]any{"type": "object", "properties": fields}
	if f.first {
		schema["required"] = []string{choiceField(0)}
	}
	return &sdk.ElicitParams{Mode: "form", Message: strings.Join(parts, "\n\n"), RequestedSchema: schema}
}

// wordsParams returns the form for the words that a paged form's choices call for, or nil.
func (f form) wordsParams(content map[string]any) *sdk.ElicitParams {
	fields := map[string]any{}
	for i, question := range f.questions {
		chosen := content[choiceField(i)]
		needsWords := func(o clarify.Option) bool { return o.NeedsWords && chosen == o.Label }
		if f.paged && (chosen == otherChoice || slices.ContainsFunc(question.Options, needsWords)) {
			fields[wordsField(i)] = map[string]any{"type": "string", "title": text.Plain(question.Question), "description": text.CardOwnWords.In(f.lang())}
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return &sdk.ElicitParams{Mode: "form", Message: "Spotter", RequestedSchema: map[string]any{"type": "object", "properties": fields}}
}

func (f form) choices(i int) map[string]any {
	question := f.questions[i]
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
	if (i == 0 || f.paged) && !question.KeepsWords { // The user's answer may be none of these.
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
	for _, option := range f.questions[0].Options {
		words = append(words, option.Label)
	}
	return text.Detect(strings.Join(words, " "), text.English)
}

// read keeps only choices that the form offered. A form that comes back without
// its required field was not filled in by a person.
func (f form) read(content map[string]any) ([]clarify.Answer, error) {
	if f.first && content[choiceField(0)] == nil && content[wordsField(0)] == nil {
		return nil, clarify.ErrNoCard
	}
	answers := make([]clarify.Answer, len(f.questions))
	for i, question := range f.questions {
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
