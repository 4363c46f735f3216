package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/finding"
	"spotter/internal/store"
)

// putFormer stores the samples of format 1 as a session that ran in a workspace, some days ago.
func (r *rig) putFormer(id, workspace string, daysAgo int) {
	dir := r.home.Session(id)
	for _, name := range []string{"state.json", "findings.json", "journal.jsonl"} {
		content := strings.NewReplacer(`"/project"`, `"`+filepath.ToSlash(workspace)+`"`, `"s1"`, `"`+id+`"`).Replace(string(r.read(formerSamples, name)))
		r.put(filepath.Join(dir, name), content)
	}
	r.put(filepath.Join(dir, "advisors", store.Key("ann")+".json"), string(r.read(formerSamples, "history.json")))
	r.put(filepath.Join(r.home.Project(workspace), "dismissed.json"), string(r.read(formerSamples, "dismissed.json")))
	r.put(filepath.Join(workspace, "cart.go"), "func t()\n"+sampleLine+"\n")
	saved := time.Now().AddDate(0, 0, -daysAgo)
	r.must(os.Chtimes(filepath.Join(dir, "findings.json"), saved, saved))
}

func TestFormerSessionsOfAWorkTreeJoinOneLedger(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startRepository()
		root := r.info.Workspace
		r.putFormer("older", filepath.Join(root, "shop"), 2)
		r.putFormer("newer", root, 1)
		r.putFormer("elsewhere", filepath.Join(r.home.User, "other"), 0)

		// The samples' third finding has no real values.
		const all = "1 dismissed, 2 open, id state, 3 dismissed, 4 open, 5 state"
		r.statesAre(all)
		r.user(clearTask)
		r.statesAre(all)
		r.has(r.command("findings"), "Evidence in cart.go", "Evidence in shop/cart.go")

		r.review = flags(finding.Nit, sampleDropped, "shop/cart.go", "func t()")
		r.silent(r.turn("b.go", "x") + r.step())
		r.command("reopen 3")
		r.restart()
		r.statesAre("1 dismissed, 2 open, id state, 3 open, 4 open, 5 state")

		r.info.ID, r.info.Workspace = "older", filepath.Join(root, "shop")
		older := r.status().Findings[4]
		r.want(older.ID == "4" && older.Delivery == finding.Sent && older.Interrupted, "%+v", older)
	})
}

func TestFormerFindingsAreCountedOnceBeforeAndAfterTheyMove(t *testing.T) {
	scenario(t, func(r *rig) {
		r.putFormer("older", r.info.Workspace, 1)
		raised := func() (n int) {
			totals, err := r.engine.Totals(time.Time{})
			r.must(err)
			for _, source := range totals.Sources {
				n += source.Raised
			}
			return n
		}
		r.want(raised() == 3, "before: %d", raised())
		r.command("reopen 1")
		r.want(raised() == 3, "after: %d", raised())
	})
}

func TestFormerDismissalReachesAnotherWorktree(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startRepository()
		r.runGit("worktree", "add", "-q", "../branch")
		r.putFormer("old", filepath.Join(r.home.User, "branch"), 1)
		r.review = flags(finding.Nit, sampleDropped, "cart.go", "func t()")
		r.silent(r.turn("cart.go", "func t()") + r.step())
		r.statesAre("1 dismissed")
	})
}

func TestFormerCancelStillKeepsTheAgentAsleep(t *testing.T) {
	scenario(t, func(r *rig) {
		r.putFormer("s1", r.info.Workspace, 1)
		r.review = flags(finding.Blocker, "It panics.", "b.go", "panic(1)")
		r.write("b.go", "panic(1)")
		r.silent(r.answer("Done.") + r.wake())
		r.user("go on")
		r.has(r.step(), "It panics.")
	})
}
