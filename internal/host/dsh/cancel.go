package dsh

import (
	"context"
	"sync"
	"time"
)

// cancels lets the plugin cancel a call by its token. The cancellation may
// overtake the call, which must then still run, so jrpc2's own will not do.
type cancels struct {
	tokens sync.Map // token → callContext
}

// callContext ends when the plugin cancels the call.
type callContext struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func (c *cancels) entry(token string) callContext {
	ctx, cancel := context.WithCancel(context.Background())
	entry, _ := c.tokens.LoadOrStore(token, callContext{ctx, cancel})
	return entry.(callContext)
}

// bind returns the context of the call with this token, and the function to call at its end.
func (c *cancels) bind(ctx context.Context, token string) (context.Context, func()) {
	entry := c.entry(token)
	stop := context.AfterFunc(ctx, entry.cancel)
	return entry.ctx, func() {
		stop()
		entry.cancel()
		c.tokens.Delete(token)
	}
}

func (c *cancels) cancel(token string) {
	c.entry(token).cancel()
	time.AfterFunc(time.Minute, func() { c.tokens.Delete(token) }) // The call may be over already.
}
