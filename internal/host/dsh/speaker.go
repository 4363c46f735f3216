package dsh

import (
	"encoding/json"
	"fmt"
	"slices"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/session"
)

// message is input to the agent. Everything that is not the model's has the
// role "user", so only its source tells whether a person wrote it.
type message struct {
	ID      string `json:"id"`
	Content blocks `json:"content"`
	Source  struct {
		Kind      string `json:"kind"`
		CallID    string `json:"callId"`
		Principal *struct {
			Kind string `json:"kind"`
		} `json:"principal"`
	} `json:"source"`
}

// fromPerson returns the message if a person wrote it, in dsh or through a chat bridge.
func (m message) fromPerson() (engine.UserMessage, bool) {
	if m.Source.Kind != "user" && m.Source.Kind != "im" {
		return engine.UserMessage{}, false
	}
	guest := m.Source.Principal != nil && m.Source.Principal.Kind != "owner"
	return engine.UserMessage{ID: m.ID, Text: m.Content.text(), Attachments: m.Content.attachments(), Guest: guest}, true
}

// lateAnswer returns an answer to a card that had timed out, as the result that
// the call would have had. It quotes the agent's questions, so it is no task.
func (m message) lateAnswer() (session.Event, bool) {
	if m.Source.Kind != "user-question-reply" {
		return session.Event{}, false
	}
	var reply struct {
		Questions any
		Answers   json.RawMessage
	}
	output := m.Content.text()
	if json.Unmarshal([]byte(output), &reply) == nil && reply.Answers != nil {
		output = fmt.Sprintf(`{"answers":%s}`, reply.Answers)
	}
	call := session.Call{ID: m.Source.CallID, Name: clarify.HostQuestionTool, Args: map[string]any{"questions": reply.Questions}}
	return session.Event{Type: session.Tool, Call: call, Output: output}, true
}

// goalChange is a change to the session's goal. The rounds that follow only
// repeat the objective, and do not say who wrote it.
type goalChange struct {
	Operation string `json:"operation"`
	Goal      struct {
		ID        string `json:"id"`
		Revision  int    `json:"revision"`
		Objective string `json:"objective"`
	} `json:"goal"`
}

// byAgent reports whether one of the tools that were running could have made the change.
func (goalChange) byAgent(running []string) bool {
	return slices.Contains(running, "create_goal") || slices.Contains(running, "update_goal")
}

// task returns the objective, if the change sets one.
func (g goalChange) task() (engine.UserMessage, bool) {
	id := fmt.Sprintf("%s/%d", g.Goal.ID, g.Goal.Revision)
	return engine.UserMessage{ID: id, Text: g.Goal.Objective}, g.Operation == "create" || g.Operation == "edit"
}
