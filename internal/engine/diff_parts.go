package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"spotter/internal/advisor"
	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

// partsAtOnce is how many requests one advisor has under way for a diff.
const partsAtOnce = 4

// readParts has an advisor read a diff, each part in a conversation of its own.
func (r *round) readParts(ctx context.Context) (pages int, err error) {
	parts := r.diff.parts()
	rounds, failures := make([]round, len(parts.List)), make([]error, len(parts.List))
	r.diff.count(0, len(parts.List))
	var failed atomic.Int64
	var group errgroup.Group
	group.SetLimit(partsAtOnce)
	for i, part := range parts.List {
		own := &rounds[i]
		*own = *r
		own.history, own.part = part.History(), part.Files
		own.reviewer.CacheKey = store.Key(r.reviewer.CacheKey + strconv.Itoa(i)) // Codex keeps one conversation for each.
		group.Go(func() error {
			if failed.Load() >= outageAfter || ctx.Err() != nil {
				return nil
			}
			if failures[i] = Contain(func() error { return own.readPart(ctx, part) }); failures[i] != nil {
				failed.Add(1)
			}
			r.diff.count(1, 0)
			return nil
		})
	}
	_ = group.Wait() // The failures are kept by part.
	unread := map[string]bool{}
	for _, own := range rounds {
		r.found = r.found || own.found
		for _, path := range own.part {
			unread[path] = unread[path] || !own.allRead
		}
	}
	failure := cmp.Or(failures...)
	r.allRead = failure == nil
	return len(rounds), cmp.Or(failure, r.update(func(t *tx) { t.countParts(parts, unread) }))
}

// readPart takes one request, unless the model's window is too small for that.
func (r *round) readPart(ctx context.Context, part advisor.Part) error {
	pageChars := &r.reviewer.Settings.MaxTranscriptChars
	usual := *pageChars
	*pageChars = max(usual, part.PageChars())
	for !r.history.Backlog.Empty() {
		if err := r.readPage(ctx); model.Is(err, model.ContextFull) && *pageChars > usual {
			*pageChars = usual
		} else if err != nil {
			return err
		}
	}
	r.allRead = true
	return nil
}

// countParts enters in the coverage which files an advisor has read, and which none will.
func (t *tx) countParts(parts advisor.Parts, unread map[string]bool) {
	c := &t.st.Coverage
	for i, f := range c.Files {
		if isUnread, wasInPart := unread[f.Path]; wasInPart && !isUnread {
			c.Files[i].Waiting = 0
		}
	}
	for _, path := range parts.Cut {
		c.miss(path, text.MissedTooLarge)
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(parts.LeftOut))) {
		c.miss(path, text.MissedBudget)
	}
}

func (d *diffReview) count(done, total int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.done, d.total = d.done+done, d.total+total; d.Progress != nil {
		d.Progress(d.done, d.total)
	}
}
