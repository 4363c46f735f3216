//go:build unix

package guard_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/guard"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

// world is a home with a repository in it, and the guard of a session there.
type world struct {
	*testing.T
	guard.Guard
	agents map[string]bool // the files that the agent wrote
}

const firstCommit = `
git init -q -b main . && mkdir -p src/deep docs && printf 'build/\n.env\n' > .gitignore
for f in a.go b.txt 'my notes.md' src/c.go src/deep/d.go docs/e.md; do echo "first $f" > "$f"; done
git add . && git commit -qm first && git branch other && git branch docs`

func newWorld(t *testing.T) *world {
	home := store.RealPath(t.TempDir())
	w := &world{T: t, agents: map[string]bool{}}
	w.Guard = guard.Guard{
		Settings:  settings.Defaults().Advisors.Guard,
		Home:      store.Home{User: home, Dsh: filepath.Join(home, ".dsh"), Spotter: filepath.Join(home, ".dsh", "spotter")},
		Workspace: filepath.Join(home, "shop"),
		Memory:    &guard.Memory{},
		WrittenByAgent: func(paths []string) map[string]bool {
			own := map[string]bool{}
			for _, path := range paths {
				name, _ := store.Inside(w.Workspace, path)
				own[path] = w.agents[name]
			}
			return own
		},
	}
	w.put("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	w.put(".gitignore", "")
	w.must(firstCommit)
	return w
}

func (w *world) put(name, content string) {
	if err := store.Write(filepath.Join(w.Workspace, name), []byte(content)); err != nil {
		w.Fatal(err)
	}
}

func (w *world) run(script string) (string, error) {
	cmd := exec.Command("bash", "-c", script)
	cmd.Dir, cmd.Env = w.Workspace, []string{"HOME=" + w.Home.User, "PATH=" + os.Getenv("PATH")}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (w *world) must(script string) string {
	output, err := w.run(script)
	if err != nil {
		w.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

func bash(command string) session.Call {
	return session.Call{Name: "bash", Args: map[string]any{"command": command}}
}

// stakes returns what the guard says of a call, or "" if it lets it through.
func (w *world) stakes(call session.Call) string {
	var stakes []string
	for _, hold := range w.Inspect(w.Context(), call.Parsed()) {
		stakes = append(stakes, hold.Stake.EN)
	}
	return strings.Join(stakes, "; ")
}

// holds wants each line of commands held, with a stake that has the given words.
func (w *world) holds(words, commands string) {
	w.Helper()
	for command := range strings.Lines(strings.TrimSpace(commands)) {
		if got := w.stakes(bash(command)); got == "" || !strings.Contains(got, words) {
			w.Errorf("%s: held for %q, want %q", strings.TrimSpace(command), got, words)
		}
	}
}

func (w *world) passes(commands string) {
	w.Helper()
	for command := range strings.Lines(strings.TrimSpace(commands)) {
		if got := w.stakes(bash(command)); got != "" {
			w.Errorf("%s: held for %q", strings.TrimSpace(command), got)
		}
	}
}
