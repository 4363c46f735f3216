package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/memory"
)

func TestPrefs(t *testing.T) {
	home := t.TempDir()
	for name, value := range map[string]string{"DSH_HOME": home, "SPOTTER_HOME": "", "DSH_GRILL_HOME": home, "DSH_GRILL_WORKSPACE": "", "LC_ALL": "C"} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	project := filepath.Join(".dsh", "grill-first", "memory.json")
	if err := os.MkdirAll(filepath.Dir(project), 0o700); err != nil {
		t.Fatal(err)
	}
	const before = `{"preferences": [{"id": "aa1", "text": "Use \u001b[2Jtabs"}, {"id": "aa2", "text": "Use npm", "tags": ["old"]}],
		"project_context": ["The API is frozen"], "history": [{"task": "Tidy", "requirements": "CSS only"}]}`
	if err := os.WriteFile(project, []byte(before), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(line string) string {
		var out strings.Builder
		cmd := rootCommand()
		cmd.SetOut(&out)
		cmd.SetArgs(strings.Fields(line))
		if err := cmd.Execute(); err != nil {
			return "error: " + err.Error()
		}
		return out.String()
	}
	for _, step := range []struct{ line, want string }{
		{"prefs", "No preferences in"},
		{"prefs add Never force-push --tag git", "Added "},
		{"prefs list", "on   Never force-push  (user, git)\n"},
		{"prefs --project", "aa1  on   Use tabs  (legacy)\n\nProject context\ncontext-"},
		{"prefs add Never force-push", "error: that is there already, as "},
		{"prefs add Use pnpm --command=npm --path=./gen/**", "Added "},
		{"prefs", "(user)\n    asks before running: npm\n    asks before changing: gen/**\n"},
		{"prefs add Other --path=[a", `error: "[a" is no path pattern`},
		{"prefs add Other --command=", "error: --command is empty"},
		{"prefs -p edit context The API is settled", "Changed context-"},
		{"prefs -p", "The API is settled\n\nConfirmed briefs\nhistory-"},
		{"prefs disable aa1", `error: "aa1" is in this project's memory; add --project`},
		{"prefs -p disable aa", `error: "aa" starts 2 ids`},
		{"prefs -p delete aa2 zz", `error: no entry has the id "zz"`},
		{"prefs -p edit aa2", "error: give the new text"},
		{"prefs -p edit aa2 Use pnpm", "Changed aa2\n"},
		{"prefs -p disable aa1 aa2", "Disabled aa1\nDisabled aa2\n"},
		{"prefs -p", "aa2  off  Use pnpm  (legacy, old)\n"},
		{"prefs -p edit aa2 --tag=", "Changed aa2\n"},
		{"prefs -p enable aa2", "Enabled aa2\n"},
		{"prefs -p delete aa1 aa1 context history", "Deleted aa1\nDeleted context-"},
	} {
		if got := run(step.line); !strings.Contains(got, step.want) {
			t.Errorf("%s:\n%s\nwant %q", step.line, got, step.want)
		}
	}
	var left memory.Listing
	if err := json.Unmarshal([]byte(run("prefs -p --json")), &left); err != nil || len(left.Preferences) != 1 || len(left.Context)+len(left.History) != 0 {
		t.Fatalf("%+v, %v", left, err)
	}
	if p := left.Preferences[0]; p.Text != "Use pnpm" || !p.Enabled || len(p.Tags) != 0 {
		t.Errorf("%+v", p)
	}
	if got := run("prefs -p delete aa2") + run("prefs -p"); !strings.Contains(got, "spotter prefs --project add TEXT") {
		t.Errorf("the hint writes another layer: %s", got)
	}
}
