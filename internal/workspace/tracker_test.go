package workspace_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

// agent is one session. It makes a new tracker for each step, as hook processes do.
type agent struct {
	t                fataler
	root, home, name string
	large            bool      // no scan is done while it waits
	calls            *sync.Map // by id
}

func newAgent(t *testing.T, tree files) agent {
	root := store.RealPath(tree.write(t, t.TempDir()))
	files{"go.mod": ""}.write(t, root) // It makes the folder a project.
	return agent{t: t, root: root, home: t.TempDir(), name: "one", calls: &sync.Map{}}
}

func (a agent) tracker() *workspace.Tracker {
	return a.trackerIn(a.root)
}

func (a agent) trackerIn(folder string) *workspace.Tracker {
	home := store.Home{User: filepath.Join(a.home, "user"), Spotter: a.home}
	tracker := workspace.NewTracker(home, folder, home.Session(a.name))
	if a.large {
		tracker.SmallTree = -1
	}
	return tracker
}

func bash(id, command string) session.Call {
	return session.Call{ID: id, Name: "bash", Args: map[string]any{"command": command}}
}

func edit(id, path string) session.Call {
	return session.Call{ID: id, Name: "write", Args: map[string]any{"file_path": path, "content": ""}}
}

func (a agent) start(call session.Call) {
	a.t.Helper()
	a.calls.Store(call.ID, call)
	must(a.t, a.tracker().Before(call))
}

func (a agent) end(id string) workspace.Outcome {
	a.t.Helper()
	call := session.Call{ID: id}
	if started, ok := a.calls.Load(id); ok {
		call = started.(session.Call)
	}
	return a.finish(session.Event{Call: call})
}

func (a agent) finish(e session.Event) workspace.Outcome {
	a.t.Helper()
	outcome, err := a.tracker().After(e, 1)
	must(a.t, err)
	for _, handover := range outcome.Handovers {
		handover.Confirm()
	}
	outcome.Handovers = nil
	return outcome
}

// during returns the outcome of a call in which these files were written.
func (a agent) during(call session.Call, written files) workspace.Outcome {
	a.t.Helper()
	a.start(call)
	written.write(a.t, a.root)
	return a.end(call.ID)
}

func updated(path, before, after string) session.Change {
	return session.Change{Path: path, Op: session.Updated, Before: before, After: after}
}

// changed compares all but Unsure, which has tests of its own.
func changed(t fataler, got workspace.Outcome, want ...session.Change) {
	t.Helper()
	if diff := cmp.Diff(workspace.Outcome{Tracked: true, Changes: want}, got, cmpopts.IgnoreFields(session.Change{}, "Unsure")); diff != "" {
		t.Fatal(diff)
	}
}

func numberedFiles(n int, content string) files {
	tree := files{}
	for i := range n {
		tree[fmt.Sprintf("gen/%04d", i)] = content
	}
	return tree
}

// commit commits everything once the files' stamps can be trusted.
func (a agent) commit() {
	git(a.t, a.root, "init", "-q")
	time.Sleep(30 * time.Millisecond)
	git(a.t, a.root, "add", ".")
	git(a.t, a.root, "commit", "-qm", "start")
}

func contents(t *testing.T, root string) files {
	tree := files{}
	must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(path)
			tree[path] = string(data)
		}
		return err
	}))
	return tree
}

func TestShellChangesAreFoundInAndOutsideGit(t *testing.T) {
	for _, inGit := range []bool{true, false} {
		a := newAgent(t, files{"clean": "v1\r\n", "dirty": "v1", "doomed": "bye", "touched": "same", "image": "\x00a", ".gitignore": "*.log"})
		if numberedFiles(50, "generated text").write(t, a.root); inGit {
			a.commit()
		}
		files{"dirty": "v2", "untracked": "mine"}.write(t, a.root)
		a.start(bash("1", "./script"))
		files{"clean": "v2\r\n", "dirty": "v3", "new/file": "hi", "touched": "same", "image": "\x00b", "run.log": "x", "node_modules/x": "x"}.write(t, a.root)
		must(t, os.Remove(filepath.Join(a.root, "doomed")))
		changed(t, a.end("1"), updated("clean", "v1\n", "v2\n"), updated("dirty", "v2", "v3"),
			session.Change{Path: "doomed", Op: session.Deleted, Before: "bye"},
			session.Change{Path: "image", Op: session.Updated, Omitted: "binary"},
			session.Change{Path: "new/file", Op: session.Created, After: "hi"})
		if copied := strings.Contains(fmt.Sprint(contents(t, a.home)), "generated text"); copied == inGit {
			t.Errorf("in git: %v, but clean files copied: %v", inGit, copied)
		}
	}
}

func TestGitIsLeftAloneAndRunsNothing(t *testing.T) {
	a := newAgent(t, numberedFiles(50, "v1"))
	files{".gitattributes": "* filter=indent diff=spy"}.write(t, a.root)
	a.commit()
	for _, setting := range []string{"core.fsmonitor", "filter.indent.clean", "filter.indent.smudge", "diff.spy.textconv"} {
		git(t, a.root, "config", setting, "touch .git/ran; true")
	}
	before := contents(t, filepath.Join(a.root, ".git"))
	changed(t, a.during(bash("1", "./script"), files{"gen/0001": "v2"}), updated("gen/0001", "v1", "v2"))
	if !maps.Equal(before, contents(t, filepath.Join(a.root, ".git"))) {
		t.Error(".git has changed")
	}
}

func TestTheUsersEditsAreNotTheAgents(t *testing.T) {
	a := newAgent(t, files{"a": "1", "b": "1"})
	changed(t, a.during(bash("1", "./script"), nil))
	files{"a": "user"}.write(t, a.root)
	changed(t, a.during(bash("2", "./script"), nil))
	changed(t, a.during(edit("3", "a"), files{"a": "agent", "b": "user"}), updated("a", "user", "agent"))
	changed(t, a.during(bash("4", "./script"), nil))

	for command, want := range map[string]bool{
		"go test ./... | tail":          true,
		"npm run build && npm test":     true,
		"./serve; sleep 20":             true,
		"npx jest -u":                   false,
		"echo x > b && go test ./...":   false,
		"python3 edit.py && pytest":     false,
		"gofmt -w .":                    false,
		`sleep 9; node -e "write('b')"`: false,
	} {
		if got := a.during(bash("5", command), files{"b": command}); got.Changes[0].Unsure != want {
			t.Errorf("%s: want Unsure %v", command, want)
		}
	}
}

func TestAnotherSessionsEditsAreNotTheAgents(t *testing.T) {
	a := newAgent(t, files{"theirs": "1", "ours": "1"})
	b := a
	b.name = "two"
	a.start(bash("1", "./script"))
	changed(t, b.during(edit("1", "theirs"), files{"theirs": "2"}), updated("theirs", "1", "2"))
	files{"ours": "2"}.write(t, a.root)
	changed(t, a.end("1"), updated("ours", "1", "2"))

	b.start(bash("2", "./script"))
	if got := a.during(bash("2", "./script"), files{"ours": "3"}); !got.Changes[0].Unsure {
		t.Error("of two scripts that ran together, one is surely the author")
	}
	if got := a.during(edit("3", "ours"), files{"ours": "4"}); got.Changes[0].Unsure {
		t.Error("an edit is in doubt because of another session's script")
	}
}

func TestNestedCallsReportEachChangeOnce(t *testing.T) {
	a := newAgent(t, numberedFiles(600, "1"))
	a.start(session.Call{ID: "outer", Name: "run_code"})
	files{"gen/0001": "2"}.write(t, a.root)
	changed(t, a.during(edit("inner", "gen/0001"), files{"gen/0001": "3"}), updated("gen/0001", "2", "3"))
	changed(t, a.during(bash("script", "./script"), files{"gen/0002": "2"}), updated("gen/0002", "1", "2"))
	changed(t, a.end("outer"), updated("gen/0001", "1", "2"))
}

func TestParallelCallsKeepTheirOwnChanges(t *testing.T) {
	a := newAgent(t, numberedFiles(8, "1"))
	var calls sync.WaitGroup
	outcomes := make([]workspace.Outcome, 8)
	for i := range outcomes {
		name := fmt.Sprintf("gen/%04d", i)
		calls.Go(func() { outcomes[i] = a.during(edit(name, name), files{name: "2"}) })
	}
	calls.Wait()
	for i, outcome := range outcomes {
		changed(t, outcome, updated(fmt.Sprintf("gen/%04d", i), "1", "2"))
	}
}

// Writes follow each other within one clock tick here, and never change a size.
func TestEveryChangeIsReportedOnceWhateverTheOrder(t *testing.T) {
	top := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(top, "")
		must(t, err)
		state := files{"a": "00", "b": "00", "go.mod": ""}
		a := agent{t: t, root: state.write(t, filepath.Join(dir, "work")), home: filepath.Join(dir, "home"), name: "one", calls: &sync.Map{}}
		var open []string
		written, reported := map[string]bool{}, map[string]bool{}
		finish := func(i int) {
			for _, change := range a.end(open[i]).Changes {
				if reported[change.After] || !written[change.After] || change.Before >= change.After {
					t.Fatalf("%+v is wrong, a repeat or the user's", change)
				}
				reported[change.After] = true
			}
			open = append(open[:i], open[i+1:]...)
		}
		for step, action := range rapid.SliceOfN(rapid.SampledFrom([]string{"start", "end", "a", "b"}), 1, 12).Draw(t, "actions") {
			switch id := fmt.Sprintf("%02d", step+1); {
			case action == "start":
				a.start(bash(id, "./script"))
				open = append(open, id)
			case action == "end" && len(open) > 0:
				finish(rapid.IntRange(0, len(open)-1).Draw(t, "call"))
			case action != "end":
				files{action: id}.write(t, a.root)
				state[action], written[id] = id, len(open) > 0
			}
		}
		for len(open) > 0 {
			finish(0)
		}
		for name, last := range state {
			if written[last] && !reported[last] {
				t.Fatalf("the last write to %s is lost", name)
			}
		}
	})
}

func TestAnEditThatKeepsSizeAndTimeIsFound(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a listing there gives no time of change")
	}
	a := newAgent(t, files{"a": "1"})
	path := filepath.Join(a.root, "a")
	info, err := os.Stat(path)
	must(t, err)
	a.start(bash("1", "./script"))
	files{"a": "2"}.write(t, a.root)
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	changed(t, a.end("1"), updated("a", "1", "2"))
}

func TestIgnoredFilesCountOnlyWhenNamed(t *testing.T) {
	a := newAgent(t, files{".gitignore": "old/", "old/a": "1", "new/a": "1"})
	changed(t, a.during(edit("1", "old/a"), files{"old/a": "2"}), session.Change{Path: "old/a", Op: session.Updated, Omitted: "ignored by git", Ignored: true})
	time.Sleep(30 * time.Millisecond)
	changed(t, a.during(bash("2", "./script"), files{".gitignore": "new/"}), updated(".gitignore", "old/", "new/"))
}

func TestFoldersAsTargets(t *testing.T) {
	a := newAgent(t, files{"src/a": "1", "other": "1"})
	changed(t, a.during(edit("1", "copy"), files{"copy/a": "1"}), session.Change{Path: "copy/a", Op: session.Created, After: "1"})
	a.start(edit("2", "src"))
	must(t, os.RemoveAll(filepath.Join(a.root, "src")))
	files{"other": "user"}.write(t, a.root)
	changed(t, a.end("2"), session.Change{Path: "src/a", Op: session.Deleted, Before: "1"})
}

func TestSecretsAreNeitherStoredNorMistakenForNew(t *testing.T) {
	a := newAgent(t, files{".env": "canary one", "a.py": "use " + key + "\nx = 1\n"})
	changed(t, a.during(bash("1", "./script "+key), files{".env": "canary two", "a.py": "use " + key + "\nx = 2\n"}),
		session.Change{Path: ".env", Op: session.Updated, Omitted: "credential file"},
		updated("a.py", "use "+key+"\nx = 1\n", "use "+key+"\nx = 2\n"))
	changed(t, a.during(edit("2", "a.py"), files{"a.py": "use " + key + "0\n"}), updated("a.py", "use [masked]\nx = 2\n", "use "+key+"0\n"))
	a.start(bash("3", "./script "+key))
	if stored := fmt.Sprint(contents(t, a.home)); strings.Contains(stored, key[3:]) || strings.Contains(stored, "canary") {
		t.Error("a secret is stored in the clear")
	}
}

func TestAFileOutsideIsNamedAndNotRead(t *testing.T) {
	a := newAgent(t, nil)
	outside, err := filepath.EvalSymlinks(files{"a": "1"}.write(t, t.TempDir()))
	must(t, err)
	symlink(t, outside, filepath.Join(a.root, "link"))
	changed(t, a.during(edit("1", "link/a"), files{"link/a": "22"}),
		session.Change{Path: filepath.Join(outside, "a"), Op: session.Updated, Omitted: "outside the workspace"})
}

func TestOurOwnFilesAreNoChanges(t *testing.T) {
	a := newAgent(t, nil)
	a.home = filepath.Join(a.root, "spotter")
	changed(t, a.during(bash("1", "./script"), nil))
}

func TestLargeChangesAreBoundedAndSaySo(t *testing.T) {
	a := newAgent(t, files{"z": "1"})
	written := numberedFiles(300, strings.Repeat("x ", 60_000))
	written["z"], written["a"] = "2", strings.Repeat("x", 9<<20)
	got := a.during(bash("1", "./script"), written)
	if len(got.Changes) != 200 || *got.Gap != text.ChangesLeftOut.With(102) {
		t.Fatalf("got %d changes and %v", len(got.Changes), got.Gap)
	}
	if first, late, last := got.Changes[0], got.Changes[198], got.Changes[199]; first.Omitted != "too large" || late.Omitted != "too many changes" || last.After != "2" {
		t.Errorf("got %.80v, %.80v, %.80v", first, late, last)
	}
}

func TestPastItsBudgetOnlyTargetsAreCompared(t *testing.T) {
	a := newAgent(t, files{"a": "1", "b": "1"})
	hurried := a.tracker()
	hurried.ScanBudget = 0
	must(t, hurried.Before(bash("1", "echo > a; ./script")))
	files{"a": "2", "b": "2"}.write(t, a.root)
	want := workspace.Outcome{Tracked: true, Changes: []session.Change{updated("a", "1", "2")}, Gap: &text.ChangesPartial}
	if diff := cmp.Diff(want, a.end("1")); diff != "" {
		t.Error(diff)
	}
	changed(t, a.during(edit("2", "b"), files{"b": "3"}), updated("b", "2", "3"))
}

func TestUnknownAndAbandonedCallsAreNotTracked(t *testing.T) {
	a := newAgent(t, nil)
	if a.end("0").Tracked {
		t.Error("a call that never started is tracked")
	}
	for i := range 65 {
		a.start(edit(fmt.Sprint(i), "a"))
	}
	if a.end("0").Tracked || !a.end("1").Tracked || a.end("1").Tracked {
		t.Error("want the latest 64 calls tracked, once each")
	}
	if must(t, a.tracker().Abandon()); a.end("2").Tracked {
		t.Error("an abandoned call is tracked")
	}
}

func TestDamagedStateIsReportedOnceAndRebuilt(t *testing.T) {
	for _, file := range []string{"state.v2", "files.v2"} {
		a := newAgent(t, numberedFiles(600, "1"))
		a.during(bash("1", "./script"), nil)
		files{filepath.Join("sessions", store.Key("one"), "changes", store.Key(a.root), file): "damaged"}.write(t, a.home)
		if err := a.tracker().Before(bash("2", "./script")); err == nil {
			t.Errorf("%s: no error", file)
		}
		changed(t, a.during(bash("3", "./script"), files{"gen/0001": "2"}), updated("gen/0001", "1", "2"))
	}
}
