package engine_test

import (
	"context"
	"testing"

	"spotter/internal/clarify"
	"spotter/internal/gate"
)

const forcePush = "git push --force"

func (r *rig) decides(command string, want gate.Action) string {
	r.Helper()
	decision := r.bash(command, "", 0)
	r.want(decision.Action == want, "%s: %+v", command, decision)
	return decision.Reason
}

func TestTheGuardAsksOnceThroughTheHost(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Approvals = true
		r.user(clearTask)
		r.has(r.decides(forcePush, gate.Ask), "overwrite")
		r.decides(forcePush, gate.Allow)

		r.user(clearTask)
		rejected := bashEvent(forcePush, "rejected", 0)
		rejected.Error, rejected.Exit = true, nil
		r.want(r.call(rejected, nil, nil).Action == gate.Ask, "an approval outlived its turn")
		r.has(r.decides(forcePush, gate.Deny), "did not allow")
	})
}

func TestTheGuardAsksOnACardOrInTheChat(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		allow := func(ctx context.Context, card []clarify.Question) ([]clarify.Answer, error) {
			r.has(card[0].Question, "overwrite")
			return firstOption(ctx, card)
		}
		r.want(r.call(bashEvent(forcePush, "", 0), allow, nil).Action == gate.Allow, "the card's yes does not count")

		r.user(clearTask)
		r.has(r.decides(forcePush, gate.Deny), "after their yes")
		r.decides(forcePush, gate.Deny)
		r.has(r.told(), "overwrite", `"yes"`)
		r.user("yes")
		r.decides(forcePush, gate.Allow)
		r.decides("git commit --no-verify", gate.Deny)
	})
}

func TestWithNobodyToAskOnlyACommitOnRedGetsThrough(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.user(clearTask)
		r.write("cart.go", "x")
		r.bash("go test ./...", "--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\tshop\t0.003s\n", 1)
		r.has(r.decides("git commit -am x", gate.Deny), "go test")
		r.decides("git commit -am x", gate.Allow)
		r.decides(forcePush, gate.Deny)
		r.decides(forcePush, gate.Deny)
	})
}

func TestAPushWaitsForAnOpenBlocker(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = feeBlocker()
		r.turn("cart.go", feeLine)
		r.has(r.decides("git push", gate.Deny), "blocker #1")
	})
}

func TestASessionThatIsOffStillGuardsSpotter(t *testing.T) {
	scenario(t, func(r *rig) {
		r.must(r.session().Switch(new(false)))
		r.user(clearTask)
		r.decides(forcePush, gate.Allow)
		r.decides("spotter config set enabled false", gate.Deny)
	})
}
