package workspace

import (
	"errors"
	"io/fs"
	"slices"
	"time"
)

// mostChanges is how many changes of one batch are reported. The rest are counted.
const mostChanges = 200

// batch is changes that are ready to be reported. It holds no texts, so it can be stored.
type batch struct {
	CallID  string
	Step    int
	Off     bool
	Deltas  []delta
	LeftOut int
	Partial bool
}

type endedStep struct {
	Step int
	End  time.Time
}

// collect takes from a call the changes that it has made so far.
func (x *index) collect(call *trackedCall) batch {
	b := batch{CallID: call.Reach.ID, Step: call.Step, Deltas: call.Deltas, Partial: call.Partial}
	call.Deltas, call.Partial = nil, false
	if !call.Reach.Complete {
		b.Deltas = x.withoutBrought(b.Deltas, call.Reflog, call.Stash)
	}
	for i := range b.Deltas {
		b.Deltas[i].Unsure = b.Deltas[i].Unsure || call.Failed
	}
	if call.inBackground() {
		b.Step = x.stepAfter(b.Deltas)
	}
	return x.remember(b)
}

// stepAfter returns the first step that ended after all of these changes, or 0.
func (x *index) stepAfter(deltas []delta) int {
	for _, step := range x.Steps {
		if !slices.ContainsFunc(deltas, func(d delta) bool { return d.When.From.After(step.End) }) {
			return step.Step
		}
	}
	return 0
}

// queue keeps a batch for Take, beyond the next save.
func (x *index) queue(b batch) {
	if len(b.Deltas) > 0 || b.Partial {
		x.queued = append(x.queued, b)
	}
}

func (x *index) storedBatches() (stored []batch) {
	if err := readState(x.file(foundFile), &stored); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return []batch{{Partial: true}}
	}
	return stored
}

func (x *index) saveQueued() error {
	if len(x.queued) == 0 {
		return nil
	}
	return writeState(x.file(foundFile), append(x.storedBatches(), x.queued...))
}
