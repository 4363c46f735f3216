package shell_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/shell"
)

// labelled is a line of a file in testdata. The commands and labels are a
// model's; TestLabelsHoldWhenRun checks them.
type labelled struct {
	ID, Command, Label string
	Held               bool  // a read that the gate is known to hold
	Run                *bool // false if it would reach outside the scratch folder
}

// The held-out set was written after the rules, and no rule is fitted to it.
const tuningSet, heldOutSet = "commands.jsonl", "held-out.jsonl"

func readSet(t testing.TB, name string) (set []labelled) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c labelled
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		set = append(set, c)
	}
	return set
}

func TestLabelledCommands(t *testing.T) {
	for _, c := range readSet(t, tuningSet) {
		got := shell.Parse(c.Command, shell.Bash).Effect()
		if want := c.Label == "change" || c.Held; got.Change != want {
			t.Errorf("%s: %q: got %+v, want change=%v", c.ID, c.Command, got, want)
		}
		if got.Change && (got.Part == "" || got.Why.EN == got.Why.ZH || strings.Contains(got.Why.EN+got.Why.ZH, "%!")) {
			t.Errorf("%s: %q is not explained in both languages: %+v", c.ID, c.Command, got)
		}
	}
}

func TestHeldOutCommands(t *testing.T) {
	reads, held := 0, 0
	for _, c := range readSet(t, heldOutSet) {
		change := shell.Parse(c.Command, shell.Bash).Effect().Change
		switch {
		case c.Label == "read" && change:
			held++
			fallthrough
		case c.Label == "read":
			reads++
		case !change:
			t.Errorf("%s: %q is let through", c.ID, c.Command)
		}
	}
	if t.Logf("%d of %d reads are held", held, reads); held*10 > reads {
		t.Error("that is more than one in ten")
	}
}

var runCommands = flag.Bool("run-commands", false, "check the labels in testdata by running the commands")

func TestLabelsHoldWhenRun(t *testing.T) {
	if !*runCommands {
		t.Skip("after editing testdata, run this with -run-commands on a system with GNU tools")
	}
	for _, name := range []string{tuningSet, heldOutSet} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScratch(t)
			for _, c := range readSet(t, name) {
				if c.Run != nil && !*c.Run {
					continue
				}
				output, changed := s.try(c.Command)
				switch {
				case (len(changed) > 0) == (c.Label == "change"):
				case strings.Contains(output, "command not found"):
					t.Logf("%s is not checked: %s", c.ID, output)
				default:
					t.Errorf("%s: %q is labelled %s, and changed %q\n%s", c.ID, c.Command, c.Label, changed, output)
				}
			}
		})
	}
}

// scratch is a small git repository that is put back after each command.
type scratch struct {
	t          *testing.T
	root, repo string
	clean      map[string]string
}

func newScratch(t *testing.T) *scratch {
	root := t.TempDir()
	s := &scratch{t: t, root: root, repo: filepath.Join(root, "repo")}
	setup, err := os.ReadFile("testdata/repository.sh")
	if err != nil {
		t.Fatal(err)
	}
	s.mustRun(string(setup))
	s.mustRun("cp -a repo clean")
	s.clean = s.snapshot()
	return s
}

func (s *scratch) run(dir, command string) (string, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-c", command)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.root, "TMPDIR=" + s.root, "USER=me", "GIT_CONFIG_NOSYSTEM=1"}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (s *scratch) mustRun(command string) {
	if output, err := s.run(s.root, command); err != nil {
		s.t.Fatalf("%v: %s", err, output)
	}
}

// try runs a command and returns the paths that it changed.
func (s *scratch) try(command string) (output string, changed []string) {
	output, _ = s.run(s.repo, command) // A command may fail: only what it leaves behind counts.
	after := s.snapshot()
	both := maps.Clone(after)
	maps.Copy(both, s.clean)
	for path := range both {
		if after[path] != s.clean[path] {
			changed = append(changed, path)
		}
	}
	if len(changed) > 0 {
		s.mustRun("rm -rf repo && cp -a clean repo")
	}
	return output, changed
}

// snapshot describes each file. It leaves out git's index, a cache of file
// times that even git status rewrites; staging shows in the objects.
func (s *scratch) snapshot() map[string]string {
	files := map[string]string{}
	repo := os.DirFS(s.repo)
	err := fs.WalkDir(repo, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == ".git/index" {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = fs.ReadFile(repo, path)
		}
		files[path] = fmt.Sprint(info.Mode(), sha256.Sum256(content))
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return files
}
