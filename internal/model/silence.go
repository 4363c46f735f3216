package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

var errSilent = errors.New("the model fell silent")

// SilenceWatch is a context that ends when a model has sent nothing for too long.
type SilenceWatch struct {
	context.Context
	limit  time.Duration
	timer  *time.Timer
	cancel context.CancelCauseFunc
}

// WatchSilence starts the wait for the first byte. The limit is a Request's Silence.
func WatchSilence(ctx context.Context, limit time.Duration) *SilenceWatch {
	w := &SilenceWatch{limit: cmp.Or(limit, math.MaxInt64)}
	w.Context, w.cancel = context.WithCancelCause(ctx)
	w.timer = time.AfterFunc(w.limit, func() { w.cancel(errSilent) })
	return w
}

// Heard starts the wait again.
func (w *SilenceWatch) Heard() { w.timer.Reset(w.limit) }

// Stop ends the watch and its context.
func (w *SilenceWatch) Stop() {
	w.timer.Stop()
	w.cancel(nil)
}

// Failure returns nil unless the silence ended the context.
func (w *SilenceWatch) Failure() *Error {
	if context.Cause(w) != errSilent {
		return nil
	}
	return &Error{Code: Timeout, Message: fmt.Sprintf("no answer within %s", w.limit)}
}
