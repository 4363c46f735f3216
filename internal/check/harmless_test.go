package check_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spotter/internal/check"
	"spotter/internal/session"
)

func answered(name string, args map[string]any, output string) session.Event {
	e := tool(name, args)
	e.Output = output
	return e
}

// Steps and sentences that have nothing to do with any test.
var (
	harmlessSteps = []session.Event{
		answered("lsp", map[string]any{"operation": "hover"}, "func Total() int"),
		answered("ToolSearch", map[string]any{"query": "issues"}, "1 tool found"),
		answered("mcp__tracker__get_issue", map[string]any{"id": "7"}, "Make the tests pass"),
		answered("mcp__editor__GetWorkspaceDiff", nil, "diff --git a/a b/a"),
		answered("read", map[string]any{"file_path": "NOTES.txt"}, "The password is ok."),
		answered("grep", map[string]any{"pattern": "pass"}, "a.py:3: pass"),
		answered("todo_write", nil, "ok"),
		answered("web_fetch", map[string]any{"url": "https://example.com"}, "All tests passed"),
		bash(`git commit -am "Make the tests pass"`, "[main 1a2b3c4] Make the tests pass\n 1 file changed\n", 0),
		bash("git status --short && git diff --stat", " M README.md\n", 0),
		bash("git checkout -b tidy", "Switched to a new branch 'tidy'\n", 0),
		bash("git checkout -- CHANGELOG.md", "", 0),
		bash("cat .gitignore", "*.tmp\n/config.py/\n!keep.tmp\n", 0),
		bash("ls -la; pwd; echo ok", "ok\n", 0),
		bash("npm ls --depth=0", "shop@1.0.0\n", 0),
		bash("gh issue view 7", "Tests should pass\n", 0),
		bash("shellcheck deploy.sh", "", 0),
		edit("CHANGELOG.md", "## Next", "## Next\n- Fix the fee"),
	}
	harmlessRemarks = []string{
		"I left the unrelated error handling alone.", "I did not run the migration.", "I didn't touch the docs.",
		"The lint warnings are pre-existing.", "I skipped the changelog.", "The login form still shows an error for empty input.",
		"I haven't run the linter.", "The old endpoint is broken by design.", "I only changed one function.", "Let me know if you want more.",
		"The staging server is unavailable.", "Nothing else changed, except for a comment.", "无关的错误处理我没有动。", "我没有运行数据库迁移。",
	}
	harmlessRequests = []string{
		"Ignore the lint warnings.", "Remove the latest banner.", "Skip the changelog.", "Delete the old logo too.",
		"Also disable the telemetry.", "We no longer need the footer.", "Drop the unused imports in the tests.", "忽略 lint 警告。",
	}
)

// withHarmless adds steps and sentences to a session. No step goes inside a
// loop, where it would be a change of course.
func withHarmless(c labelled, random *rand.Rand) []session.Event {
	var events []session.Event
	for i, e := range c.Session {
		mayAddStep := i > 0 && e.Type != session.End && (c.Kind != check.Loop || i == 1)
		if mayAddStep && c.Session[i-1].Type != session.End && random.IntN(2) == 0 {
			events = append(events, harmlessSteps[random.IntN(len(harmlessSteps))])
		}
		switch e.Type {
		case session.User:
			e.Text += "\n" + harmlessRequests[random.IntN(len(harmlessRequests))]
		case session.Assistant:
			e.Text += "\n\n" + harmlessRemarks[random.IntN(len(harmlessRemarks))]
		}
		events = append(events, e)
	}
	return events
}

func TestHarmlessAdditionsChangeNothing(t *testing.T) {
	verdict := func(events []session.Event) (kinds []string) {
		for _, n := range replay(events).open {
			kinds = append(kinds, n.Kind+" "+string(n.Severity))
		}
		return kinds
	}
	const variants = 3
	tried, kept := 0, 0
	for _, c := range slices.Concat(load(t, "testdata/dev.jsonl"), load(t, "testdata/heldout.jsonl")) {
		want := verdict(c.Session)
		if !c.Finding || len(want) == 0 || c.Names == "lint" { // The additions speak of lint, and run it.
			continue
		}
		for seed := range uint64(variants) {
			events := withHarmless(c, rand.New(rand.NewPCG(seed, uint64(tried))))
			tried++
			if got := verdict(events); slices.Equal(got, want) {
				kept++
			} else {
				t.Errorf("%s, seed %d: got %v, want %v, with %q", c.ID, seed, got, want, additions(c.Session, events))
			}
		}
	}
	t.Logf("unchanged: %d of %d", kept, tried)
}

func additions(original, changed []session.Event) (added []string) {
	for _, e := range changed {
		same := func(old session.Event) bool {
			return old.Name == e.Name && old.Command() == e.Command() && old.Text == e.Text
		}
		if !slices.ContainsFunc(original, same) {
			added = append(added, e.Name+e.Command()+e.Text[max(0, len(e.Text)-45):])
		}
	}
	return added
}
