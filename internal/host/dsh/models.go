package dsh

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"time"

	"spotter/internal/model"
	"spotter/internal/store"
)

// catalogLife lets a provider that the user has just added show up soon.
const catalogLife = 10 * time.Second

// models reaches the host's models through the plugin, so the host keeps the keys.
type models struct {
	plugin *peer

	mu       sync.Mutex // guards the rest
	catalog  []model.Provider
	listedAt time.Time
}

// streamOptions is the argument of the host's llm.stream, and the plugin's limit on its silence.
type streamOptions struct {
	model.Route
	System    string           `json:"system,omitempty"`
	Messages  []map[string]any `json:"messages"`
	Tools     []model.Tool     `json:"tools,omitempty"`
	MaxTokens int              `json:"maxTokens,omitempty"`
	SessionID string           `json:"sessionId,omitempty"` // some providers key their cache by it
	SilenceMs int64            `json:"silenceMs,omitempty"`
}

// streamed is what the plugin keeps of a stream.
type streamed struct {
	Blocks      json.RawMessage `json:"blocks"`
	ReplayState json.RawMessage `json:"replayState"`
	Usage       struct{ InputTokens, CacheReadTokens, CacheWriteTokens, OutputTokens int }
	Reason      struct {
		Kind    string
		Failure struct {
			Code                 model.Code
			Message              string
			Status               int
			ProviderRetryAfterMs float64
		}
	}
}

// native is a reply as the host made it. Passed back whole, it keeps its reasoning.
type native struct {
	Content json.RawMessage `json:"content"`
	Source  modelSource     `json:"source"`
}

type modelSource struct {
	Kind        string          `json:"kind"`
	Provider    string          `json:"provider"`
	Model       string          `json:"model"`
	ReplayState json.RawMessage `json:"replayState,omitempty"`
}

func (m *models) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	options := streamOptions{Route: request.Route, System: request.System, MaxTokens: request.MaxTokens}
	options.SilenceMs = min(request.Silence, 24*time.Hour).Milliseconds() // A longer timer overflows in Node.
	if !request.ToolsOff {                                                // The host has no way to offer tools and forbid them.
		options.Tools = request.Tools
	}
	if request.CacheKey != "" {
		options.SessionID = "spotter-" + store.Key(request.CacheKey) // It goes into an HTTP header.
	}
	for i, message := range request.Messages {
		shaped := hostMessage(message, request.Route)
		shaped["id"] = "spotter-" + strconv.Itoa(i)
		options.Messages = append(options.Messages, shaped)
	}
	var result streamed
	if err := m.plugin.call(ctx, "complete", options, &result); err != nil {
		return model.Reply{}, err
	}
	return result.reply(request.Route)
}

// hostMessage gives a tool result the shape of newer hosts. The plugin converts it for older ones.
func hostMessage(message model.Message, route model.Route) map[string]any {
	shaped := map[string]any{"role": message.Role, "content": textContent(message.Text)}
	switch message.Role {
	case model.User:
		shaped["source"] = map[string]string{"kind": packageName}
	case model.ToolResult:
		shaped["source"] = map[string]string{"kind": "tool", "callId": message.CallID}
		shaped["toolCallId"], shaped["isError"] = message.CallID, message.IsError
	case model.Assistant:
		var own native
		if json.Unmarshal(message.Native, &own) == nil && own.Source.Kind == "model" {
			shaped["content"], shaped["source"] = own.Content, own.Source
			break
		}
		content := textContent(message.Text)
		for _, call := range message.Calls {
			content = append(content, map[string]string{"type": "tool-call", "id": call.ID, "name": call.Name, "arguments": call.Arguments})
		}
		shaped["content"], shaped["source"] = content, modelSource{Kind: "model", Provider: route.Provider, Model: route.Model}
	}
	return shaped
}

// textContent has no block for an empty text, which some providers refuse.
func textContent(s string) []map[string]string {
	if s == "" {
		return []map[string]string{}
	}
	return []map[string]string{{"type": "text", "text": s}}
}

func (s streamed) reply(route model.Route) (model.Reply, error) {
	usage := s.Usage
	reply := model.Reply{
		CutOff: s.Reason.Kind == "max-tokens",
		Usage:  model.Usage{Uncached: usage.InputTokens + usage.CacheWriteTokens, Cached: usage.CacheReadTokens, Output: usage.OutputTokens},
	}
	if kind, failure := s.Reason.Kind, s.Reason.Failure; kind != "stop" && kind != "tool-calls" && !reply.CutOff {
		return reply, &model.Error{
			Code:       cmp.Or(failure.Code, model.StreamClosed),
			Message:    cmp.Or(failure.Message, "the reply did not finish"),
			Status:     failure.Status,
			RetryAfter: time.Duration(failure.ProviderRetryAfterMs * float64(time.Millisecond)),
		}
	}
	var content blocks
	err := json.Unmarshal(s.Blocks, &content)
	if err != nil {
		return reply, err
	}
	reply.Message = model.Message{Role: model.Assistant, Text: content.text()}
	for _, part := range content {
		if part.Type == "tool-call" {
			reply.Message.Calls = append(reply.Message.Calls, model.ToolCall{ID: part.ID, Name: part.Name, Arguments: part.Arguments})
		}
	}
	reply.Message.Native, err = json.Marshal(native{s.Blocks, modelSource{"model", route.Provider, route.Model, s.ReplayState}})
	return reply, err
}

func (m *models) Catalog(ctx context.Context) ([]model.Provider, error) {
	m.mu.Lock()
	catalog, fresh := m.catalog, time.Since(m.listedAt) < catalogLife
	m.mu.Unlock()
	if fresh {
		return catalog, nil
	}
	catalog, err := m.list(ctx)
	if err == nil {
		m.mu.Lock()
		m.catalog, m.listedAt = catalog, time.Now()
		m.mu.Unlock()
	}
	return catalog, err
}

func (m *models) list(ctx context.Context) ([]model.Provider, error) {
	ctx, cancel := context.WithTimeout(ctx, catalogLife) // A provider may list its models over the network.
	defer cancel()
	var listed []struct {
		ID, Name string
		Models   []struct {
			ID, Name  string
			Reasoning struct {
				Efforts       []struct{ ID string }
				DefaultEffort string
			}
		}
	}
	if err := m.plugin.call(ctx, "catalog", nil, &listed); err != nil {
		return nil, err
	}
	catalog := make([]model.Provider, len(listed))
	for i, provider := range listed {
		catalog[i] = model.Provider{ID: provider.ID, Name: provider.Name, Models: []model.Info{}}
		for _, entry := range provider.Models {
			info := model.Info{ID: entry.ID, Name: entry.Name, Efforts: []string{}, DefaultEffort: entry.Reasoning.DefaultEffort}
			for _, effort := range entry.Reasoning.Efforts {
				info.Efforts = append(info.Efforts, effort.ID)
			}
			catalog[i].Models = append(catalog[i].Models, info)
		}
	}
	return catalog, nil
}
