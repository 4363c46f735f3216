package settings

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/goccy/go-yaml"

	"spotter/internal/store"
)

// DshProviders returns the providers that dsh's own files set up, in any
// profile. Only a running dsh knows for sure, since a plugin can add more.
// Errors are dropped: dsh reports the faults of its own files.
func DshProviders(home store.Home) []string {
	providers := []string{"deepseek-official"}
	collect := func(holder any, key string) {
		mapping, _ := holder.(map[string]any)
		config, _ := mapping[key].(map[string]any)
		named, _ := config["providers"].(map[string]any)
		providers = slices.AppendSeq(providers, maps.Keys(named))
	}
	var document any
	content, _ := store.ReadText(filepath.Join(home.Dsh, "settings.yaml"), maxFileBytes)
	_ = yaml.Unmarshal([]byte(content), &document)
	collect(document, "llm-pi-ai")

	folders := []string{home.Dsh}
	profiles, _ := os.ReadDir(filepath.Join(home.Dsh, "profiles"))
	for _, profile := range profiles {
		folders = append(folders, filepath.Join(home.Dsh, "profiles", profile.Name()))
	}
	for _, folder := range folders {
		patches, _ := readPatches(filepath.Join(folder, PatchFile))
		for _, patch := range patches {
			inserted, _ := patch["insert"].([]any)
			for _, row := range append(inserted, patch) {
				collect(row, "config")
			}
		}
	}
	return providers
}
