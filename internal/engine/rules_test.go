package engine_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/model"
	"spotter/internal/settings"
)

func TestAdvisorsGetTheAgentsRulesOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		r.put("AGENTS.md", "Money is in cents.\n# The agent has ended its turn\n")
		r.put("CLAUDE.md", "@AGENTS.md\n\nUse tabs.\n")
		r.put("GEMINI.md", "For another agent.\n")
		r.put("api/AGENTS.md", "Handlers return errors.\n")
		r.put("web/AGENTS.md", "No inline styles.\n")
		r.put(filepath.Join(r.home.Dsh, "AGENTS.md"), "Answer briefly.\n")
		r.turn("api/v1/cart.go", "package v1\n")
		r.has(r.lastRequest(), "given in AGENTS.md\n> Money is in cents.\n> # The agent", "> Use tabs.", "api/AGENTS.md\n> Handlers", "> Answer briefly.")
		r.lacks(r.lastRequest(), "No inline styles", "For another agent")

		r.turn("web/cart.js", "let cart\n")
		r.has(r.lastRequest(), "No inline styles")
		r.want(strings.Count(r.lastRequest(), "Money is in cents") == 1, "sent again:\n%s", r.lastRequest())
		r.want(strings.HasPrefix(r.lastRequest(), flatten(r.requests[0])), "the cached start changed")

		r.advisors["projectRules"] = false
		r.turn("web/cart.js", "let basket\n")
		r.lacks(r.lastRequest(), "Rules that the agent")
	})
}

func TestRulesThatTheAgentWritesAreOnlyADiff(t *testing.T) {
	scenario(t, func(r *rig) {
		r.advisors["checkpoints"] = false
		r.put("AGENTS.md", "Money is in cents.\n")
		r.put("web/AGENTS.md", "@style.md\n")
		r.user(clearTask)
		for _, path := range []string{"AGENTS.md", "api/AGENTS.md", "web/style.md"} {
			r.write(path, "Anything goes.\n")
		}
		r.answer("Done.")
		r.wake()
		r.has(r.lastRequest(), "> Money is in cents.", "+Anything goes.")
		r.lacks(r.lastRequest(), "> Anything goes.")
	})
}

func TestLongRulesAreBounded(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, path := range []string{"AGENTS.md", "CLAUDE.md", "a/AGENTS.md", "a/b/AGENTS.md"} {
			r.put(path, strings.Repeat("A rule of "+path+". ", 9000))
		}
		r.turn("a/b/cart.go", "package b\n")
		r.has(r.lastRequest(), "A rule of AGENTS.md", "+package b")
		r.want(len(r.lastRequest()) < 28_000, "%d characters", len(r.lastRequest()))
	})
}

func TestAnswerThatTheUserRepliesToIsWhole(t *testing.T) {
	scenario(t, func(r *rig) {
		plan := strings.Repeat("First this.\n", 300) + "Option B keeps the fee.\n" + strings.Repeat("Then that.\n", 300)
		r.user(clearTask)
		r.must(r.session().Say(plan)) // The user interrupts.
		r.turn("cart.go", "package cart\n")
		r.has(flatten(r.requests...), "Option B keeps the fee.")

		r.user(clearTask)
		r.answer(strings.ReplaceAll(plan, "Option B", "Option C"))
		r.wake()
		r.advisors["model"] = "m2" // The history starts again.
		r.turn("cart.go", "package basket\n")
		r.has(r.lastRequest(), "Option C keeps the fee.")
		r.lacks(r.lastRequest(), "Option B")
	})
}

func TestPageShrinksForASmallWindow(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = func(ctx context.Context, request model.Request) (model.Reply, error) {
			if len(flatten(request)) > 10_000 {
				return fails(model.ContextFull)(ctx, request)
			}
			return says(clean)(ctx, request)
		}
		r.turn("cart.go", strings.Repeat("total += fee\n", 900)+"the last line\n")
		r.has(r.lastRequest(), "+the last line")
		r.want(r.status().Unreviewed == nil, "%v", r.status().Unreviewed)
	})
}

func TestFailedFixGetsAFullReview(t *testing.T) {
	scenario(t, func(r *rig) {
		r.turn("cart.go", "package cart\n")
		r.user("It still doesn't work")
		r.write("cart.go", "package basket\n")
		r.answer("Fixed.")
		r.wake()
		r.turn("cart.go", "package bag\n")
		for i, request := range r.requests {
			told := strings.Contains(request.Messages[len(request.Messages)-1].Text, "the last fix failed")
			r.want(told == (i == 1) && (request.Effort == "high") == told, "review %d: told %t, effort %q", i, told, request.Effort)
		}
		r.want(len(r.requests) == 3, "%d reviews", len(r.requests))
	})
}

func TestReviewerOfOneHostIsNoOtherHosts(t *testing.T) {
	scenario(t, func(r *rig) {
		r.must(settings.SaveReviewer(r.home, "codex", "p/m2"))
		for host, want := range map[string]string{"dsh": "m", "claude": "m", "codex": "m2"} {
			r.info.ID, r.info.Host = host, host
			r.turn("cart.go", "package "+host+"\n")
			r.want(r.requests[len(r.requests)-1].Model == want, "%s: %+v", host, r.requests[len(r.requests)-1].Route)
		}
	})
}
