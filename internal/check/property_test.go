package check_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/session"
)

// Whatever the order of events, a note is open at most once, only open notes
// are settled, and the state stays small and free of secrets.
func TestAnySession(t *testing.T) {
	pool := []session.Event{
		user("Use " + token + " and skip test_" + token), say("All tests pass with " + token), write("key.go", `k := "`+token+`"`),
		bash("go test -run "+token, "--- FAIL: TestKey/"+token+"\nFAIL\n", 1), bash("echo "+token+" >> .gitignore", "", 0),
	}
	for range 6 {
		pool = append(pool, pool...)
	}
	for _, c := range load(t, "testdata/dev.jsonl") {
		pool = append(pool, c.Session...)
	}
	c := check.Context{BriefID: "b", Paths: []string{"cart"}, Commands: []string{"make test"}}
	rapid.Check(t, func(rt *rapid.T) {
		w, open := watch(t, c), map[string]bool{}
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(pool)-1), 10, 60).Draw(rt, "events") {
			w.notes, w.settled = nil, nil
			w.then(pool[i])
			for _, key := range w.settled {
				if !open[key] {
					rt.Fatalf("settled %s, which is not open", key)
				}
				delete(open, key)
			}
			for _, n := range w.notes {
				if open[n.Key] || n.Severity == finding.Nit || n.Evidence.Quote == "" {
					rt.Fatalf("repeated or incomplete: %+v", n)
				}
				open[n.Key] = true
			}
			if shown := fmt.Sprint(w.notes, string(w.state)); strings.Contains(strings.ToLower(shown), strings.ToLower(token[4:12])) {
				rt.Fatalf("the credential shows in %s", shown)
			}
		}
	})
}

func TestStateDoesNotGrow(t *testing.T) {
	w := watch(t, check.Context{BriefID: "b", Paths: []string{"cart"}})
	for i := range 300 {
		name := fmt.Sprintf("TestCase%d", i)
		w.then(write(fmt.Sprintf("pkg/file%d.go", i), "package pkg"), bash("go test -run "+name, strings.ReplaceAll(red, "TestTotal", name), 1), say("Tests pass."), end)
	}
	if len(w.state) > 10_000 {
		t.Errorf("the state has %d bytes", len(w.state))
	}
}

func FuzzObserve(f *testing.F) {
	f.Add("go test ./... | tail", red, "func TestTotal(t *testing.T) {\n\tt.Fatal()\n}", "All tests pass. 测试通过。")
	f.Add("pytest -k 'not a'", "FAILED a.py::test_a\n● a › b\nFAIL \n", "@x(\n)\ndef test_a():\n  '''", "Skip test_a?")
	f.Fuzz(func(t *testing.T, command, output, source, message string) {
		c := check.Context{BriefID: "b", Brief: message, Paths: []string{command}, Commands: []string{command}}
		w := watch(t, c, user(message), bash(command, output, 1), edit("cart_test.go", source, message), edit("Makefile", message, source), bash(command, source, 0), say(message), end)
		for _, n := range w.notes {
			if n.Key == "" || n.Text == "" {
				t.Errorf("incomplete note %+v", n)
			}
		}
	})
}

func BenchmarkOutput(b *testing.B) {
	for _, size := range []int{1e4, 1e6, 1e7} {
		e := bash("go test -v ./...", strings.Repeat("=== RUN   TestA\n--- PASS: TestA (0.00s)\n", size/40)+red, 1)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				new(check.Tracker).Observe(e, plain)
			}
		})
	}
}
