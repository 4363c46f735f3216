package model

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	maxAttempts = 3
	firstPause  = 500 * time.Millisecond
	// A provider that asks for a longer pause is down for this review.
	maxPause = 20 * time.Second
)

// Retry makes a request, and repeats it while the failure may pass. The limit
// is as for Attempt. The reply's usage covers all attempts.
func Retry(ctx context.Context, client Client, request Request, limit time.Duration) (Reply, error) {
	var used Usage
	for attempt := 1; ; attempt++ {
		reply, err := Attempt(ctx, client, request, limit)
		used = used.Add(reply.Usage)
		reply.Usage = used
		pause, again := retryAfter(err, attempt)
		if !again {
			return reply, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
}

func retryAfter(err error, attempt int) (pause time.Duration, again bool) {
	var failure *Error
	if !errors.As(err, &failure) || attempt == maxAttempts {
		return 0, false
	}
	switch failure.Code {
	case Timeout:
		return 0, attempt == 1 // It has used its share of the wait already.
	case RateLimit, Server, Transport, StreamClosed, EmptyResponse:
		// The jitter keeps advisors that failed together from retrying together.
		pause = max(failure.RetryAfter, firstPause<<(attempt-1)) + rand.N(firstPause/4)
		return pause, pause <= maxPause
	}
	return 0, false
}

// Is reports whether err is a provider's failure of the given kind.
func Is(err error, code Code) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Code == code
}
