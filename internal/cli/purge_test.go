package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/store"
)

func TestPurgeDeletesOnlyWhatIsSpotters(t *testing.T) {
	home := store.Home{Spotter: t.TempDir()}
	for _, name := range []string{"SPOTTER_HOME", "HOME", "USERPROFILE", "CLAUDE_CONFIG_DIR", "CODEX_HOME"} {
		t.Setenv(name, home.Spotter)
	}
	stays := map[string]bool{
		filepath.Join(home.Session("a"), "state.json"):            false,
		filepath.Join(home.Session("a"), "changes", "copies.v1"):  false,
		filepath.Join(home.Project("/shop"), "dismissed.json"):    false,
		filepath.Join(home.Spotter, "bin", "spotter"):             true, // Nothing shows that Spotter put it there.
		filepath.Join(home.Spotter, "settings.json"):              true,
		filepath.Join(home.Sessions(), "2026", "rollout.jsonl"):   true,
		filepath.Join(home.Session("of a host"), "chat.jsonl"):    true,
		filepath.Join(home.Project("of a host"), "chat.jsonl"):    true,
		filepath.Join(home.Spotter, "projects", "-shop", "calls"): true,
	}
	for path := range stays {
		if err := store.Write(path, []byte(`{"version":1,"data":{"info":{"id":"a"}}}`)); err != nil {
			t.Fatal(err)
		}
	}
	var output strings.Builder
	cmd := uninstallCommand()
	cmd.SetArgs([]string{"--purge"})
	cmd.SetOut(&output)
	if err := cmd.Execute(); err != nil || !strings.Contains(output.String(), home.Spotter) {
		t.Fatal(err, output.String())
	}
	for path, want := range stays {
		if store.Exists(path) != want {
			t.Errorf("%s: want it kept: %v", path, want)
		}
	}
}
