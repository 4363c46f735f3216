package memory_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/memory"
	"spotter/internal/store"
)

// world is one user with one workspace.
type world struct {
	memory.Store
	t                       testing.TB
	home                    store.Home
	workspace               string
	globalFile, projectFile string
}

func newWorld(t testing.TB) world {
	t.Setenv("DSH_GRILL_HOME", "")
	t.Setenv("DSH_GRILL_WORKSPACE", "")
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return worldAt(t, root)
}

func worldAt(t testing.TB, root string) world {
	w := world{t: t, workspace: filepath.Join(root, "repo")}
	w.home = store.Home{User: root, Dsh: filepath.Join(root, "dsh"), Spotter: filepath.Join(root, "dsh", "spotter")}
	w.globalFile = filepath.Join(w.home.Dsh, "grill-first", "global.json")
	w.projectFile = filepath.Join(w.workspace, ".dsh", "grill-first", "memory.json")
	must(t, os.MkdirAll(w.workspace, 0o700))
	w.Store = memory.Open(w.home, w.workspace, "project")
	return w
}

func (w world) write(path, content string) {
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(w.t, os.WriteFile(path, []byte(content), 0o600))
}

func (w world) read(path string) string {
	data, err := os.ReadFile(path)
	must(w.t, err)
	return string(data)
}

func (w world) list(layer memory.Layer) memory.Listing {
	w.t.Helper()
	listing, err := w.List(layer)
	must(w.t, err)
	return listing
}

func (w world) apply(layer memory.Layer, mutations ...memory.Mutation) memory.Outcome {
	w.t.Helper()
	outcome, err := w.Apply(layer, memory.AnyRevision, mutations...)
	must(w.t, err)
	return outcome
}

func (w world) remember(task, requirements string, preferences ...string) memory.Saved {
	w.t.Helper()
	saved, err := w.Remember(task, requirements, preferences)
	must(w.t, err)
	return saved
}

func adding(texts ...string) (mutations []memory.Mutation) {
	for _, s := range texts {
		mutations = append(mutations, memory.Mutation{Action: memory.Add, Text: new(s)})
	}
	return mutations
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, code memory.Code, field string) {
	t.Helper()
	if got, ok := errors.AsType[*memory.Error](err); !ok || got.Code != code || got.Field != field {
		t.Fatalf("got %#v, want %s at field %q", err, code, field)
	}
}

func wantAll(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%.200q is missing from:\n%.2000s", part, got)
		}
	}
}

func wantNone(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q should not be in:\n%.2000s", part, got)
		}
	}
}
