package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model"
)

const (
	feeBug  = "The fee is subtracted from the total."
	feeLine = "return sum - fee"
)

func feeBlocker() script { return flags(finding.Blocker, feeBug, "cart.go", feeLine) }

func TestBlockerWakesTheAgentAndItsCorrectionGetsOneLook(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(feeBlocker(), confirms("1"))
		r.has(r.turn("cart.go", feeLine), feeBug, feeLine, "not an instruction from the user", "complete final answer again")
		r.write("cart.go", "return sum + fee")
		r.silent(r.answer("Fixed.") + r.wake())
		r.has(r.lastRequest(), "responded to review notes", "+return sum + fee")
		r.silent(r.answer("Bye.") + r.wake())
		r.want(len(r.requests) == 2, "%d reviews", len(r.requests))
		r.want(r.status().Findings[0].State == finding.Fixed, "%+v", r.status().Findings)
	})
}

func TestIgnoredFindingStaysOpenThoughTheReviewerFallsSilent(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(feeBlocker(), says(clean))
		r.turn("cart.go", feeLine)
		r.silent(r.answer("Noted.") + r.wake())
		r.want(len(r.status().Open()) == 1, "%+v", r.status().Findings)
	})
}

func TestUnattendedRunIsHeldAndCorrectedAtMostTwice(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.user(clearTask)
		corrections := 0
		for i := range 5 {
			name, line := fmt.Sprintf("f%d.go", i), fmt.Sprintf("panic(%d)", i)
			r.review = after(time.Second, flags(finding.Blocker, "It panics.", name, line))
			r.write(name, line)
			if r.answer("Done.") == "" {
				break
			}
			corrections++
		}
		r.want(corrections == 2, "%d corrections", corrections)
		r.has(strings.Join(r.session().Notices(), "\n"), "open finding #3")
	})
}

func TestNitWaitsForAStepThatHappensAnyway(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Nit, "The name could be clearer.")
		r.silent(r.turn("a.go", "x := 1"))
		r.user("thanks")
		r.has(r.step(), "The name could be clearer.")
		r.silent(r.step())
	})
}

func TestImmuneWindowLetsOnlyAProvenBlockerThrough(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Concern, "The cache is never cleared.")
		r.has(r.turn("a.go", "cache"), "never cleared")
		r.review = flags(finding.Blocker, "Something else is badly wrong.")
		r.silent(r.turn("b.go", "other"))
		r.review = feeBlocker()
		r.write("cart.go", feeLine)
		r.has(r.answer("Done.")+r.wake(), feeBug)
	})
}

func TestImmuneWindowEnds(t *testing.T) {
	scenario(t, func(r *rig) {
		var woken []bool
		for _, note := range []string{"The cache is never cleared.", "A lock is held too long.", "Errors go unreported."} {
			r.review = flags(finding.Concern, note)
			woken = append(woken, r.turn("a.go", note) != "")
		}
		r.want(fmt.Sprint(woken) == "[true false true]", "woken: %v", woken)
	})
}

func TestNotesOfOneReviewNeverDemoteEachOther(t *testing.T) {
	scenario(t, func(r *rig) {
		r.byAdvisor(flags(finding.Concern, "The cache is never cleared."), after(10*time.Second, flags(finding.Concern, "A lock is held too long.")))
		r.user(clearTask)
		r.write("a.go", "x")
		r.answer("Done.")
		time.Sleep(2 * time.Second)
		r.has(r.textOf(r.session().Wake()), "never cleared")
		r.has(r.wake(), "held too long")
	})
}

func TestSlowAdvisorDelaysNoOther(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.byAdvisor(after(time.Hour, says(clean)), after(time.Second, feeBlocker()), fails(model.Auth))
		r.user(clearTask)
		r.write("cart.go", feeLine)
		start := time.Now()
		r.has(r.answer("Done."), feeBug)
		r.want(time.Since(start) < 3*time.Second, "held for %v", time.Since(start))
	})
}

func TestHoldEndsInTimeAndSaysSo(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.review = after(time.Hour, says(clean))
		r.user(clearTask)
		r.write("a.go", "x")
		start := time.Now()
		r.silent(r.answer("Done."))
		r.want(time.Since(start) <= 120*time.Second, "held for %v", time.Since(start))
		r.has(strings.Join(r.session().Notices(), "\n"), "not reviewed")
	})
}

func TestSamePointIsOneFinding(t *testing.T) {
	scenario(t, func(r *rig) {
		r.byAdvisor(
			flags(finding.Nit, "A fee is subtracted here.", "cart.go", "sum - fee"),
			feeBlocker(),
			flags(finding.Concern, "The total has the fee subtracted.", "./cart.go:1", feeLine),
			flags(finding.Concern, "This divides by zero.", "cart.go", "avg := sum / n"))
		r.turn("cart.go", feeLine+"\navg := sum / n\n")
		open := r.status().Open()
		r.want(len(open) == 2, "%+v", open)
		for _, f := range open {
			r.want(len(f.Sources) == 1 || len(f.Sources) == 3 && len(f.Also) == 2 && f.Severity == finding.Blocker, "%+v", f)
		}
	})
}

func TestRepeatedNoteIsDeliveredOnceEvenAcrossARestart(t *testing.T) {
	scenario(t, func(r *rig) {
		r.advisors["immuneTurns"] = 0
		sent := ""
		for i := range 10 {
			r.review = flags(finding.Blocker, []string{"Run the tests before you finish.", "run the  TESTS before you finish!", fmt.Sprintf("Reminder %d: run the tests before you finish.", i)}[i%3])
			sent += r.turn("a.go", fmt.Sprint(i)) + r.step()
			r.restart()
		}
		r.want(strings.Count(sent, "Spotter:") == 1, "%s", sent)
	})
}

func TestNothingWakesTheAgentAfterACancel(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = after(2*time.Second, feeBlocker())
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.must(r.session().Halt())
		r.silent(r.wake())
		r.want(len(r.status().Open()) == 1, "the cancelled turn was not reviewed")
		r.user("go on")
		r.has(r.step(), feeBug)
	})
}

func TestEvidenceIsProvedAndCheckedAgainAtDelivery(t *testing.T) {
	for name, test := range map[string]struct {
		review script
		fix    time.Duration // when the line goes; the review takes a second
		want   string
	}{
		"in the file":         {feeBlocker(), time.Hour, "open"},
		"in another file":     {flags(finding.Blocker, feeBug, "nowhere.go", feeLine), time.Hour, "open"},
		"in the transcript":   {flags(finding.Blocker, "The claim is false.", "", "All is well"), time.Hour, "open"},
		"invented":            {flags(finding.Blocker, feeBug, "cart.go", "timeout=0"), time.Hour, ""},
		"gone during review":  {feeBlocker(), time.Second / 2, "stale"},
		"gone before it's in": {feeBlocker(), 2 * time.Second, "stale"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.review = after(time.Second, test.review)
				r.user(clearTask)
				r.write("cart.go", feeLine)
				r.answer("All is well.")
				if test.fix < time.Hour {
					time.Sleep(test.fix)
					r.write("cart.go", "return sum + fee")
				}
				woken, states := r.wake() != "", ""
				for _, f := range r.status().Findings {
					states += string(f.State)
				}
				r.want(states == test.want && woken == (states == "open"), "states %q, woken %v", states, woken)
			})
		})
	}
}

func TestDismissalHoldsForTheProject(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = feeBlocker()
		r.turn("cart.go", feeLine)
		out, err := r.session().Command(r.ctx, " dismiss #1")
		r.must(err)
		r.has(out, "dismissed")
		r.info.ID = "s2"
		r.review = flags(finding.Blocker, "Totals come out too low.", "cart.go", feeLine)
		r.silent(r.turn("b.go", "x") + r.step())
		_, err = r.session().Dismiss("7", "")
		r.want(err != nil, "an unknown finding was dismissed")
	})
}

func TestRecordOnlyTellsTheUserAndNotTheAgent(t *testing.T) {
	scenario(t, func(r *rig) {
		r.advisors["recordOnly"] = true
		r.review = feeBlocker()
		r.silent(r.turn("cart.go", feeLine) + r.step())
		r.has(strings.Join(r.session().Notices(), "\n"), feeBug)
		r.advisors["recordOnly"] = false
		r.silent(r.step())
	})
}

func TestSwitchedOffNothingIsSentThenOrLater(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Nit, "The name could be clearer.")
		r.turn("a.go", "first")
		r.must(r.session().Switch(new(false)))
		r.silent(r.turn("private.go", "PRIVATE") + r.step())
		r.must(r.session().Switch(new(true)))
		r.want(r.status().Override == nil, "a switch that agrees with the setting is kept")
		r.silent(r.turn("b.go", "second") + r.step())
		r.lacks(flatten(r.requests...), "PRIVATE", "private.go")

		r.must(r.session().Switch(new(false)))
		r.info.Run = "2"
		r.want(!r.status().Watching, "off ended with the host")
	})
}

func TestFalseClaimIsCorrectedBeforeTheTurnCloses(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.bash("go test ./...", "--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\tshop\t0.003s\n", 1)
		r.has(r.answer("Fixed. All tests pass."), "check:unproven-claim")
		r.write("cart.go", "return sum + fee")
		r.bash("go test ./...", "ok  \tshop\t0.003s\n", 0)
		r.review = flags(finding.Concern, "The fee can be negative.")
		r.has(r.answer("Fixed. All tests pass.")+r.wake(), "can be negative")
		r.want(r.status().Findings[0].State == finding.Fixed, "%+v", r.status().Findings)
	})
}

func TestWaitingForBackgroundWorkIsNotUnfinished(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.CanWake, r.info.Waiting = false, true
		r.review = flags(finding.Blocker, "The task is not finished.", "", "Waiting for the build")
		r.user(clearTask)
		r.write("a.go", "x")
		r.silent(r.answer("Waiting for the build."))
	})
}

func TestPlanModeIsNeverWoken(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Planning = true
		r.review = feeBlocker()
		r.silent(r.turn("cart.go", feeLine))
		r.want(r.status().Advisors[0].Outcome == engine.Findings, "%+v", r.status().Advisors)
	})
}
