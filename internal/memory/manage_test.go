package memory_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/memory"
)

func TestRevisions(t *testing.T) {
	w := newWorld(t)
	first, err := w.Apply(memory.Global, "missing", adding("first")...)
	must(t, err)
	content := w.read(w.globalFile)
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(content))); first.Revision != want {
		t.Errorf("revision %s, want %s", first.Revision, want)
	}

	late, err := w.Apply(memory.Global, "missing", adding("second")...)
	wantError(t, err, memory.RevisionConflict, "")
	if late.Revision != first.Revision || len(late.Done) != 0 || w.read(w.globalFile) != content {
		t.Errorf("a conflict must write nothing and show the file: %+v", late)
	}
	_, err = w.Apply(memory.Global, "", adding("second")...)
	wantError(t, err, memory.InvalidInput, "revision")
	_, err = w.List("all")
	wantError(t, err, memory.InvalidInput, "scope")
}

func TestBatchStopsAtItsFirstFault(t *testing.T) {
	for _, c := range []struct {
		field string
		bad   memory.Mutation
	}{
		{"action", memory.Mutation{Action: "rename"}},
		{"text", memory.Mutation{Action: memory.Add, Text: new(" \n")}},
		{"text", memory.Mutation{Action: memory.Add, Text: new(strings.Repeat("字", 2001))}},
		{"tags", memory.Mutation{Action: memory.Add, Text: new("a"), Tags: make([]string, 51)}},
		{"tags", memory.Mutation{Action: memory.Add, Text: new("a"), Tags: []string{strings.Repeat("x", 201)}}},
		{"id", memory.Mutation{Action: memory.Delete}},
		{"id", memory.Mutation{Action: memory.Update, ID: "unknown", Text: new("a")}},
		{"id", memory.Mutation{Action: memory.DeleteContext, ID: "unknown"}},
		{"enabled", memory.Mutation{Action: memory.Toggle, ID: "unknown"}},
	} {
		w := newWorld(t)
		outcome, err := w.Apply(memory.Global, "missing", slices.Concat(adding(strings.Repeat("字", 2000)), []memory.Mutation{c.bad}, adding("late"))...)
		wantError(t, err, memory.InvalidInput, c.field)
		if saved := w.list(memory.Global).Preferences; len(outcome.Done) != 1 || len(saved) != 1 || saved[0].ID != outcome.Done[0] {
			t.Errorf("%s: done %v, saved %d", c.field, outcome.Done, len(saved))
		}
	}
}

func TestChangeMovesAPreferenceToTheTop(t *testing.T) {
	w := newWorld(t)
	w.write(w.globalFile, `{"preferences": [{"id": "a", "text": "a", "updated": 1}, {"id": "b", "text": "b", "updated": 2},
		{"id": "future", "text": "c", "tags": ["kept"], "updated": 9000000000000}]}`)
	got := w.apply(memory.Global,
		memory.Mutation{Action: memory.Toggle, ID: "a", Enabled: new(false)},
		memory.Mutation{Action: memory.Update, ID: "future", Text: new("d")}).Preferences
	if got[0].Updated != 9000000000001 || !slices.Equal(got[0].Tags, []string{"kept"}) || got[1].ID != "a" || got[1].Enabled {
		t.Errorf("%+v", got)
	}
}

func TestContextCanBeRemoved(t *testing.T) {
	w := newWorld(t)
	w.write(w.projectFile, w.read(sample))
	frozen := w.list(memory.Project).Context[0]
	got := w.apply(memory.Project, memory.Mutation{Action: memory.DeleteContext, ID: frozen.ID})
	if frozen.Text != "The API is frozen" || len(got.Context) != 1 {
		t.Errorf("removed %+v, left %+v", frozen, got.Context)
	}
	wantNone(t, w.read(w.projectFile), "frozen")
}

func TestFileFollowsAnySequenceOfMutations(t *testing.T) {
	w := newWorld(t)
	rapid.Check(t, func(r *rapid.T) {
		must(t, os.RemoveAll(w.globalFile))
		w.write(w.globalFile, `{"preferences": ["bare", {"text": "plain"}]}`)
		listing, want := w.list(memory.Global), map[string]string{}
		for _, p := range listing.Preferences {
			want[p.ID] = p.Text
		}
		for step := range rapid.IntRange(1, 4).Draw(r, "steps") {
			m := memory.Mutation{Action: memory.Add, Text: new(fmt.Sprint("<", step) + rapid.String().Draw(r, "text") + ">"), Enabled: new(rapid.Bool().Draw(r, "enabled"))}
			if len(want) > 0 {
				m.Action = rapid.SampledFrom([]memory.Action{memory.Add, memory.Update, memory.Toggle, memory.Delete}).Draw(r, "action")
				m.ID = listing.Preferences[rapid.IntRange(0, len(want)-1).Draw(r, "entry")].ID
			}
			outcome, err := w.Apply(memory.Global, listing.Revision, m)
			if err != nil {
				r.Fatal(err)
			}
			if m.Action == memory.Delete {
				delete(want, m.ID)
			} else if m.Action != memory.Toggle {
				want[outcome.Done[0]] = *m.Text
			}
			listing = w.list(memory.Global)
			got := map[string]string{}
			for _, p := range listing.Preferences {
				got[p.ID] = p.Text
			}
			if diff := cmp.Diff(want, got) + cmp.Diff(outcome.Listing, listing); diff != "" {
				r.Fatal(diff)
			}
		}
	})
}

func BenchmarkPreferences(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		w := newWorld(b)
		var texts []string
		for i := range n {
			texts = append(texts, fmt.Sprintf("In module %d, prefer small functions and 中文注释, and run its tests first", i))
		}
		var toggles []memory.Mutation
		for _, id := range w.apply(memory.Global, adding(texts...)...).Done {
			toggles = append(toggles, memory.Mutation{Action: memory.Toggle, ID: id, Enabled: new(true)})
		}
		run := func(name string, operation func()) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					operation()
				}
			})
		}
		run("list", func() { w.list(memory.Global) })
		run("toggle-one", func() { w.apply(memory.Global, toggles[0]) })
		run("toggle-all", func() { w.apply(memory.Global, toggles...) })
		run("recall", func() { w.Recall("Fix the tests of module 77") })
	}
}
