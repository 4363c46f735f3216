package hook

import (
	"context"
	"io"
	"time"

	"spotter/internal/engine"
	"spotter/internal/model/login"
	"spotter/internal/store"
)

// WakeFlag is the flag of `spotter hook` that makes it a waker.
const WakeFlag = "wake"

const (
	// StopSeconds is the Stop hook's time limit: above the longest that the engine holds a stop.
	StopSeconds = 150
	// WakeSeconds is the waker's. Notes that take longer join the agent's next step.
	WakeSeconds = 1800

	wakePoll = 200 * time.Millisecond
)

// stopped is what the Stop hook tells the waker that was started beside it.
type stopped struct {
	Key  string
	Idle bool // the turn has closed
}

// stopKey names one stop. Both of its hooks get the same payload.
func (x *Exchange) stopKey() string { return store.Key(x.raw.Raw) }

// AwaitNote is the waker: a background hook that stays for as long as the agent
// is idle and a review or CI is under way. It returns the note that should start a
// turn, or "". Failures are left to the other hooks, which meet the same ones.
func AwaitNote(ctx context.Context, host Host, in io.Reader) (note string) {
	payload, err := readPayload(host, in)
	if err != nil || payload.Stage == Foreign || login.IsReviewer(store.FindHome(), payload.Cwd) {
		return ""
	}
	_ = engine.Contain(func() error {
		host.HookEnvironment(store.Absolute(".")).Undo()
		x := newExchange(host, store.FindHome(), payload)
		x.engine = NewEngine(x.Home, LiveSettings(x.Home), x.worker) // The user may turn advisors off meanwhile.
		host.Describe(x)
		if x.Info.CanWake && x.awaitStop(ctx) {
			note = x.awaitReviews(ctx)
		}
		return nil
	})
	return note
}

// awaitStop waits for the Stop hook, and reports whether it closed the turn.
func (x *Exchange) awaitStop(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, StopSeconds*time.Second)
	defer cancel()
	for {
		var last stopped
		if x.Memo.Get("stopped", &last) && last.Key == x.stopKey() {
			return last.Idle
		}
		if !pause(ctx, wakePoll/10) {
			return false
		}
	}
}

func (x *Exchange) awaitReviews(ctx context.Context) string {
	for started := time.Now(); ; {
		busy := x.Memo.busy() // Asked first, so that the last notes are not missed.
		var last stopped
		if !x.Memo.Get("stopped", &last) || last.Key != x.stopKey() {
			return ""
		}
		message, err := x.engine.Session(x.Info).Wake()
		if message != nil {
			return message.Text
		}
		// CI takes minutes, so the longer the wait has been, the less often it looks.
		if err != nil || !busy || !pause(ctx, max(wakePoll, time.Since(started)/300)) {
			return ""
		}
	}
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
