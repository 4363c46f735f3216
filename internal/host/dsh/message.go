package dsh

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"spotter/internal/session"
)

// block is one part of a dsh message. Kinds that are not listed here are passed over.
type block struct {
	Type string `json:"type"` // text, reasoning, image, tool-call or tool-result
	Text string `json:"text"`

	Attachment struct {
		Name string `json:"name"`
	} `json:"attachment"`

	// Of a tool call.
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`

	// Of a tool result, which older hosts nest in a block.
	Content blocks `json:"content"`
	IsError bool   `json:"isError"`
}

type blocks []block

// text joins what a reader would see, without the model's reasoning.
func (b blocks) text() string {
	var parts []string
	for _, part := range b {
		switch part.Type {
		case "text":
			parts = append(parts, part.Text)
		case "tool-result":
			parts = append(parts, part.Content.text())
		}
	}
	return strings.Join(parts, "\n")
}

// attachments names the images and files among the blocks.
func (b blocks) attachments() []string {
	var names []string
	for _, part := range b {
		if part.Type == "image" || part.Type == "file" {
			names = append(names, cmp.Or(part.Attachment.Name, part.Type))
		}
	}
	return names
}

// toolCall is a call as the host reports it.
type toolCall struct {
	CallID    string          `json:"callId"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"` // an object or, in the log, a string that holds one
}

func (c toolCall) call() session.Call {
	raw := c.Arguments
	if quoted := ""; json.Unmarshal(raw, &quoted) == nil {
		raw = json.RawMessage(quoted)
	}
	call := session.Call{ID: c.CallID, Name: c.Name}
	_ = json.Unmarshal(raw, &call.Args) // A model can write anything here. The call then has no arguments.
	return call
}

// toolResult is a finished call.
type toolResult struct {
	toolCall
	Content blocks `json:"content"`
	IsError bool   `json:"isError"`
	// Value is the structured result, which only a live host has. Other tools
	// than the shell may put anything under these names.
	Value struct {
		Kind     any `json:"kind"`
		ExitCode any `json:"exitCode"`
	} `json:"value"`
}

func (r toolResult) event() session.Event {
	event := session.Event{Type: session.Tool, Call: r.call(), Output: r.Content.text(), Error: r.IsError}
	for _, part := range r.Content {
		event.Error = event.Error || part.IsError
	}
	if event.Error || event.Command() == "" || event.Args["run_in_background"] == true {
		return event
	}
	if code, ok := r.Value.ExitCode.(float64); ok {
		event.Exit = new(int(code))
	} else if r.Value.Kind != "background" {
		event.Exit = exitFromMarker(event.Output)
		event.Error = event.Exit == nil
	}
	return event
}

var exitMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[(?:exit code: (-?\d{1,10})|timed out after .*|killed by signal: .*|shell .*)\]$`)
})

// exitFromMarker reads the last line of a command's output, where dsh notes any
// end but success. It returns nil for a command that was killed.
func exitFromMarker(output string) *int {
	output = strings.TrimRight(output, "\n")
	match := exitMarker().FindStringSubmatch(output[strings.LastIndexByte(output, '\n')+1:])
	if match == nil {
		return new(0)
	}
	code, err := strconv.Atoi(match[1])
	if err != nil {
		return nil
	}
	return &code
}
