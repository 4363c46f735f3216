package opencode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

func newHome(t *testing.T) store.Home {
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("OPENCODE_PURE", "")
	t.Setenv("PATH", "")
	return store.Home{User: t.TempDir(), Spotter: filepath.Join(t.TempDir(), `Ann's "spotter" $1`)}
}

func write(t *testing.T, path, content string) {
	if err := store.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func fault(home store.Home) string {
	for _, found := range (Host{}).Diagnose(home, text.English) {
		if !found.OK {
			return found.Detail
		}
	}
	return ""
}

func TestInstallAndUninstall(t *testing.T) {
	home := newHome(t)
	binary, _ := os.Executable()
	for _, want := range []int{1, 0} {
		if result, err := (Host{}).Install(home, binary); err != nil || len(result.Changed) != want {
			t.Fatal(result, err)
		}
	}
	if !(Host{}).Installed(home) || fault(home) != "" {
		t.Fatal("not installed: ", fault(home))
	}
	t.Setenv("OPENCODE_PURE", "1")
	if !strings.Contains(fault(home), "OPENCODE_PURE") {
		t.Error("doctor missed that plugins are off")
	}
	_, err := Host{}.Uninstall(home)
	if left, _ := os.ReadDir(configDir(home)); err != nil || len(left) > 0 {
		t.Error(err, left)
	}
}

func TestWhatIsNotSpottersStays(t *testing.T) {
	for file, content := range map[string]string{
		"plugins/spotter.ts": "export const Mine = async () => ({})",
		"opencode.jsonc":     `{"mcp": {"spotter": {"command": ["planes"],}}} // mine`,
	} {
		home := newHome(t)
		path := filepath.Join(configDir(home), file)
		write(t, path, content)
		if _, err := (Host{}).Install(home, "spotter"); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: install says %v", file, err)
		}
		_, err := Host{}.Uninstall(home)
		if now, _ := os.ReadFile(path); err != nil || string(now) != content {
			t.Errorf("%s: %v, and it holds %q", file, err, now)
		}
	}
}

func TestThePluginFollowsAnUpgrade(t *testing.T) {
	home := newHome(t)
	current := string(pluginFor(setup.CopyPath(home)))
	write(t, pluginPath(home), current+"// older\n")
	if !strings.Contains(fault(home), "another version") {
		t.Error("doctor says: ", fault(home))
	}
	err := renewPlugin(home)
	if now, _ := os.ReadFile(pluginPath(home)); err != nil || string(now) != current {
		t.Error("not renewed: ", err)
	}
}
