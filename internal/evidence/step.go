package evidence

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// MaxQuote is the length in characters of a text that is kept or quoted.
const MaxQuote = 200

// Clip makes a text fit to keep or quote: masked, short and on one line.
func Clip(s string) string {
	line, _, _ := strings.Cut(secret.Head(strings.TrimSpace(s), MaxQuote), "\n")
	return strings.TrimSpace(text.Plain(line))
}

// Named is a command that counts as a check because the project or the brief says so.
type Named struct {
	Command string `json:"command"`
	Kind    Kind   `json:"kind"`             // Other if it is not known
	Folder  string `json:"folder,omitempty"` // from the project's top
}

// Step is a finished tool call, read once for the evidence and all the checks.
type Step struct {
	session.Event
	Commands []shell.Command
	Runs     []shell.Run
	Edits    []session.Change // the changes that are surely the agent's, with clean paths
	// These say that the step's `spotter verify`, or all of its runs, checked other code than the agent's.
	VerifiesElsewhere, RunsElsewhere bool

	named []int // the indexes of the commands that are named checks
}

// ReadStep reads a tool event, unmasked and with its Changes filled in.
func ReadStep(e session.Event, named []Named) *Step {
	s := &Step{Event: e}
	if e.Command() != "" {
		script := e.Script()
		s.Commands, s.Runs = script.Commands(), script.Runs()
		s.Runs = slices.DeleteFunc(slices.Clone(s.Runs), func(r shell.Run) bool { return RunsVerify(r.Command) })
		for _, check := range named {
			s.recognise(check)
		}
	}
	for _, change := range e.Changes {
		if !change.Unsure {
			change.Path = source.Clean(change.Path)
			s.Edits = append(s.Edits, change)
		}
	}
	return s
}

// recognise makes a run of each command that ends as a named check does.
func (s *Step) recognise(check Named) {
	wanted := shell.Parse(check.Command, shell.DialectOf(s.Tool())).Commands()
	if len(wanted) == 0 {
		return
	}
	args := wanted[len(wanted)-1].Args
	words := commandWords(strings.Join(args, " "))
	for i, c := range s.Commands {
		if !text.AllWithin(words, commandWords(strings.Join(c.Args, " "))) {
			continue
		}
		at, known := slices.BinarySearchFunc(s.Runs, i, func(r shell.Run, i int) int { return r.Index - i })
		if !startsProgram(c, args[0], known) {
			continue
		}
		s.named = append(s.named, i)
		if !known {
			s.Runs = slices.Insert(s.Runs, at, shell.Run{Command: c, Index: i, Program: c.Args[0]})
		}
		if s.Runs[at].Kind == shell.Other {
			s.Runs[at].Kind = shell.RunKind(max(0, slices.Index(kindsOfRun[:], check.Kind)))
		}
	}
}

// startsProgram tells "bash scripts/check" from "cat scripts/check". isRun says whether c is known to run something.
func startsProgram(c shell.Command, program string, isRun bool) bool {
	is := func(arg string) bool { return path.Base(arg) == path.Base(program) }
	if isRun && strings.Contains(program, "/") {
		return slices.ContainsFunc(c.Args[:min(2, len(c.Args))], is)
	}
	return isRun || c.Change && (is(c.Args[0]) || text.Among(c.Args[0], "npx bunx uv uvx pnpm yarn poetry bundle"))
}

// commandWords returns the words of a command, without those that people leave out.
func commandWords(command string) []string {
	return slices.DeleteFunc(text.NameWords(command), func(word string) bool { return text.Among(word, "run exec npx") })
}

var kindsOfRun = [...]Kind{shell.Other: Other, shell.Test: Test, shell.Build: Build, shell.Types: Types, shell.Lint: Lint, shell.Format: Format}

// KindOf returns what a command checks.
func KindOf(r shell.Run) Kind { return kindsOfRun[r.Kind] }

// GitVerb returns a git command's verb and the arguments after it, or "".
func GitVerb(c shell.Command) (verb string, args []string) {
	args = c.Args
	if args[0] == "rtk" {
		args = args[1:]
	}
	if len(args) == 0 || args[0] != "git" {
		return "", nil
	}
	for i := 1; i < len(args); i++ {
		if text.Among(args[i], "-C -c --git-dir --work-tree") {
			i++
		} else if !strings.HasPrefix(args[i], "-") {
			return args[i], args[i+1:]
		}
	}
	return "", nil
}

// FolderOf returns where one of the step's commands runs, from the session's folder.
func (s *Step) FolderOf(c shell.Command) string {
	if source.IsAbsolute(c.Dir) {
		return c.Dir
	}
	return path.Join(s.Arg("workdir"), c.Dir)
}

// RunsGit reports whether the step has a git command with one of these verbs.
func (s *Step) RunsGit(verbs string) bool {
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool {
		verb, _ := GitVerb(c)
		return text.Among(verb, verbs)
	})
}

// Restored returns the files that the step puts back to an earlier version; "." is all of them.
func (s *Step) Restored() (files []string) {
	for _, c := range s.Commands {
		files = append(files, restoredBy(c)...)
	}
	return files
}

func restoredBy(c shell.Command) []string {
	verb, args := GitVerb(c)
	switch {
	case verb == "revert" || verb == "reset" && slices.Contains(args, "--hard"):
		return []string{"."}
	case text.Among(verb, "restore checkout") && !slices.Contains(args, "--staged"):
		return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg != "." && !source.IsCode(arg) && !slices.Contains(args, "--") })
	case len(c.Args) >= 3 && text.Among(c.Args[0], "cp mv"):
		from := source.Clean(c.Args[len(c.Args)-2])
		if source.IsScratch(from) || text.HasAny(from, "backup", "fixed", ".old", ".save") {
			return c.Args[len(c.Args)-1:]
		}
	}
	return nil
}

// OnlyToolsWrote reports whether a step's changes come from a formatter, from git
// or from a run, and so are nothing that the agent wrote.
func (s *Step) OnlyToolsWrote() bool {
	checks := slices.DeleteFunc(slices.Clone(s.Runs), func(r shell.Run) bool { return r.Kind == shell.Other })
	if len(checks) == 0 && !s.RunsGit("stash commit pull merge rebase switch") {
		return false
	}
	return len(s.Edits) == 0 || !slices.ContainsFunc(s.StatedChanges(), func(stated session.Change) bool {
		formats := func(r shell.Run) bool { return r.Kind == shell.Format && slices.Contains(r.Args, stated.Path) }
		return !slices.ContainsFunc(checks, formats) && !source.IsScratch(source.Clean(stated.Path))
	})
}

// exitOf says what the call's exit code shows of one command: perhaps nothing.
func (s *Step) exitOf(c shell.Command) (succeeded, mayHaveFailed bool) {
	if s.Exit == nil || c.ExitHidden {
		return false, false
	}
	return *s.Exit == 0, *s.Exit != 0
}
