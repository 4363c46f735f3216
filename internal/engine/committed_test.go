package engine_test

import (
	"strings"
	"testing"

	"spotter/internal/session"
)

// agentRunsGit is a call in which git really runs.
func (r *rig) agentRunsGit(args ...string) {
	r.call(bashEvent("git "+strings.Join(args, " "), "", 0), nil, func() { r.runGit(args...) })
}

func (r *rig) startWithRemote() {
	r.startRepository()
	r.runGit("init", "-q", "--bare", "../origin.git")
	r.runGit("remote", "add", "origin", "../origin.git")
	r.info.Attended = false
	r.user(clearTask)
}

func TestTheReceiptCountsWhatACommitLeftOut(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startWithRemote()
		r.write("README.md", "# Cart\n")
		r.write("new.go", "x")
		r.agentRunsGit("commit", "-qam", "fee")
		r.agentRunsGit("push", "-q", "origin", "HEAD")
		r.answer("Done.")
		r.has(r.receipts(), "· 1 file not committed")

		r.user("You forgot a file.")
		r.agentRunsGit("add", ".")
		r.agentRunsGit("commit", "-qm", "new")
		r.answer("Done.")
		r.has(r.receipts(), "· not pushed")
	})
}

func TestTheReceiptKnowsOfACommitMadeOutOfSight(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startWithRemote()
		r.write("README.md", "# Cart\n")
		r.call(session.Event{Call: session.Call{Name: "subagent"}}, nil, func() {
			r.runGit("commit", "-qam", "fee")
			r.runGit("push", "-q", "origin", "HEAD")
		})
		r.answer("Done.")
		r.has(r.receipts(), "· pushed")
	})
}

func TestTheAgentMayReportTheUsersCommit(t *testing.T) {
	scenario(t, func(r *rig) {
		r.startWithRemote()
		r.write("README.md", "# Cart\n")
		r.answer("Done.")
		r.runGit("commit", "-qam", "mine")
		r.user("Is it in?")
		r.silent(r.answer("The fix is committed."))
		r.user("And on the server?")
		r.has(r.answer("The fix is pushed."), "no such git command")
	})
}
