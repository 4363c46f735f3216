package memory_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/memory"
)

// The samples are what the first release wrote. They never change.
func TestSamplesOpenWhole(t *testing.T) {
	w := newWorld(t)
	w.write(w.globalFile, w.read("testdata/v1/global.json"))
	w.write(w.projectFile, w.read("testdata/v1/memory.json"))
	for layer, path := range map[memory.Layer]string{memory.Global: w.globalFile, memory.Project: w.projectFile} {
		var saved, listed struct{ Preferences []any }
		must(t, json.Unmarshal([]byte(w.read(path)), &saved))
		listing, err := json.Marshal(w.list(layer))
		must(t, err)
		must(t, json.Unmarshal(listing, &listed))
		slices.Reverse(listed.Preferences) // They are listed newest first.
		if diff := cmp.Diff(saved, listed); diff != "" {
			t.Errorf("%s: %s", layer, diff)
		}
	}
	if facts := w.list(memory.Project).Context; len(facts) != 1 || facts[0].Text != "Goal: total() adds the fee Scope: cart.go only" {
		t.Errorf("the context is %+v", facts)
	}
	wantAll(t, w.Recall("the cart's fee").Context, "Fix the cart", "2027-01-01", "Scope: cart.go only")
}
