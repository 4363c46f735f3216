package workspace_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/workspace"
)

// tick lets the file system's clock move on, so that stamps tell two events apart.
func tick() { time.Sleep(30 * time.Millisecond) }

func (a agent) shell(script string) {
	a.t.Helper()
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = a.root
	cmd.Env = append(os.Environ(), "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
	if output, err := cmd.CombinedOutput(); err != nil {
		a.t.Fatal(script, string(output), err)
	}
}

// run makes a call that shows one command, and in which another really runs.
func (a agent) run(shown, script string) []session.Change {
	a.t.Helper()
	a.start(bash("run", shown))
	a.shell(script)
	return a.end("run").Changes
}

func (a agent) startTurn() {
	a.t.Helper()
	_, err := a.tracker().StartTurn()
	must(a.t, err)
	a.scan()
	tick()
}

func (a agent) scan() {
	a.t.Helper()
	dueAgain, err := a.tracker().Scan()
	if must(a.t, err); dueAgain {
		a.t.Fatal("a scan is still due")
	}
}

func (a agent) take() []workspace.Late {
	a.t.Helper()
	late, err := a.tracker().Take()
	must(a.t, err)
	for _, l := range late {
		l.Handover.Confirm()
	}
	return late
}

// endTurn returns the changes that no call's end has returned.
func (a agent) endTurn() (changes []session.Change) {
	a.t.Helper()
	must(a.t, a.tracker().EndTurn())
	for _, late := range a.take() {
		if late.Gap != nil {
			a.t.Fatal("gap:", late.Gap)
		}
		changes = append(changes, late.Changes...)
	}
	return changes
}

func unsure(change session.Change) session.Change {
	change.Unsure = true
	return change
}

func equal(t fataler, got []session.Change, want ...session.Change) {
	t.Helper()
	slices.SortStableFunc(got, func(a, b session.Change) int { return strings.Compare(a.Path, b.Path) })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
}

// inBothSizes runs a test in a repository that is scanned at once, and in one
// that is scanned later, each with a turn begun.
func inBothSizes(t *testing.T, tree files, test func(*testing.T, agent)) {
	for _, large := range []bool{false, true} {
		t.Run(fmt.Sprint("large=", large), func(t *testing.T) {
			t.Parallel()
			a := newAgent(t, tree)
			a.large = large
			a.commit()
			a.startTurn()
			test(t, a)
		})
	}
}

func TestALargeTreeIsScannedAfterTheCallAndOnceForAll(t *testing.T) {
	a := newAgent(t, numberedFiles(600, "1"))
	a.large = true
	a.commit()
	a.startTurn()
	for i, name := range []string{"gen/0001", "gen/0599"} {
		if got := a.during(bash(fmt.Sprint(i), "./script"), files{name: "2"}); len(got.Changes) > 0 || got.ScanDue != (i == 0) {
			t.Fatalf("want one scan for both calls, later: %+v", got)
		}
		tick()
		files{fmt.Sprint("gen/010", i): "user"}.write(t, a.root)
		tick()
	}
	a.scan()
	byCall := map[string][]session.Change{}
	for _, late := range a.take() {
		byCall[late.CallID] = late.Changes
	}
	equal(t, byCall["0"], updated("gen/0001", "1", "2"))
	equal(t, byCall["1"], updated("gen/0599", "1", "2"))
	equal(t, byCall[""], unsure(updated("gen/0100", "1", "user")), unsure(updated("gen/0101", "1", "user")))
	equal(t, a.endTurn())
}

func TestAnEditDoesNotHideAScriptsChangeThatAwaitsItsScan(t *testing.T) {
	inBothSizes(t, files{"a": "1", "b": "1"}, func(t *testing.T, a agent) {
		got := a.run("./script", "printf 2 > a; rm b")
		tick()
		equal(t, a.during(edit("2", "a"), files{"a": "3"}).Changes, updated("a", "2", "3"))
		equal(t, append(got, a.endTurn()...), updated("a", "1", "2"), session.Change{Path: "b", Op: session.Deleted, Before: "1"})
	})
}

func TestChangesThatWereNotSavedAreFoundAgain(t *testing.T) {
	inBothSizes(t, files{"a": "1"}, func(t *testing.T, a agent) {
		call := bash("1", "./script")
		a.start(call)
		files{"a": "2"}.write(t, a.root)
		_, err := a.tracker().After(session.Event{Call: call}, 1)
		must(t, err)
		a.scan()
		_, err = a.tracker().Take()
		must(t, err)
		equal(t, a.endTurn(), updated("a", "1", "2"))
		equal(t, a.endTurn())
	})
}

func TestACallThatStartsAgainKeepsItsChange(t *testing.T) {
	a := newAgent(t, files{"a": "1"})
	a.start(edit("1", "a"))
	files{"a": "2"}.write(t, a.root)
	equal(t, a.during(edit("1", "a"), files{"a": "2"}).Changes, updated("a", "1", "2"))
}

func TestALineOfALargeFileIsShown(t *testing.T) {
	large := strings.Repeat("an ordinary line of text\n", 25_000)
	inBothSizes(t, files{"named": large, "unnamed": large}, func(t *testing.T, a agent) {
		got := append(a.during(edit("1", "named"), files{"named": large + "x\n"}).Changes, a.run("./script", "echo x >> unnamed")...)
		equal(t, append(got, a.endTurn()...), updated("named", large, large+"x\n"), updated("unnamed", large, large+"x\n"))
	})
}

func TestTheParentOfTheWorkspaceIsTracked(t *testing.T) {
	inBothSizes(t, files{"app/a": "1", "lib/b": "1", "lib/c": "1"}, func(t *testing.T, a agent) {
		top := a.root
		a.root = filepath.Join(top, "app")
		got := append(a.during(edit("1", "../lib/b"), files{"../lib/b": "2"}).Changes, a.run("./script", "printf 2 | tee a ../lib/c")...)
		equal(t, append(got, a.endTurn()...), updated(top+"/lib/b", "1", "2"), updated(top+"/lib/c", "1", "2"), updated("a", "1", "2"))
	})
}

func TestASiblingWorkTreeIsTrackedWhereTheAgentWorks(t *testing.T) {
	inBothSizes(t, files{"a": "1", "b": "1"}, func(t *testing.T, a agent) {
		ours, theirs := store.RealPath(t.TempDir()), t.TempDir()
		a.shell("git worktree add -q --detach " + ours + " && git worktree add -q --detach " + theirs)
		got := a.run("sed -i s/1/2/ "+ours+"/a", "printf 2 > "+ours+"/a")
		got = append(got, a.run("cd "+ours+" && ./script", "printf 2 | tee "+ours+"/b "+theirs+"/b")...)
		equal(t, append(got, a.endTurn()...), updated(ours+"/a", "1", "2"), updated(ours+"/b", "1", "2"))

		script := "git worktree add -q --detach new && cd new && ./script"
		a.start(bash("3", script))
		a.shell("git worktree add -q --detach new")
		if a.end("3").Gap == nil {
			t.Error("work in a new work tree is not counted")
		}
	})
}

func TestAMoveToAWorkTreeCreatesNothing(t *testing.T) {
	inBothSizes(t, files{"a": "1"}, func(t *testing.T, a agent) {
		a.start(session.Call{ID: "1", Name: "EnterWorktree"})
		a.shell("git worktree add -q --detach .claude/worktrees/x")
		a.root = filepath.Join(a.root, ".claude/worktrees/x")
		got := append(a.end("1").Changes, a.run("./script", "printf 2 > a")...)
		equal(t, append(got, a.endTurn()...), updated("a", "1", "2"))
	})
}

func TestATestRunOwnsItsSnapshots(t *testing.T) {
	inBothSizes(t, files{"__snapshots__/a.snap": "1", "b": "1", "c": "1"}, func(t *testing.T, a agent) {
		got := a.run("npm test", "printf 2 | tee __snapshots__/a.snap b")
		tick()
		got = append(got, a.run("npm test -- -u", "printf 2 > c")...)
		equal(t, append(got, a.endTurn()...), updated("__snapshots__/a.snap", "1", "2"), unsure(updated("b", "1", "2")), updated("c", "1", "2"))
	})
}

func TestABackgroundCommandsEditsAreFound(t *testing.T) {
	inBothSizes(t, files{"a": "1", "b": "1", "c": "1"}, func(t *testing.T, a agent) {
		a.run("(sleep 1; sed -i s/1/2/ a) &", "true")
		job := bash("job", "./generate")
		a.start(job)
		a.finish(session.Event{Call: job, Job: session.JobRunning})
		tick()
		files{"a": "2", "b": "2"}.write(t, a.root)
		equal(t, a.endTurn(), updated("a", "1", "2"), updated("b", "1", "2"))

		a.finish(session.Event{Call: job, Job: session.JobEnded})
		tick()
		files{"c": "user"}.write(t, a.root)
		a.startTurn()
		equal(t, a.endTurn())
	})
}

func TestASlowToolsEditIsFound(t *testing.T) {
	inBothSizes(t, files{"a.go": "1", "b.go": "1", "c.go": "1"}, func(t *testing.T, a agent) {
		var got []session.Change
		for file, call := range map[string]session.Call{
			"a.go": {ID: "1", Name: "mcp__ide__rename_symbol"},
			"b.go": {ID: "2", Name: "mcp__ide__do", Args: map[string]any{"path": "b.go"}},
			"c.go": {ID: "3", Name: "mcp__ide__do"},
		} {
			a.start(call)
			must(t, a.tracker().AgeCalls(time.Minute))
			files{file: "2"}.write(t, a.root)
			got = append(got, a.end(call.ID).Changes...)
			a.scan()
			tick()
		}
		equal(t, append(got, a.endTurn()...), updated("a.go", "1", "2"), updated("b.go", "1", "2"), unsure(updated("c.go", "1", "2")))
	})
}

func TestWhatAFailedCommandMayHaveChangedIsUnsure(t *testing.T) {
	inBothSizes(t, files{"a": "1"}, func(t *testing.T, a agent) {
		call := bash("1", "./script")
		a.start(call)
		files{"a": "2"}.write(t, a.root)
		got := a.finish(session.Event{Call: call, Error: true}).Changes
		equal(t, append(got, a.endTurn()...), unsure(updated("a", "1", "2")))
	})
}

func TestChangesOfMissedCallsAreCountedAndTheUsersAreNot(t *testing.T) {
	inBothSizes(t, files{"a": "1", "b": "1", "c": "1"}, func(t *testing.T, a agent) {
		a.start(edit("never ends", "a"))
		files{"a": "2", "b": "2", "host.log": "x"}.write(t, a.root)
		equal(t, a.endTurn(), unsure(updated("a", "1", "2")), unsure(updated("b", "1", "2")))
		files{"c": "user"}.write(t, a.root)
		a.startTurn()
		equal(t, a.endTurn())

		must(t, a.tracker().Miss(time.Now(), false))
		files{"c": "agent"}.write(t, a.root)
		a.startTurn()
		equal(t, a.endTurn(), unsure(updated("c", "user", "agent")))
	})
}

func TestWorkDoneWhileOffIsCountedAndGivenOnlyOnRequest(t *testing.T) {
	inBothSizes(t, files{"a": "1", "b": "1"}, func(t *testing.T, a agent) {
		must(t, a.tracker().Miss(time.Now(), true))
		a.shell("printf off | tee a b && git commit -qam off")
		got := a.run("./script", "printf on > b")
		hidden := func(path string) session.Change {
			return session.Change{Path: path, Op: session.Updated, Omitted: "changed while Spotter was off", Unsure: true}
		}
		equal(t, a.take()[0].Changes, hidden("a"), hidden("b"))
		equal(t, append(got, a.endTurn()...), updated("b", "off", "on"))
		asked, err := a.tracker().Uncommitted([]string{"a"})
		must(t, err)
		equal(t, asked, updated("a", "1", "off"))
	})
}

func TestWorkDoneBeforeSpotterWasSwitchedOnIsCounted(t *testing.T) {
	a := newAgent(t, files{"a": "1", "b": "1", "c": "1"})
	a.commit()
	files{"c": "user"}.write(t, a.root)
	tick()
	must(t, a.tracker().Miss(time.Now(), true))
	files{"a": "2"}.write(t, a.root)
	a.startTurn()
	equal(t, a.endTurn(), session.Change{Path: "a", Op: session.Updated, Omitted: "changed while Spotter was off", Unsure: true})
	all, err := a.tracker().Uncommitted(nil)
	must(t, err)
	equal(t, all, updated("a", "1", "2"), updated("c", "1", "user"))
}

func TestWhatGitBringsInIsNotTheAgents(t *testing.T) {
	const branches = `git branch -M main && git checkout -qb topic && printf topic | tee a new && git rm -q gone && git add . &&
		git commit -qm topic && git checkout -q main && printf main > c && git commit -qam main &&
		git checkout -qb clash && printf clash > a && git commit -qam clash && git checkout -q main &&
		printf stashed | tee b untracked && git stash -qu`
	for name, c := range map[string]struct {
		shown, script string
		want          []session.Change
	}{
		"checkout":         {script: "git checkout -q topic"},
		"merge":            {script: "git merge -q topic -m merge"},
		"conflict":         {script: "git switch -q clash && git merge -q topic || true"},
		"pull":             {script: "git pull -q --no-rebase --no-edit . topic"},
		"rebase":           {script: "git rebase -q topic"},
		"stash":            {shown: "git stash pop && npm test", script: "git stash pop -q"},
		"inside a script":  {shown: "./sync", script: "git rebase -q topic"},
		"then an edit":     {"git checkout topic && ./fix", "git checkout -q topic && printf 2 > a", []session.Change{updated("a", "topic", "2")}},
		"stash, then edit": {"git stash pop && ./fix", "git stash pop -q && printf 2 > a", []session.Change{updated("a", "1", "2")}},
		"after a commit":   {"./ship", "printf 2 > b && git commit -qam b && git rebase -q topic", []session.Change{updated("b", "1", "2")}},
		"of a path":        {script: "git checkout topic -- a", want: []session.Change{updated("a", "1", "topic")}},
	} {
		t.Run(name, func(t *testing.T) {
			inBothSizes(t, files{"a": "1", "b": "1", "c": "1", "gone": "1"}, func(t *testing.T, a agent) {
				a.endTurn()
				a.shell(branches)
				a.startTurn()
				shown := c.shown
				if shown == "" {
					shown = c.script
				}
				equal(t, append(a.run(shown, c.script), a.endTurn()...), c.want...)
			})
		})
	}
}

func TestTrackedFilesAreNotIgnored(t *testing.T) {
	a := newAgent(t, files{".gitignore": "dist/", "dist/kept": "1", "dist/built": "1"})
	a.commit()
	a.shell("git add -f dist/kept")
	equal(t, a.run("./script", "printf 2 | tee dist/*"), updated("dist/kept", "1", "2"))
}

func TestWrittenByAgent(t *testing.T) {
	tree := files{"clean": "1", "scripted": "1", "dirty": "1", "shared": "1", "between": "1", "staged": "1", "committed": "1", "untouched": "1"}
	inBothSizes(t, tree, func(t *testing.T, a agent) {
		a.shell("printf user | tee dirty committed notes staged && git add staged && printf 1 > staged")
		tick()
		for _, name := range []string{"clean", "dirty", "shared", "between", "staged", "committed", "new"} {
			a.during(edit("1", name), files{name: "agent"})
		}
		a.shell("printf user | tee -a shared between; git commit -qm one committed")
		tick()
		for _, name := range []string{"clean", "between", "committed"} {
			a.during(edit("1", name), files{name: "again"})
		}
		a.run("mv notes moved", "mv notes moved")
		a.run("./script", "printf 2 > scripted")
		want := []string{filepath.Join(a.root, "new"), "clean", "committed", "scripted"}
		for range 2 {
			own, err := a.tracker().WrittenByAgent(append([]string{"dirty", "shared", "between", "staged", "untouched", "moved", "../outside"}, want...))
			must(t, err)
			for path, got := range own {
				if got && !slices.Contains(want, path) {
					t.Errorf("%s counts as the agent's", path)
				}
			}
			for _, path := range want {
				if !own[path] {
					t.Errorf("%s does not count as the agent's", path)
				}
			}
			must(t, a.tracker().Close()) // A resumed session knows as much.
		}
	})
}

func TestWorkLeftOnAnotherBranchIsCounted(t *testing.T) {
	const commit = " && git -c user.name=a -c user.email=a@b commit -qam x && git checkout -q -"
	inBothSizes(t, files{"a": "1"}, func(t *testing.T, a agent) {
		gapOf := func(id, script string) bool {
			a.start(bash(id, script))
			a.shell(script)
			return a.end(id).Gap != nil
		}
		if !gapOf("1", "git checkout -qb one && printf 2 > a"+commit) {
			t.Error("a change that only another branch holds is not counted")
		}
		a.endTurn()
		a.run("printf 3 > a", "printf 3 > a")
		if gapOf("2", "git checkout -qb two"+commit) {
			t.Error("a change that was seen before its commit is counted")
		}
	})
}
