package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	// A reply that keeps coming may take this many times the limit on silence.
	wholeReplyFactor = 10
	// modestTokens is an output limit that even small models take.
	modestTokens = 4096
	// maxBraces bounds the time spent on looking for JSON in a reply.
	maxBraces = 500
)

// Attempt makes one request, which fails if the model is silent for the limit.
// A refusal that names its cure is followed by the request with that cure.
func Attempt(ctx context.Context, client Client, request Request, limit time.Duration) (Reply, error) {
	request = request.withKnownSecretsMasked()
	request.Silence = limit
	whole := min(limit, 24*time.Hour) * wholeReplyFactor
	timed, cancel := context.WithTimeout(ctx, whole)
	defer cancel()
	reply, err := client.Complete(timed, request)
	for cure(&request, err) {
		reply, err = client.Complete(timed, request)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		err = ctx.Err()
	case err != nil && timed.Err() != nil:
		err = &Error{Code: Timeout, Message: fmt.Sprintf("the reply did not end within %s", whole)}
	case err == nil:
		reply.Usage = withEstimates(request, reply)
		reply.Message.Text = withoutThinking(reply.Message.Text)
	}
	return reply, err
}

// cure changes a refused request as the refusal asks, and reports whether it
// did. No cure applies twice.
func cure(request *Request, err error) bool {
	failure, ok := errors.AsType[*Error](err)
	if !ok || !slices.Contains([]Code{InvalidRequest, ContextFull, Quota}, failure.Code) {
		return false
	}
	words := strings.ToLower(failure.Message)
	switch {
	case len(request.Tools) > 0 && refusesTools(words):
		request.Tools = nil
	case request.MaxTokens > modestTokens && text.HasAny(words, "max_tokens", "max_completion_tokens", "max_output_tokens", "output tokens", "in the completion"):
		request.MaxTokens = modestTokens
	case request.Effort != "" && strings.Contains(words, "effort"):
		request.Effort = ""
	default:
		return false
	}
	return true
}

func refusesTools(words string) bool {
	aboutTools := text.HasAny(words, "tool", "function call")
	return aboutTools && text.HasAny(words, "not support", "n't support", "unsupported", "no endpoints", "not enabled", "requires --")
}

// withEstimates fills in the counts that a provider left out, so that budgets
// hold with every provider.
func withEstimates(request Request, reply Reply) Usage {
	usage := reply.Usage
	if usage.Input() == 0 {
		usage.Uncached = EstimateTokens(request.Text())
	}
	if usage.Output == 0 {
		usage.Output = max(EstimateTokens(reply.Message.content()), EstimateTokens(string(reply.Message.Native)))
	}
	return usage
}

// EstimateTokens takes a token to be four bytes, which is near for code,
// English and Chinese alike.
func EstimateTokens(s string) int { return (len(s) + 3) / 4 }

// Text is all that a request says in words, without its tools.
func (r Request) Text() string {
	var all strings.Builder
	all.WriteString(r.System)
	for _, m := range r.Messages {
		all.WriteString("\n" + m.content())
	}
	return all.String()
}

func (m Message) content() string {
	content := m.Text
	for _, call := range m.Calls {
		content += "\n" + call.Name + " " + call.Arguments
	}
	return content
}

// withoutThinking removes the reasoning that some servers leave before the
// answer, where a draft in it could pass for the answer. Many chat templates
// open the tag themselves, so only its end is in the reply. A tag inside JSON is
// quoted text.
func withoutThinking(s string) string {
	const closing = "</think>"
	answer, braces := 0, 0
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], closing) {
			answer = i + len(closing)
		} else if s[i] == '{' && braces < maxBraces {
			braces++
			var object json.RawMessage
			if json.NewDecoder(strings.NewReader(s[i:])).Decode(&object) == nil {
				i += len(object) - 1
			}
		}
	}
	switch {
	case answer > 0:
		return strings.TrimSpace(s[answer:])
	case strings.HasPrefix(strings.TrimSpace(s), "<think>"):
		return "" // It never stopped thinking.
	}
	return s
}

// withKnownSecretsMasked covers a value that was learned after its text was stored.
func (r Request) withKnownSecretsMasked() Request {
	r.System, r.Messages = secret.MaskKnown(r.System), slices.Clone(r.Messages)
	for i := range r.Messages {
		r.Messages[i].Text = secret.MaskKnown(r.Messages[i].Text)
	}
	return r
}
