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
	partsDone, parts          atomic.Int64 // of a diff
	out                       printer
	stop                      func() // clears the line
}

func startProgress(out printer) *progress {
	p, start := &progress{out: out}, time.Now()
	p.stop = keepLine(out, func() text.Phrase {
		seconds := int(time.Since(start).Seconds())
		if parts := p.parts.Load(); parts > 1 {
			return text.ProgressOfParts.With(seconds, text.PartsDone.With(p.partsDone.Load(), parts), p.tokens.Load())
		}
		return text.Progress.With(seconds, p.answered.Load(), p.started.Load(), p.tokens.Load())
	})
	return p
}

// countParts also serves a log, such as CI's, with a line for each part.
func (p *progress) countParts(done, total int) {
	p.partsDone.Store(int64(done))
	p.parts.Store(int64(total))
	if !p.out.terminal && total > 1 {
		p.out.say(text.PartsDone.With(done, total))
	}
}

// keepLine redraws a line on a terminal until stop is called, which clears it.
func keepLine(out printer, line func() text.Phrase) (stop func()) {
	if !out.terminal {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(progressTick); ; {
			select {
			case <-done:
				return
			case <-ticks:
				fmt.Fprint(out.w, clearLine, out.show(paint(dim, line())))
			}
		}
	}()
	return func() {
		done <- struct{}{}
		fmt.Fprint(out.w, clearLine)
	}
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
