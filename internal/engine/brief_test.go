package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/clarify"
	"spotter/internal/gate"
)

func (r *rig) typed(command string) string {
	reply, err := r.session().Command(r.ctx, command)
	if err != nil {
		return "error: " + err.Error()
	}
	return reply
}

func TestUserSetsAndEndsTheBrief(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.has(r.typed("brief end"), "no task to end")
		r.user(vagueTask)
		r.typed("brief set Keep API names\nin pkg/__init__.py")
		r.gateIs(gate.Allow)
		r.has(r.typed("brief")+r.step(), "Keep API names\nin pkg/__init__.py", "brief that the user confirmed")

		r.put("docs/My Plan.md", "\uFEFF# Export\r\nCSV only\r\n")
		r.typed(`brief file "docs/My Plan.md"`)
		r.want(r.status().Brief.Requirements == "# Export\nCSV only" && r.status().Task == "Export", "%+v", r.status())

		r.put("big.md", strings.Repeat("x ", clarify.MaxOwnBrief))
		r.put("empty.md", "\n")
		r.put("logo.png", "\x89PNG\x00")
		for name, cause := range map[string]string{"big.md": "more than", "empty.md": "empty", "logo.png": "not a text", "docs": "not a text", "none.md": ""} {
			r.has(r.typed("brief file "+name), "error: ", name, cause)
		}
		r.has(r.typed("brief"), "CSV only")

		r.typed("brief end")
		r.want(r.status().Brief == nil && r.status().Task == "", "the task lives on")
		r.has(r.step(), "ended the task")
	})
}

func TestReviewersAreNotHeldToAnEndedBrief(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.confirm(brief, chooses("Confirm and start"))
		r.user("New task: fix the typo in README.md")
		r.has(strings.Join(r.session().Notices(), "\n"), "no longer applies")
		r.write("README.md", "x")
		r.answer("Done.")
		r.work.Wait()
		r.lacks(r.lastRequest(), "CSS only")
	})
}

func TestForbiddingChangesClosesTheGateForOneTurn(t *testing.T) {
	const message = "Why is the total wrong? Do not edit anything."
	gated(t, "strict", func(r *rig) {
		r.user(message)
		r.has(r.write("a.css", "x").Reason, "change nothing this turn")
		r.want(r.bash("ls", "", 0).Action == gate.Allow && !r.status().NeedsAnswers, "more than changes is held")
		r.user("ok, fix it")
		r.gateIs(gate.Allow)
	})
	gated(t, "warn", func(r *rig) {
		r.user(message)
		r.gateIs(gate.Allow)
		r.has(r.step(), "change nothing this turn")
		r.has(strings.Join(r.session().Notices(), "\n"), "asked for none")
	})
}

func TestResumeSaysThatChangesAreStillHeld(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.restart()
		r.must(r.session().Resume())
		r.has(strings.Join(r.session().Notices(), "\n"), "still held")
	})
}

func TestCardOffersNoDisabledPreference(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		path := filepath.Join(r.home.Dsh, "grill-first", "global.json")
		r.must(os.MkdirAll(filepath.Dir(path), 0o700))
		r.must(os.WriteFile(path, []byte(`{"preferences":[{"text":"use pnpm.","enabled":false}]}`), 0o600))
		r.user(vagueTask)
		var card []clarify.Question
		r.confirm(brief, showing(&card, chooses("Confirm and start")))
		r.lacks(card[0].Detail, "pnpm")
	})
}
