package evidence_test

import (
	"fmt"
	"strings"
	"testing"

	"spotter/internal/evidence"
	"spotter/internal/session"
)

func bash(command, output string, exit int) session.Event {
	return session.Event{Type: session.Tool, Call: session.Call{Name: "bash", Args: map[string]any{"command": command}}, Output: output, Exit: &exit}
}

func edit(file string) session.Event {
	return session.Event{Type: session.Tool, Call: session.Call{Name: "edit"}, Changes: []session.Change{{Path: file, Op: session.Updated, Before: "a", After: "b"}}}
}

func record(named []evidence.Named, events ...session.Event) *evidence.Log {
	var log evidence.Log
	for _, e := range events {
		log.Record(evidence.ReadStep(e, named))
	}
	return &log
}

// The outputs imitate each runner's.
func TestRunnersBehindAPipeAndAWrapper(t *testing.T) {
	for _, c := range []struct{ command, passed, failed, name string }{
		{"vendor/bin/phpunit", "OK (4 tests, 9 assertions)", "1) CartTest::testFee\nFAILURES!\nTests: 4, Assertions: 9, Failures: 1.", "testFee"},
		{"ctest", "100% tests passed, 0 tests failed out of 4", "75% tests passed, 1 tests failed out of 4\nThe following tests FAILED:\n\t  2 - cart_fee (Failed)", "cart_fee"},
		{"swift test", "Executed 4 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds", "Test Case '-[ShopTests.CartTests testFee]' failed (0.1 seconds).\nExecuted 4 tests, with 1 failure (0 unexpected) in 0.1 (0.1) seconds", "testFee"},
		{"xcodebuild -scheme Shop test", "** TEST SUCCEEDED **", "** TEST FAILED **", ""},
		{"flutter test", "00:01 +3: adds\r00:02 +4: All tests passed!", "00:02 +3 -1: adds the fee [E]\n00:02 +3 -1: Some tests failed.", "adds the fee"},
		{"deno test", "ok | 4 passed | 0 failed (9ms)", "adds the fee ... FAILED (2ms)\nFAILED | 3 passed | 1 failed (9ms)", "adds the fee"},
		{"bazel test //...", "Executed 2 out of 2 tests: 2 tests pass.", "//cart:fee_test   FAILED in 0.3s\nExecuted 2 out of 2 tests: 1 test passes and 1 fails locally.", "fee_test"},
		{"sbt test", "[info] All tests passed.", "[info] - adds the fee *** FAILED ***\n[info] *** 1 TEST FAILED ***", "adds the fee"},
		{"zig test a.zig", "All 4 tests passed.", "4/4 a.test.adds the fee...FAIL (TestUnexpectedResult)\n3 passed; 0 skipped; 1 failed.", "adds the fee"},
		{"zig test a.zig", "1 passed; 1 skipped; 0 failed.", "All 1 tests passed.\n1 errors were logged.\n1 tests leaked memory.", ""},
		{"ctest", "100% tests passed out of 2", "67% tests passed, 1 tests failed out of 3", ""},
		{"dart test -r failures-only", "+4 ~1: All other tests passed!", "+3 -1: adds the fee [E]\n+3 -1: Some tests failed.", "adds the fee"},
		{"dotnet test", "Passed!  - Failed:     0, Passed:     4", "  Failed Shop.Cart.AddsFee [3 ms]\nFailed!  - Failed:     1, Passed:     3", "AddsFee"},
		{"bundle exec rspec", "4 examples, 0 failures", "4 examples, 1 failure\nrspec ./spec/cart_spec.rb:4 # Cart adds the fee", "Cart adds the fee"},
		{"php artisan test", "Tests:    2 passed (2 assertions)", "Tests:    1 failed, 1 passed (2 assertions)\nDuration: 0.1s", ""},
		{"php vendor/bin/phpunit", "Tests: 4, Assertions: 9, Skipped: 2.", "Tests: 4, Assertions: 9, Errors: 1.", ""},
		{"cmake --build out --target test", "100% tests passed, 0 tests failed out of 4", "75% tests passed, 1 tests failed out of 4", ""},
		{"swift test", "✔ Test run with 5 tests in 1 suite passed after 0.1 seconds.", "✘ Test \"adds the fee\" failed after 0.1 seconds.\n✘ Test run with 5 tests failed after 0.1 seconds with 1 issue.", "adds the fee"},
		{"xcodebuild test-without-building", "** TEST EXECUTE SUCCEEDED **", "** TEST EXECUTE FAILED **", ""},
		{"dart test -r github", "🎉 4 tests passed, 1 skipped.", "::error::3 tests passed, 1 failed.", ""},
		{"bazel test //...", "Executed 0 out of 1 test: 1 test passes.", "INFO: Build completed, 1 test FAILED, 27 total actions", ""},
		{"sbt core/test", "[info] Tests: succeeded 4, failed 0, canceled 0", "[error] Error: Total 1, Failed 0, Errors 1, Passed 0", ""},
		{"bun scripts/e2e-flow.ts", "[E2E] Results: 43 passed, 0 failed", "[E2E] Results: 42 passed, 1 failed", ""},
		{"./scripts/t", "Summary: 12 tests, 0 failures", "Summary: 12 tests, 2 failures", ""},
		{"turbo run test", "web:test:  4 pass\nweb:test:  0 fail", "web:test: (fail) cart > adds the fee [1.00ms]\nweb:test:  1 fail", "adds the fee"},
		{"mise run test:ci", "[test:ci] ok  \tshop\t0.1s", "[test:ci] --- FAIL: TestFee (0.00s)\n[test:ci] FAIL", "TestFee"},
	} {
		for _, command := range []string{c.command + " 2>&1 | tail", "./tools/x.sh | tail"} {
			if got := record(nil, bash(command, c.passed, 0)).Summary().Of(evidence.Test); got.State != evidence.Passed {
				t.Errorf("%s printed %q: got %+v", command, c.passed, got)
			}
			log := record(nil, bash(command, c.failed, 0))
			if log.Summary().Of(evidence.Test).State != evidence.Failed || log.Failing[0].Name != c.name {
				t.Errorf("%s printed %q: got %+v", command, c.failed, log)
			}
		}
	}
}

func TestSummary(t *testing.T) {
	const red, green = "--- FAIL: TestFee (0s)\nFAIL\tshop/cart\t0.1s\n", "ok  \tshop/cart\t0.1s\n"
	fails, passes, code := bash("go test ./...", red, 1), bash("go test ./...", green, 0), edit("cart.go")
	commit, push := bash("git -C . commit -m a", "", 0), bash("git push", "", 0)
	type events = []session.Event
	for name, c := range map[string]struct {
		events events
		want   string
	}{
		"nothing":                    {events{code}, ""},
		"after the edit":             {events{code, passes, edit("README.md")}, "test passed"},
		"before the edit":            {events{passes, code}, "test stale"},
		"before its data changed":    {events{passes, edit("conf/rates.json")}, "test stale"},
		"before CI's file changed":   {events{passes, edit(".github/workflows/ci.yml")}, "test passed"},
		"before a merge":             {events{passes, bash("git merge main", "", 0)}, "test stale"},
		"red stays red":              {events{fails, code, bash("go test ./util", green, 0)}, "test failed"},
		"did not compile":            {events{bash("npm test", "a.ts(1,1): error TS2304: x", 2)}, "test failed, build failed"},
		"compiles again":             {events{bash("npm test -- a", "a.ts(1,1): error TS2304: x", 2), bash("npm test", "3 passing", 0)}, "test passed"},
		"an XCTest assertion":        {events{bash("swift test", "/a/T.swift:12: error: -[S.T testFee] : XCTAssertTrue failed\nExecuted 1 test, with 1 failure (0 unexpected)", 1)}, "test failed"},
		"Swift did not compile":      {events{bash("swift test", "/a/T.swift:12:5: error: cannot find 'x' in scope", 1)}, "test failed, build failed"},
		"Deno found no test":         {events{bash("deno test --filter x", "ok | 0 passed | 0 failed | 2 filtered out (21ms)", 0)}, ""},
		"sbt found no test":          {events{bash("sbt test", "[info] No tests were executed.\n[success] Total time: 1 s", 0)}, ""},
		"could not start":            {events{bash("pytest", "bash: pytest: command not found", 127)}, ""},
		"another runner's words":     {events{bash("go test ./... | tail", "    log: 3 failing\n1 failing\n"+green, 0)}, "test passed"},
		"a list, all well":           {events{bash("gofmt -l . && go vet ./... && go build && go test ./...", green, 0)}, "test passed, lint passed, format passed, build passed"},
		"a list, tests fail":         {events{bash("golangci-lint run && go test ./...", red, 1)}, "test failed, lint passed"},
		"a list, lint fails":         {events{bash("golangci-lint run && go build && go test ./...", "1 issues:\n", 1)}, "lint failed"},
		"a task failed after a pass": {events{bash("turbo test | tail", "a:test: Tests  4 passed (4)\nFailed:    web#test\n", 0)}, "test failed"},
		"several tasks went well":    {events{bash("turbo run test build | tail", "Tasks:    3 successful, 3 total\n", 0)}, "test passed, build passed"},
		"a silent runner":            {events{bash("zig build test", "error", 1), code, bash("zig build test 2>&1 | tail", "", 0)}, "test unknown"},
		"a wider filter":             {events{bash("pnpm test -- --grep 'A|B'", "3 tests failed.", 1), bash("pnpm test -- --grep 'A|B|C'", "", 0)}, "test passed"},
		"another filter":             {events{bash("pnpm test -- --grep 'A|B'", "3 tests failed.", 1), bash("pnpm test -- --grep 'A|C'", "", 0)}, "test failed"},
		"only a list of tests":       {events{fails, bash("go test -list . ./...", "TestFee\n"+green, 0)}, "test failed"},
		"red code put back":          {events{code, fails, bash("git checkout -- cart.go", "", 0)}, "test stale"},
		"green code put back":        {events{code, passes, bash("git checkout -- cart.go", "", 0)}, "test stale"},
		"another file put back":      {events{code, fails, bash("git checkout -- util.go", "", 0)}, "test failed"},
		"committed":                  {events{code, commit}, "committed"},
		"pushed":                     {events{code, commit, push}, "committed, pushed"},
		"only tags pushed":           {events{code, commit, bash("git push origin --tags", "", 0)}, "committed"},
		"edited after the commit":    {events{commit, push, code}, ""},
		"a hook refused":             {events{code, bash("git commit -m a", "husky - pre-commit script failed (code 1)", 1)}, ""},
	} {
		var got []string
		summary := record(nil, c.events...).Summary()
		for _, run := range summary.Runs {
			got = append(got, fmt.Sprint(run.Kind, " ", run.State))
		}
		if summary.Committed {
			got = append(got, "committed")
		}
		if summary.Pushed {
			got = append(got, "pushed")
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAProjectNamesItsOwnCheck(t *testing.T) {
	named := []evidence.Named{{Command: "house-style --all", Kind: evidence.Lint}}
	if got := record(named, bash("cd web && house-style --all", "3 files differ", 1)).Summary().Failing(); len(got) != 1 || got[0].Kind != evidence.Lint {
		t.Errorf("got %+v", got)
	}
}
