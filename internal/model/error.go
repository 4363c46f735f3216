package model

import (
	"fmt"
	"time"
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
	return fmt.Sprintf("%s: %s", e.Code, e.Message)
}
