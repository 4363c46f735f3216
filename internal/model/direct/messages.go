package direct

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"spotter/internal/model"
	"spotter/internal/text"
)

// messages is Anthropic's Messages API.
type messages struct{}

const defaultMaxTokens = 8192 // The API has no default.

func (messages) path() string { return "/v1/messages" }

func (messages) collector() collector { return &messagesStream{} }

func (messages) headers(key credential) http.Header {
	header := http.Header{"Anthropic-Version": {"2023-06-01"}}
	if key.variable == anthropicToken {
		header.Set("Authorization", "Bearer "+key.value)
	} else if key.value != "" {
		header.Set("X-Api-Key", key.value)
	}
	return header
}

// efforts are those of adaptive thinking, which came with version 4.6. Some
// models cannot turn it off, so "off" is no level here.
func (messages) efforts(name string) []string {
	if !strings.HasPrefix(name, "claude-") || text.HasAny(name, "claude-3", "-4-0", "-4-1", "-4-2025", "-4-5") {
		return nil
	}
	if strings.Contains(name, "-4-6") {
		return []string{"low", "medium", "high", "max"}
	}
	return []string{"low", "medium", "high", "xhigh", "max"}
}

type turn struct {
	Role    model.Role `json:"role"`
	Content []any      `json:"content"`
}

func (messages) encode(r model.Request) object {
	turns := turnsOf(r.Messages)
	body := object{"model": r.Model, "max_tokens": cmp.Or(r.MaxTokens, defaultMaxTokens), "messages": turns}
	system := object{"type": "text", "text": r.System}
	if r.System != "" {
		body["system"] = []any{system}
	}
	if r.Effort != "" {
		body["thinking"], body["output_config"] = object{"type": "adaptive"}, object{"effort": r.Effort}
	}
	addTools(body, r, object{"type": "none"}, func(t model.Tool) any {
		return object{"name": t.Name, "description": t.Description, "input_schema": t.Parameters}
	})
	// Writing to the cache costs extra, so only a history that goes on is marked:
	// at its end, and after the system text, which outlives a restart of the history.
	if r.CacheKey != "" && len(turns) > 0 {
		last := turns[len(turns)-1].Content
		for _, block := range []any{system, last[len(last)-1]} {
			if block, ours := block.(object); ours {
				block["cache_control"] = object{"type": "ephemeral"}
			}
		}
	}
	return body
}

// turnsOf joins neighbouring messages of one side, since all results of a
// turn's calls must come in the one message after it.
func turnsOf(history []model.Message) []turn {
	var turns []turn
	for _, m := range history {
		role := model.User
		if m.Role == model.Assistant {
			role = model.Assistant
		}
		switch blocks := blocksOf(m); {
		case len(blocks) == 0:
		case len(turns) > 0 && turns[len(turns)-1].Role == role:
			turns[len(turns)-1].Content = append(turns[len(turns)-1].Content, blocks...)
		default:
			turns = append(turns, turn{role, blocks})
		}
	}
	return turns
}

func blocksOf(m model.Message) (blocks []any) {
	if m.Native != nil {
		return replay(m.Native)
	}
	if m.Role == model.ToolResult {
		return []any{object{"type": "tool_result", "tool_use_id": m.CallID, "content": cmp.Or(m.Text, "(empty)"), "is_error": m.IsError}}
	}
	if strings.TrimSpace(m.Text) != "" { // The API refuses a blank block.
		blocks = append(blocks, object{"type": "text", "text": m.Text})
	}
	for _, call := range m.Calls {
		blocks = append(blocks, object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": argumentsOf(call)})
	}
	return blocks
}

func (messages) decode(body []byte) (model.Reply, error) {
	var in struct {
		Content json.RawMessage
		Stop    string `json:"stop_reason"`
		Usage   struct {
			Input   int `json:"input_tokens"` // neither read from the cache nor written to it
			Written int `json:"cache_creation_input_tokens"`
			Read    int `json:"cache_read_input_tokens"`
			Output  int `json:"output_tokens"`
		}
	}
	var blocks []struct {
		Type, Text, ID, Name string
		Input                json.RawMessage
	}
	if err := cmp.Or(json.Unmarshal(body, &in), json.Unmarshal(in.Content, &blocks)); err != nil {
		return model.Reply{}, err
	}
	reply := model.Reply{
		CutOff: in.Stop == "max_tokens" || in.Stop == "model_context_window_exceeded",
		Usage:  usageOf(in.Usage.Input+in.Usage.Written+in.Usage.Read, in.Usage.Read, in.Usage.Output),
	}
	if in.Stop == "refusal" {
		return reply, declined(in.Stop)
	}
	for _, block := range blocks {
		switch block.Type {
		case "text":
			reply.Message.Text += block.Text
		case "tool_use":
			reply.Message.Calls = append(reply.Message.Calls, model.ToolCall{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		case "thinking", "redacted_thinking":
			reply.Message.Native = in.Content // Their signatures cover the blocks as they came.
		}
	}
	return reply, nil
}
