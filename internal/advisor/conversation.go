package advisor

import (
	"context"
	"slices"
	"strings"
	"time"

	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

// Toolbox runs the read-only tools.
type Toolbox interface {
	Run(ctx context.Context, tool, arguments string) (string, error)
}

const (
	maxCallsPerRound = 12
	// Withdrawing tools can void the provider's cache. Past this many characters
	// that costs more than the rare request wasted on an advisor that ignores a
	// plain request for its verdict.
	cheapToResend = 20000
	// A repeated result shorter than this is no dearer than a pointer to it.
	worthAPointer = 200
)

// conversation is the requests of one review, from the input to the verdict.
type conversation struct {
	reviewer Reviewer
	request  model.Request
	limit    time.Duration

	usage   model.Usage
	rounds  int
	raw     string
	cutOff  bool
	refused bool // a tool call past the limit was refused
	retried bool // the one second try at a verdict is used
}

func (c *conversation) run(ctx context.Context) ([]finding.Note, error) {
	for {
		reply, err := model.Retry(ctx, c.reviewer.Client, c.request, c.limit)
		c.usage = c.usage.Add(reply.Usage)
		if err != nil {
			return nil, err
		}
		reply.Message.Role = model.Assistant
		c.raw, c.cutOff = reply.Message.Text, reply.CutOff
		if len(reply.Message.Calls) > 0 && !reply.CutOff {
			if c.refused {
				return nil, text.ReplyOnlyTools
			}
			c.answerCalls(ctx, reply.Message)
			continue
		}
		if notes, ok := ReadVerdict(reply.Message.Text, reply.CutOff); ok {
			c.add(fitToKeep(reply.Message))
			return notes, nil
		}
		if err := c.tryAgain(reply); err != nil {
			return nil, err
		}
	}
}

// fitToKeep returns a reply as the history keeps it: unchanged, unless it holds
// a secret or a half-written call that would stay unanswered.
func fitToKeep(m model.Message) model.Message {
	if masked := secret.Mask(m.Text); masked != m.Text || len(m.Calls) > 0 {
		return model.Message{Role: model.Assistant, Text: masked}
	}
	return m
}

// tryAgain prepares the one further request that a reply with no verdict gets.
func (c *conversation) tryAgain(reply model.Reply) error {
	switch {
	case c.retried && reply.CutOff:
		return text.ReplyCutOff
	case c.retried:
		return text.ReplyUnreadable
	case reply.CutOff: // Reasoning used up the output: give more room, and less need for it.
		c.request.MaxTokens *= 2
		if c.request.Effort != "off" {
			c.request.Effort = model.NearestEffort(c.reviewer.Catalog, c.request.Route, "low")
		}
	case strings.TrimSpace(reply.Message.Text) != "":
		c.add(fitToKeep(reply.Message), model.Message{Role: model.User, Text: askAgain})
	}
	c.retried = true
	return nil
}

func (c *conversation) add(messages ...model.Message) {
	c.request.Messages = append(c.request.Messages, messages...)
}

func (c *conversation) answerCalls(ctx context.Context, m model.Message) {
	c.add(m)
	allowed := c.reviewer.Settings.ToolRounds
	c.refused = c.rounds >= allowed
	for i, call := range m.Calls {
		result := model.Message{Role: model.ToolResult, CallID: call.ID, IsError: true}
		switch {
		case c.refused:
			result.Text = "error: no tool rounds are left"
		case i >= maxCallsPerRound:
			result.Text = "error: too many calls in one round"
		default:
			result.Text, result.IsError = c.runTool(ctx, call)
		}
		c.add(result)
	}
	if !c.refused {
		c.rounds++
	}
	if c.rounds >= allowed {
		c.add(model.Message{Role: model.User, Text: askVerdict})
		c.request.ToolsOff = c.refused || (&History{Messages: c.request.Messages}).size() < cheapToResend
	}
}

func (c *conversation) runTool(ctx context.Context, call model.ToolCall) (result string, failed bool) {
	if !slices.ContainsFunc(c.request.Tools, func(t model.Tool) bool { return t.Name == call.Name }) {
		return "error: you were not granted this tool", true
	}
	result, err := c.reviewer.Tools.Run(ctx, call.Name, call.Arguments)
	if err != nil {
		return "error: " + err.Error(), true
	}
	seen := slices.IndexFunc(c.request.Messages, func(m model.Message) bool { return m.Role == model.ToolResult && m.Text == result })
	if seen >= 0 && len(result) > worthAPointer {
		return "[Spotter: unchanged, the same as the result of your earlier call " + c.request.Messages[seen].CallID + "]", false
	}
	return result, false
}

func (r Reviewer) offeredTools() (tools []model.Tool) {
	if r.Tools == nil || r.Settings.ToolRounds == 0 {
		return nil
	}
	for _, spec := range workspace.Tools(r.Advisor.Tools) {
		tools = append(tools, model.Tool(spec))
	}
	return tools
}
