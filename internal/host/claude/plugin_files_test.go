package claude

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

var update = flag.Bool("update", false, "rewrite the plugin's files")

func TestThePluginHoldsWhatInstallWrites(t *testing.T) {
	const binary = "${CLAUDE_PLUGIN_ROOT}/bin/spotter"
	events := map[string][]any{}
	for _, h := range hooksFor(binary) {
		events[h.Event] = append(events[h.Event], map[string]any{"hooks": []setup.Handler{h.Handler}})
	}
	parts := map[string]any{
		"commands":   []string{"./plugin/claude/spotter.md"},
		"hooks":      events,
		"mcpServers": map[string]any{setup.Server: serverEntry(binary)},
	}
	for name, want := range map[string]string{"parts.json": text.JSON(parts, "", "  ") + "\n", "spotter.md": slashCommand(store.Home{}).Content} {
		path := filepath.Join("..", "..", "..", "plugin", "claude", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := store.ReadText(path, 1<<20); got != want {
			t.Errorf("%s is stale; run `go test ./internal/host/claude -update`", path)
		}
	}
}
