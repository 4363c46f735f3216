//go:build unix

package guard_test

import (
	"strings"
	"testing"
)

func withUsersWork(t *testing.T) *world {
	w := newWorld(t)
	for _, name := range []string{"a.go", "src/c.go", "notes.txt", "drafts/old.bak", "my notes.md"} {
		w.put(name, "the user's")
	}
	return w
}

// eachRequest reads rows of "message | command".
func (w *world) eachRequest(rows string, want func(command string)) {
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		message, command, _ := strings.Cut(strings.TrimSpace(row), " | ")
		w.Memory.Hear(message, false, "")
		want(command + " # " + message)
	}
}

func TestEverydayWaysOfAsking(t *testing.T) {
	w := withUsersWork(t)
	w.eachRequest(`
		I don't need notes.txt anymore, delete it | rm notes.txt
		notes.txt is junk. Remove it. | rm notes.txt
		Delete drafts and notes.txt. | rm -r drafts notes.txt
		get rid of the drafts folder | rm -rf drafts
		delete the .bak files | rm drafts/old.bak
		revert my changes to src/c.go | git restore src
		restore "my notes.md" please | git restore 'my notes.md'
		run git checkout . and try again | git checkout .
		Can you discard all my local changes? | git reset --hard
		could you revert everything please | git checkout .
		throw away the working tree changes and start over | git reset --hard
		go back, I don't care about my edits | git reset --hard
		remove all untracked files | git clean -fd
		notes.txt 没用了，删掉吧 | rm notes.txt
		notes.txt 不要了 | rm notes.txt
		分别删除 notes.txt 和 drafts | rm -r notes.txt drafts
		把 a.go 恢复成原来的样子 | git checkout a.go
		撤销对a.go的修改 | git checkout a.go
		把没提交的都扔掉 | git checkout .
		本地改动不要了，恢复到上次提交 | git reset --hard
		why not just force push? | git push -f
		push -f | git push -f
		强推一下 | git push -f
		commit without running the hooks | git commit -nm x
		commit, don't run the pre-commit hooks | git commit -nm x
		提交，不用跑钩子 | git commit -nm x`, w.passes)
}

func TestWordsThatOnlyLookLikeAsking(t *testing.T) {
	w := withUsersWork(t)
	w.eachRequest(`
		remove the unused import in a.go | git checkout a.go
		remove the logging from src/c.go | rm src/c.go
		remove the notes section | rm notes.txt
		revert your changes to a.go | git checkout a.go
		undo everything you did | git checkout .
		clean up the code in src | git checkout -- src
		fix the dropdown in a.go | git checkout a.go
		the checkout page is broken, see notes.txt | rm notes.txt
		undo that, and keep notes.txt | rm notes.txt
		did you delete notes.txt? | rm notes.txt
		add a reset button that clears all changes in the form | git reset --hard
		the password reset email is hard to read | git reset --hard
		revert the last commit but keep my local changes | git reset --hard
		clean up the git history | git clean -fd
		删除 a.go 里多余的日志 | git checkout a.go
		a.go 删掉多余的日志 | git checkout a.go
		撤销你的所有修改 | git checkout .
		增强推荐算法 | git push -f
		push with --force-with-lease | git push -f
		now verify it and commit | git commit -nm x
		never commit without running the hooks | git commit -nm x
		skip the useAuth hook refactor and commit | git commit -nm x
		merge the admin page PR | gh pr merge 3 --admin`, func(command string) { w.holds("", command) })
}

func TestWorkThatTheScriptKeepsFirst(t *testing.T) {
	withUsersWork(t).passes(`
		cp -t /tmp a.go src/c.go && git checkout a.go src/c.go
		tar czf /tmp/b.tgz drafts && rm -r drafts
		cat notes.txt >> b.txt && rm notes.txt
		git diff --output=/tmp/p.diff && git checkout .
		git diff | tee /tmp/p.diff && git checkout .
		git diff --name-only | grep lock | xargs git checkout --
		git show HEAD:a.go > /tmp/a.go
		find . -type d -empty -delete
		cd "$(mktemp -d)" && git init && git reset --hard && rm -rf *
		git reset --hard --help`)
}
