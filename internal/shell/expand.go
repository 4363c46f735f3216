package shell

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// Surroundings is what a script's words can be expanded against without running anything.
type Surroundings struct {
	Start    string // the folder in which the script starts
	Home     string
	TopLevel string // what `git rev-parse --show-toplevel` would print
	NoFiles  bool   // the script ran elsewhere or long ago, so wildcards stay as they are
}

// Folder returns where a command runs, if that can be told.
func (s Surroundings) Folder(c Command) (string, bool) {
	folder := s.Start
	if path.IsAbs(c.Dir) {
		folder = filepath.VolumeName(s.Start) + string(filepath.Separator)
	}
	for part := range strings.SplitSeq(c.Dir, "/") {
		switch part = strings.Trim(part, `"`); {
		case part == "~", part == "$HOME", part == "${HOME}":
			folder = s.Home
		case part == "$(git rev-parse --show-toplevel)":
			folder = s.TopLevel
		case strings.ContainsAny(part, "$`"):
			return "", false
		default:
			folder = filepath.Join(folder, part)
		}
	}
	return folder, true
}

// Words returns a command's arguments with braces, wildcards and the home folder
// expanded. One that is known only at run time becomes Unknown.
func (s Surroundings) Words(c Command) (words []string) {
	folder, _ := s.Folder(c)
	for i, arg := range c.Args {
		if i >= len(c.AsTyped) || !c.AsTyped[i] {
			words = append(words, arg)
		} else if c.Loop.Variable != "" && text.HasAny(arg, "$"+c.Loop.Variable, "${"+c.Loop.Variable) {
			words = append(words, s.expandInLoop(arg, folder, c.Loop)...)
		} else {
			words = append(words, s.expand(arg, folder)...)
		}
	}
	return words
}

// maxRounds is how many of a loop's items are looked at.
const maxRounds = 1000

// expandInLoop returns what a word becomes in all rounds of a loop.
func (s Surroundings) expandInLoop(typed, folder string, loop Loop) (words []string) {
	items := s.expand(loop.Items, folder)
	for _, item := range items[:min(len(items), maxRounds)] {
		if item == Unknown {
			return []string{Unknown}
		}
		words = append(words, s.expand(typed, folder, loop.Variable+"="+item)...)
	}
	return words
}

// Unknown stands for an argument whose value cannot be told.
const Unknown = "\x00"

func (s Surroundings) expand(typed, folder string, assigned ...string) []string {
	var words []*syntax.Word
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(typed)) {
		if err != nil {
			return []string{Unknown}
		}
		words = append(words, word)
	}
	// A range such as {1..999999999} would take all memory.
	if typed == "…" || folder == "" || strings.Count(typed, "{") > 4 || strings.Contains(typed, "{") && strings.Contains(typed, "..") {
		return []string{Unknown}
	}
	temporary, readDir := os.TempDir(), os.ReadDir
	if s.NoFiles {
		temporary, readDir = "/tmp", nil
	}
	variables := expand.ListEnviron(append(assigned, "HOME="+s.Home, "PWD="+folder, "TMPDIR="+temporary)...)
	fields, err := expand.Fields(&expand.Config{Env: variables, ReadDir2: readDir, NoUnset: true}, words...)
	if err != nil {
		return []string{Unknown}
	}
	return fields
}

func inexact(values []value) []bool {
	out := make([]bool, len(values))
	for i, v := range values {
		out[i] = !v.exact
	}
	return out
}
