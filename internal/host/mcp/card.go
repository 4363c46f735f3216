package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"strconv"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/clarify"
	"spotter/internal/store"
)

// quickestPerson is the least time in which someone can read a card and decline it.
const quickestPerson = 2 * time.Second

var errNeedsAnswer = errors.New("the host has yet to show the card")

// card asks the user in passes. Each ends the call with a request for one form,
// and the host repeats the call with the answer.
type card struct {
	request  *sdk.CallToolRequest
	paged    bool
	progress progress
	shown    int                 // forms that this pass has come to
	used     bool                // this pass's answer was for one of them
	pending  *sdk.CallToolResult // the pass's result, if it needs another answer
}

// progress travels through the host from one pass to the next.
type progress struct {
	Since  time.Time                 `json:"since"`  // when the latest form was sent
	Filled map[string]map[string]any `json:"filled"` // the earlier forms' content
}

func newCard(request *sdk.CallToolRequest, paged bool) *card {
	c := &card{request: request, paged: paged, progress: progress{Since: time.Now(), Filled: map[string]map[string]any{}}}
	_ = json.Unmarshal([]byte(request.Params.RequestState), &c.progress) // The first pass has none.
	return c
}

func (c *card) asker() clarify.Asker {
	if c.paged {
		return clarify.FirstAlone(c.ask)
	}
	return c.ask
}

func (c *card) ask(_ context.Context, questions []clarify.Question) ([]clarify.Answer, error) {
	if !c.canShowForms() {
		return nil, clarify.ErrNoCard
	}
	f := form{questions: questions, paged: c.paged, first: c.shown == 0}
	content, err := c.fill(f.params())
	if err != nil {
		return nil, err
	}
	if params := f.wordsParams(content); params != nil {
		words, err := c.fill(params)
		if errors.Is(err, errNeedsAnswer) {
			return nil, err
		}
		if err != nil { // The user closed this form. Their choices stand, and it is not shown again.
			c.progress.Filled[c.key(params)] = nil
		}
		content = maps.Clone(content)
		for i := range questions {
			content[wordsField(i)] = words[wordsField(i)]
		}
	}
	return f.read(content)
}

// key ties an answer to the very form that was shown.
func (c *card) key(params *sdk.ElicitParams) string {
	encoded, _ := json.Marshal(params) // It is made of strings, lists and maps.
	return store.Key(strconv.Itoa(c.shown) + string(encoded))
}

// fill returns what the user entered in a form, or has the host show it.
func (c *card) fill(params *sdk.ElicitParams) (map[string]any, error) {
	c.shown++
	key, responses := c.key(params), c.request.Params.InputResponses
	if content, ok := c.progress.Filled[key]; ok {
		return content, nil
	}
	answer, answered := responses[key].(*sdk.ElicitResult)
	switch {
	case !answered && len(responses) > 0 && !c.used:
		return nil, clarify.ErrDismissed
	case !answered:
		state, err := json.Marshal(progress{time.Now(), c.progress.Filled})
		c.pending = &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{key: params}, RequestState: string(state)}
		return nil, cmp.Or(err, errNeedsAnswer)
	}
	c.used = true
	switch {
	case answer.Action == "accept":
		c.progress.Filled[key] = answer.Content
		return answer.Content, nil
	case answer.Action == "decline" && time.Since(c.progress.Since) >= quickestPerson:
		return nil, clarify.ErrDismissed
	}
	// Hosts also cancel and decline cards that nobody saw. The user can still answer in the chat.
	return nil, clarify.ErrNoCard
}

func (c *card) canShowForms() bool {
	client := c.request.ClientCapabilities()
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}
