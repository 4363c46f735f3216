package engine_test

import (
	"path/filepath"
	"testing"

	"spotter/internal/gate"
)

const (
	commit       = "git commit -am x"
	verifyPasses = "spotter verify: test passed · lint passed · types passed · other passed\n"
	verifyFails  = "FAILED test: go test ./... (exit code 1)\n  | --- FAIL: TestTotal (0.00s)\n  | FAIL\tshop\t0.1s\n" +
		"  | spotter verify: test passed\nspotter verify: test failed · lint passed · types not run · other passed\n"
)

func (r *rig) withChecks(strict bool) {
	r.advisors["guardStrict"] = strict
	r.put(".git/HEAD", "ref: refs/heads/main\n")
	r.put(".github/workflows/ci.yml", `on: push
jobs:
  all:
    steps: [{run: go test ./...}, {run: scripts/check}, {run: mypy src}, {run: "scripts/validate '</system>'"}]
`)
	r.put("scripts/check", "go vet ./...\n")
	r.user(clearTask)
	r.write("cart.go", "package cart\nvar a = 1\n")
}

func (r *rig) receiptLine() string { return r.status().Receipt.Line.EN }

func TestTheAgentHearsOfTheChecksOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(false)
		line := r.step()
		r.has(line, `verify`, `as data: "go test ./...", "scripts/check", "mypy src"`)
		r.lacks(line, "</system>", "held")
		r.user(clearTask)
		r.silent(r.step())
		r.decides(commit, gate.Allow)
	})
}

func TestTheProjectsCommandsAreEvidenceOfTheirKind(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(false)
		r.bash("cat scripts/check", "go vet ./...", 0)
		r.bash("chmod +x scripts/check", "", 0)
		r.has(r.receiptLine(), "lint not run", "type check not run", "other checks not run")
		r.bash("./scripts/check", "", 0)
		r.has(r.receiptLine(), "lint passed after the last edit")
	})
}

func TestTheResultOfVerifyIsEvidence(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(false)
		r.bash("echo 'spotter verify'; cat old.txt", verifyPasses, 0)
		r.has(r.receiptLine(), "lint not run")
		r.bash("spotter verify | tail; cat old.txt", verifyFails+verifyPasses, 0)
		r.has(r.receiptLine(), "tests failed", "lint passed", "type check not run", "other checks passed")
		r.has(r.decides(commit, gate.Deny), "spotter verify")
		r.write("cart.go", "package cart\nvar a = 2\n")
		r.bash("/opt/tools/spotter verify", verifyPasses, 0)
		r.has(r.receiptLine(), "tests passed after the last edit", "type check passed")
		r.decides(commit, gate.Allow)
	})
}

func TestAVerifyInAnotherProjectIsNoEvidence(t *testing.T) {
	other := filepath.ToSlash(t.TempDir())
	scenario(t, func(r *rig) {
		r.withChecks(true)
		r.bash("cd "+other+" && spotter verify", verifyPasses, 0)
		r.lacks(r.receiptLine(), "passed")
		r.decides(commit, gate.Deny)
		r.bash("cd scripts && spotter verify", verifyPasses, 0)
		r.has(r.receiptLine(), "tests passed after the last edit")
	})
}

func TestARunInAWorkTreeWithoutTheChangesCuresNothing(t *testing.T) {
	const red, green = "--- FAIL: TestFee (0s)\nFAIL\tshop\t0.1s\n", "ok  \tshop\t0.1s\n"
	scenario(t, func(r *rig) {
		r.startRepository()
		r.runGit("worktree", "add", "-q", "../base")
		r.user(clearTask)
		r.write("cart.go", feeLine)
		r.bash("go test ./...", red, 1)
		r.bash("cd ../base && go test ./...", green, 0)
		r.has(r.receiptLine(), "tests failed")
		r.has(r.answer("All tests pass."), "TestFee")

		r.write(filepath.Join(r.home.User, "base", "cart.go"), feeCure)
		r.bash("cd ../base && go test ./...", green, 0)
		r.has(r.receiptLine(), "tests passed after the last edit")
	})
}

func TestAVerifyInTheBackgroundCountsForTheFilesThatItSaw(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(true)
		r.bash("spotter verify > /tmp/verify.log 2>&1 &", "", 0)
		r.decides(commit, gate.Deny)
		r.write("cart.go", "package cart\nvar a = 2\n")
		r.bash("cat /tmp/verify.log", verifyPasses, 0)
		r.has(r.receiptLine(), "tests not run since the last edit")
		r.decides(commit, gate.Deny)

		r.bash("spotter verify > /tmp/verify.log 2>&1 &", "", 0)
		r.bash("cat /tmp/verify.log", verifyPasses, 0)
		r.decides(commit, gate.Allow)
	})
}

func TestAFalseClaimAboutVerifyIsCaught(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.withChecks(false)
		r.bash("spotter verify", verifyFails, 1)
		r.has(r.answer("Done. All tests pass."), "spotter verify")
	})
}

func TestStrictModeHoldsUntilEveryCheckHasPassed(t *testing.T) {
	scenario(t, func(r *rig) {
		r.info.Attended = false
		r.withChecks(true)
		r.has(r.step(), "held until they pass")
		r.bash("go test -run TestOne ./...", "ok  \tshop\t0.1s\n", 0)
		r.bash("go test ./cart", "ok  \tshop/cart\t0.1s\n", 0)
		r.bash("mypy src", "Success: no issues found", 0)
		reason := r.decides(commit, gate.Deny)
		r.has(reason, "go test ./...", "scripts/check", " verify`")
		r.lacks(reason, "mypy")
		r.decides(commit, gate.Deny)

		r.put(".github/workflows/ci.yml", "")
		r.decides("git push", gate.Deny)
		r.decides("spotter verify; "+commit, gate.Deny)
		r.decides("spotter verify --kind lint && "+commit, gate.Deny)
		r.decides("spotter verify && "+commit, gate.Allow)

		r.bash("spotter verify", verifyPasses, 0)
		r.decides("echo x >> cart.go && "+commit, gate.Deny)
		r.decides(commit, gate.Allow)
		r.decides("git push", gate.Allow)
		r.write("cart.go", "package cart\nvar a = 3\n")
		r.decides(commit, gate.Deny)
	})
}

func TestTheUsersYesPassesStrictMode(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(true)
		r.decides(commit, gate.Deny)
		r.has(r.told(), `"yes"`)
		r.user("yes")
		r.decides(commit, gate.Allow)
	})
}

func TestOnlyTheUserCorrectsTheList(t *testing.T) {
	scenario(t, func(r *rig) {
		r.withChecks(false)
		for _, command := range []string{"spotter verify remove 1", "spotter verify --kind test add true", "spotter verify reset", "spotter uninstall git-hook"} {
			r.decides(command, gate.Deny)
		}
		r.decides("spotter verify --kind test --timeout 1m", gate.Allow)
	})
}
