package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/workspace"
)

func (a agent) stores(words string) bool {
	return strings.Contains(fmt.Sprint(contents(a.t.(*testing.T), filepath.Join(a.home, "sessions"))), words)
}

func TestIgnoredAndEncryptedTextIsNeitherReportedNorStored(t *testing.T) {
	tree := files{".gitignore": "local/", ".gitattributes": "vault/** filter=git-crypt", "local/a": "canary", "vault/a": "canary", "vault/b": "canary"}
	inBothSizes(t, tree, func(t *testing.T, a agent) {
		got := a.during(edit("1", "local/a"), files{"local/a": "canary 2"}).Changes
		got = append(got, a.during(edit("2", "vault/a"), files{"vault/a": "canary 2"}).Changes...)
		got = append(got, a.run("./script", "echo 2 >> vault/b")...)
		want := []session.Change{
			{Path: "local/a", Op: session.Updated, Omitted: "ignored by git", Ignored: true},
			{Path: "vault/a", Op: session.Updated, Omitted: "encrypted by git"},
			{Path: "vault/b", Op: session.Updated, Omitted: "encrypted by git"},
		}
		equal(t, append(got, a.endTurn()...), want...)
		asked, err := a.tracker().Uncommitted(nil)
		if must(t, err); len(asked) != 3 || strings.Contains(fmt.Sprint(asked), "canary") || a.stores("canary") {
			t.Errorf("private text is given or stored: %v", asked)
		}
	})
}

func TestPrivateTextIsTakenOutOfCalls(t *testing.T) {
	a := newAgent(t, files{".gitignore": "local/\n*.log", ".gitattributes": "*.prod filter=crypt", "local/a": "", "b.prod": "", "open": "", "t.log": ""})
	a.commit()
	read := func(path string) session.Call {
		return session.Call{Name: "read", Args: map[string]any{"file_path": path}}
	}
	write := session.Call{Name: "write", Args: map[string]any{"file_path": "local/new", "content": "canary"}}
	for _, c := range []struct {
		call   session.Call
		output string
		shown  bool
	}{
		{read("local/a"), "canary", false},
		{read(a.root + "/b.prod"), "canary", false},
		{write, "wrote canary", false},
		{bash("", "cd local && head -3 a"), "canary", false},
		{bash("", "cat *.prod"), "canary", false},
		{bash("", "cat > local/b <<EOF\ncanary\nEOF"), "", false},
		{bash("", "grep -rn x ."), "./open:1:x\n./local/a:1:canary\nb.prod:2:canary", false},
		{bash("", "git diff"), "diff --git a/b.prod b/b.prod\n+canary\ndiff --git a/open b/open\n+x", false},
		{read("open"), "canary", true},
		{bash("", "grep -rn x ."), "local/a:1:x\nopen:1:canary", true},
		{bash("", "git diff"), "diff --git a/b.prod b/b.prod\n+x\ndiff --git a/open b/open\n+canary", true},
		{bash("", "./local/a"), "canary", true},
		{bash("", "go test > t.log; tail t.log"), "canary", true},
	} {
		e := session.Event{Call: c.call, Output: c.output}
		e.Changes = e.StatedChanges()
		got := a.tracker().WithoutPrivateText(e)
		if shown := fmt.Sprint(got.Args, got.Output, got.Changes); strings.Contains(shown, "canary") != c.shown {
			t.Errorf("%v: reviewers see %s", c.call.Args, shown)
		}
	}
}

func TestOutsideAProjectOnlyNamedFilesAreCopied(t *testing.T) {
	for _, folder := range []string{"user", "user/Documents", "user/letters"} {
		a := newAgent(t, nil)
		a.root = files{"diary": "canary", "list": "milk"}.write(t, filepath.Join(a.home, folder))
		files{"user/package.json": "", "user/.git/HEAD": "", "user/Documents/README.md": "", "user/letters/merge.py": ""}.write(t, a.home)
		a.startTurn()
		equal(t, a.run("./script", "echo more >> diary"), session.Change{Path: "diary", Op: session.Updated, Omitted: "no earlier copy"})
		equal(t, a.during(edit("2", "list"), files{"list": "eggs"}).Changes, updated("list", "milk", "eggs"))
		if a.stores("canary") {
			t.Errorf("%s: the diary was copied", folder)
		}
	}
}

func TestCopiesGoWhenASessionEndsOrGoesQuiet(t *testing.T) {
	a := newAgent(t, files{"a": "canary"})
	home := store.Home{Spotter: a.home}
	a.startTurn()
	if !a.stores("canary") {
		t.Fatal("there is no copy to drop")
	}
	if must(t, a.tracker().Close()); a.stores("canary") {
		t.Error("a copy outlives its session")
	}

	a.startTurn()
	files{"changes/copies.v1": "canary"}.write(t, home.Session("of the first release"))
	files{"sessions/2024/changes/copies.v1": "not ours"}.write(t, a.home)
	old := time.Now().Add(-25 * time.Hour)
	must(t, os.Chtimes(filepath.Join(home.Session("one"), "changes", store.Key(a.root), "state.v2"), old, old))
	if workspace.DropStaleCopies(home); a.stores("canary") || !a.stores("not ours") {
		t.Error("want only our stale copies dropped")
	}
}

func TestCopiesOfAllSessionsAreCappedAndTheLossIsCounted(t *testing.T) {
	a := newAgent(t, files{"a": "1"})
	home := store.Home{Spotter: a.home}
	for _, a.name = range []string{"oldest", "middle", "newest"} {
		a.startTurn()
		copies, _ := filepath.Glob(filepath.Join(home.Session(a.name), "changes", "*", "copies.*"))
		must(t, os.Truncate(copies[0], 60<<20))
	}
	a.name = "next"
	files{"large": strings.Repeat("some words\n", 150_000)}.write(t, a.root)
	a.startTurn()
	if kept, _ := filepath.Glob(filepath.Join(home.Sessions(), "*", "changes", "*", "copies.*")); len(kept) != 3 {
		t.Errorf("kept %v", kept)
	}
	a.name = "oldest"
	if got := a.endTurn(); !strings.Contains(fmt.Sprint(got), "large") {
		t.Errorf("a change since the dropped snapshot is not counted: %.200v", got)
	}
}
