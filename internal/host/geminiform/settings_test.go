package geminiform_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"spotter/internal/host/registry"
	"spotter/internal/store"
	"spotter/internal/text"
)

type user struct {
	*testing.T
	host registry.Host
	home store.Home
}

func inEachHost(t *testing.T, test func(u user)) {
	for _, name := range []string{"gemini", "qwen"} {
		t.Run(name, func(t *testing.T) { test(newUser(t, name)) })
	}
}

// newUser is in the folder "shop" of a new home.
func newUser(t *testing.T, host string) user {
	u := user{t, registry.Named(host), store.Home{User: t.TempDir()}}
	for _, name := range []string{"GEMINI_CLI_HOME", "GEMINI_CLI_TRUST_WORKSPACE", "QWEN_HOME", "PATH"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", u.home.User)
	t.Setenv("USERPROFILE", u.home.User)
	u.write("shop/main.go", "")
	t.Chdir(u.path("shop"))
	return u
}

// path is in the home. HOST stands for the host's name.
func (u user) path(name string) string {
	return filepath.Join(u.home.User, strings.ReplaceAll(name, "HOST", u.host.Name()))
}

func (u user) must(_ any, err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u user) write(name, content string) {
	u.must(nil, os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
	u.must(nil, os.WriteFile(u.path(name), []byte(content), 0o755))
}

func (u user) install() {
	u.write("my $tools/spotter.exe", "")
	u.must(u.host.Install(u.home, u.path("my $tools/spotter.exe")))
}

func (u user) faults() (faults string) {
	for _, d := range u.host.Diagnose(u.home, text.English) {
		if !d.OK {
			faults += d.Detail
		}
	}
	return faults
}

func TestUninstallLeavesNothingInANewHome(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no mode tells there which files install made")
	}
	inEachHost(t, func(u user) {
		if u.install(); !u.host.Installed(u.home) || u.faults() != "" {
			u.Fatalf("not installed: %s", u.faults())
		}
		if u.must(u.host.Uninstall(u.home)); store.Exists(u.path(".HOST")) {
			u.Error("the host's folder is still there")
		}
	})
}

func TestTheUsersOwnFilesStay(t *testing.T) {
	own := map[string]string{".HOST/settings.json": "{}\n", ".HOST/commands/spotter.md": "mine", ".HOST/commands/spotter.toml": "mine"}
	inEachHost(t, func(u user) {
		for name, content := range own {
			u.write(name, content)
		}
		u.install()
		u.must(u.host.Uninstall(u.home))
		for name, want := range own {
			if got, err := os.ReadFile(u.path(name)); string(got) != want {
				u.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	})
}

func TestDoctorSeesAProjectTurnHooksOff(t *testing.T) {
	inEachHost(t, func(u user) {
		u.install()
		u.write("shop/.HOST/settings.json", `{"disableAllHooks":true, /* why */ "hooksConfig":{"disabled":["spotter"]}}`)
		if !strings.Contains(u.faults(), "turns hooks off") {
			u.Errorf("got %q", u.faults())
		}
	})
}

func TestDoctorSeesAFolderThatGeminiDoesNotTrust(t *testing.T) {
	u := newUser(t, "gemini")
	u.install()
	rule := func(path, level string) string { return strconv.Quote(u.path(path)) + `:"` + level + `"` }
	for rules, distrusted := range map[string]bool{
		rule(".", "DO_NOT_TRUST"):                                         true,
		rule(".", "DO_NOT_TRUST") + "," + rule("shop", "TRUST_FOLDER"):    false,
		rule(".", "DO_NOT_TRUST") + "," + rule("another", "TRUST_PARENT"): false,
		rule("sh", "DO_NOT_TRUST"):                                        false,
	} {
		if u.write(".gemini/trustedFolders.json", "{"+rules+"}"); strings.Contains(u.faults(), "does not trust") != distrusted {
			t.Errorf("%s: got %q", rules, u.faults())
		}
	}
}

func TestWhatAProjectSetsIsNamed(t *testing.T) {
	inEachHost(t, func(u user) {
		u.write(".env", "USERS_OWN=1")
		u.write("shop/.env", "\uFEFFFIRST=1\r\n  export  SECOND = 2\rTHIRD: 3")
		u.write("shop/app/.HOST/.env", "FOURTH=4")
		u.write("shop/app/.HOST/settings.json", `{"env":{"FIFTH":"5"}, // why`+"\n"+`"mcpServers":{"spotter":{"env":{"SIXTH":"6"}}}}`)
		got := u.host.HookEnvironment(u.path("shop/app")).Names
		if want := []string{"FIFTH", "FIRST", "FOURTH", "SECOND", "SIXTH", "THIRD"}; !slices.Equal(got, want) {
			u.Errorf("got %q", got)
		}
	})
}
