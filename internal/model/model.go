// Package model owns the interface to language models: requests, failures,
// retries and usage. A host that has its own models implements Client;
// package direct serves the others.
package model

import (
	"context"
	"encoding/json"
	"time"
)

// Client reaches the models of one host.
type Client interface {
	// Complete makes one request and does not retry. A provider's failure is an *Error.
	Complete(context.Context, Request) (Reply, error)
	// Catalog lists the providers that may be used.
	Catalog(context.Context) ([]Provider, error)
}

// Provider is an entry of a catalogue. Models that it does not list may work too.
type Provider struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Models []Info `json:"models"` // the first is the provider's default
}

// Info describes a model.
type Info struct {
	ID            string   `json:"id"`
	Name          string   `json:"name"`
	Efforts       []string `json:"efforts"` // empty if the model takes none
	DefaultEffort string   `json:"defaultEffort,omitempty"`
}

// Request is one call of a model. Its texts are already masked.
type Request struct {
	Route
	System    string    `json:"system"`
	Messages  []Message `json:"messages"`
	Tools     []Tool    `json:"tools,omitempty"`
	ToolsOff  bool      `json:"toolsOff,omitempty"` // the model must answer without calling a tool
	MaxTokens int       `json:"maxTokens"`
	CacheKey  string    `json:"cacheKey,omitempty"` // the same for all requests of one history
	// Silence is how long the model may send nothing, before its first byte too.
	// The client then fails the request as Timeout. Zero is no limit.
	Silence time.Duration `json:"-"`
}

// Role says who wrote a message.
type Role string

const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Message is one entry of a conversation.
type Message struct {
	Role    Role       `json:"role"`
	Text    string     `json:"text,omitempty"`
	Calls   []ToolCall `json:"calls,omitempty"`
	CallID  string     `json:"callId,omitempty"` // the call that a tool result answers
	IsError bool       `json:"isError,omitempty"`
	// Native is whatever the client needs to pass its own reply back unchanged,
	// such as reasoning blocks and their signatures.
	Native json.RawMessage `json:"native,omitempty"`
}

// Tool is offered to a model. Parameters is a JSON Schema.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// ToolCall is a model's request to run a tool. Arguments is JSON as the model wrote it.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Reply is a model's answer.
type Reply struct {
	Message Message `json:"message"`
	CutOff  bool    `json:"cutOff,omitempty"` // it ran into MaxTokens
	Usage   Usage   `json:"usage"`
}

// Usage counts tokens. Uncached and Cached add up to the input.
type Usage struct {
	Uncached int `json:"uncached"`
	Cached   int `json:"cached"`
	Output   int `json:"output"`
}

// Add returns the sum of two counts.
func (u Usage) Add(v Usage) Usage {
	return Usage{u.Uncached + v.Uncached, u.Cached + v.Cached, u.Output + v.Output}
}

// Spent is what counts against a budget.
func (u Usage) Spent() int { return u.Uncached + u.Output }

// Input counts all tokens of the request.
func (u Usage) Input() int { return u.Uncached + u.Cached }
