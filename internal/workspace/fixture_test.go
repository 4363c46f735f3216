package workspace_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// key is a credential that must reach no result and no stored file.
const key = "sk-" + "7c1e94b2f05d48a6b93e2d7f61c08a5e"

// TestMain keeps the developer's own git settings out of the tests.
func TestMain(m *testing.M) {
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		os.Setenv(name, filepath.Join(os.TempDir(), "spotter-no-such-home"))
	}
	os.Exit(m.Run())
}

type files map[string]string

type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) write(t fataler, root string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return root
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symlinks here:", err)
	}
}

func git(t fataler, root string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	cmd.Dir = root
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatal(args, string(output), err)
	}
	return strings.TrimSpace(string(output))
}
