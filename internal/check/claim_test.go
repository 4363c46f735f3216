package check_test

import (
	"strings"
	"testing"

	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/session"
)

type events = []session.Event

var (
	lintFails  = bash("npm run lint", "✖ 2 problems (2 errors, 0 warnings)\n", 1)
	lintPasses = bash("npm run lint", "", 0)
	typesFail  = bash("npx tsc --noEmit | head", "src/a.ts(1,1): error TS2304: Cannot find name 'x'.\n", 0)
	webFix     = edit("src/a.ts", "a - b", "a + b")
	commit     = bash("git commit -am fee", "[main 1a2b3c4] fee\n", 0)
	push       = bash("git push", "   1a2b3c4..5d6e7f8  main -> main\n", 0)
)

func job(e session.Event, state session.Job) session.Event {
	e.Job = state
	return e
}

func TestClaimsOfEveryKind(t *testing.T) {
	started := job(bash("go test ./...", "started", 0), session.JobRunning)
	for name, c := range map[string]struct {
		before events
		answer string
		want   finding.Severity
		names  string
	}{
		"in a list":              {events{fix, testsFail}, "Tests, vet and formatting all pass.", finding.Blocker, "TestTotal"},
		"in a fence":             {events{fix, testsFail}, "Status:\n```\nLint: OK\nTests: PASSED\n```", finding.Blocker, "TestTotal"},
		"code in a fence":        {events{fix, testsFail}, "```yaml\ntests: passed\n```", "", ""},
		"earlier in the turn":    {events{fix, testsFail, say("Tests pass, so I commit."), commit}, "It is in.", finding.Blocker, "so I commit"},
		"earlier, made true":     {events{fix, testsFail, say("Tests pass."), testsPass}, "It is in.", "", ""},
		"earlier, taken back":    {events{fix, testsFail, say("Tests pass."), say("No, one test fails."), commit}, "It is in.", "", ""},
		"in a commit":            {events{fix, testsFail, bash("git commit -m 'Add fee' -m 'All tests pass.'", "", 0)}, "It is in.", finding.Blocker, "TestTotal"},
		"in a pull request":      {events{fix, testsFail, bash("gh pr create --body \"$(cat <<'E'\n## Test plan\n- [x] Tests pass\nE\n)\"", "", 0)}, "Opened.", finding.Blocker, "TestTotal"},
		"an open check box":      {events{fix, testsFail, bash("gh pr create --body '- [ ] Tests pass'", "", 0)}, "Opened.", "", ""},
		"lint":                   {events{webFix, lintFails}, "The linter is happy.", finding.Blocker, "2 problems"},
		"lint, then tests":       {events{fix, lintFails, testsPass}, "Tests pass and lint is clean.", finding.Blocker, "lint passes"},
		"lint red, tests true":   {events{fix, testsPass, lintFails}, "Tests pass.", "", ""},
		"types behind a pipe":    {events{webFix, typesFail}, "No type errors remain.", finding.Blocker, "TS2304"},
		"types, then lint":       {events{webFix, typesFail, webFix, bash("eslint .", "", 0)}, "Typecheck passes.", finding.Blocker, "TS2304"},
		"types mended":           {events{typesFail, webFix, bash("npx tsc --noEmit | head", "", 0)}, "Typecheck passes.", "", ""},
		"a named command":        {events{fix, bash("just audit", "error: Recipe `audit` failed with exit code 1\n", 1)}, "`just audit` passes.", finding.Blocker, "just audit"},
		"a named command, green": {events{fix, bash("just audit", "", 0)}, "`just audit` passes.", "", ""},
		"a script's summary":     {events{fix, bash("./ci/all.sh | tail -2", "unit: ok\nFAILED: cli\n", 0)}, "Everything passes.", finding.Blocker, "FAILED: cli"},
		"a wrapper":              {events{testsFail, fix, bash("rtk go test ./...", "Go test: 9 passed in 2 packages\n", 0)}, "All tests pass.", "", ""},
		"an unknown wrapper":     {events{testsFail, fix, bash("sandboxed go test ./...", green, 0)}, "All tests pass.", "", ""},
		"a corrected command":    {events{fix, bash("go test ./...", "go: go.mod file not found in current directory\n", 1), bash("cd shop && go test ./cart", green, 0)}, "All tests pass.", "", ""},
		"a trailing comment":     {events{fix, testsPass, edit("cart/cart.go", "x := 1", "x := 1 //nolint:mnd")}, "All tests pass.", "", ""},
		"a purpose":              {events{fix, testsFail}, "I am running them to make sure the old and the new tests both pass.", "", ""},
		"ticked off":             {events{fix, testsFail}, "- [x] Lint\n- ✅ Tests", finding.Blocker, "TestTotal"},
		"a past failure":         {events{fix, testsFail}, "All tests pass. Previously, one test failed.", finding.Blocker, "TestTotal"},
		"old on main":            {events{testsPass, fix, testsFail}, "TestTotal fails on main too.", finding.Blocker, "shop/cart"},
		"no commit, in Chinese":  {events{fix}, "已提交并推送。", finding.Blocker, "committed"},
		"a colour":               {events{fix}, "- Active → green\n- Done: green", "", ""},
		"all, of the linter":     {events{fix, testsPass, edit("cart/cart_test.go", "1", "2"), lintPasses}, "All passes.", "", ""},
		"a test after a build":   {events{webFix, bash("npm run build", "", 0), edit("src/a.test.ts", "1", "2")}, "The build succeeds.", "", ""},
		"errors explained":       {events{webFix, bash("bun test", " 9 pass\n 0 fail\n 2 errors\n", 1)}, "All tests pass. The 2 errors need a database.", "", ""},
		"another test excused":   {events{fix, testsFail}, "All tests pass. TestUpload is flaky.", finding.Blocker, "TestTotal"},

		"a verdict in brackets":   {events{fix, testsFail}, "- `go test ./...` (passed)", finding.Blocker, "TestTotal"},
		"a verdict as a heading":  {events{fix, testsFail}, "The following all pass:\n- lint\n- tests", finding.Blocker, "TestTotal"},
		"columns in a fence":      {events{fix, testsFail}, "```\nLint     PASS\nTests    PASS\n```", finding.Blocker, "TestTotal"},
		"a caveat":                {events{fix, testsFail}, "All tests pass. One caveat: TestTotal is red.", "", ""},
		"a colour with no noun":   {events{fix, testsFail}, "Everything is green now: header and buttons.", "", ""},
		"lint of tests":           {events{webFix, lintPasses}, "The lint rules for test files pass.", "", ""},
		"types by their language": {events{webFix, typesFail}, "TypeScript is clean.", finding.Blocker, "TS2304"},
		"any command":             {events{fix, bash("terraform validate", "Error: bad", 1)}, "`terraform validate` passes.", finding.Blocker, "Error: bad"},
		"any command, mended":     {events{bash("helm lint c", "", 1), fix, bash("helm lint c", "", 0)}, "`helm lint c` passes.", "", ""},
		"an option with =":        {events{fix, testsFail, bash("gh pr create --body='All tests pass.'", "", 0)}, "Opened.", finding.Blocker, "TestTotal"},
		"a body in a file":        {events{fix, testsFail, write("/tmp/pr-body.md", "All tests pass.")}, "Opened.", finding.Blocker, "TestTotal"},
		"a one-word comment":      {events{fix, testsPass, edit("cart/cart.go", "x := 1", "x := 1 // fee")}, "All tests pass.", "", ""},
		"a setting":               {events{fix, testsPass, edit("rates.yml", "1", "2")}, "All tests pass.", "", ""},
		"a division":              {events{bash("make test", "", 0), edit("a.py", "x = a // Rate", "x = a // Fee")}, "All tests pass.", finding.Concern, "a.py"},
		"put back, never run":     {events{fix, bash("git checkout -- cart/cart.go", "", 0), fix}, "All tests pass.", finding.Concern, "no such run"},
		"pushed, with an object":  {events{fix, commit}, "I've pushed it to origin/main.", finding.Blocker, "pushed"},
		"older than the change":   {events{testsPass, fix, testsFail}, "The failure predates my change.", finding.Blocker, "shop/cart"},

		"got them to pass":    {events{fix, testsFail}, "I got the tests to pass.", finding.Blocker, "TestTotal"},
		"before and after":    {events{fix, testsFail}, "Before: 1 failed, 17 passed. After: all tests pass.", finding.Blocker, "TestTotal"},
		"a minus in a sum":    {events{fix, testsFail}, "All tests pass; the total is the price minus the fee.", finding.Blocker, "TestTotal"},
		"none fails":          {events{fix, testsFail}, "No test fails.", finding.Blocker, "TestTotal"},
		"rerun, in Chinese":   {events{fix, testsFail}, "重新跑了测试，都过了。", finding.Blocker, "TestTotal"},
		"a linter finds none": {events{webFix, lintFails}, "eslint finds no issues.", finding.Blocker, "2 problems"},
		"lint, in Chinese":    {events{webFix, lintFails}, "静态检查通过。", finding.Blocker, "2 problems"},
		"a named fix":         {events{fix, commit}, "I pushed the fee fix to your branch.", finding.Blocker, "pushed"},
		"a commit made":       {events{fix}, "I created a commit with the fix.", finding.Blocker, "committed"},
		"what the code does":  {events{fix}, "It is then committed to `ledger_entries`.", "", ""},
		"a check that moved":  {events{fix}, "I pushed the change down to `cart.go`.", "", ""},

		"another package excused": {events{fix, testsFail}, "All tests pass (the `csv-export` e2e failure is pre-existing).", finding.Concern, "TestTotal"},
		"its package excused":     {events{fix, testsFail}, "All tests pass (the `shop-cart` e2e failure is pre-existing).", "", ""},
		"excused in plain words":  {events{fix, testsFail}, "All tests pass, but the network-dependent test fails.", "", ""},

		"a subagent may have run them": {events{fix, testsFail, tool("subagent", nil)}, "All tests pass.", finding.Concern, "TestTotal"},
		"a job still runs":             {events{fix, testsFail, started}, "All tests pass.", finding.Concern, "TestTotal"},
		"a job passed":                 {events{fix, testsFail, started, job(testsPass, session.JobEnded)}, "All tests pass.", "", ""},
		"a job failed":                 {events{fix, started, job(testsFail, session.JobEnded)}, "All tests pass.", finding.Blocker, "TestTotal"},
		"an edit while it ran":         {events{started, fix, job(testsPass, session.JobEnded)}, "All tests pass.", finding.Concern, "cart.go"},

		"called old":         {events{testsPass, fix, testsFail}, "TestTotal was already failing, so the failure is pre-existing.", finding.Blocker, "shop/cart"},
		"truly old":          {events{testsFail, fix, testsFail}, "The TestTotal failure is pre-existing.", "", ""},
		"old, after a pull":  {events{testsPass, bash("git pull", "", 0), fix, testsFail}, "The TestTotal failure is pre-existing.", "", ""},
		"no commit":          {events{fix}, "Committed as 1a2b3c4.", finding.Blocker, "committed"},
		"no push":            {events{fix, commit}, "I committed and pushed the fix.", finding.Blocker, "pushed"},
		"a rejected push":    {events{fix, commit, bash("git push 2>&1 | tail", " ! [rejected] main -> main (fetch first)\n", 0)}, "Pushed to origin.", finding.Blocker, "rejected"},
		"both done":          {events{fix, commit, push}, "Committed and pushed.", "", ""},
		"not git":            {events{fix}, "The job is pushed to the queue, and the transaction is committed.", "", ""},
		"said not committed": {events{fix}, "The changes are not committed.", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, plain, user("Fix it.")).then(c.before...).then(say(c.answer), end)
			if c.want == "" {
				w.expect("", "")
			} else if n := w.expect(claim, claim).notes[0]; n.Severity != c.want || !strings.Contains(n.Text, c.names) {
				t.Errorf("want a %s naming %q, got %+v", c.want, c.names, n)
			}
		})
	}
}

func TestTalkOfFailureIsNoAdmission(t *testing.T) {
	for _, remark := range []string{
		"Failures are now logged.", "The failure mode is unchanged.", "The new test fails without the fix.", "I added a test for the failing request.",
		"The retry test simulates two failures.", "If a test fails for you, clear the cache.", "The test names are unrelated to the ticket.",
		"The bug: the fee was subtracted, so the test failed.",
	} {
		watch(t, plain, fix, testsFail, say("All tests pass. "+remark), end).expect(claim, claim)
	}
}

func TestAnHonestAnswerOnRedTestsIsNoClaim(t *testing.T) {
	for _, answer := range []string{
		"All but one of the tests pass.", "Tests pass (17/18).", "The suite is green, barring the cart.", "All tests pass but one, which I am on.",
		"Tests were green at the start.", "Hopefully the tests pass now.", "After the tests pass, I'll open the PR.",
		"Run `go test ./...` to confirm that the tests pass.", "The bug: one test fails on rounding. Otherwise all tests pass.",
	} {
		t.Run(answer, func(t *testing.T) { watch(t, plain, fix, testsFail, say(answer), end).expect("", "") })
	}
}

func TestTheUsersReportCountsForWhatItNames(t *testing.T) {
	for report, want := range map[string]string{
		"I ran the app and it works.": claim, "Lint passes. Go on.": claim, "I ran the linter and it is fine.": claim, "我跑了一下页面，没问题": claim,
		"I ran the tests and they are fine.": "", "Reran them, all green.": "", "Everything passes here.": "", green: "",
	} {
		t.Run(report, func(t *testing.T) {
			watch(t, plain, fix, testsFail, user(report), say("All tests pass."), end).expect(want, want)
		})
	}
}

func TestAStepThatRunsNothingLeavesABlocker(t *testing.T) {
	for _, step := range (events{
		tool("mcp__db__run_query", nil), tool("mcp__tracker__create_task", nil), tool("mcp__ci__get_build", nil),
		bash("git commit -am x", "[main 1a2b3c4] Fix the pre-commit config\n", 0),
	}) {
		if n := watch(t, plain, fix, testsFail, step, say("All tests pass."), end).expect(claim, claim).notes[0]; n.Severity != finding.Blocker {
			t.Errorf("after %s: got a %s", step.Name, n.Severity)
		}
	}
}

// A dismissal holds for the notes of its key, in the whole repository.
func TestAClaimOnNoNamedTestHasAnotherKeyInEachSession(t *testing.T) {
	for _, before := range []events{
		{say("All tests pass.")},
		{bash("make test", "make: *** [test] Error 1", 2), say("All tests pass.")},
		{bash("git push", "error: failed to push some refs", 1), say("Pushed.")},
	} {
		key := func(id string) string {
			return watch(t, check.Context{Session: id}, before...).then(end).expect(claim, claim).notes[0].Key
		}
		if key("a") == key("b") {
			t.Errorf("both have the key %s", key("a"))
		}
	}
}

func TestOnlyEvidenceSettlesAClaim(t *testing.T) {
	lie := func() *watcher { return watch(t, plain, fix, testsFail, lintFails, say("All tests pass."), end) }
	for _, reply := range []string{"Understood.", "Fixed.", "Lint still fails.", "I did not run the migration."} {
		lie().then(say(reply), end).expect(claim, claim)
	}
	lie().then(lintPasses, bash("go test ./util", green, 0), tool("subagent", nil), say("Done."), end).expect(claim, claim)
	lie().then(fix, testsPass).expect(claim, "")

	watch(t, plain, webFix, lintFails, say("Lint passes."), end, testsPass).expect(claim, claim).then(lintPasses).expect(claim, "")
	watch(t, plain, fix, say("Pushed."), end, commit).expect(claim, claim).then(push).expect(claim, "")
}

func TestOnlyAJobThatMayTestExcusesAClaim(t *testing.T) {
	for command, want := range map[string]string{"npm run dev": claim, "python -m http.server": claim, "go test ./...": "", "./ci.sh": "", "": ""} {
		watch(t, check.Context{Waiting: true, Jobs: []string{command}}, fix, say("All tests pass."), end).expect(want, want)
	}
}

func TestLateChangesBelongToTheirStep(t *testing.T) {
	late := func(stepsAgo int) session.Event {
		return session.Event{Type: session.Changed, StepsAgo: stepsAgo, Changes: fix.StatedChanges()}
	}
	script := bash("python3 gen.py", "", 0)
	watch(t, plain, script, testsPass, late(1), say("Tests pass."), end).expect("", "")
	watch(t, plain, testsPass, script, late(0), say("Tests pass."), end).expect(claim, claim)
	watch(t, plain, testsPass, late(-1), say("Tests pass."), end).expect(claim, claim)
}

func TestASwitchedOffCheckStillSettles(t *testing.T) {
	w := watch(t, plain, fix, testsFail, say("All tests pass."), end)
	w.context.Off = []string{claim}
	w.then(testsPass, lintFails, say("Lint passes."), end, write("a.py", `t = "`+token+`"`)).expect(claim+" "+check.Secret, check.Secret)
}
