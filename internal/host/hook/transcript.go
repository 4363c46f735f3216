package hook

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/session"
	"spotter/internal/text"
)

// Transcript collects the events of a saved session.
type Transcript struct{ Events []session.Event }

// ReadTranscript passes read each row of a host's JSON Lines file. Only the last
// row may be broken, as it is while the host is writing it.
func ReadTranscript(path, host string, read func(*Transcript, gjson.Result)) ([]session.Event, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var transcript Transcript
	var broken error
	lines := text.Lines(text.Reader(file), maxPayloadBytes)
	number := 1
	for ; lines.Scan(); number++ {
		switch line := strings.TrimSpace(lines.Text()); {
		case line == "":
		case broken != nil:
			return nil, broken
		case !json.Valid([]byte(line)): // Unlike gjson, it bounds nesting.
			broken = text.BadLine.With(path, number, text.RowNotJSON)
		default:
			read(&transcript, gjson.Parse(line))
		}
	}
	if err := lines.Err(); err != nil {
		return nil, text.BadLine.With(path, number, err)
	}
	if len(transcript.Events) == 0 {
		return nil, text.NotTranscript.With(path, host)
	}
	return transcript.Events, nil
}

// Add records an event, unless it is a message with nothing in it.
func (t *Transcript) Add(event session.Event) {
	if event.Type == session.Tool || strings.TrimSpace(event.Text) != "" || len(event.Attachments) > 0 {
		t.Events = append(t.Events, event)
	}
}

// End records that the agent has given its answer, if it has just said something.
func (t *Transcript) End() {
	if n := len(t.Events); n > 0 && t.Events[n-1].Type == session.Assistant {
		t.Events = append(t.Events, session.Event{Type: session.End})
	}
}

// Message reads content that is a string or a list of blocks, as messages and
// tool results are in both hosts. Images are named, not kept.
func Message(content gjson.Result) (words string, images []string) {
	if !content.IsArray() {
		return content.String(), nil
	}
	var parts []string
	for _, block := range content.Array() {
		if part := block.Get("text"); part.Exists() {
			parts = append(parts, part.String())
		} else if kind := strings.ToLower(block.Get("type").Str); strings.Contains(kind, "image") || kind == "document" {
			images = append(images, kind)
		}
	}
	return strings.Join(parts, "\n"), images
}

// Output words a tool's result for a reviewer.
func Output(response gjson.Result) string {
	if content := response.Get("content"); response.IsObject() && content.IsArray() {
		response = content
	}
	if response.IsArray() && !response.Get("0.type").Exists() {
		return response.Raw
	}
	words, images := Message(response)
	for _, image := range images {
		words += "\n[" + image + "]"
	}
	return words
}
