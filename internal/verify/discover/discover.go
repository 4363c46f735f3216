// Package discover finds a project's checks in its files. It runs nothing, and
// proposes a command only if it can tell that the command is a check.
package discover

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

// MaxChecks bounds what is proposed for one project.
const MaxChecks = 30

const (
	maxCommandChars = 500
	// maxVariants bounds the test runs and the builds of one folder. CI's further ones are for other platforms and options.
	maxVariants = 3
)

// Kind says what a check is for.
type Kind string

const (
	Test      Kind = "test"
	Lint      Kind = "lint"
	Format    Kind = "format"
	Types     Kind = "types"
	Build     Kind = "build"
	Generated Kind = "generated" // it writes files anew, which must then be as they were
	Other     Kind = "other"
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Test, Lint, Format, Types, Build, Generated, Other} }

// Check is one command that a project's changes must pass.
type Check struct {
	Command string `json:"command"`
	Kind    Kind   `json:"kind"`
	Folder  string `json:"folder"` // from the project's top, with slashes
	Source  string `json:"source"` // the file that names it

	ReadsOnly bool `json:"-"` // all that it starts is known to leave the files alone
	Rewrites  bool `json:"-"` // it may rewrite source files
}

// Found is the result of a search.
type Found struct {
	Checks   []Check
	Problems []text.Phrase // files that could not be read
	Paths    []string      // all that the result depends on, whether it exists or not
}

// Checks searches the project at root. CI has the first word; each later
// source adds only the kinds of check that are still missing.
func Checks(root string) Found {
	s := search{project: newProject(root), covered: map[Kind]bool{}}
	for _, candidates := range s.workflowChecks() {
		s.add(candidates)
	}
	s.add(s.pipelineChecks())
	s.add(s.guideChecks())
	s.add(s.taskChecks("."))
	if !s.covered[Test] {
		s.add(s.defaultChecks("."))
	}
	if len(s.checks) == 0 {
		s.add(s.subprojectChecks())
	}
	if !s.spend(0) {
		s.problems = append(s.problems, text.VerifyCutShort)
	}
	return Found{s.checks[:min(len(s.checks), MaxChecks)], s.problems, s.paths()}
}

// Describe returns what can be told of a command that the user names, and
// whether it looks as if it deploys, publishes or uploads.
func Describe(root, folder, command string) (check Check, sendsOut bool) {
	c := newProject(root).candidate(command, folder, "")
	if c.Kind == "" {
		c.Kind = Other
	}
	return c.Check, c.sendsOut
}

// candidate is a command that may be a check.
type candidate struct {
	Check
	effects
	// needsCI means that it cannot run on a developer's machine as CI runs it.
	needsCI bool
	// unconfirmed is the kind that a command which rewrites files gets if its job then looks for changes.
	unconfirmed Kind
}

func (p *project) candidate(command, folder, source string) candidate {
	e := p.follow(command, folder)
	check := Check{Command: command, Kind: e.kind(), Folder: folder, Source: source, ReadsOnly: e.readsOnly(), Rewrites: e.rewrites}
	return candidate{Check: check, effects: e}
}

func (c candidate) isCheck() bool {
	fitsALine := len(c.Command) <= maxCommandChars && c.Command+c.Folder == text.Line(c.Command+c.Folder, 2*maxCommandChars)
	return c.Kind != "" && fitsALine && !c.sendsOut && !c.notLocal
}

// sameAs takes two commands for one check if they differ only in their options.
func (c candidate) sameAs(other Check) bool {
	return c.Kind == other.Kind && c.Folder == other.Folder && slices.Equal(gist(c.Command), gist(other.Command))
}

func gist(command string) []string {
	words := strings.Fields(command)
	if text.Among(words[0], "cmake ctest meson") { // Their operands name a build's variant.
		return words[:1]
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return word == "run" || strings.HasPrefix(word, "-") || strings.Contains(word, "=")
	})
}

type search struct {
	*project
	checks  []Check
	covered map[Kind]bool
}

// variants counts the test runs or the builds that a folder has so far.
func (s *search) variants(kind Kind, folder string) (n int) {
	for _, check := range s.checks {
		if check.Kind == kind && check.Folder == folder && (kind == Test || kind == Build) {
			n++
		}
	}
	return n
}

// add takes the checks of one source.
func (s *search) add(candidates []candidate) {
	var kinds []Kind
	for _, c := range candidates {
		if !c.isCheck() || s.covered[c.Kind] {
			continue
		}
		if c.needsCI {
			kinds = append(kinds, c.Kind) // The same tests under another name would need the same.
		} else if !slices.ContainsFunc(s.checks, c.sameAs) && s.variants(c.Kind, c.Folder) < maxVariants {
			s.checks = append(s.checks, c.Check)
			kinds = append(kinds, c.Kind)
		}
	}
	for _, kind := range kinds {
		s.covered[kind] = true
	}
}
