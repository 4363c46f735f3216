package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/text"
)

func TestAFindingKeepsTheRequestAsTheProviderGotIt(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = inTurn(calls("read", `{"file_path":"cart.go"}`), flags(finding.Nit, "The fee is subtracted.", "cart.go", "return sum - fee"), says(clean))
		r.user("Fix the fee")
		r.bash("make setup", "generated belated-walrus", 0)
		r.put("deep/down/.env", "SESSION_SECRET=belated-walrus\n")
		r.write("cart.go", "return sum - fee\n")
		r.answer("Done.")
		r.wake()
		asked := r.requests[1]
		r.turn("other.go", "package other\n")

		sent, err := r.session().Sent("1")
		r.must(err)
		if diff := cmp.Diff(text.JSON(asked, "", ""), text.JSON(sent.Request, "", "")); diff != "" {
			r.Error(diff)
		}
		r.has(flatten(sent.Request), "generated [masked]")

		files, _ := filepath.Glob(filepath.Join(r.home.WorkTree(r.info.Workspace), "sent", "*"))
		r.want(len(files) == 1, "files: %v", files)
		old := time.Now().AddDate(0, 0, -31)
		r.must(os.Chtimes(files[0], old, old))
		r.engine.Sweep()
		_, err = r.session().Sent("1")
		r.want(err != nil && strings.Contains(err.Error(), "is not kept"), "error: %v", err)
	})
}

func TestTheLatestSessionIsTheOneLastActive(t *testing.T) {
	scenario(t, func(r *rig) {
		first := r.info
		r.user("Fix the fee")
		time.Sleep(time.Minute)
		r.info.ID = "second"
		r.user("Fix the title")
		latest := func() string {
			touched := time.Now().AddDate(50, 0, 0)
			r.must(os.Chtimes(r.home.Session(first.ID), touched, touched))
			infos, err := r.engine.Sessions("")
			r.must(err)
			return infos[0].ID
		}
		r.want(latest() == "second", "a touched folder made its session the latest")
		time.Sleep(time.Minute)
		r.info = first
		r.bash("ls", "", 0)
		r.want(latest() == first.ID, "a session whose agent works on is not the latest")
	})
}

func TestAHeldCallNeedsTheUserUntilTheyWrite(t *testing.T) {
	scenario(t, func(r *rig) {
		account := func() engine.Account {
			a, err := r.session().Account()
			r.must(err)
			return a
		}
		r.user("Fix the fee")
		r.bash("git push --force", "", 0)
		r.want(cmp.Equal(account().Needs, []engine.Need{engine.NeedsApproval}), "needs: %v", account().Needs)
		r.user("Leave it")
		r.want(len(account().Needs) == 0 && account().Effort.HeldCalls == 1, "%+v", account())
	})
}
