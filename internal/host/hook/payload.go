package hook

import (
	"encoding/json"
	"io"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// maxPayloadBytes leaves room for a large file, before and after an edit.
const maxPayloadBytes = 64 << 20

// Payload is a hook's input, as far as the two hosts agree on it.
type Payload struct {
	SessionID  string `json:"session_id"`
	Event      string `json:"hook_event_name"`
	AgentID    string `json:"agent_id"` // set for a subagent
	Cwd        string `json:"cwd"`
	Transcript string `json:"transcript_path"`
	Source     string `json:"source"`
	Text       string `json:"prompt"`
	Answer     string `json:"last_assistant_message"`
	Tool

	raw string
}

// Tool is a tool call as a host names it.
type Tool struct {
	CallID string          `json:"tool_use_id"`
	Name   string          `json:"tool_name"`
	Input  json.RawMessage `json:"tool_input"`
}

// Args returns the call's arguments, in a map that the caller may change.
func (t Tool) Args() map[string]any {
	var args map[string]any
	if json.Unmarshal(t.Input, &args) != nil || args == nil {
		return map[string]any{}
	}
	return args
}

// Field returns a field that only one host sends.
func (p Payload) Field(path string) gjson.Result { return gjson.Get(p.raw, path) }

func readPayload(in io.Reader) (Payload, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxPayloadBytes+1))
	p := Payload{raw: string(data)}
	if len(data) > maxPayloadBytes {
		err = text.FileTooLarge.With("stdin", maxPayloadBytes)
	} else if err == nil {
		err = json.Unmarshal(data, &p)
	}
	switch {
	case err != nil:
		// Both come early in a payload, so they outlast most damage.
		p.SessionID, p.Event = p.Field("session_id").Str, p.Field("hook_event_name").Str
		return p, text.PayloadBroken.With(err)
	case p.SessionID == "":
		return p, text.PayloadLacks.With("session_id")
	case p.Cwd == "":
		return p, text.PayloadLacks.With("cwd")
	}
	return p, nil
}
