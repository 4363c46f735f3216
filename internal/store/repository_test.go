package store_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"spotter/internal/store"
)

func TestRootsOfWorkTreesAndRepositories(t *testing.T) {
	home := store.Home{User: store.RealPath(t.TempDir())}
	at := func(path string) string { return filepath.Join(home.User, path) }
	for _, args := range [][]string{
		{"init", "-q", "."}, // dotfiles
		{"init", "-q", "shop"},
		{"-C", "shop", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-q", "--allow-empty", "-m", "first"},
		{"-C", "shop", "worktree", "add", "-q", "../branch"},
	} {
		git := exec.Command("git", args...)
		git.Dir = home.User
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	link, err := os.ReadFile(at("branch/.git"))
	if err != nil || store.Write(at("impostor/.git"), link) != nil {
		t.Fatal("no link to copy", err)
	}
	for folder, want := range map[string][2]string{
		"shop/src/cart": {"shop", "shop"},
		"branch/src":    {"branch", "shop"},
		"impostor":      {"impostor", "impostor"},
		"notes/2024":    {"notes/2024", "notes/2024"},
	} {
		tree, _ := home.WorkTreeRoot(at(folder))
		if repository := home.RepositoryRoot(at(folder)); tree != at(want[0]) || repository != at(want[1]) {
			t.Errorf("%s: work tree %s, repository %s", folder, tree, repository)
		}
	}
}
