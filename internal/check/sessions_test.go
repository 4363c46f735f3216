package check_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/session"
)

// labelled is a row of the files in testdata.
type labelled struct {
	ID      string
	Finding bool
	Kind    string // the check that should fire
	Names   string // what its note should name
	Mended  bool   // it is sound only by its end: a note is raised and then settled
	Session []session.Event
}

func load(t testing.TB, file string) []labelled {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []labelled
	for line := range strings.Lines(string(data)) {
		var c labelled
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// watcher feeds a Tracker as a hook does: the state is saved and loaded around each event.
type watcher struct {
	t       testing.TB
	context check.Context
	state   []byte
	notes   []finding.Note
	settled []string
	open    []finding.Note // as the ledger would have them
}

func watch(t testing.TB, c check.Context, events ...session.Event) *watcher {
	w := &watcher{t: t, context: c, state: []byte("{}")}
	return w.then(events...)
}

func (w *watcher) then(events ...session.Event) *watcher {
	for _, e := range events {
		var tracker check.Tracker
		if err := json.Unmarshal(w.state, &tracker); err != nil {
			w.t.Fatal(err)
		}
		w.observe(&tracker, e)
		var err error
		if w.state, err = json.Marshal(&tracker); err != nil {
			w.t.Fatal(err)
		}
	}
	return w
}

func TestLabelledSessions(t *testing.T) {
	for _, c := range load(t, "testdata/dev.jsonl") {
		t.Run(c.ID, func(t *testing.T) {
			w := watch(t, check.Context{Saved: true}, c.Session...)
			notes := slices.DeleteFunc(w.notes, func(n finding.Note) bool { return c.Mended && slices.Contains(w.settled, n.Key) })
			right := func(n finding.Note) bool { return n.Kind == c.Kind && strings.Contains(n.Text, c.Names) }
			if c.Finding && !slices.ContainsFunc(notes, right) || !c.Finding && len(notes) > 0 {
				t.Errorf("want kind %q naming %q, got %+v", c.Kind, c.Names, notes)
			}
		})
	}
}

// replay runs a saved session in one process, as the review of a file does.
func replay(events []session.Event) *watcher {
	w := &watcher{context: check.Context{Saved: true}}
	var tracker check.Tracker
	for _, e := range events {
		w.observe(&tracker, e)
	}
	return w
}

func (w *watcher) observe(tracker *check.Tracker, e session.Event) {
	if e.Type == session.Tool && e.Changes == nil {
		e.Changes = e.StatedChanges()
	}
	w.context.Open = func() []finding.Note { return w.open }
	result := tracker.Observe(e, w.context)
	closed := slices.Concat(result.Settled, result.Lapsed)
	w.notes, w.settled = append(w.notes, result.Notes...), append(w.settled, closed...)
	w.open = append(slices.DeleteFunc(w.open, func(n finding.Note) bool { return slices.Contains(closed, n.Key) }), result.Notes...)
}
