package dsh_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/host/dsh"
	"spotter/internal/store"
	"spotter/internal/text"
)

func TestDiagnose(t *testing.T) {
	const (
		manifest  = "profiles/web/package.json"
		patch     = "profiles/web/cordis.patch.yml"
		installed = "profiles/web/node_modules/dsh-spotter/"
		absent    = "(absent)"
	)
	healthy := map[string]string{
		manifest:                      `{"dependencies":{"dsh-spotter":"1"},"dsh":{"profile":{"bundles":["dsh-spotter"]}}}`,
		patch:                         "- id: advisors\n  name: dsh-advisors\n  config:\n    model: !!js process.env.MODEL\n",
		installed + "package.json":    `{"version":"1.2.3"}`,
		installed + "lib/index.js":    "",
		installed + "bin/spotter":     "",
		installed + "bin/spotter.exe": "",
	}
	for _, test := range []struct {
		name    string
		changes map[string]string
		fault   string // in the detail and cure of the only fault
	}{
		{"healthy", nil, ""},
		{"a patch file with only comments", map[string]string{patch: "# Yours.\n[]\n"}, ""},
		{"no profile", map[string]string{manifest: absent}, ""},
		{"an old plugin in another profile", map[string]string{"profiles/headless/package.json": `{"dependencies":{"dsh-grill-first":"1"}}`},
			"dsh plugin --profile headless remove dsh-grill-first"},
		{"not in the bundles", map[string]string{manifest: `{"dependencies":{"dsh-spotter":"1"}}`}, "dsh plugin --profile web install"},
		{"never built", map[string]string{installed + "lib/index.js": absent}, "index.js"},
		{"no package for this platform", map[string]string{installed + "package.json": `{"optionalDependencies":{"dsh-spotter-linux-x64":"1"}}`}, "dsh-spotter-"},
		{"a broken manifest", map[string]string{manifest: "{"}, "package.json cannot be read"},
		{"a broken patch file", map[string]string{patch: "- id: [\n"}, "cordis.patch.yml cannot be read"},
		{"an override under a wrong name", map[string]string{patch: "- id: dsh-grill-first\n  name: dsh-spotter\n"}, "delete its `name:` line"},
		{"a row inserted again in the home's patch file", map[string]string{"cordis.patch.yml": "- insert:\n    - id: advisors\n"}, `second row "advisors"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			home := store.Home{Dsh: t.TempDir()}
			files := maps.Clone(healthy)
			maps.Copy(files, test.changes)
			for path, content := range files {
				if content != absent {
					writeFile(t, filepath.Join(home.Dsh, path), []byte(content))
				}
			}
			var faults []string
			for _, d := range dsh.Diagnose(home, text.English) {
				if !d.OK {
					faults = append(faults, d.Detail+": "+d.Cure)
				}
			}
			if len(faults) != min(len(test.fault), 1) || !strings.Contains(strings.Join(faults, ""), test.fault) {
				t.Errorf("got faults %q, want %q", faults, test.fault)
			}
		})
	}
}
