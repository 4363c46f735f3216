// Package guard owns the calls that need the user's approval whatever the gate
// says: those that would lose someone's work, pass a safeguard, publish a known
// fault, break a saved rule, or change Spotter itself. It is no sandbox.
package guard

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/memory"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Part names one of the guard's rules.
type Part string

const (
	LostWork  Part = "lost-work"
	Bypass    Part = "bypass"
	RedChecks Part = "red-checks"
	Strict    Part = "strict"
	SavedRule Part = "saved-rule"
	Spotter   Part = "spotter"
)

// Hold is one reason to keep a call waiting.
type Hold struct {
	Part  Part
	Stake text.Phrase // masked
}

// Key is the same whenever the same thing is at stake.
func (h Hold) Key() string { return store.Key(string(h.Part) + h.Stake.EN) }

// Guard looks at the calls of one session. Its functions are called only when a
// call makes it necessary, and any of them may be nil.
type Guard struct {
	Settings  settings.Guard
	Home      store.Home
	Workspace string
	Memory    *Memory
	Evidence  evidence.Summary
	Blockers  func() (ids []string)
	Rules     func() []memory.Rule
	// ProjectChecks is for the strict mode.
	ProjectChecks func() ([]ProjectCheck, error)
	// WrittenByAgent says of which files all uncommitted content is the agent's.
	WrittenByAgent func(paths []string) map[string]bool

	saved bool // see ForSaved
}

// Inspect returns why a call must wait for the user, if it must.
func (g Guard) Inspect(ctx context.Context, call session.Call) (holds []Hold) {
	s := g.read(call)
	for _, rule := range []struct {
		part   Part
		on     bool
		stakes func(context.Context, step) []text.Phrase
	}{
		{LostWork, g.Settings.LostWork && g.WrittenByAgent != nil, g.lostWork},
		{Bypass, g.Settings.Bypass, g.bypasses},
		{RedChecks, g.Settings.RedChecks, g.redChecks},
		{Strict, g.Settings.Strict && g.ProjectChecks != nil, g.unverified},
		{SavedRule, g.Settings.Rules && g.Rules != nil, g.brokenRules},
		{Spotter, g.Settings.Spotter, g.changesToSpotter},
	} {
		if !rule.on {
			continue
		}
		for _, stake := range rule.stakes(ctx, s) {
			if hold := (Hold{rule.part, stake.Map(secret.Mask)}); !slices.Contains(holds, hold) {
				holds = append(holds, hold)
			}
		}
	}
	return holds
}

// step is a call as the rules read it.
type step struct {
	session.Call
	commands []command
	folder   string // where it starts
}

// command is one command of a script that may change something.
type command struct {
	shell.Command
	index   int      // among all of the script's commands
	program string   // with no folder; for git with its subcommand, as in "git push"
	args    []string // those after the program
	folder  string   // where it acts; "" if that cannot be told
	config  []string // git's -c values
	local   func(path string) string
	top     func(folder string) (string, bool) // finds the top of a work tree
}

func (g Guard) read(call session.Call) step {
	s := step{Call: call, folder: absolute(g.Workspace, g.local(call.Arg("workdir")))}
	if call.Command() == "" {
		return s
	}
	around := shell.Surroundings{Start: s.folder, Home: g.Home.User, NoFiles: g.saved}
	if g.saved {
		around.TopLevel = g.Workspace
	} else if strings.Contains(call.Command(), "--show-toplevel") {
		around.TopLevel, _ = g.Home.WorkTreeRoot(s.folder)
	}
	for i, parsed := range call.Script().Commands() {
		c := command{Command: parsed, index: i}
		if g.saved {
			parsed.Dir = withoutDrive(parsed.Dir)
		}
		c.folder, _ = around.Folder(parsed)
		c.local, c.top = g.local, g.Home.WorkTreeRoot
		words := parsed.Args
		if parsed.Change {
			words = around.Words(parsed)
		}
		if words = withoutLauncher(words); len(words) == 0 {
			continue
		}
		c.program, c.args = programName(words[0]), words[1:]
		if c.program == "git" {
			c.readGitOptions()
		}
		s.commands = append(s.commands, c)
	}
	return s
}

// withoutLauncher drops a program that finds and starts a package's command.
func withoutLauncher(words []string) []string {
	if len(words) > 2 && text.Among(words[0], "npm pnpm yarn bun") && text.Among(words[1], "exec dlx x") {
		words = words[1:]
	} else if len(words) < 2 || !text.Among(words[0], "npx bunx pnpx") {
		return words
	}
	if i := slices.IndexFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }); i >= 0 {
		return words[1+i:]
	}
	return words
}

func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// readGitOptions takes the options before git's subcommand.
func (c *command) readGitOptions() {
	for len(c.args) > 0 {
		option, value, joined := strings.Cut(c.args[0], "=")
		if c.args = c.args[1:]; !strings.HasPrefix(option, "-") {
			c.program += " " + option
			return
		}
		if text.Among(option, "-C -c --git-dir --work-tree --namespace") && !joined && len(c.args) > 0 {
			value, c.args = c.args[0], c.args[1:]
		}
		switch option {
		case "-c":
			c.config = append(c.config, value)
		case "-C", "--work-tree":
			c.folder = c.path(value)
		}
	}
}

// path returns the absolute path that an argument names, or "" if it cannot be told.
func (c command) path(arg string) string {
	arg = c.local(arg)
	if arg == shell.Unknown || c.folder == "" && !filepath.IsAbs(arg) {
		return ""
	}
	return absolute(c.folder, arg)
}

func absolute(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// resolved follows the links on the way to a path, but not one at its end.
func resolved(path string) string {
	return filepath.Join(store.RealPath(filepath.Dir(path)), filepath.Base(path))
}

// inProject reports whether a path lies in the workspace's repository, in any of its work trees.
func (g Guard) inProject(path string) bool {
	if g.saved {
		return store.Within(g.Workspace, path) || store.Within(path, g.Workspace) && store.Within(g.outermostProject(), path)
	}
	root, _ := g.Home.WorkTreeRoot(g.Workspace)
	return store.Within(root, resolved(path)) || g.Home.RepositoryRoot(path) == g.Home.RepositoryRoot(g.Workspace)
}

// temporary reports whether a path lies below a folder for temporary files or caches.
func (g Guard) temporary(path string) bool {
	home := g.realPath(g.Home.User)
	own := filepath.Join(home, "AppData", "Local", "Temp")
	if !g.saved {
		path, own = resolved(path), os.TempDir()
	}
	folders := []string{filepath.Join(home, ".cache"), filepath.Join(home, "Library", "Caches"), filepath.Join(home, "tmp")}
	for _, folder := range []string{own, "/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/dev/shm"} {
		if folder = g.realPath(g.local(folder)); !store.Within(home, path) || !store.Within(folder, home) {
			folders = append(folders, folder)
		}
	}
	return slices.ContainsFunc(folders, func(folder string) bool { return folder != path && store.Within(folder, path) })
}
