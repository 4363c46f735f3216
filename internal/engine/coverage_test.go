package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/finding"
	"spotter/internal/model"
)

func numberedLines(n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, "const value%05d = \"some text that fills the line\"\n", i) // 51 bytes
	}
	return lines.String()
}

func (r *rig) unseen(parts ...string) {
	r.Helper()
	status := r.status()
	r.want(!status.FullyReviewed(), "it passes as reviewed")
	r.has(status.Describe(""), parts...)
}

func (r *rig) reviewNowReaches(content string) {
	r.Helper()
	r.command("review")
	r.work.Wait()
	r.has(r.lastRequest(), content)
	r.want(r.status().FullyReviewed(), "%s", r.status().Describe(""))
}

func (r *rig) receipts() (receipts string) {
	for _, notice := range r.session().Notices() {
		if strings.HasPrefix(notice, "Spotter: ") {
			receipts += notice + "\n"
		}
	}
	return receipts
}

func (r *rig) receiptIs(want string) {
	r.Helper()
	got := strings.TrimSpace(r.receipts())
	r.want(got == want, "the receipt is\n%s\nand not\n%s", got, want)
}

func TestTheEndOfALongFileIsReviewed(t *testing.T) {
	scenario(t, func(r *rig) {
		r.turn("long.go", numberedLines(800)+"LAST-LINE\n")
		r.has(flatten(r.requests...), "+const value00000", "+const value00600", "+LAST-LINE")
		r.want(r.status().FullyReviewed(), "%s", r.status().Describe(""))
	})
}

func TestWhatDidNotFitStaysCountedAfterACleanReview(t *testing.T) {
	for name, lines := range map[string]int{"over the budget": 3500, "over the limit": 5000} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.user(clearTask)
				r.write("small.go", "SMALL")
				r.write("huge.go", numberedLines(lines))
				r.answer("Done.")
				r.work.Wait()
				r.has(flatten(r.requests...), "+SMALL")
				r.turn("b.go", "x")
				r.unseen("1 file (huge.go)")
				r.has(r.receipts(), "1 file not reviewed")
			})
		})
	}
}

func TestALockFileNeedNotBeReadWhole(t *testing.T) {
	for _, lines := range []int{3500, 60000} {
		scenario(t, func(r *rig) {
			r.user(clearTask)
			r.script(bashEvent("npm install left-pad", "", 0), "package-lock.json", numberedLines(lines))
			r.answer("Done.")
			r.work.Wait()
			r.has(flatten(r.requests...), "package-lock.json")
			r.want(r.status().FullyReviewed(), "%d lines: %s", lines, r.status().Describe(""))
		})
	}
}

func TestAFileHasOneNameWhetherOrNotItWasTracked(t *testing.T) {
	scenario(t, func(r *rig) {
		r.turn("a.go", "x")
		r.command("off")
		r.turn(filepath.Join(r.info.Workspace, "a.go"), "y")
		r.command("on")
		r.turn("b.go", "x")
		r.want(fmt.Sprint(r.unseenPaths()) == "[a.go]", "unseen: %v", r.unseenPaths())
	})
}

func TestWhatChangedWhileOffIsCountedAndSentOnRequest(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		r.command("off")
		r.turn("private.go", "WHILE-OFF")
		r.receiptIs("Spotter: 1 file · not reviewed (switched off)")
		r.command("on")
		r.turn("b.go", "x")
		r.lacks(flatten(r.requests...), "WHILE-OFF")
		r.unseen("private.go", "while reviews were off")
		r.reviewNowReaches("+WHILE-OFF")
	})
}

func TestReviewNowCoversATurnThatNeverEndedAndSparesNoAnswer(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		r.write("a.go", "HALF-DONE")
		r.unseen("a.go", "waiting for a review")
		r.reviewNowReaches("+HALF-DONE")
		r.answer("FINAL-CLAIM")
		r.work.Wait()
		r.has(r.lastRequest(), "FINAL-CLAIM")
	})
}

func TestChangeWhoseRecordWasLostStaysCounted(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		r.write("a.go", "LOST")
		r.put(r.journalPath(), "")
		r.answer("Done.")
		r.work.Wait()
		r.turn("b.go", "x")
		r.unseen("a.go", "damaged")
	})
}

func TestNoChangePassesAsReviewedUnseen(t *testing.T) {
	const mark = "THE-CHANGE"
	script := func(r *rig, command, path, content string) {
		r.call(bashEvent(command, "", 0), nil, func() { r.put(path, content) })
	}
	large := numberedLines(12000)
	for name, change := range map[string]func(*rig){
		"one line of a 600 KB file": func(r *rig) { script(r, "sed -i '$ a x' large.go", "large.go", large+mark+"\n") },
		"a sibling worktree":        func(r *rig) { r.write(filepath.Join(r.home.User, "branch", "a.go"), mark) },
		"the parent folder":         func(r *rig) { r.write(filepath.Join(r.info.Workspace, "..", "a.go"), mark) },
		"a rewritten snapshot":      func(r *rig) { script(r, "npx jest -u", "__snapshots__/a.snap", mark) },
		"an edit between calls":     func(r *rig) { r.bash("./watch.sh &", "", 0); r.put("a.go", mark) },
		"a script while off": func(r *rig) {
			r.command("off")
			script(r, "python3 edit.py", "a.go", mark)
			r.answer("Done.")
			r.command("on")
		},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.put("shop/large.go", large)
				r.startRepository()
				r.runGit("worktree", "add", "-q", "../branch")
				r.info.Workspace = filepath.Join(r.info.Workspace, "shop")
				r.turn("first.go", "x")
				r.user(clearTask)
				change(r)
				if name != "a script while off" {
					r.answer("Done.")
				}
				if r.work.Wait(); !strings.Contains(flatten(r.requests...), "+"+mark) {
					r.unseen("No advisor has seen")
					r.reviewNowReaches("+" + mark)
				}
			})
		})
	}
}

func TestChangesAreUnseenWhileEveryAdvisorIsOff(t *testing.T) {
	scenario(t, func(r *rig) {
		r.advisors["advisors"] = []any{map[string]any{"name": "A", "enabled": false}}
		r.user(clearTask)
		r.write("a.go", "NOBODY-SAW")
		r.answer("Done.")
		r.receiptIs("Spotter: 1 file · tests not run · lint not run · not reviewed (no advisor is on)")
		r.work.Wait()
		r.unseen("a.go", "every advisor")
		delete(r.advisors, "advisors")
		r.reviewNowReaches("+NOBODY-SAW")
	})
}

func TestFilesPastTheLimitOfNamesAreStillCounted(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = fails(model.Auth)
		r.user(clearTask)
		for half := range 2 {
			r.call(bashEvent("python3 generate.py", "", 0), nil, func() {
				for i := range 125 {
					r.put(fmt.Sprintf("f%d.go", 125*half+i), "x")
				}
			})
		}
		r.answer("Done.")
		r.work.Wait()
		r.unseen("No advisor has seen 250 files")
		r.review = says(clean)
		r.reviewNowReaches("f249.go")
	})
}

func TestMisquotedBlockerStandsAndAnInventedOneIsShown(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Blocker, "It never times out.", "cart.go", "timeout = 0")
		r.silent(r.turn("cart.go", feeLine))
		r.has(r.receipts(), "dropped notes: 1")
		r.has(r.command("findings all"), "It never times out.", "timeout = 0")
		r.review = flags(finding.Blocker, feeBug, "cart.go", "return Sum - fees;")
		r.has(r.turn("b.go", "x"), feeBug, "> "+feeLine)
	})
}

func TestReceiptSaysWhatIsKnownAfterEachTurnThatChangedSomething(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startRepository()
		r.info.Attended = false
		r.user(clearTask)
		r.write("a.go", "x")
		r.write("b.go", "x")
		r.write("a.go", "y")
		r.bash("go test ./...", "ok  \tshop\t0.003s\n", 0)
		r.answer("Done.")
		r.receiptIs("Spotter: 2 files · tests passed after the last edit · lint not run · reviewed · not committed")

		r.user("what does a.go do?")
		r.bash("cat a.go", "y", 0)
		r.answer("Little.")
		r.receiptIs("")
		r.want(r.status().Receipt == nil, "%+v", r.status().Receipt)

		r.review = inTurn(feeBlocker(), says(clean))
		r.has(r.turn("cart.go", feeLine), feeBug)
		r.receiptIs("")
		r.answer("Noted.")
		r.receiptIs("Spotter: 1 file · tests not run since the last edit · lint not run · reviewed · not committed · 1 open")

		r.review = fails(model.Auth)
		r.turn("cart.go", feeCure)
		r.has(r.receipts(), "not reviewed (the review failed)", "1 changed, not confirmed fixed")

		r.advisors["receipt"] = false
		r.turn("c.go", "x")
		r.receiptIs("")
	})
}

func TestReceiptTellsSelectedTestsFromAll(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		for _, picked := range []string{"pytest -k fee", "pytest tests/test_cart.py::test_fee"} {
			r.write("cart.py", picked)
			r.bash(picked, "1 passed in 0.1s", 0)
			r.has(r.receiptLine(), "· selected tests passed after the last edit")
			r.bash("pytest tests", "9 passed in 0.1s", 0)
			r.bash(picked, "1 passed in 0.1s", 0)
			r.has(r.receiptLine(), "· tests passed after the last edit")
		}
	})
}

func TestReceiptOfARunningReviewIsFollowedUp(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = after(time.Second, says(clean))
		r.user("请修复 README.md 里的错别字")
		r.write("a.go", "x")
		r.answer("Done.")
		r.receiptIs("Spotter: 1 个文件 · 测试未运行 · 静态检查未运行 · 正在审阅")
		r.work.Wait()
		r.receiptIs("Spotter: 1 个文件 · 测试未运行 · 静态检查未运行 · 已审阅")
		r.silent(r.wake())
		r.receiptIs("")
	})
}

func TestNoticeEndsWithItsCauseAndReturnsWithIt(t *testing.T) {
	settingsFile := func(content string) func(*rig) {
		return func(r *rig) { r.put(filepath.Join(r.home.Dsh, "advisors", "config.json"), content) }
	}
	roster := func(content string) func(*rig) { return func(r *rig) { r.put("ADVISORS.yml", content) } }
	reviewer := func(review script) func(*rig) { return func(r *rig) { r.review = review } }
	for says, test := range map[string]struct{ cause, cure func(*rig) }{
		"did not accept the key": {reviewer(fails(model.Auth)), reviewer(says(clean))},
		"config.json":            {settingsFile("{"), settingsFile("{}")},
		"nothing is checked":     {settingsFile("{"), settingsFile("{}")},
		"volume":                 {roster("advisors:\n  - name: A\n    volume: 11\n"), roster("advisors:\n  - name: A\n")},
	} {
		t.Run("", func(t *testing.T) {
			scenario(t, func(r *rig) {
				for i := range 2 {
					test.cause(r)
					r.turn("a.go", fmt.Sprint("broken", i))
					told := strings.Join(r.session().Notices(), "\n")
					r.has(told, says)
					r.lacks(told, "AUTH")
					test.cure(r)
					r.turn("a.go", fmt.Sprint("mended", i))
					r.lacks(fmt.Sprint(r.status().Notices), says)
				}
			})
		})
	}
}

func TestNoticeOfAMissingBriefEndsWithTheConfirmation(t *testing.T) {
	gated(t, "warn", func(r *rig) {
		r.user(vagueTask)
		r.write("a.go", "x")
		r.has(fmt.Sprint(r.status().Notices), "without a confirmed brief")
		r.confirm("Goal: a faster cart", chooses("Confirm and start"))
		r.lacks(fmt.Sprint(r.status().Notices), "without a confirmed brief")
	})
}
