package direct

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"spotter/internal/model"
)

// chat is the Chat Completions API, of DeepSeek and of OpenAI-compatible servers.
type chat struct {
	deepSeek bool
	// ownEffort is the user's setting. It is the only level that an unknown
	// server gets, since some refuse the field.
	ownEffort string
}

func (chat) path() string                       { return "/chat/completions" }
func (chat) headers(key credential) http.Header { return bearer(key) }
func (chat) collector() collector               { return &chatStream{} }

func (c chat) efforts(string) []string {
	switch {
	case c.deepSeek:
		return []string{"off", "low", "high", "max"}
	case model.IsEffort(c.ownEffort):
		return []string{c.ownEffort}
	}
	return nil
}

// chatMessage is a message as it is sent.
type chatMessage struct {
	Role    string     `json:"role"`
	Content string     `json:"content"`
	CallID  string     `json:"tool_call_id,omitempty"`
	Calls   []chatCall `json:"tool_calls,omitempty"`
	chatReasoning
}

// chatReasoning has the fields in which servers put reasoning, and want it back.
type chatReasoning struct {
	ReasoningContent *string         `json:"reasoning_content,omitempty"`
	Reasoning        *string         `json:"reasoning,omitempty"`
	Details          json.RawMessage `json:"reasoning_details,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments any    `json:"arguments"` // a string, but an object from some local servers
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"` // Gemini's signature of its reasoning
}

type chatNative struct {
	chatReasoning
	Extras map[string]json.RawMessage `json:"extras,omitempty"` // by call id
}

func (c chat) encode(r model.Request) object {
	var history []chatMessage
	if r.System != "" {
		history = append(history, chatMessage{Role: "system", Content: r.System})
	}
	for _, m := range r.Messages {
		history = append(history, c.encodeMessage(m))
	}
	body := object{"model": r.Model, "messages": history, "stream_options": object{"include_usage": true}}
	if r.MaxTokens > 0 && openAIReasons(r.Model) {
		body["max_completion_tokens"] = r.MaxTokens
	} else if r.MaxTokens > 0 {
		body["max_tokens"] = r.MaxTokens
	}
	addTools(body, r, "none", func(t model.Tool) any { return object{"type": "function", "function": t} })
	switch {
	case r.Effort == "":
	case !c.deepSeek:
		body["reasoning_effort"] = openAIEffort(r.Effort)
	case r.Effort == "off":
		body["thinking"] = object{"type": "disabled"}
	default:
		body["thinking"], body["reasoning_effort"] = object{"type": "enabled"}, r.Effort
	}
	return body
}

// addTools declares the tools even when they are off: they are part of the
// prefix that the provider has cached.
func addTools(body object, r model.Request, none any, declare func(model.Tool) any) {
	if len(r.Tools) == 0 {
		return
	}
	tools := make([]any, len(r.Tools))
	for i, tool := range r.Tools {
		tools[i] = declare(tool)
	}
	if body["tools"] = tools; r.ToolsOff {
		body["tool_choice"] = none
	}
}

func (c chat) encodeMessage(m model.Message) chatMessage {
	var kept chatNative
	_ = json.Unmarshal(m.Native, &kept) // Most messages have none.
	if c.deepSeek && m.Role == model.Assistant && kept.ReasoningContent == nil {
		kept.ReasoningContent = new("") // With tools, DeepSeek refuses an assistant turn without the field.
	}
	out := chatMessage{Role: string(m.Role), Content: m.Text, CallID: m.CallID, chatReasoning: kept.chatReasoning}
	for _, call := range m.Calls {
		sent := chatCall{ID: call.ID, Type: "function", Extra: kept.Extras[call.ID]}
		sent.Function.Name, sent.Function.Arguments = call.Name, string(argumentsOf(call))
		out.Calls = append(out.Calls, sent)
	}
	return out
}

// argumentsOf stands in for arguments that are no JSON object, since a history
// that holds those is refused from then on.
func argumentsOf(call model.ToolCall) json.RawMessage {
	if arguments := []byte(strings.TrimSpace(call.Arguments)); json.Valid(arguments) && arguments[0] == '{' {
		return arguments
	}
	return json.RawMessage("{}")
}

type chatReply struct {
	Choices []struct {
		Finish  string `json:"finish_reason"`
		Message struct {
			Content any        `json:"content"`
			Refusal string     `json:"refusal"`
			Calls   []chatCall `json:"tool_calls"`
			chatReasoning
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Input   int `json:"prompt_tokens"`
		Output  int `json:"completion_tokens"`
		Hits    int `json:"prompt_cache_hit_tokens"`
		Details struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	} `json:"usage"`
}

func (chat) decode(body []byte) (model.Reply, error) {
	var in chatReply
	if err := json.Unmarshal(body, &in); err != nil {
		return model.Reply{}, err
	}
	reply := model.Reply{Usage: usageOf(in.Usage.Input, max(in.Usage.Hits, in.Usage.Details.Cached), in.Usage.Output)}
	if len(in.Choices) == 0 {
		return reply, errors.New("it has no choices")
	}
	finish, message := in.Choices[0].Finish, in.Choices[0].Message
	switch {
	case finish == "content_filter" || message.Refusal != "":
		return reply, declined(cmp.Or(message.Refusal, finish))
	case finish == "insufficient_system_resource" || finish == "error" || finish == "aborted":
		return reply, &model.Error{Code: model.Server, Message: "the provider broke the reply off: " + finish}
	}
	reply.CutOff, reply.Message.Text = finish == "length", chatText(message.Content)
	kept := chatNative{message.chatReasoning, map[string]json.RawMessage{}}
	for _, call := range message.Calls {
		id := cmp.Or(call.ID, "call_"+rand.Text())
		arguments, isString := call.Function.Arguments.(string)
		if !isString {
			arguments = string(marshal(call.Function.Arguments))
		}
		if call.Extra != nil {
			kept.Extras[id] = call.Extra
		}
		reply.Message.Calls = append(reply.Message.Calls, model.ToolCall{ID: id, Name: call.Function.Name, Arguments: arguments})
	}
	if data := marshal(kept); string(data) != "{}" {
		reply.Message.Native = data
	}
	return reply, nil
}

// usageOf takes an input count that includes the cached tokens.
func usageOf(input, cached, output int) model.Usage {
	cached = max(cached, 0)
	return model.Usage{Uncached: max(input-cached, 0), Cached: cached, Output: max(output, 0)}
}

// chatText reads content that is a string, null or a list of parts.
func chatText(content any) string {
	parts, isList := content.([]any)
	if !isList {
		s, _ := content.(string)
		return s
	}
	var all strings.Builder
	for _, part := range parts {
		if fields, _ := part.(object); fields["type"] == "text" {
			all.WriteString(chatText(fields["text"]))
		}
	}
	return all.String()
}
