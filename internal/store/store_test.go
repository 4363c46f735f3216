package store_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"spotter/internal/store"
	"spotter/internal/text"
)

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, content string) string {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// wantFolder checks all the files of a folder, given as name=content.
func wantFolder(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var got []string
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got = append(got, entry.Name()+"="+string(content))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func unixOnly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs modes and links")
	}
}

func TestNewFilesArePrivateAndOldOnesKeepTheirMode(t *testing.T) {
	unixOnly(t)
	dir := t.TempDir()
	fresh, old := filepath.Join(dir, "a", "fresh"), put(t, filepath.Join(dir, "old"), "")
	must(t, os.Chmod(old, 0o664))
	must(t, store.WriteAll(store.File{Path: fresh}, store.File{Path: old}))
	for path, want := range map[string]fs.FileMode{fresh: 0o600, filepath.Dir(fresh): 0o700, old: 0o664} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm() != want {
			t.Errorf("%s: got %s, want %s", path, info.Mode(), want)
		}
	}
}

func TestWriteClearsWhatAKilledWriterLeft(t *testing.T) {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "a.spotter-new"), "a long half")
	must(t, store.Write(filepath.Join(dir, "a"), []byte("new")))
	wantFolder(t, dir, "a=new")
}

func TestWriteFollowsNoLinkAtItsTemporaryName(t *testing.T) {
	unixOnly(t)
	dir := t.TempDir()
	must(t, os.Symlink(put(t, filepath.Join(dir, "other"), "kept"), filepath.Join(dir, "a.spotter-new")))
	must(t, store.Write(filepath.Join(dir, "a"), []byte("new")))
	wantFolder(t, dir, "a=new", "other=kept")
}

func TestFailedWriteChangesNoFileAndAlwaysReadsTheSame(t *testing.T) {
	dir := t.TempDir()
	first := put(t, filepath.Join(dir, "first"), "old")
	files := []store.File{{Path: first, Data: []byte("new")}, {Path: filepath.Join(first, "below a file")}}
	err, again := store.WriteAll(files...), store.WriteAll(files...)
	wantFolder(t, dir, "first=old")
	if err == nil || err.Error() != again.Error() || !strings.Contains(text.Of(err).ZH, "无法保存 "+files[1].Path) {
		t.Fatalf("got %v, then %v", err, again)
	}
	if cause := store.Cause(err).Error(); strings.Contains(cause, dir) || !strings.HasSuffix(err.Error(), cause) {
		t.Errorf("the cause of %q is %q", err, cause)
	}
}

func TestLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.json")
	value := "default"
	if must(t, store.Load(path, 2, &value)); value != "default" {
		t.Errorf("a missing file gave %q", value)
	}
	must(t, store.Save(path, 1, "older"))
	if must(t, store.Load(path, 2, &value)); value != "older" {
		t.Errorf("an older file gave %q", value)
	}
	for content, corrupt := range map[string]bool{
		``: true, `{"version":2,"da`: true, `{"data":"x"}`: true, `{"version":2,"data":[]}`: true, `null`: true,
		`{"version":3,"data":[]}`: false,
	} {
		err := store.Load(put(t, path, content), 2, &value)
		if err == nil || errors.As(err, new(store.CorruptError)) != corrupt || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestReadText(t *testing.T) {
	dir := t.TempDir()
	path := put(t, filepath.Join(dir, "a"), "\ufeffa\r\n")
	if got, err := store.ReadText(path, 6); got != "a\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for path, want := range map[string]error{path: text.FileTooLarge.With(path, 5), dir: text.FileNotPlain.With(dir), path + "b": fs.ErrNotExist} {
		if _, err := store.ReadText(path, 5); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestLockMakesWritersTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "count")
	increment := func() error {
		unlock, err := store.Lock(path + ".lock")
		if err != nil {
			return err
		}
		defer unlock()
		count := 0
		return errors.Join(store.Load(path, 1, &count), store.Save(path, 1, count+1))
	}
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := errors.Join(increment(), store.Load(path, 1, new(int))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	count := 0
	if must(t, store.Load(path, 1, &count)); count != 20 {
		t.Errorf("counted %d", count)
	}
}

func TestLeaseIsRefusedAndLockGivesUpWhileHeld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lease")
	release, err := store.Lease(path)
	must(t, err)
	if second, err := store.Lease(path); second != nil || err != nil {
		t.Errorf("a second lease: %v", err)
	}
	synctest.Test(t, func(t *testing.T) {
		if _, err := store.Lock(path); !errors.Is(err, text.FileBusy.With(path)) {
			t.Errorf("got %v", err)
		}
	})
	release()
	unlock, err := store.Lock(path)
	must(t, err)
	unlock()
}

func readAll(t fataler, j store.Journal[string], end int64) (records []string, damaged int) {
	damaged, err := j.Read(0, end, func(s string) { records = append(records, s) })
	must(t, err)
	return records, damaged
}

func TestJournalHoldsOnlyTheAppendsThatWereCounted(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		j := store.Journal[string]{Path: filepath.Join(dir, "journal")}
		var want []string
		var end int64
		for _, batch := range rapid.SliceOf(rapid.SliceOf(rapid.String())).Draw(t, "batches") {
			next, err := j.Append(end, batch...)
			must(t, err)
			if rapid.Bool().Draw(t, "counted") {
				end, want = next, append(want, batch...)
			}
		}
		if got, damaged := readAll(t, j, end); !slices.Equal(got, want) || damaged > 0 {
			t.Fatalf("got %q and %d damaged, want %q", got, damaged, want)
		}
	})
}

func TestJournalThatLostItsEndSaysSoAndGoesOn(t *testing.T) {
	for _, left := range []int64{6, 8} { // after a line, and inside one
		j := store.Journal[string]{Path: filepath.Join(t.TempDir(), "journal")}
		end, err := j.Append(0, "one", "two")
		must(t, errors.Join(err, os.Truncate(j.Path, left)))
		if got, damaged := readAll(t, j, end); !slices.Equal(got, []string{"one"}) || damaged == 0 {
			t.Errorf("got %q and %d damaged", got, damaged)
		}
		end, err = j.Append(end, "three")
		must(t, err)
		if got, damaged := readAll(t, j, end); !slices.Equal(got, []string{"one", "three"}) || damaged == 0 {
			t.Errorf("got %q and %d damaged", got, damaged)
		}
	}
}

func TestHome(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for name, value := range map[string]string{"HOME": dir, "USERPROFILE": dir, "DSH_HOME": "", "SPOTTER_HOME": ""} {
		t.Setenv(name, value)
	}
	want := func(parts ...string) {
		t.Helper()
		if got := store.FindHome().Spotter; got != filepath.Join(dir, filepath.Join(parts...)) {
			t.Errorf("got %s, want %s", got, parts)
		}
	}
	want(".dsh", "spotter")
	t.Setenv("DSH_HOME", "relative")
	want("relative", "spotter")
	t.Setenv("SPOTTER_HOME", filepath.Join(dir, "own"))
	want("own")

	// Later releases must find a session's folder, and so must dsh's plugin.
	if got := store.FindHome().Session("abc"); got != filepath.Join(dir, "own", "sessions", "ba7816bf8f01cfea4141") {
		t.Errorf("got %s", got)
	}
}

func TestACorruptFileKeepsItsCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	if err := os.WriteFile(path, []byte("{oops"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := store.Load(path, 1, new(int)); !errors.As(err, new(*json.SyntaxError)) {
		t.Errorf("got %#v", err)
	}
}
