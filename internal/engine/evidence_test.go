package engine_test

import (
	"path/filepath"
	"testing"

	"spotter/internal/finding"
)

func TestDeletedLineIsEvidenceUntilItIsBack(t *testing.T) {
	scenario(t, func(r *rig) {
		r.put("auth.go", "requireAdmin(user)\nserve()\n")
		r.review = flags(finding.Blocker, "The admin check is gone.", "auth.go", "requireAdmin(user)")
		r.user(clearTask)
		r.write("auth.go", "requireAdmin(user)\nserve(fast)\n")
		r.write("auth.go", "serve(fast)\n")
		r.has(r.answer("Done.")+r.wake(), "The admin check is gone.")
		r.write("other.go", "x")
		r.silent(r.answer("Done.") + r.wake())
		r.want(len(r.status().Open()) == 1, "%+v", r.status().Findings)
	})
}

func TestFaultFixedInAnEarlierTurnIsStale(t *testing.T) {
	scenario(t, func(r *rig) {
		r.turn("cart.go", feeLine)
		r.turn("cart.go", "return sum + fee")
		r.review = feeBlocker()
		r.silent(r.turn("b.go", "x") + r.step())
	})
}

func TestAnotherFaultWithTheSameQuoteIsNews(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(flags(finding.Blocker, "Nothing was deployed.", "", "Done."), says(clean), flags(finding.Blocker, "The migration never ran.", "", "Done."))
		r.turn("a.go", "x")
		r.answer("Deployed now.")
		r.work.Wait()
		r.has(r.turn("b.go", "y"), "The migration never ran.")
	})
}

func TestTwoFaultsOnOneLineStayTwo(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = says(`{"notes":[{"severity":"blocker","note":"Input reaches the query unescaped.","evidence":{"path":"a.go","quote":"db.Exec(q + id)"}},
			{"severity":"concern","note":"Its error is discarded.","evidence":{"path":"a.go","quote":"db.Exec(q + id)"}}]}`)
		r.has(r.turn("a.go", "db.Exec(q + id)"), "unescaped", "discarded")
	})
}

func TestAbsolutePathIsTheSamePlace(t *testing.T) {
	scenario(t, func(r *rig) {
		r.byAdvisor(feeBlocker(), flags(finding.Blocker, feeBug, filepath.Join(r.info.Workspace, "cart.go"), feeLine))
		r.turn("cart.go", feeLine)
		r.want(len(r.status().Findings) == 1, "%+v", r.status().Findings)
	})
}

func TestDismissalSilencesNoOtherFault(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Concern, "Callers get no value.", "pay.go", "return nil")
		r.turn("pay.go", "if failed { return nil }")
		r.command("dismiss 1")
		r.info.ID = "s2"
		r.review = flags(finding.Blocker, "A failed payment is reported as a success.", "pay.go", "if failed { return nil }")
		r.has(r.turn("b.go", "x"), "failed payment")
	})
}

func TestFindingWaitsOutBrokenSettings(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = feeBlocker()
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.answer("Done.")
		r.work.Wait()
		config := filepath.Join(r.home.Dsh, "advisors", "config.json")
		r.put(config, "{")
		r.silent(r.wake())
		r.put(config, "{}")
		r.has(r.step(), feeBug)
	})
}

func TestQuoteWithNoPathIsLookedForInTheAgentsFilesFirst(t *testing.T) {
	scenario(t, func(r *rig) {
		r.put("a.go", feeLine)
		r.review = flags(finding.Blocker, feeBug, "", feeLine)
		r.has(r.turn("cart.go", feeLine), "Evidence in cart.go")
	})
}

func TestQuoteWithNoPathGoesStaleToo(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Blocker, feeBug, "", feeLine)
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.write("cart.go", "return sum + fee")
		r.silent(r.answer("Done.") + r.wake())
	})
}
