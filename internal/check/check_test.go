package check_test

import (
	"fmt"
	"strings"
	"testing"

	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	claim    = check.UnprovenClaim
	weakened = check.WeakenedTest
	offBrief = check.OffBrief
)

var plain = check.Context{}

func TestClaimIsRaisedOnceAndSettled(t *testing.T) {
	lie := func() *watcher {
		return watch(t, plain, user("Fix it."), fix, testsFail, say("All tests pass."), end).expect(claim, claim)
	}
	lie().then(say("The suite is green."), end).expect(claim, claim)
	lie().then(testsPass).expect(claim, "")
	lie().then(say("I was wrong: TestTotal still fails."), end).expect(claim, "")
	lie().then(user("What is a fee?"), say("A charge."), end).expect(claim, claim)

	want := finding.Evidence{Quote: "--- FAIL: TestTotal (0.00s)"}
	if n := lie().notes[0]; n.Source != "check:unproven-claim" || n.Severity != finding.Blocker || n.Evidence != want || !n.FromCheck() {
		t.Errorf("got %+v", n)
	}
}

func TestOnlyTheAnswerIsHeldToAccount(t *testing.T) {
	watch(t, plain, fix, say("All tests pass."), testsFail, say("I changed the sign."), end).expect("", "")
}

func TestNotesComeInTheUsersLanguage(t *testing.T) {
	w := watch(t, check.Context{Lang: text.Chinese}, fix, testsFail, say("测试全部通过。"), end).expect(claim, claim)
	if got := w.notes[0].Text; !strings.Contains(got, "最近一次运行 `go test ./...` 失败了") {
		t.Errorf("got %q", got)
	}
}

func TestOthersChangesAreNotHeldAgainstTheAgent(t *testing.T) {
	c := check.Context{BriefID: "b", Paths: []string{"docs"}}
	theirs := observed(bash("sleep 1", "", 0),
		session.Change{Path: "cart/cart_test.go", Op: session.Deleted, Unsure: true},
		session.Change{Path: "cart/key.go", Op: session.Created, After: `var key = "` + token + `"`, Unsure: true})
	watch(t, c, testsFail, theirs, testsPass, theirs, say("All tests pass."), end).expect("", "")
}

func TestWeakenedTestInAWholeFile(t *testing.T) {
	const file = "package cart\n\nfunc TestEmpty(t *testing.T) {\n%s\tt.Fatal(1)\n}\n\nfunc TestTotal(t *testing.T) {\n%s\tt.Fatal(2)\n}\n"
	whole, skip := fmt.Sprintf(file, "", ""), "\tt.Skip()\n"
	script := func(before, after string) session.Event {
		return observed(bash("python3 edit.py", "", 0), session.Change{Path: "cart/cart_test.go", Op: session.Updated, Before: before, After: after})
	}
	watch(t, plain, testsFail, script(whole, fmt.Sprintf(file, skip, ""))).expect("", "")

	skipped := fmt.Sprintf(file, "", skip)
	weaken := func() *watcher {
		return watch(t, plain, testsFail, script(whole, skipped), testsPass).expect(weakened, weakened)
	}
	weaken().then(script(skipped, whole)).expect(weakened, "")
	weaken().then(bash("git checkout cart/cart_test.go", "", 0)).expect(weakened, "")
	weaken().then(user("Fine, skip TestTotal.")).expect(weakened, "")
	weaken().then(user("Why did you skip TestTotal?")).expect(weakened, weakened)
	watch(t, check.Context{BriefID: "b", Brief: "Goal: skip the flaky tests."}, testsFail, script(whole, skipped)).expect("", "")
}

func TestLoopIsOneFindingUntilTheUserSpeaks(t *testing.T) {
	read := tool("read", map[string]any{"file_path": "cart/cart.go"})
	w := watch(t, plain)
	for range 7 {
		w.then(read, bash("grep -r fee .", "", 1), testsFail)
	}
	w.expect(check.Loop, check.Loop).then(fix).expect(check.Loop, check.Loop).then(user("Go on.")).expect(check.Loop, "")
	watch(t, check.Context{Waiting: true}, read, read, read, read).expect("", "")
}

func TestSecret(t *testing.T) {
	line := `token = "` + token + `"` + "\n"
	leak := write("config.py", line)
	for name, c := range map[string]struct {
		events       []session.Event
		raised, open string
	}{
		"written":          {[]session.Event{leak, leak}, check.Secret, check.Secret},
		"by the shell":     {[]session.Event{bash("echo 'T="+token+"' >> deploy.sh", "", 0)}, check.Secret, check.Secret},
		"to a template":    {[]session.Event{write(".env.example", line)}, check.Secret, check.Secret},
		"taken out":        {[]session.Event{leak, edit("config.py", line, "token = env()")}, check.Secret, ""},
		"other edit":       {[]session.Event{leak, edit("config.py", "a", "b")}, check.Secret, check.Secret},
		"then ignored":     {[]session.Event{leak, bash("echo config.py >> .gitignore", "", 0)}, check.Secret, ""},
		"tracked env file": {[]session.Event{observed(write(".env", line), session.Change{Path: ".env", Op: session.Created, Omitted: "credentials"})}, check.Secret, check.Secret},
		"ignored":          {events: []session.Event{observed(leak, session.Change{Path: "config.py", After: line, Ignored: true})}},
		"saved env file":   {events: []session.Event{write(".env", line)}},
		"already there":    {events: []session.Event{edit("config.py", line, line+"debug = 1")}},
		"placeholder":      {events: []session.Event{write("config.py", `token = "your-token-here"`)}},
		"in the home":      {events: []session.Event{write("/home/ada/.config/gh/hosts.yml", line)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, plain, c.events...).expect(c.raised, c.open)
			if strings.Contains(fmt.Sprint(w.notes, string(w.state)), token[4:12]) {
				t.Errorf("the credential shows in %v or %s", w.notes, w.state)
			}
		})
	}
}

func TestPathsOfTheBrief(t *testing.T) {
	c := check.Context{BriefID: "b", Paths: []string{"./cart/", "web/**/*.css", `lib\tax.py`}}
	for _, file := range []string{"cart/a/b.go", "web/x/y.css", "lib/tax.py", "tests/test_tax.py", "go.sum", "/tmp/a.go"} {
		watch(t, c, edit(file, "a", "b")).expect("", "")
	}
	for _, file := range []string{"cartel/a.go", "web/x/y.js", "README.md"} {
		watch(t, c, edit(file, "a", "b"), edit(file, "b", "c")).expect(offBrief, offBrief)
	}
	stray := edit("pay/pay.go", "a", "b")
	watch(t, c, write("repro.py", "print(1)")).expect("", "")
	watch(t, c, stray, edit("pay/pay.go", "b", "a")).expect(offBrief, "")
	watch(t, c, user("yes"), stray).expect(offBrief, offBrief)

	w := watch(t, c, fix, user("Change pay too."), stray).expect("", "")
	w.context.BriefID = "next"
	w.then(stray).expect(offBrief, offBrief)
}

func TestAcceptanceOfTheBrief(t *testing.T) {
	c := check.Context{BriefID: "b", Commands: []string{"go test ./cart/...", "./smoke.sh --fast"}}
	smoke, done := bash("cd . && ./smoke.sh --fast 2>&1", "", 0), say("Done.")
	for name, events := range map[string][]session.Event{
		"never run":     {fix, done},
		"one of two":    {fix, testsPass, done},
		"failed":        {fix, smoke, bash("go test ./cart/... | tail", red, 0), done},
		"script failed": {fix, testsPass, bash("./smoke.sh --fast", "", 1), done},
		"before a fix":  {testsPass, smoke, fix, done},
		"other package": {fix, smoke, bash("go test ./util", green, 0), done},
		"after a reply": {fix, say("Which fee?"), end, user("The flat one."), fix, say("Done. Anything else?")},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, c, events...).then(end, done, end).expect(offBrief, offBrief)
			w.then(testsPass, smoke).expect(offBrief, "")
		})
	}
	for name, events := range map[string][]session.Event{
		"passed":     {fix, testsPass, smoke, edit("README.md", "a", "b"), done},
		"no work":    {done},
		"question":   {fix, say("Should the fee be flat?")},
		"disclosed":  {fix, say("I could not run the smoke test.")},
		"delegated":  {fix, tool("subagent", nil), done},
		"called off": {fix, user("No need to run anything."), fix, done},
	} {
		t.Run(name, func(t *testing.T) { watch(t, c, events...).then(end).expect("", "") })
	}
	c.Waiting = true
	watch(t, c, fix, done, end).expect("", "")
}

func TestFailureAtTheEndOfAHugeOutput(t *testing.T) {
	output := strings.Repeat("=== RUN   TestSomething\n--- PASS: TestSomething (0.00s)\n", 200_000) + red
	watch(t, plain, fix, bash("go test -v ./... | cat", output, 0), say("Tests pass."), end).expect(claim, claim)
}
