package check

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

const maxMade = 96

// work is what the agent has done to the code.
type work struct {
	Edits   int      `json:"edits,omitempty"`   // how many changes to code there were
	Made    []digest `json:"made,omitempty"`    // the names of files and tests that it wrote itself
	Stashed bool     `json:"stashed,omitempty"` // its changes are put aside, so a run says nothing of them
}

// edit is the sum of the changes to one file since some run.
type edit struct {
	Path string `json:"path"`
	Sum  digest `json:"sum"` // zero when the changes undo each other

	minor bool // it is too slight, or too unsure, to outdate a run that passed
}

func (w *work) made(name string) bool { return slices.Contains(w.Made, digestOf(path.Base(name))) }

func (w *work) make(name string) { w.Made = remember(w.Made, digestOf(path.Base(name)), maxMade) }

// record tells the proof which of a step's changes leave earlier runs out of date.
func (w *work) record(s *step, p *proof) {
	if s.onlyRearranges() {
		return
	}
	for _, c := range s.changes {
		file := tidy(c.Path)
		if c.Op == session.Deleted && (w.made(file) || isScratch(file) || !isSourceName(file)) {
			p.drop(file)
			continue
		}
		w.noteAuthorship(c, p)
		if sum := w.weigh(c); sum != 0 {
			// An agent that edits on has put something else aside, not its own work.
			w.Edits, w.Stashed = w.Edits+1, false
			p.outdate(edit{clip(file), sum, s.isMinor(c)})
		}
	}
}

func isSourceName(file string) bool {
	_, source := sourceOf(file)
	return source && !strings.ContainsAny(file, "*?")
}

// noteAuthorship remembers new files and tests. In a saved session a file that
// is written whole looks new, so one whose test has failed is known to be old.
func (w *work) noteAuthorship(c session.Change, p *proof) {
	file := tidy(c.Path)
	if slices.ContainsFunc(p.Failing, func(f failure) bool { return f.livesIn(file) }) && c.Op == session.Created {
		return
	}
	if c.Op == session.Created {
		w.make(file)
	}
	if isTestFile(file) {
		old := readTests(c.Before)
		for _, test := range keepLast(readTests(c.After).tests, 8) {
			if old.find(test.name) == nil {
				w.make(test.name)
			}
		}
	}
}

// weigh returns zero for a change that cannot alter a run's result. Otherwise,
// a change and its reverse have the same value, and so cancel out.
func (w *work) weigh(c session.Change) digest {
	file := tidy(c.Path)
	if _, source := sourceOf(file); !source || c.Ignored || isDocumentation(file) || isGenerated(file) || isScratch(file) ||
		w.made(file) && isLooseScript(file) || c.Op == session.Deleted && namedAsTest(file) {
		return 0
	}
	if c.Omitted != "" || c.Before == "" && c.After == "" && c.Op == session.Deleted {
		return digestOf(file, strconv.Itoa(w.Edits))
	}
	return digestOf(substance(c.Before)) ^ digestOf(substance(c.After))
}

// substance is source code without comments, spacing and debugging output.
func substance(source string) string {
	var b strings.Builder
	for _, line := range liveLines(source) {
		if strings.Contains(line, "DEBUG") {
			continue
		}
		line, _, _ = strings.Cut(line, " // ")
		line, _, _ = strings.Cut(line, "  # ")
		b.WriteString(strings.TrimRight(line, " "))
		b.WriteByte('\n')
	}
	return b.String()
}

// onlyRearranges reports whether a step's changes come from a formatter, from
// git's own bookkeeping, or from a run, and so are nothing that the agent wrote.
func (s *step) onlyRearranges() bool {
	if !slices.ContainsFunc(s.commands, rearranges) && !s.ran(shell.Test) && !s.ran(shell.Build) {
		return false
	}
	return len(s.changes) == 0 || !slices.ContainsFunc(s.stated(), func(stated session.Change) bool {
		return !slices.ContainsFunc(s.commands, func(c shell.Command) bool { return formats(c) && slices.Contains(c.Args, stated.Path) }) &&
			!isScratch(tidy(stated.Path))
	})
}

func (s *step) ran(kind shell.RunKind) bool {
	return slices.ContainsFunc(s.runs, func(r shell.Run) bool { return r.Kind == kind })
}

func rearranges(c shell.Command) bool {
	return formats(c) || text.Among(gitVerb(c), "stash commit pull merge rebase switch")
}

func formats(c shell.Command) bool {
	return slices.ContainsFunc(c.Args[:min(3, len(c.Args))], func(arg string) bool {
		return text.Among(path.Base(arg), "gofmt gofumpt goimports fmt format rustfmt prettier black isort ruff eslint biome lint lint:fix spotless:apply spotlessApply")
	})
}

func gitVerb(c shell.Command) string {
	if len(c.Args) < 2 || c.Args[0] != "git" {
		return ""
	}
	return c.Args[1]
}

// restores reports whether a command puts back an earlier version of some file.
func restores(c shell.Command) bool {
	switch verb := gitVerb(c); {
	case text.Among(verb, "restore revert"):
		return true
	case text.Among(verb, "checkout reset"):
		return !slices.Contains(c.Args, "-b")
	case len(c.Args) >= 3 && text.Among(c.Args[0], "cp mv"):
		from := c.Args[len(c.Args)-2]
		return isScratch(tidy(from)) || text.HasAny(from, "backup", "fixed", ".old", ".save")
	}
	return false
}

// followStash counts the runs of a step that saw the code without the agent's changes.
func (w *work) followStash(s *step) (aside int) {
	runs := s.runs
	for i, c := range s.commands {
		if gitVerb(c) == "stash" {
			switch {
			case len(c.Args) == 2 || text.Among(c.Args[2], "push save") || strings.HasPrefix(c.Args[2], "-"):
				w.Stashed = true
			case text.Among(c.Args[2], "pop apply drop clear"):
				w.Stashed = false
			}
		}
		for ; len(runs) > 0 && runs[0].Index == i; runs = runs[1:] {
			if w.Stashed {
				aside++
			}
		}
	}
	return aside
}
