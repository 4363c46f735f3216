package git_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"spotter/internal/host/git"
	"spotter/internal/session"
	"spotter/internal/store"
)

func run(t *testing.T, root string, args ...string) {
	t.Helper()
	identity := []string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	if output, err := exec.Command("git", append(identity, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func write(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		if err := store.Write(filepath.Join(root, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReadSaysWhatItCannotShow(t *testing.T) {
	root, huge := t.TempDir(), strings.Repeat("line\n", 500_000)
	run(t, root, "init")
	write(t, root, map[string]string{"a-huge": huge, "b-edited": "one\n", "c-gone": "old\n", "d-touched": "same\n"})
	run(t, root, "add", ".")
	run(t, root, "commit", "-m", "first")
	write(t, root, map[string]string{"a-huge": huge + "more\n", "b-edited": "two\r\n", "e-image": "\x89PNG\x00"})
	later := time.Now().Add(time.Hour)
	for _, err := range []error{os.Remove(filepath.Join(root, "c-gone")), os.Chtimes(filepath.Join(root, "d-touched"), later, later)} {
		if err != nil {
			t.Fatal(err)
		}
	}

	got, err := git.Read(t.Context(), root, git.Options{})
	want := git.Diff{Root: got.Root, Unread: []string{"a-huge"}, Changes: []session.Change{
		{Path: "a-huge", Op: session.Updated, Omitted: "too large"},
		{Path: "b-edited", Op: session.Updated, Before: "one\n", After: "two\n"},
		{Path: "c-gone", Op: session.Deleted, Before: "old\n"},
		{Path: "e-image", Op: session.Created, Omitted: "binary"},
	}}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(git.Diff{})); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestReadRefusesTooManyFiles(t *testing.T) {
	root := t.TempDir()
	run(t, root, "init")
	for i := range 5001 {
		if err := os.WriteFile(filepath.Join(root, fmt.Sprint(i)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := git.Read(t.Context(), root, git.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 5000 files") {
		t.Errorf("error = %v", err)
	}
}

func TestReadShowsNoEncryptedFileAndRunsNoFilter(t *testing.T) {
	root := t.TempDir()
	run(t, root, "init")
	write(t, root, map[string]string{".gitattributes": "vault/** filter=git-crypt\n", "vault/a": "one\n"})
	run(t, root, "add", ".")
	run(t, root, "commit", "-m", "first")
	run(t, root, "config", "filter.git-crypt.clean", "touch .git/ran; cat")
	// Git reads a file that is no older than its index.
	if err := os.Chtimes(filepath.Join(root, ".git", "index"), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	write(t, root, map[string]string{"vault/new": "CANARY\n"})

	got, err := git.Read(t.Context(), root, git.Options{})
	if err != nil || !strings.Contains(fmt.Sprint(got.Changes), "vault/new") || strings.Contains(fmt.Sprint(got), "CANARY") {
		t.Errorf("got %v, %v", got, err)
	}
	if store.Exists(filepath.Join(root, ".git", "ran")) {
		t.Error("the repository's filter ran")
	}
	if len(got.Changes) != 1 {
		t.Errorf("an unchanged file is listed: %v", got.Changes)
	}
}

func TestASnapshotHasTheCommitsFilesAndNoLinks(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	write(t, outside, map[string]string{"private": "CANARY\n"})
	run(t, root, "init")
	run(t, root, "commit", "--allow-empty", "-m", "first")
	write(t, root, map[string]string{"src/a": "committed\n", ".env": "KEY=CANARY\n"})
	_ = os.Symlink(filepath.Join(outside, "private"), filepath.Join(root, "link")) // Windows may have none.
	run(t, root, "add", "-f", ".")
	run(t, root, "commit", "-m", "second")
	write(t, root, map[string]string{"src/a": "uncommitted\n"})

	diff, err := git.Read(t.Context(), root, git.Options{Revision: "HEAD~..HEAD"})
	if err != nil || diff.Snapshot == nil || diff.Messages != "second" {
		t.Fatalf("got %v, %v", diff, err)
	}
	defer diff.Snapshot.Close()
	found, err := diff.Snapshot.Run(t.Context(), "grep", `{"pattern":"committed|CANARY"}`)
	if !strings.HasPrefix(found, "src/a:1: committed\n(not searched") || err != nil {
		t.Errorf("grep gave %q, %v", found, err)
	}
	if content, err := diff.Snapshot.Text("link"); err == nil {
		t.Errorf("the link gave %q", content)
	}
}
