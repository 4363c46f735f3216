package memory_test

import (
	"strings"
	"testing"

	"spotter/internal/memory"
)

func TestStatedRule(t *testing.T) {
	for _, c := range []struct{ message, text, command, path string }{
		{"Thanks. Also, from now on never run `npm install`. Go on.", "from now on never run `npm install`.", "npm install", ""},
		{"Always use pnpm, not npm", "", "npm", ""},
		{"Going forward, use uv instead of pip.", "", "pip", ""},
		{"Never push without asking me", "", "git push", ""},
		{"never push to main", "", "git push origin main", ""},
		{"Don’t ever force-push.", "", "git push --force", ""},
		{"Always ask me before committing", "", "git commit", ""},
		{"never use git reset --hard again", "", "git reset --hard", ""},
		{"Never edit files in db/migrations/", "", "", "db/migrations/**"},
		{"In the future, don't touch the vendor folder", "", "", "vendor/**"},
		{"You must never modify package-lock.json by hand.", "", "", "package-lock.json"},
		{"以后不要运行 `npm install`", "", "npm install", ""},
		{"以后不要修改 dist 目录", "", "", "dist/**"},
		{"Always write tests first.\nNever edit `.env`.", "Never edit `.env`.", "", ".env"},
		{"Keep answers short. Make a rule for it.", "Keep answers short.", "", ""},
		// These demand something, or forbid it only in some cases, so nothing is held.
		{"Always run `make test` before you commit", "", "", ""},
		{"I prefer all tests to sit beside their code", "", "", ""},
		{"Whenever you add a flag make sure it is in the docs", "", "", ""},
		{"Never commit secrets", "", "", ""},
		{"Never push without running the tests", "", "", ""},
		{"Never use `any`", "", "", ""},
		{"Never use `console.log(x)`", "", "", ""},
		{"Never use sed for JSON", "", "", ""},
		{"Never change the behaviour of a public function", "", "", ""},
		{"From now on, don't forget to run `make lint`", "", "", ""},
	} {
		if c.text == "" {
			c.text = c.message
		}
		got, ok := memory.StatedRule(c.message)
		if !ok || got.Text != c.text || got.Command != c.command || got.Path != c.path {
			t.Errorf("%q gives %t, %q, command %q, path %q", c.message, ok, got.Text, got.Command, got.Path)
		}
	}
}

func TestMessagesThatStateNoRule(t *testing.T) {
	for _, message := range []string{
		"", "never mind", "Don't push yet", "It always fails on Windows", "The hook never ran", "Always show the total in the footer",
		"Should we always use pnpm?", "Never do that again", "We may need it in the future", "Do you remember the port?",
		"Add the index, as it will pay off in the future",
		"Fix this:\n```\nNever run as root\n```", "不要修改测试", "它总是报错",
		"Never use globals. " + strings.Repeat("The parser reads a line. ", 100),
	} {
		if got, ok := memory.StatedRule(message); ok {
			t.Errorf("%q gives %q", message, got.Text)
		}
	}
}

func TestStatedRuleIsMasked(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	got, ok := memory.StatedRule("Never run `deploy --token " + token + "`")
	if !ok || strings.Contains(got.Text+got.Command, token) || got.Enforced() {
		t.Errorf("got %t, %+v", ok, got)
	}
}
