package ci_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/ci"
	"spotter/internal/session"
)

func TestPushBy(t *testing.T) {
	top := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	git := func(args ...string) string {
		output, err := exec.Command("git", append([]string{"-C", top, "-c", "user.name=Ann", "-c", "user.email=ann@example.com"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %s", args, output)
		}
		return strings.TrimSpace(string(output))
	}
	printed := ""
	pushBy := func(command string, later time.Duration) (ci.Push, bool) {
		call := session.Call{Name: "bash", Args: map[string]any{"command": command}}
		return ci.PushBy(t.Context(), session.Event{Call: call, Output: printed}, top, time.Now().Add(later))
	}
	git("init", "--bare", "remote")
	git("init", "-b", "fix/a", "shop")
	git("-C", "shop", "remote", "add", "origin", "git@github.com:ann/shop.git")
	git("-C", "shop", "config", "remote.origin.pushurl", filepath.Join(top, "remote"))
	if _, ok := pushBy("git -C shop push", 0); ok {
		t.Error("a push that did not happen counts")
	}
	for range 2 {
		git("-C", "shop", "commit", "--allow-empty", "-m", "Work")
		git("-C", "shop", "push", "origin", "HEAD")
	}
	want := ci.Push{Host: "github.com", Repository: "ann/shop", Branch: "fix/a", Commit: git("-C", "shop", "rev-parse", "HEAD"), Before: git("-C", "shop", "rev-parse", "HEAD~")}
	git("-C", "shop", "commit", "--allow-empty", "-m", "Not pushed")
	for command, counts := range map[string]bool{
		"git -C shop push -q": true, "cd shop && git push 2>&1 | tail -1": true, "cd shop; gh pr create --fill": true,
		"git push": false, "git -C shop push --dry-run": false, "cd shop; echo git push": false,
	} {
		if got, ok := pushBy(command, 0); ok != counts || ok && got != want {
			t.Errorf("%s: %t, %+v", command, ok, got)
		}
	}
	if _, ok := pushBy("git -C shop push", time.Hour); ok {
		t.Error("an old push counts")
	}
	printed = strings.Replace(git("-C", "shop", "push", filepath.Join(top, "remote"), "HEAD:other"), filepath.Join(top, "remote"), "github.com:ann/shop.git", 1)
	if got, _ := pushBy("git -C shop push", 0); got.Branch != "other" || got.Commit != git("-C", "shop", "rev-parse", "HEAD") {
		t.Errorf("a push that left no record: %+v", got)
	}
	printed = ""
	for address, want := range map[string]string{
		"https://ann:word@GitHub.com/ann/shop/": "github.com ann/shop", "ssh://git@ssh.github.com:443/ann/a.b.git": "github.com ann/a.b",
		"work.example:ann/shop": "work.example ann/shop", "/srv/ann/shop": " ", "../ann/shop": " ", "https://github.com/ann/..": " ",
		"https://github.com/a/b/c": " ", "git@github.com:ann/shop?x={owner}": " ", "git@-x:ann/shop": " ",
	} {
		git("-C", "shop", "config", "remote.origin.url", address)
		if got, _ := pushBy("git -C shop push", 0); got.Host+" "+got.Repository != want {
			t.Errorf("%s: %+v", address, got)
		}
	}
}
