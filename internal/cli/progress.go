package cli

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
	"spotter/internal/text"
)

const (
	progressTick = 200 * time.Millisecond
	clearLine    = "\r\x1b[K"
)

// modelSource gives the engine its models.
type modelSource = func(settings.Values) model.Client

// progress keeps one line of a terminal up to date with the model requests.
type progress struct {
	started, answered, tokens atomic.Int64
	stop                      func() // clears the line
}

func startProgress(out printer) *progress {
	p := &progress{stop: func() {}}
	if !out.terminal {
		return p
	}
	done := make(chan struct{})
	p.stop = func() {
		done <- struct{}{}
		fmt.Fprint(out.w, clearLine)
	}
	go func() {
		for start, ticks := time.Now(), time.Tick(progressTick); ; {
			select {
			case <-done:
				return
			case <-ticks:
				line := text.Progress.With(int(time.Since(start).Seconds()), p.answered.Load(), p.started.Load(), p.tokens.Load())
				fmt.Fprint(out.w, clearLine, out.show(paint(dim, line)))
			}
		}
	}()
	return p
}

func (p *progress) models(v settings.Values) model.Client { return counted{direct.New(v), p} }

type counted struct {
	model.Client
	progress *progress
}

func (c counted) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	c.progress.started.Add(1)
	reply, err := c.Client.Complete(ctx, request)
	c.progress.answered.Add(1)
	c.progress.tokens.Add(int64(reply.Usage.Spent()))
	return reply, err
}
