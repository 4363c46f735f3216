package engine_test

import (
	"path/filepath"
	"testing"

	"spotter/internal/finding"
)

func TestKnownValuesReachNeitherReviewerNorDisk(t *testing.T) {
	scenario(t, func(r *rig) {
		log := filepath.Join(r.home.Spotter, "debug.log")
		r.advisors["debugLog"] = log
		r.put(".env", "WIDGET=quiet-orange-otter\n")
		r.put("apps/api/.env", "MAIL_PASS=gooseberries\n")
		r.put(filepath.Join(r.home.Dsh, ".credentials.yaml"), "ACME_API_KEY: reviewers-own\n")
		r.put("notes.md", "Try gooseberries.\n")
		r.review = inTurn(calls("read", `{"file_path":"notes.md"}`), flags(finding.Concern, "quiet-orange-otter is wrong"), says(clean))
		r.user("Fix the mail, which fails with gooseberries")
		r.bash("grep -rh WIDGET .", "WIDGET=quiet-orange-otter", 0)
		r.bash("python mail.py", "SMTPError: ('gooseberries', 'reviewers-own') was refused", 1)
		r.call(writeEvent("worker/.env", "X=added-in-mid-turn"), nil, func() { r.put("worker/.env", "X=added-in-mid-turn") })
		r.bash("python worker.py", "KeyError: added-in-mid-turn", 1)
		r.write("mail.py", "send('gooseberries')\n")
		r.answer("I tried quiet-orange-otter.")
		r.wake()
		r.has(flatten(r.requests...), "SMTPError: ('[masked]', '[masked]') was refused", "Try [masked].", "send('[masked]')")
		r.has(r.stored(), "SMTPError", "worker/.env")
		r.lacks(flatten(r.requests...)+r.stored(), "quiet-orange-otter", "gooseberries", "reviewers-own", "added-in-mid-turn")
	})
}

func TestAValueThatIsLearnedLateIsNotSent(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user("Set the project up")
		r.bash("make setup", "generated tardy-pelican", 0)
		r.put("deep/down/.env", "SESSION_SECRET=tardy-pelican\n")
		r.write("a.txt", "a\n")
		r.answer("Done.")
		r.wake()
		r.has(flatten(r.requests...), "generated [masked]")
	})
}

func TestOutputOfACommandThatPrintsASecretIsLeftOut(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user("Deploy it")
		r.bash("op read op://dev/db/password", "plainword one", 0)
		r.bash("cd app && kubectl get secret db -o jsonpath={.data.x} | base64 -d", "plainword two", 1)
		r.bash(`echo "it is $(heroku auth:token)"`, "plainword three", 0)
		r.bash("gh auth token > /tmp/t; ls", "\x1b[34mlisted\x1b[0m", 0)
		r.write("a.txt", "a\n")
		r.answer("Done.")
		r.wake()
		r.has(flatten(r.requests...), "op read", "a command that prints a secret", "> listed\n")
		r.lacks(flatten(r.requests...)+r.stored(), "plainword", "[34m")
	})
}
