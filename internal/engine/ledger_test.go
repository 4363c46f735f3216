package engine_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/session"
)

const feeCure = "return sum + fee"

func confirms(ids string) script { return says(`{"notes":[],"fixed":[` + ids + `]}`) }

// states lists the findings that the session sees, as "1 open, 2 fixed".
func (r *rig) states() string {
	var states []string
	for _, f := range r.status().Findings {
		states = append(states, f.ID+" "+string(f.State))
	}
	return strings.Join(states, ", ")
}

func (r *rig) statesAre(want string) {
	r.Helper()
	r.want(r.states() == want, "the findings are %q, not %q", r.states(), want)
}

func (r *rig) command(line string) string {
	r.Helper()
	out, err := r.session().Command(r.ctx, line)
	r.must(err)
	return out
}

func (r *rig) runGit(args ...string) {
	r.Helper()
	git := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	git.Dir = r.info.Workspace
	out, err := git.CombinedOutput()
	r.want(err == nil, "git %v: %v\n%s", args, err, out)
}

func (r *rig) startRepository() {
	r.runGit("init", "-q")
	r.runGit("add", ".")
	r.runGit("commit", "-qm", "first")
}

func TestOnlyAnAdvisorsWordAfterAChangeFixesAFinding(t *testing.T) {
	for name, test := range map[string]struct {
		path, content string // the agent's response
		review        script
		want          string
	}{
		"silence after a change elsewhere":  {"other.go", "x", says(clean), "1 open"},
		"its word with nothing changed":     {"", "", confirms("1"), "1 open"},
		"its word about another":            {"other.go", "x", confirms("2"), "1 open"},
		"its word after a change elsewhere": {"other.go", "x", confirms(`"#1"`), "1 fixed"},
		"silence after a rewording":         {"cart.go", "return -fee + sum", says(clean), "1 changed"},
		"the rewording raised again":        {"cart.go", "return -fee + sum", flags(finding.Blocker, feeBug, "cart.go", "return -fee + sum"), "1 open"},
		"the old line raised again":         {"cart.go", feeCure, feeBlocker(), "1 changed"},
		"its word after a cure":             {"cart.go", feeCure, confirms("1"), "1 fixed"},
		"the field inside a note":           {"cart.go", feeCure, flags(finding.Nit, `It prints {"fixed":[1]} twice.`), "1 changed, 2 open"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.review = inTurn(feeBlocker(), test.review)
				r.turn("cart.go", feeLine)
				if test.path != "" {
					r.write(test.path, test.content)
				}
				r.answer("Understood.")
				r.work.Wait()
				r.has(r.lastRequest(), "> #1 [blocker]", `"fixed"`)
				r.statesAre(test.want)
			})
		})
	}
}

func TestFindingIsOpenAgainWhenItsCodeReturns(t *testing.T) {
	for state, review := range map[string]script{"changed": says(clean), "fixed": confirms("1")} {
		scenario(t, func(r *rig) {
			r.review = inTurn(feeBlocker(), review, says(clean))
			r.turn("cart.go", feeLine)
			r.turn("cart.go", feeCure)
			r.statesAre("1 " + state)
			r.put("cart.go", feeLine)
			r.statesAre("1 open")
		})
	}
}

func TestFindingFollowsAMovedFile(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(feeBlocker(), says(clean))
		r.turn("cart.go", feeLine)
		r.must(os.Remove(filepath.Join(r.info.Workspace, "cart.go")))
		r.turn("basket.go", feeLine)
		r.statesAre("1 open")
		r.has(r.command("findings"), "Evidence in basket.go")
	})
}

func TestFourthFindingStaysOpen(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, name := range []string{"a.go", "b.go", "c.go", "d.go"} {
			r.review = flags(finding.Blocker, "It panics.", name, "panic(everything)")
			r.turn(name, "panic(everything)")
			r.step()
		}
		r.review = says(clean)
		r.turn("e.go", "x")
		r.statesAre("1 open, 2 open, 3 open, 4 open")
	})
}

func TestNoAdvisorFixesWhatACheckStillSees(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = confirms("1")
		r.user(clearTask)
		r.bash("go test ./...", "--- FAIL: TestTotal (0.00s)\nFAIL\n", 1)
		r.has(r.answer("All tests pass."), "#1")
		for range 2 {
			r.write("a.go", r.states())
			r.answer("All tests pass.")
			r.work.Wait()
		}
		r.statesAre("1 open")
	})
}

func TestSessionsOfAWorkTreeShareFindingsAndNumbers(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startRepository()
		root := r.info.Workspace
		r.info.Workspace = filepath.Join(root, "shop")
		r.put("README.md", "")
		r.review = inTurn(feeBlocker(), flags(finding.Blocker, "Nothing was deployed.", "", "Done."), says(clean))
		r.turn("cart.go", feeLine)
		r.turn("deploy.sh", "true")
		r.statesAre("1 open, 2 open")

		r.info.ID, r.info.Host, r.info.Workspace = "s2", "claude", root
		r.silent(r.turn("b.go", "x") + r.step())
		r.statesAre("1 open") // The other has no place in a file.
		r.has(strings.Join(r.session().Notices(), "\n"), "earlier work left findings open", "#1")
		r.lacks(r.lastRequest(), feeBug)
		blockers, err := r.session().OpenBlockers()
		r.want(err == nil && len(blockers) == 1 && blockers[0].Evidence.Path == "shop/cart.go", "%+v, %v", blockers, err)

		r.review = flags(finding.Blocker, feeBug, "shop/cart.go", feeLine)
		r.has(r.turn("b.go", "y"), "#1 [blocker]")
		r.review = flags(finding.Blocker, "It panics.", "c.go", "panic(1)")
		r.has(r.turn("c.go", "panic(1)"), "#3 [blocker]")
		r.review = confirms("1")
		r.turn("shop/cart.go", feeCure)
		r.statesAre("1 fixed, 3 open")
	})
}

func TestConcurrentSessionsLoseNoFinding(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = func(ctx context.Context, request model.Request) (model.Reply, error) {
			_, rest, _ := strings.Cut(flatten(request), " created ")
			name, _, _ := strings.Cut(rest, "\n")
			return flags(finding.Blocker, "It panics.", name, "panic(1)")(ctx, request)
		}
		var sessions []*engine.Session
		for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
			r.info.ID = id
			r.user(clearTask)
			r.write(id+".go", "panic(1)")
			sessions = append(sessions, r.session())
		}
		var turns sync.WaitGroup
		for _, s := range sessions {
			turns.Go(func() {
				if _, err := s.Stop(r.ctx); err != nil {
					r.Error(err)
				}
			})
		}
		turns.Wait()
		r.work.Wait()
		r.statesAre("1 open, 2 open, 3 open, 4 open, 5 open, 6 open")
	})
}

func TestForkKeepsItsParentsFindings(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Blocker, "Nothing was deployed.", "", "Done.")
		r.turn("a.go", "x")
		r.info.ID = "fork"
		r.must(r.session().Inherit(engine.Origin{Session: "s1"}))
		r.statesAre("1 open")
		r.silent(r.step())
	})
}

func TestDismissalReachesAnOpenSessionInAnotherWorktreeAndCanBeUndone(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startRepository()
		r.runGit("worktree", "add", "-q", "../branch")
		main, branch := r.info, r.info
		branch.ID, branch.Workspace = "s2", filepath.Join(r.home.User, "branch")
		r.review = feeBlocker()
		r.turn("cart.go", feeLine)

		r.info = branch
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.answer("Done.")
		r.work.Wait()
		r.info = main
		r.has(r.command("dismiss 1 It is a Refund"), feeBug)

		r.info = branch
		r.silent(r.wake() + r.step())
		r.has(r.command("findings all"), "dismissed: It is a Refund")
		r.has(r.command("reopen 1"), "reopened")
		r.statesAre("1 open")
		r.info = main
		r.statesAre("1 open")
		_, err := r.session().Reopen("1")
		r.want(err != nil, "an open finding was reopened")
	})
}

func TestDismissalNeverSilencesAGraverFinding(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Nit, feeBug, "cart.go", feeLine)
		r.turn("cart.go", feeLine)
		r.command("dismiss 1")
		r.review = feeBlocker()
		r.has(r.turn("b.go", "x"), "#2 [blocker]")
		r.statesAre("1 dismissed, 2 open")
	})
}

func TestDismissingOneFalseClaimLeavesTheCheckOn(t *testing.T) {
	scenario(t, func(r *rig) {
		claimAfter := func(id, failing string) string {
			r.info.ID = id
			r.user(clearTask)
			r.bash("go test ./...", "--- FAIL: "+failing+" (0.00s)\nFAIL\n", 1)
			return r.answer("All tests pass.")
		}
		claimAfter("s1", "TestFlaky")
		r.command("dismiss 1")
		r.has(claimAfter("s1", "TestTax"), "TestTax")
		r.has(claimAfter("s2", "TestTotal"), "TestTotal")
		r.silent(claimAfter("s3", "TestFlaky"))
	})
}

func TestTwoAdvisorsFaultsOnOneLineStayTwo(t *testing.T) {
	scenario(t, func(r *rig) {
		line := "db.Exec(query + id)"
		r.byAdvisor(flags(finding.Blocker, "Input reaches the query unescaped.", "a.go", line), flags(finding.Blocker, "Its error is discarded.", "a.go", line))
		r.has(r.turn("a.go", line), "unescaped", "discarded")
		r.command("dismiss 1")
		r.turn("b.go", "x")
		r.statesAre("1 dismissed, 2 open")
	})
}

func TestSweepKeepsOnlyWhatStillStandsInAFile(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(feeBlocker(), flags(finding.Blocker, "Nothing was deployed.", "", "Done."))
		r.turn("cart.go", feeLine)
		r.turn("deploy.sh", "true")
		r.must(os.Chtimes(r.home.Session("s1"), time.Now(), time.Now()))
		time.Sleep(31 * 24 * time.Hour)
		r.engine.Sweep()
		r.statesAre("1 open")
	})
}

func TestReviewThatFallsDueUnderALeaseIsStartedByItsHolder(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = after(time.Minute, says(clean))
		r.user(clearTask)
		r.write("a.go", "FIRST")
		r.answer("Done.")
		time.Sleep(time.Second)
		r.write("b.go", "SECOND")
		r.answer("Done.")
		r.work.Wait()
		r.has(r.lastRequest(), "+SECOND")
		r.want(r.status().FullyReviewed(), "%+v", r.status())
	})
}

func TestSavedSessionListsWhatWasSettledAndStoresNothing(t *testing.T) {
	scenario(t, func(r *rig) {
		run := func(output string, exit int) session.Event {
			e := bashEvent("go test ./...", output, exit)
			e.Type = session.Tool
			return e
		}
		claim, end := session.Event{Type: session.Assistant, Text: "All tests pass."}, session.Event{Type: session.End}
		events := []session.Event{{Type: session.User, Text: clearTask}, run("--- FAIL: TestTotal (0.00s)\nFAIL\n", 1), claim, end, run("ok  \tshop\t0.003s\n", 0), claim, end}
		report, err := r.engine.Review(r.ctx, events, engine.ReviewOptions{Workspace: r.info.Workspace, NoModel: true})
		r.must(err)
		r.want(len(report.Findings) == 0 && len(report.Settled) == 1 && report.Settled[0].State == finding.Fixed, "%+v", report)
		r.want(!r.session().HasLedger(), "the work tree's ledger was written")
	})
}
