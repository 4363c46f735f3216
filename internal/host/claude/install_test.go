package claude_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"spotter/internal/host/claude"
	"spotter/internal/store"
	"spotter/internal/text"
)

type user struct {
	*testing.T
	home              store.Home
	settings, servers string
}

func newUser(t *testing.T) user {
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	dir := t.TempDir()
	return user{t, store.Home{User: dir}, filepath.Join(dir, ".claude", "settings.json"), filepath.Join(dir, ".claude.json")}
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u user) write(path, content string) {
	u.must(os.MkdirAll(filepath.Dir(path), 0o755))
	u.must(os.WriteFile(path, []byte(content), 0o755))
}

func (u user) read(path string) string {
	data, err := os.ReadFile(path)
	u.must(err)
	return string(data)
}

func (u user) install(folder string) (binary string, changed []string) {
	u.Helper()
	binary = filepath.Join(u.home.User, folder, "spotter.exe")
	u.write(binary, "")
	result, err := (claude.Host{}).Install(u.home, binary)
	u.must(err)
	return binary, result.Changed
}

func (u user) uninstall() {
	u.Helper()
	_, err := (claude.Host{}).Uninstall(u.home)
	u.must(err)
}

func (u user) faults() (faults string) {
	for _, d := range (claude.Host{}).Diagnose(u.home, text.English) {
		if !d.OK {
			faults += d.Detail + " " + d.Cure
		}
	}
	return faults
}

const ownHooks = `{
    "z": 1.50,
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "other", "args": ["hook", "claude"]}]}],
        "Notification": []
    },
    "mcpServers": {"db": {"command": "db <&>"}},
    "a": "\u00e9"
}
`

var layouts = map[string]string{
	"empty":     "{}\n",
	"own hooks": ownHooks,
	"CRLF, BOM": "\uFEFF" + strings.ReplaceAll(ownHooks, "\n", "\r\n"),
	"tabs":      "{\n\t\"model\": \"x\"\n}",
	"one line":  `{"b":1,"a":[2]}`,
	"comments":  "// mine\n{\n  // why\n  \"model\": \"x\" // so\n}\n",
}

func TestUninstallGivesBackEveryByte(t *testing.T) {
	for name, original := range layouts {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.write(u.settings, original)
			u.write(u.servers, original)
			u.install("my tools")
			if faults := u.faults(); faults != "" {
				t.Error(faults)
			}
			installed := u.read(u.settings)
			if crlf := strings.Count(installed, "\r\n"); crlf > 0 && crlf != strings.Count(installed, "\n") {
				t.Errorf("mixed line ends in %q", installed)
			}
			if _, changed := u.install("my tools"); changed != nil {
				t.Errorf("a repeat changed %v", changed)
			}
			u.uninstall()
			if settings, servers := u.read(u.settings), u.read(u.servers); settings != original || servers != original {
				t.Errorf("got %q and %q, want %q", settings, servers, original)
			}
		})
	}
}

func TestAMovedBinaryIsDiagnosedAndCured(t *testing.T) {
	u := newUser(t)
	old, _ := u.install("old")
	u.write(u.servers, strings.Replace(u.read(u.servers), `"type"`, `"env": {"MINE": "1"}, "type"`, 1))
	hooks := strings.Count(u.read(u.settings), "spotter.exe")
	u.must(os.Remove(old))
	if faults := u.faults(); !strings.Contains(faults, old+" is gone") || !strings.Contains(faults, "spotter install claude") {
		t.Errorf("got %q", faults)
	}
	u.install("new")
	if faults := u.faults(); faults != "" || strings.Count(u.read(u.settings), "spotter.exe") != hooks || !strings.Contains(u.read(u.servers), "MINE") {
		t.Errorf("faults %q in\n%s\n%s", faults, u.read(u.settings), u.read(u.servers))
	}
}

func TestDiagnose(t *testing.T) {
	for want, edit := range map[string][2]string{
		"hooks for PreToolUse": {`"PreToolUse"`, `"Other"`},
		"disableAllHooks":      {`{`, `{"disableAllHooks": true,`},
		"cannot be read":       {`{`, `[`},
		"but the MCP server":   {`spotter.exe`, `spotter2.exe`},
	} {
		u := newUser(t)
		u.install("bin")
		u.write(u.settings, strings.Replace(u.read(u.settings), edit[0], edit[1], 1))
		if faults := u.faults(); !strings.Contains(faults, want) {
			t.Errorf("got %q, want %q", faults, want)
		}
	}
}

func TestNothingIsWrittenIfAFileIsNotUnderstood(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"a\": }":             "line 2",
		`[]`:                      "keys",
		`{"hooks": []}`:           "hooks",
		`{"hooks": {"Stop": {}}}`: "hooks.Stop",
		"\xff\xfe{\x00}\x00":      "UTF-8",
	} {
		u := newUser(t)
		u.write(u.settings, content)
		_, err := (claude.Host{}).Install(u.home, "spotter")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), u.settings) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
		if _, err := os.Stat(u.servers); err == nil || u.read(u.settings) != content {
			t.Errorf("%q: a file was written", content)
		}
	}
}

func TestAnotherServerKeepsItsName(t *testing.T) {
	u := newUser(t)
	const theirs = `{"mcpServers": {"spotter": {"command": "birdwatch"}}}`
	u.write(u.servers, theirs)
	if _, err := (claude.Host{}).Install(u.home, "spotter"); err == nil {
		t.Error("no error")
	}
	if u.uninstall(); u.read(u.servers) != theirs {
		t.Error(u.read(u.servers))
	}
}

func TestLinksAndModesStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	u := newUser(t)
	real := filepath.Join(u.home.User, "dotfiles", "settings.json")
	u.write(real, "{}")
	u.must(os.Chmod(real, 0o640))
	u.must(os.Mkdir(filepath.Dir(u.settings), 0o755))
	u.must(os.Symlink("../dotfiles/settings.json", u.settings))
	u.must(os.Symlink("dotfiles/not-yet.json", u.servers))
	u.install("bin")
	for _, link := range []string{u.settings, u.servers} {
		if _, err := os.Readlink(link); err != nil || !strings.Contains(u.read(link), "spotter.exe") {
			t.Errorf("%s: %v", link, err)
		}
	}
	if info, err := os.Stat(real); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}

// Whatever else a file holds, it is still valid JSON after each step.
func FuzzInstall(f *testing.F) {
	for _, layout := range layouts {
		f.Add(layout)
	}
	f.Add(`{"hooks":1,"hooks":{"Stop":[1,{"hooks":[null,{"command":"spotter","args":["hook","claude"]},{"command":"spotter","args":["hook","claude"]}]}]}}`)
	f.Fuzz(func(t *testing.T, content string) {
		u := newUser(t)
		u.write(u.settings, content)
		if _, err := (claude.Host{}).Install(u.home, "spotter"); err != nil || !json.Valid([]byte(content)) {
			return
		}
		installed := u.read(u.settings)
		if u.uninstall(); !json.Valid([]byte(installed)) || !json.Valid([]byte(u.read(u.settings))) {
			t.Errorf("%q, then %q", installed, u.read(u.settings))
		}
	})
}
