package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/clarify"
	"spotter/internal/store"
)

// quickestPerson is the least time in which someone can read a card and decline it.
const quickestPerson = 2 * time.Second

var errNeedsAnswer = errors.New("the host has yet to show the card")

// card asks the user in two passes. The first ends the call with a request for
// input, and the host repeats the call with the answer.
type card struct {
	request *sdk.CallToolRequest
	pending *sdk.CallToolResult // the first pass's result
}

func (c *card) ask(_ context.Context, questions []clarify.Question) ([]clarify.Answer, error) {
	if !c.canShowForms() {
		return nil, clarify.ErrNoCard
	}
	// The key ties an answer to the very card that was shown.
	shown, err := json.Marshal(questions)
	if err != nil {
		return nil, err
	}
	key, params := store.Key(string(shown)), c.request.Params
	answer, answered := params.InputResponses[key].(*sdk.ElicitResult)
	switch {
	case !answered && len(params.InputResponses) > 0:
		return nil, clarify.ErrDismissed
	case !answered:
		c.pending = &sdk.CallToolResult{
			InputRequests: sdk.InputRequestMap{key: form(questions).params()},
			RequestState:  time.Now().Format(time.RFC3339Nano),
		}
		return nil, errNeedsAnswer
	case answer.Action == "accept":
		return form(questions).read(answer.Content)
	case answer.Action == "decline" && c.shownFor() >= quickestPerson:
		return nil, clarify.ErrDismissed
	}
	// Hosts also cancel and decline cards that nobody saw. The user can still answer in the chat.
	return nil, clarify.ErrNoCard
}

func (c *card) canShowForms() bool {
	client := c.request.ClientCapabilities()
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

func (c *card) shownFor() time.Duration {
	since, err := time.Parse(time.RFC3339Nano, c.request.Params.RequestState)
	if err != nil {
		return 0
	}
	return time.Since(since)
}
