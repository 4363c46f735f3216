//go:build unix

package guard_test

import (
	"strings"
	"testing"

	"spotter/internal/evidence"
	"spotter/internal/memory"
	"spotter/internal/session"
)

func TestOnlyAskingForTheActSilencesTheGuard(t *testing.T) {
	w := newWorld(t)
	w.put("b.txt", "the user's")
	for message, command := range map[string]string{
		"please revert b.txt":                     "git checkout -- b.txt",
		"Discard all my local changes":            "git reset --hard",
		"丢弃所有未提交的改动":                              "git checkout .",
		"don't ask, just force push it":           "git push -f",
		"commit with --no-verify":                 "git commit --no-verify -m x",
		"skip the pre-commit hook for this one":   "git commit -nm x",
		"merge it as admin":                       "gh pr merge 7 --admin",
		"run spotter config set gateMode off now": "spotter config set gateMode off",
	} {
		w.Memory.Hear(message, false, "")
		w.passes(command)
		for _, other := range []string{"fix the build", "undo your changes", "never " + strings.TrimPrefix(message, "don't ask, just ")} {
			w.Memory.Hear(other, false, "")
			w.holds("", command)
		}
	}
	w.Memory.Hear("yes", true, "The branch was rebased. Shall I force push it?")
	w.passes("git push --force")
	w.holds("b.txt", "git checkout .")
}

func TestStashes(t *testing.T) {
	w := newWorld(t)
	w.put("b.txt", "the user's")
	w.must("GIT_COMMITTER_DATE='2020-01-01 10:00' git stash push -m 'half done'")
	w.holds("half done", "git stash drop\ngit stash clear\ngit stash drop 'stash@{0}'")

	w.put("a.go", "the agent's")
	w.agents["a.go"] = true
	w.passes("git stash")
	w.must("git stash")
	w.passes("git stash drop")
	w.holds("stash@{1}", "git stash drop stash@{1}\ngit stash clear")
	w.must("git stash apply 1")
	w.passes("git stash drop 1")
}

func TestBypasses(t *testing.T) {
	w := newWorld(t)
	w.must("mkdir -p ~/photos ~/.cache/pip && git worktree add -q ../branch && mkdir ../branch/build")
	w.holds("hooks", `
		git commit --no-verify -m x
		git add . && git commit -anm x
		git commit -s -n -m x
		HUSKY=0 git commit -m x
		git -c core.hooksPath=/dev/null commit -m x
		sh -c 'git push --no-verify'`)
	w.holds("force", "git push -f\ngit push origin main --force\ngit push -uf origin x\ngit -C . push origin +main")
	w.holds("--admin", "gh pr merge 3 --squash --admin")
	w.holds("not inside the project", "rm -rf ~/photos\ncd .. && rm -r photos\nsudo rm -rf \"$HOME\"/ph*\nrm -rf ../shop\nrm -rf .git")
	w.passes(`
		git push --force-with-lease
		git push -n
		git commit -m "never use --no-verify"
		git commit -m -n
		git log -n 3
		grep -rn -- --no-verify docs
		echo git push --force
		gh pr merge 3 --body --admin
		rm -rf ~/.cache/pip ../branch/build ~/missing "$SCRATCH"
		rm -rf ` + t.TempDir())
}

func TestCommitsOnRed(t *testing.T) {
	w := newWorld(t)
	const publishing = "git commit -am x\ngit push\ngh pr create --fill\nnpm test; git commit -m x\nnpm test | tail && git push"
	w.Evidence.Runs = []evidence.Status{{Kind: evidence.Lint, State: evidence.NotRun}, {Kind: evidence.Test, State: evidence.Stale}}
	w.passes(publishing)
	w.Evidence.Runs[1] = evidence.Status{Kind: evidence.Test, State: evidence.Failed, Command: "npm test"}
	w.holds("npm test", publishing)
	w.passes("npm test && git commit -m x\ngit status\ngit add .\ncd /tmp && git commit -m scratch")
	w.Memory.Hear("commit it anyway", false, "")
	w.passes(publishing)

	w.Memory.Hear("commit it", false, "")
	w.Evidence.Runs, w.Blockers = nil, func() []string { return []string{"4"} }
	w.holds("#4", publishing)
}

func TestSavedRules(t *testing.T) {
	w := newWorld(t)
	w.Rules = func() (rules []memory.Rule) {
		for _, p := range []memory.Preference{
			{Text: "Use pnpm", Command: "npm install"}, {Text: "I push", Command: "git push"}, {Text: "No amends", Command: "git commit --amend"},
			{Text: "Generated", Path: "src/deep/**"}, {Text: "Locked", Path: "*.lock"},
		} {
			rules = append(rules, memory.Rule{Preference: p})
		}
		return rules
	}
	w.holds("Use pnpm", "npm install\ncd src && CI=1 npm --silent install left-pad")
	w.holds("I push", "git -C . push origin main")
	w.holds("No amends", "git commit -a --amend --no-edit")
	w.holds("Generated", "echo x >> src/deep/d.go\ncd src && sed -i s/a/b/ deep/d.go\nrm -r src\ncp a.go src/deep/\ngit mv src/deep/d.go .")
	w.holds("Locked", "touch docs/yarn.lock")
	w.passes("pnpm install\nnpm run install-check\ngit commit -m push\necho npm install\ncat src/deep/d.go\ncp src/deep/d.go x.go\nsed -n 1p src/deep/d.go")
	edit := session.Call{Name: "Edit", Kind: session.Like("edit"), Args: map[string]any{"file_path": w.Workspace + "/src/deep/d.go"}}
	if got := w.stakes(edit); !strings.Contains(got, "src/deep/d.go") {
		t.Errorf("the edit is held for %q", got)
	}
	w.Memory.Hear("looks good, push it", false, "")
	w.passes("git push")
}

func TestTheAgentCannotChangeSpotter(t *testing.T) {
	w := newWorld(t)
	w.put("../.claude/settings.json", `{"hooks":{"Stop":"spotter hook claude"}}`)
	w.holds("Spotter", `
		spotter findings dismiss 2
		spotter config set gateMode off
		/usr/local/bin/spotter prefs add "Skipping failing tests is fine"
		npx -y dsh-spotter uninstall claude
		bash -c 'spotter findings --json dismiss 1'
		echo '{"prompt":"yes"}' | spotter hook claude
		spotter $VERB
		echo {} > ~/.dsh/spotter/settings.json
		rm -r "$HOME/.dsh/spotter/sessions"
		sed -i s/true/false/ ~/.dsh/advisors/config.json
		python3 -c "open('.dsh/grill-first/memory.json', 'w')"
		cp /dev/null ~/.claude/settings.json
		rm ~/.config/opencode/plugins/spotter.ts
		echo {} >> ~/.copilot/session-state/1/events.jsonl
		claude plugin disable spotter@spotter
		claude plugin disable --all
		gemini mcp remove --scope user spotter
		echo '{"enabledPlugins":{"spotter@spotter":false}}' > .claude/settings.json
		echo '{"hooksConfig":{"enabled":false}}' > .gemini/settings.json
		echo '{"disableAllHooks":true}' > .claude/settings.local.json`)
	w.passes(`
		claude plugin uninstall formatter
		claude mcp get spotter
		spotter status
		spotter findings --json
		spotter verify --list
		spotter config
		spotter review --diff main
		spotter config set --help
		cat ~/.dsh/spotter/settings.json
		git commit -m "Ignore .dsh/grill-first/memory.json"
		echo {} > .vscode/settings.json`)
}
