package model

import (
	"fmt"
	"net/http"
	"time"

	"spotter/internal/text"
)

// Code is the kind of a provider's failure. The values are dsh's, and a host
// may report others.
type Code string

const (
	RateLimit      Code = "RATE_LIMIT"
	Server         Code = "SERVER"
	Transport      Code = "TRANSPORT"
	StreamClosed   Code = "STREAM_CLOSED"
	EmptyResponse  Code = "EMPTY_RESPONSE"
	Timeout        Code = "TIMEOUT"
	Auth           Code = "AUTH"
	Quota          Code = "QUOTA"
	InvalidRequest Code = "INVALID_REQUEST"
	ContextFull    Code = "CONTEXT_WINDOW_EXCEEDED"
)

// Error is a failed request.
type Error struct {
	Code       Code
	Message    string
	Status     int           // HTTP status, if there was one
	RetryAfter time.Duration // what the provider asked for, if anything
}

func (e *Error) Error() string {
	if e.Status != 0 {
		return fmt.Sprintf("%s (HTTP %d): %s", e.Code, e.Status, e.Message)
	}
	if e.Code == Auth { // Masking would take the word after "AUTH:" for a secret.
		return fmt.Sprintf("%s error: %s", e.Code, e.Message)
	}
	return fmt.Sprintf("%s: %s", e.Code, e.Message)
}

// CodeOf names a failure by its HTTP status, 0 if it had none, and its words in
// lower case. Providers share one status among causes that need different cures.
func CodeOf(status int, words string) Code {
	switch {
	case status == http.StatusPaymentRequired, text.HasAny(words, "insufficient_quota", "insufficient balance", "billing_error",
		"credit balance", "credit_balance", "spend_limit", "usage_limit", "usage limit"):
		return Quota
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return Auth
	case status == http.StatusTooManyRequests:
		return RateLimit
	case status == http.StatusRequestEntityTooLarge, text.HasAny(words, "context_length", "context length", "context window",
		"context size", "context limit", "prompt is too long", "prompt too long", "input is too long", "input token count", "reduce the length"):
		return ContextFull
	case status == http.StatusRequestTimeout, status == http.StatusGatewayTimeout:
		return Timeout
	case status/100 == 3, status/100 == 4:
		return InvalidRequest
	}
	return Server
}
