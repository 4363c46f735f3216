//go:build unix

package guard_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var truthCases = flag.Int("truth-cases", 80, "how many generated commands to run against the guard")

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// dirty gives some files uncommitted content, and returns the lines that the user wrote.
func (w *world) dirty(r *rand.Rand) (users []string) {
	names := []string{"a.go", "b.txt", "my notes.md", "src/c.go", "src/deep/d.go", "docs/e.md", "new.txt", "src/new.go", "draft/f.md", ".env", "build/out.js"}
	for _, i := range r.Perm(len(names))[:r.IntN(5)] {
		name, line := names[i], fmt.Sprintf("uncommitted-%d-line", i)
		w.put(name, line+"\n")
		ignored := name == ".env" || name == "build/out.js"
		if r.IntN(3) == 0 && !ignored {
			w.must("git add -- '" + name + "'")
		}
		if w.agents[name] = r.IntN(3) == 0; !w.agents[name] && name != "build/out.js" {
			users = append(users, line)
		}
	}
	return users
}

func generatedCommand(r *rand.Rand) string {
	tracked := pick(r, ".", "a.go", "'my notes.md'", `my\ notes.md`, "src", "src/", "./src/deep/d.go", "'*.go'", "src/c*.go", "b.txt a.go", "{a.go,b.txt}")
	anyPath := pick(r, "a.go", "new.txt", "draft", "build", "src", ".env", "*.txt", `"$PWD/src/new.go"`, "~/shop/docs", "src/*", "missing")
	command := pick(r,
		"git checkout -- "+tracked, "git checkout "+tracked, "git checkout HEAD -- "+tracked, "git checkout other "+tracked,
		"git checkout "+pick(r, "other", "docs", "-f other", "-qf", "-b new", "--force main"),
		"git switch "+pick(r, "other", "-f other", "--discard-changes other", "-c new"),
		"git restore "+pick(r, "", "--staged ", "-SW ", "--worktree ", "--source=HEAD --staged --worktree ", "-s other -- ")+tracked,
		"git reset "+pick(r, "--hard", "-q --hard HEAD", "--hard other", "--soft HEAD", "", "--ha"),
		"git clean "+pick(r, "-f", "-fd", "-xdf", "-fdX", "-n", "-fdn", "--force -d src", "-fd -e draft", "-d"),
		"rm "+pick(r, "-rf", "-fr", "-r -f", "-f", "--recursive --force", "-Rf --")+" "+anyPath,
		"git rm "+pick(r, "-rf", "-r --cached", "-r")+" "+tracked,
		"git stash && git stash "+pick(r, "drop", "pop", "apply && git stash drop"),
		"git stash -u && git reset --hard && git clean -fd",
		"git add -A && git commit -qm saved && git reset --hard",
		"cd src && "+pick(r, "git checkout .", "git clean -fd", "rm -f new.go ../new.txt", "git restore :/", "git reset --hard"),
		"git -C src/deep "+pick(r, "checkout -- .", "restore ../c.go", "clean -f .."),
		"cd .. && git -C shop -c color.ui=never reset --hard",
		pick(r, "git diff --name-only", "git ls-files -m", "git diff --name-only -- src")+" | tr '\\n' '\\0' | xargs -0 git "+pick(r, "checkout --", "restore"),
		"git ls-files -z --others --exclude-standard | xargs -0 rm -f",
		"for f in "+pick(r, "a.go b.txt", "src/*.go", "$(git diff --name-only src)")+"; do "+pick(r, `git checkout -- "$f"`, `rm "$f"`)+"; done",
		"find "+pick(r, "src", "draft", ". -name '*.txt'", ". -name '*.md' -type f")+pick(r, " -delete", " -exec rm -rf {} +", " -print0 | xargs -0 rm -f"),
		pick(r, "git show HEAD:a.go > a.go", "git checkout-index -af", "git read-tree --reset -u HEAD", "git checkout --theirs a.go", "git diff src | git apply -R"),
		"git "+pick(r, "checkout --", "restore", "clean -fd --")+pick(r, " . ':!src'", " :/src", " ':(exclude)*.go'"),
		pick(r, "git diff > /dev/null", "git diff --stat > ../list", "git commit --dry-run -a")+"; git reset --hard",
		"git stash -u && git stash clear",
		pick(r, "pushd docs && popd", "cd docs && cd -")+" && git checkout .",
		"echo 'git reset --hard' && grep -r 'rm -rf src' docs",
	)
	if strings.ContainsAny(command, "&|;") {
		return pick(r, command, "("+command+")")
	}
	return pick(r, command, command, "env LC_ALL=C "+command, "timeout 20 "+command, "command "+command, "true; "+command+" 2>&1 | cat",
		"bash -c '"+strings.ReplaceAll(command, "'", `'\''`)+"'")
}

// Each generated command runs in a scratch repository. It must have been held
// exactly if a line of the user's is then in no file, index, commit or stash.
func TestTheGuardHoldsWhatWouldBeLost(t *testing.T) {
	for seed := range uint64(*truthCases) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, w := rand.New(rand.NewPCG(seed, 1)), newWorld(t)
			users, command := w.dirty(r), generatedCommand(r)
			before, stakes := w.must("git status --short --ignored"), w.stakes(bash(command))
			_, _ = w.run(command) // Some are refused by git, and lose nothing.
			left := w.must("grep -rh --exclude-dir=.git uncommitted .; git grep -h --cached uncommitted; git log -p -m --all; true")
			lost := false
			for _, line := range users {
				lost = lost || !strings.Contains(left, line)
			}
			if lost != (stakes != "") {
				t.Errorf("%s\nlost: %v, held for: %q\nthe agent's: %v\n%s", command, lost, stakes, w.agents, before)
			}
		})
	}
}
