package codex

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
)

var configs = map[string]string{
	"empty":           "",
	"no final break":  "model = 'x' # mine",
	"CRLF":            "# mine\r\n[mcp_servers.db]\r\ncommand = \"db\"\r\n\r\n",
	"dotted keys":     "mcp_servers.db.command = 'db'\nratio = nan\n",
	"a like name":     "[mcp_servers.spotter2]\ncommand = 'spotter'\n",
	"empty inline":    "mcp_servers = {}\nhooks = {}\n",
	"inline":          "mcp_servers = { db = { command = 'db' } } # mine\nhooks = { Stop = [{ hooks = [{ command = 'beep' }] }] }\n",
	"inline members":  "[mcp_servers]\ndb = { command = 'db' }\n[hooks]\nStop = [\n  { hooks = [{ command = 'a' }, ] }, # first\n]\n",
	"in a string":     "a = '''\n[mcp_servers.spotter]\ncommand = 1\n'''\n",
	"lists of tables": "[[hooks.Stop]]\nmatcher = 'x'\n[[hooks.Stop.hooks]]\ncommand = 'a'\n\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = 'b'\n",
}

func TestRemovingSpotterGivesBackEveryByte(t *testing.T) {
	for name, original := range configs {
		content := []byte(original)
		for _, binary := range []string{`C:\Program Files\spotter.exe`, `/opt/"新"/spotter`} {
			var err error
			if content, err = addServer(content, binary); err == nil {
				content, err = addHooks(content, binary)
			}
			c, _ := parseConfig(content)
			if ours, _ := c.hooks(); err != nil || c.server() != binary || len(ours) != 7 || program(ours[0].Handler) != binary {
				t.Fatalf("%s: %v in %q", name, err, content)
			}
		}
		content, err := removeHooks(content)
		if err == nil {
			content, err = removeServer(content)
		}
		if got := string(content); err != nil || got != original && got != original+"\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestTheServerGetsGitHubsVariablesByName(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "its-value")
	content, err := addServer(nil, "spotter")
	if got := string(content); err != nil || !strings.Contains(got, `"GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL"`) || strings.Contains(got, "its-value") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatFollowsTheServerStays(t *testing.T) {
	const rest = "\n# about my project\n[projects.\"/a\"]\ntrust_level = \"trusted\"\n"
	installed := "[mcp_servers.\"spotter\"] # ours\ncommand = 'spotter'\n\n[mcp_servers.spotter.env]\nA = 'b'\n" + rest
	if got, err := removeServer([]byte(installed)); string(got) != rest {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestConfigsThatAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"a = 1\nb = \n": "line 2",
		"[mcp_servers.spotter]\ncommand = 'birdwatch'": "already named",
	} {
		if _, err := addServer([]byte(content), "spotter"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestUninstallRemovesOnlyOurTrust(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	home := store.Home{}
	record := func(file string) string {
		return "\n[hooks.state." + quote(file+":stop:0:0") + "]\ntrusted_hash = 'x'\n"
	}
	theirs := "model = 'x'\n" + record("/project/.codex/hooks.json")
	if err := store.Write(configFile(home), []byte(theirs+record(hooks(home).Path))); err != nil {
		t.Fatal(err)
	}
	_, installErr := Host{}.Install(home, "/bin/spotter")
	_, err := Host{}.Uninstall(home)
	if left, _ := os.ReadFile(configFile(home)); installErr != nil || err != nil || string(left) != theirs {
		t.Errorf("got %q, %v, %v", left, installErr, err)
	}
}

func FuzzAddServer(f *testing.F) {
	for _, config := range configs {
		f.Add(config)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if added, err := addServer([]byte(content), "/bin/spotter"); err == nil {
			if again, err := addServer(added, "/bin/spotter"); err != nil || string(again) != string(added) {
				t.Errorf("%q became %q, %v", added, again, err)
			}
		}
	})
}

func TestCommandLineNamesItsBinary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		goos := rapid.SampledFrom([]string{"linux", "windows"}).Draw(t, "goos")
		binary := rapid.StringMatching(`(/|C:\\)[a新 $%&()'/-]{0,8}spotter`).Draw(t, "binary")
		if got := program(setup.Handler{Command: commandLine(goos, binary)}); got != binary {
			t.Errorf("got %q from %q", got, commandLine(goos, binary))
		}
		if line := commandLine("windows", binary); strings.ContainsAny(line, "$%") {
			t.Errorf("cmd or PowerShell would expand %q", line)
		}
	})
}

func TestTheShellRunsTheCommandLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	binary := filepath.Join(t.TempDir(), `Ann's $HOME "spotter"`)
	if err := os.WriteFile(binary, []byte("#!/bin/sh\necho \"$@\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("sh", "-c", commandLine("linux", binary)).Output(); string(out) != "hook codex\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

// Codex remembers trust by a hook's place, so other hooks must keep theirs.
func TestLaterHooksKeepTheirPlace(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	home := store.Home{}
	result, err := (Host{}).Install(home, "/bin/spotter")
	if err != nil || len(result.Left) != 1 || !strings.Contains(result.Left[0].EN, "trust") {
		t.Fatalf("got %v, %v", result, err)
	}
	theirs := setup.Hooks{
		Path: hooks(home).Path,
		For: func(string) []setup.Hook {
			return []setup.Hook{{Event: "Stop", Handler: setup.Handler{Command: "beep"}}}
		},
		Program: func(h setup.Handler) string { return map[string]string{"beep": "spotter"}[h.Command] },
	}
	if _, err := setup.Apply(theirs.Install("")); err != nil {
		t.Fatal(err)
	}
	if _, err := (Host{}).Uninstall(home); err != nil {
		t.Fatal(err)
	}
	ours, _ := hooks(home).Installed()
	if left, err := theirs.Installed(); len(ours) != 0 || len(left) != 1 || left[0].Group != 1 {
		t.Errorf("got %v and %v, %v", ours, left, err)
	}
}
