package engine_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/store"
)

// script runs a command that really writes these files, given as path and content.
func (r *rig) script(e session.Event, files ...string) {
	r.call(e, nil, func() {
		for i := 0; i < len(files); i += 2 {
			r.put(files[i], files[i+1])
		}
	})
}

func (r *rig) makeProject() {
	r.put("go.mod", "module shop\n")
	r.put("cart.go", "package shop\n")
}

// makeLargeProject has more files than are scanned while the agent waits.
func (r *rig) makeLargeProject() {
	r.makeProject()
	for i := range 2001 {
		r.put(fmt.Sprint("data/", i), "")
	}
}

func (r *rig) unseenPaths() (paths []string) {
	for _, unseen := range r.status().Coverage.Unseen {
		paths = append(paths, unseen.Paths...)
	}
	return paths
}

func TestAScriptsChangeInALargeTreeIsReviewed(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeLargeProject()
		r.user(clearTask)
		r.work.Wait()
		time.Sleep(time.Second)
		r.script(bashEvent("./generate", "", 0), "cart.go", "package shop // GENERATED\n")
		r.answer("Done.")
		r.wake()
		r.has(flatten(r.requests...), "+package shop // GENERATED")
	})
}

func TestTheChecksSeeAScriptsChangeInALargeTree(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeLargeProject()
		r.user(clearTask)
		r.work.Wait()
		time.Sleep(time.Second)
		r.script(bashEvent("./generate", "", 0), "cart.go", "package shop\n\nconst key = \"AKIA"+"Q7RT2LM9XW4KD8ZB\"\n")
		r.has(r.answer("Done."), "cart.go")
	})
}

func TestAFindingInASiblingWorkTreeHasItsFile(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeProject()
		sibling := filepath.Join(store.RealPath(r.home.User), "branch")
		for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "one"}, {"worktree", "add", sibling}} {
			r.must(exec.Command("git", append([]string{"-C", r.info.Workspace, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...).Run())
		}
		file := filepath.Join(sibling, "cart.go")
		r.review = flags(finding.Blocker, "The fee is subtracted.", file, "total = sum - fee")
		r.has(r.turn(file, "package shop\n\nvar total = sum - fee\n"), "The fee is subtracted.")
		got := r.status().Findings[0]
		r.want(got.Proof == finding.InFile && got.Evidence.Path == file, "got %+v", got)
	})
}

func TestALateChangeBelongsToItsOwnStep(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeLargeProject()
		r.user(clearTask)
		r.work.Wait()
		time.Sleep(time.Second)
		r.script(bashEvent("./generate && go test ./...", "ok  \tshop\t0.1s", 0), "cart.go", "package shop\n\nvar total = 1\n")
		r.silent(r.answer("All tests pass.") + r.wake())
		r.has(r.lastRequest(), "+var total = 1")
	})
}

func TestWhatChangedDuringAFailedCommandIsCountedAndNotShown(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeProject()
		r.user(clearTask)
		timedOut := bashEvent("./generate", "timed out", 0)
		timedOut.Error, timedOut.Exit = true, nil
		r.script(timedOut, "cart.go", "package shop // PERHAPS THE USER\n")
		r.answer("It timed out.")
		r.wake()
		r.lacks(flatten(r.requests...), "PERHAPS THE USER")
		r.want(fmt.Sprint(r.unseenPaths()) == "[cart.go]", "unseen: %v", r.unseenPaths())
	})
}

// The state's lock fails here as a kill would: after the tracker has seen the change, and before it is saved.
func TestAChangeThatWasFoundAndNotSavedIsFoundAgain(t *testing.T) {
	scenario(t, func(r *rig) {
		r.makeProject()
		r.user(clearTask)
		r.work.Wait()
		e, lock := writeEvent("cart.go", "NEARLY-LOST"), filepath.Join(r.home.Session(r.info.ID), "lock")
		e.ID = "killed"
		_, err := r.session().BeforeTool(r.ctx, e.Call, nil)
		r.must(err)
		r.put("cart.go", "NEARLY-LOST")
		r.must(os.Remove(lock))
		r.must(os.Mkdir(lock, 0o755))
		r.want(r.session().AfterTool(e) != nil, "the call was saved")
		r.must(os.Remove(lock))
		r.restart()
		r.answer("Done.")
		r.wake()
		r.has(flatten(r.requests...), "+NEARLY-LOST")
	})
}

func TestWorkThatSpotterMissedIsSentOnlyOnRequest(t *testing.T) {
	for name, miss := range map[string]func(*rig){
		"off": func(r *rig) {
			r.advisors["enabled"] = false
			r.script(bashEvent("./generate", "", 0), "cart.go", "package shop // MISSED\n")
			r.advisors["enabled"] = true
		},
		"down in a turn": func(r *rig) {
			r.user(clearTask)
			time.Sleep(time.Second)
			r.put("cart.go", "package shop // MISSED\n")
			time.Sleep(time.Second)
			r.bash("./other", "", 0)
		},
		"down for a turn": func(r *rig) {
			r.put("cart.go", "package shop // MISSED\n")
			r.must(r.session().Unwatched(time.Now()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.makeProject()
				r.turn("a.txt", "one\n")
				time.Sleep(time.Second)
				miss(r)
				r.turn("a.txt", "two\n")
				r.lacks(flatten(r.requests...), "MISSED", "cart.go")
				r.want(fmt.Sprint(r.unseenPaths()) == "[cart.go]", "unseen: %v", r.unseenPaths())
				r.must(r.session().ReviewNow())
				r.wake()
				r.has(r.lastRequest(), "-package shop\n+package shop // MISSED")
				r.want(len(r.unseenPaths()) == 0, "still unseen: %v", r.unseenPaths())
			})
		})
	}
}

func TestReviewersSeeNothingOfIgnoredAndEncryptedFiles(t *testing.T) {
	scenario(t, func(r *rig) {
		r.put(".gitignore", "local/\n")
		r.put(".gitattributes", "vault/** filter=git-crypt\n")
		r.must(exec.Command("git", "init", "-q", r.info.Workspace).Run())
		r.user(clearTask)
		for _, path := range []string{"local/notes.txt", "vault/plan.txt"} {
			r.write(path, "CANARY\n")
			r.bash("head "+path, "CANARY\n", 0)
		}
		r.answer("Done.")
		r.wake()
		r.has(r.lastRequest(), "local/notes.txt", "vault/plan.txt")
		r.lacks(flatten(r.requests...), "CANARY")
	})
}

func TestASessionsEndDropsItsCopies(t *testing.T) {
	scenario(t, func(r *rig) {
		copies := func() []string {
			found, err := filepath.Glob(filepath.Join(r.home.Sessions(), "*", "changes", "*", "copies*"))
			r.must(err)
			return found
		}
		r.turn("a.txt", "one\n")
		r.want(len(copies()) == 1, "there is no copy to drop")
		r.must(r.session().Close())
		r.want(len(copies()) == 0, "left: %v", copies())
	})
}
