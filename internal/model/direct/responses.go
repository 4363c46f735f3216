package direct

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"strings"

	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

// responses is OpenAI's Responses API. Its newer models refuse to combine
// tools with reasoning on Chat Completions.
type responses struct{}

func (responses) path() string                       { return "/responses" }
func (responses) headers(key credential) http.Header { return bearer(key) }
func (responses) collector() collector               { return &responsesStream{} }

func (responses) efforts(name string) []string {
	switch {
	case !openAIReasons(name):
		return nil
	case text.HasAny(name, "-codex", "-pro"):
	case strings.HasPrefix(name, "gpt-6"): // Not all of them can do without reasoning.
		return []string{"low", "medium", "high", "xhigh", "max"}
	case strings.HasPrefix(name, "gpt-5.6"):
		return []string{"off", "low", "medium", "high", "xhigh", "max"}
	case strings.HasPrefix(name, "gpt-5.1"):
		return []string{"off", "low", "medium", "high"}
	case strings.HasPrefix(name, "gpt-5."):
		return []string{"off", "low", "medium", "high", "xhigh"}
	}
	return []string{"low", "medium", "high"}
}

// openAIReasons reports whether a name is that of the o series, or of GPT-5 or later.
func openAIReasons(name string) bool {
	oSeries, _ := path.Match("o[1-9]*", name) // The patterns are well formed.
	gpt, _ := path.Match("gpt-[5-9]*", name)
	return oSeries || gpt && !strings.Contains(name, "-chat")
}

func openAIEffort(effort string) string {
	if effort == "off" {
		return "none"
	}
	return effort
}

func (responses) encode(r model.Request) object {
	var input []any
	for _, m := range r.Messages {
		input = append(input, responseItems(m)...)
	}
	// Nothing is stored with OpenAI, so reasoning travels in the history, encrypted.
	body := object{"model": r.Model, "input": input, "store": false}
	if openAIReasons(r.Model) {
		body["include"] = []string{"reasoning.encrypted_content"}
	}
	if r.System != "" {
		body["instructions"] = r.System
	}
	if r.MaxTokens > 0 {
		body["max_output_tokens"] = r.MaxTokens
	}
	if r.Effort != "" {
		body["reasoning"] = object{"effort": openAIEffort(r.Effort)}
	}
	if r.CacheKey != "" {
		body["prompt_cache_key"] = store.Key(r.CacheKey)
	}
	addTools(body, r, "none", func(t model.Tool) any {
		return object{"type": "function", "name": t.Name, "description": t.Description, "parameters": t.Parameters, "strict": false}
	})
	return body
}

func responseItems(m model.Message) (items []any) {
	if m.Native != nil {
		return replay(m.Native)
	}
	if m.Role == model.ToolResult {
		return []any{object{"type": "function_call_output", "call_id": m.CallID, "output": m.Text}}
	}
	if m.Text != "" {
		items = append(items, object{"role": m.Role, "content": m.Text})
	}
	for _, call := range m.Calls {
		items = append(items, object{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": string(argumentsOf(call))})
	}
	return items
}

// replay returns the items of a list that decode kept, each as it came.
func replay(list json.RawMessage) []any {
	var raw []json.RawMessage
	_ = json.Unmarshal(list, &raw) // decode has read it as a list before.
	items := make([]any, len(raw))
	for i, item := range raw {
		items[i] = item
	}
	return items
}

type responseItem struct {
	Type      string `json:"type"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Content   []struct{ Type, Text, Refusal string }
}

func (responses) decode(body []byte) (model.Reply, error) {
	var in struct {
		Status     string
		Output     json.RawMessage
		Incomplete struct{ Reason string } `json:"incomplete_details"`
		Usage      struct {
			Input   int `json:"input_tokens"`
			Output  int `json:"output_tokens"`
			Details struct {
				Cached int `json:"cached_tokens"`
			} `json:"input_tokens_details"`
		}
	}
	var items []responseItem
	if err := cmp.Or(json.Unmarshal(body, &in), json.Unmarshal(in.Output, &items)); err != nil {
		return model.Reply{}, err
	}
	reply := model.Reply{Usage: usageOf(in.Usage.Input, in.Usage.Details.Cached, in.Usage.Output)}
	switch reason := in.Incomplete.Reason; {
	case reason == "content_filter":
		return reply, declined(reason)
	case in.Status == "incomplete":
		reply.CutOff = true
	case in.Status != "completed":
		return reply, errors.New("its status is " + in.Status)
	}
	for _, item := range items {
		if err := item.addTo(&reply.Message); err != nil {
			return reply, err
		}
	}
	if !reply.CutOff {
		reply.Message.Native = in.Output
	}
	return reply, nil
}

func (item responseItem) addTo(m *model.Message) error {
	if item.Type == "function_call" {
		m.Calls = append(m.Calls, model.ToolCall{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
	}
	for _, part := range item.Content {
		switch part.Type {
		case "output_text":
			m.Text += part.Text
		case "refusal":
			return declined(part.Refusal)
		}
	}
	return nil
}
