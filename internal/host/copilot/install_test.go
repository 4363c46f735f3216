package copilot

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

var update = flag.Bool("update", false, "rewrite the plugin's file")

func TestThePluginHoldsWhatInstallWrites(t *testing.T) {
	events := map[string]any{}
	for _, h := range hooksRunning(`"$COPILOT_PLUGIN_ROOT/bin/spotter" `+arguments, "linux") {
		handler := map[string]any{"type": h.Type, "bash": h.Command} // In PowerShell it would not parse, and so deny every call.
		if h.Timeout != 0 {
			handler["timeout"] = h.Timeout
		}
		events[h.Event] = []any{handler}
	}
	server := serverEntry("")
	server["command"] = "${COPILOT_PLUGIN_ROOT}/bin/spotter"
	parts := map[string]any{"commands": []string{"./plugin/claude/spotter.md"}, "hooks": events, "mcpServers": map[string]any{setup.Server: server}}
	path, want := filepath.Join("..", "..", "..", "plugin", "copilot", "parts.json"), text.JSON(parts, "", "  ")+"\n"
	if *update {
		write(t, path, want)
	}
	if got, _ := store.ReadText(path, 1<<20); got != want {
		t.Errorf("%s is stale; run `go test ./internal/host/copilot -update`", path)
	}
}

func write(t *testing.T, path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func newHome(t *testing.T) store.Home {
	t.Setenv("COPILOT_HOME", t.TempDir())
	t.Setenv("DSH_HOME", t.TempDir())
	for _, variable := range strings.Fields("SPOTTER_HOME PATH SPOTTER_OPENAI_API_KEY OPENAI_BASE_URL") {
		t.Setenv(variable, "")
	}
	t.Chdir(t.TempDir())
	return store.FindHome()
}

func files(home store.Home) map[string]string {
	all, folder := map[string]string{}, os.DirFS(configDir(home))
	_ = fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, _ error) error {
		if content, err := fs.ReadFile(folder, path); err == nil {
			all[path] = string(content)
		}
		return nil
	})
	return all
}

func TestUninstallLeavesWhatWasThere(t *testing.T) {
	for _, before := range []map[string]string{
		{},
		{"mcp-config.json": "{\n  \"mcpServers\": {}\n}\n"},
		{"mcp-config.json": "\uFEFF{\r\n\t// mine\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {\"command\": \"a\"}\r\n\t}\r\n}"},
		{"hooks/spotter.json": `{"version":1,"hooks":{"preToolUse":[{"bash":"mine"}]}}`, "skills/spotter/SKILL.md": "mine"},
	} {
		home := newHome(t)
		for path, content := range before {
			write(t, filepath.Join(configDir(home), path), content)
		}
		for _, binary := range []string{"/old/spotter", "/Ann's $HOME; exit 0/spotter"} {
			if _, err := (Host{}).Install(home, binary); err != nil {
				t.Fatal(err)
			}
			found, _ := hooks(home).Installed()
			if named, _ := server(home); len(found) != len(events) || named != binary {
				t.Errorf("%d hooks, and the server %q", len(found), named)
			}
		}
		if runtime.GOOS == "windows" && before["mcp-config.json"] == "" {
			before["mcp-config.json"] = "{\n  \"mcpServers\": {}\n}\n" // No mode tells there that install made it.
		}
		if _, err := (Host{}).Uninstall(home); err != nil || !maps.Equal(files(home), before) {
			t.Errorf("%q became %q: %v", before, files(home), err)
		}
	}
}

func TestAHookIsKnownOnEachSystem(t *testing.T) {
	for goos, binary := range map[string]string{"linux": "/a b/spotter", "windows": `C:\A B\spotter.exe`} {
		for _, stage := range []hook.Stage{hook.AtPrompt, hook.BeforeCall} {
			line := neverFailing(goos, setup.CommandLine(goos, binary, arguments), stage)
			if got := program(setup.Handler{Command: line}); got != binary {
				t.Errorf("%s runs %q", line, got)
			}
		}
	}
}

func TestDoctorNamesWhatKeepsSpotterFromWorking(t *testing.T) {
	home := newHome(t)
	self, _ := os.Executable()
	if _, err := (Host{}).Install(home, self); err != nil {
		t.Fatal(err)
	}
	faults := func() (all string) {
		for _, d := range (Host{}).Diagnose(home, text.English) {
			if !d.OK {
				all += d.Detail + "\n"
			}
		}
		return all
	}
	if faults() != "" {
		t.Fatal(faults())
	}
	write(t, ".github/copilot/settings.local.json", `{"disableAllHooks": true} // for now`)
	write(t, filepath.Join(configDir(home), "settings.json"), `{"disabledMcpServers": ["spotter"]}`)
	t.Setenv("OPENAI_API_KEY", "made-up")
	if err := settings.SaveReviewer(home, name, "openai/m"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"settings.local.json turns hooks off", "MCP server is disabled", "keeps OPENAI_API_KEY from hooks"} {
		if !strings.Contains(faults(), want) {
			t.Errorf("no %q in %q", want, faults())
		}
	}
}
