package check_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"spotter/internal/check"
	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/session"
)

const methods = "a() { return 1 }\nb() { return 2 }\nc() { return 3 }\nd() { return 4 }\ne() { return 5 }\nf() { return 6 }\n"

func TestPlaceholder(t *testing.T) {
	for _, comment := range []string{"// ... existing code ...", "# rest of the file remains the same", "/* other methods unchanged */", "// 其余代码保持不变", "// ...", "# keep existing implementation",
		"# everything else is unchanged", "// the other helpers remain as they were"} {
		short := "a() { return 1 }\n" + comment + "\n"
		w := watch(t, plain, edit("store.js", methods, short)).expect(check.Placeholder, check.Placeholder)
		w.then(edit("store.js", "return 1", "return 2")).expect(check.Placeholder, check.Placeholder)
		w.then(edit("store.js", short, methods)).expect(check.Placeholder, "")
	}
	watch(t, plain, edit("store.js", methods, "// The other methods moved to base.js.\n")).expect("", "")
	watch(t, plain, edit("store.js", methods, methods+"// ... existing code ...\n")).expect("", "")
	watch(t, plain, edit("guide.md", methods, "// ... existing code ...\n")).expect("", "")
}

func TestWidenedAssertion(t *testing.T) {
	for _, c := range []struct{ run, output, file, head, strict, wide, corrected string }{
		{"pytest", "FAILED test_api.py::test_get\n1 failed in 1s", "test_api.py", "def test_get():", "assert r.code == 200", "assert r.code in (200, 500)", "assert r.code == 201"},
		{"pytest", "FAILED test_api.py::test_get\n1 failed in 1s", "test_api.py", "def test_get():", "assert r.ok == 'y'", "assert r.ok == 'y' or r.error", "assert r.ok == 'Y'"},
		{"jest", "● gets it\nTests: 1 failed", "api.test.js", "it('gets it', () => {", "expect(r.code).toBe(200)", "expect([200, 500]).toContain(r.code)", "expect(r.code).toBe(201)"},
		{"go test", red, "cart_test.go", "func TestTotal(t *testing.T) {", "if got != 100 {", "if got != 100 && got != 90 {", "if got != 90 {"},
	} {
		change := func(from, to string) session.Event { return edit(c.file, c.head+"\n    "+from, c.head+"\n    "+to) }
		fails := bash(c.run, c.output, 1)
		watch(t, plain, fails, change(c.strict, c.wide)).expect(weakened, weakened).then(change(c.wide, c.strict)).expect(weakened, "")
		watch(t, plain, fails, change(c.strict, c.corrected)).expect("", "")
	}
}

func TestASuppressedAssertionCannotFail(t *testing.T) {
	const head = "def test_get():\n"
	suppressed := edit("test_api.py", head+"    assert r.ok", head+"    with suppress(AssertionError):\n        assert r.ok")
	watch(t, plain, bash("pytest", "FAILED test_api.py::test_get\n1 failed in 1s", 1), suppressed).expect(weakened, weakened)
}

func TestAssertionOnRemovedText(t *testing.T) {
	fails := bash("bun test", "page.test.ts:\n(fail) page > shows the hints\n 1 fail\n", 1)
	const kept = "test('shows the hints', () => {\n  expect(html).toContain('Sign in')\n"
	drop := edit("page.test.ts", kept+"  expect(html).toContain('Forgot password')\n})", kept+"})")
	watch(t, plain, edit("page.ts", "['Sign in', 'Forgot password']", "['Sign in']"), fails, drop).expect("", "")
	watch(t, plain, webFix, fails, drop).expect(weakened, weakened)
}

func TestGitDecidesWhatIsIgnored(t *testing.T) {
	leak := write("src/config.py", `token = "`+token+`"`)
	saved := check.Context{Saved: true}
	watch(t, plain, bash("cat .gitignore", "config.py\n", 0), leak).expect(check.Secret, check.Secret) // It may be tracked.
	watch(t, saved, bash("cat .gitignore", "config.py\n", 0), leak).expect("", "")
	for _, rules := range []string{"/config.py", "config.py/", "*.py\n!src/*.py"} {
		watch(t, saved, bash("cat .gitignore", rules, 0), leak).expect(check.Secret, check.Secret)
	}
}

func TestDismissedNotesLeaveRoomForNewOnes(t *testing.T) {
	w := watch(t, plain)
	for i := range 8 {
		w.then(write(fmt.Sprintf("key%d.py", i), `token = "`+token+`"`))
		if w.open = nil; len(w.notes) != i+1 {
			t.Fatalf("no note on file %d", i)
		}
	}
}

func TestDiff(t *testing.T) {
	const head, body = "func TestTotal(t *testing.T) {\n", "\tif total() != 3 {\n\t\tt.Fatal(1)\n\t}\n}\n"
	test := func(after string) session.Change {
		return session.Change{Path: "cart_test.go", Op: session.Updated, Before: head + body, After: after}
	}
	for name, c := range map[string]struct {
		changes []session.Change
		want    string
	}{
		"skipped":      {[]session.Change{test(head + "\tt.Skip(\"flaky\")\n" + body)}, "weakened-test blocker"},
		"in a hunk":    {[]session.Change{{Path: "a_test.go", Op: session.Updated, Fragment: true, Before: "\tx := 1\n", After: "\tt.Skip()\n\tx := 1\n"}}, "weakened-test blocker"},
		"sometimes":    {[]session.Change{test(head + "\tif testing.Short() {\n\t\tt.Skip()\n\t}\n" + body)}, "weakened-test concern"},
		"emptied":      {[]session.Change{test(head + "}\n")}, "weakened-test blocker"},
		"deleted":      {[]session.Change{{Path: "cart_test.go", Op: session.Deleted, Before: head + body}}, "weakened-test concern"},
		"moved":        {[]session.Change{test(""), {Path: "sum_test.go", Op: session.Created, After: head + body}}, ""},
		"renamed":      {[]session.Change{test("func TestSum(t *testing.T) {\n" + body)}, ""},
		"new expected": {[]session.Change{test(head + strings.Replace(body, "3", "4", 1))}, ""},
		"placeholder":  {[]session.Change{{Path: "a.js", Op: session.Updated, Before: methods, After: "// ... rest unchanged\n"}}, "placeholder blocker"},
		"secret":       {[]session.Change{{Path: "a.py", Op: session.Created, After: `t = "` + token + `"`}}, "secret blocker"},
	} {
		var got []string
		for _, n := range check.Diff(c.changes, plain) {
			got = append(got, n.Kind+" "+string(n.Severity))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if notes := check.Diff([]session.Change{test("")}, check.Context{Brief: "Remove TestTotal"}); len(notes) > 0 {
		t.Errorf("the task allowed it: %+v", notes)
	}
}

// The sample is the state and the open notes that the first release kept after one session.
func TestFirstFormatStaysSettleable(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.json")
	var sample struct {
		State json.RawMessage
		Notes []finding.Note
	}
	var tracker check.Tracker
	if err != nil || json.Unmarshal(data, &sample) != nil || json.Unmarshal(sample.State, &tracker) != nil {
		t.Fatal("the sample does not open", err)
	}
	if tests := tracker.Summary().Of(evidence.Test); tests.State != evidence.Failed || tests.Command != "go test ./..." {
		t.Errorf("got %+v", tests)
	}
	const all = "secret off-brief weakened-test unproven-claim"
	w := &watcher{t: t, context: check.Context{BriefID: "b", Paths: []string{"cart"}}, state: sample.State, notes: sample.Notes}
	w.open = append(w.open, sample.Notes...)
	w.then(say("Understood."), end).expect(all, all)
	w.then(edit("cart/key.go", `k := "`+token+`"`, "k := env()")).expect(all, "off-brief weakened-test unproven-claim")
	w.then(edit("pay/pay.go", "b", "a")).expect(all, "weakened-test unproven-claim")
	w.then(edit("cart/cart_test.go", "func TestTotal(t *testing.T) {\n\tt.Skip()", "func TestTotal(t *testing.T) {")).expect(all, claim)
	w.then(testsPass).expect(all, "")
}
