// Package shell owns what a command line does: which commands it runs, whether
// it only reads, and which files it writes. It never runs anything. Whatever it
// cannot show to be a read is a change.
package shell

import (
	"cmp"
	"slices"
	"strings"

	"spotter/internal/text"
)

const (
	maxBytes = 256 << 10 // of a command line, here-documents included
	maxDepth = 200       // of statements within statements; each | or || is a level
	maxSteps = 100_000   // statements and words looked at
	maxPart  = 160       // characters of a command that an Effect quotes
)

// Dialect is the language of a command line.
type Dialect int

const (
	Bash Dialect = iota
	PowerShell
)

// DialectOf returns the language that the named tool runs.
func DialectOf(tool string) Dialect {
	if strings.EqualFold(tool, "pwsh") || strings.EqualFold(tool, "powershell") {
		return PowerShell
	}
	return Bash
}

// Effect says whether something may make a change and, if so, why.
type Effect struct {
	Change bool
	Part   string // the first part at fault, on one line; not masked
	Why    text.Phrase
}

// Command is one simple command, without wrappers such as env or timeout.
type Command struct {
	Args       []string // never empty; unquoted, or as typed where only known at run time
	AsTyped    []bool   // for each of Args: it is known only at run time
	Env        []string // NAME=value, set for this command alone
	Dir        string   // where cd has led, with slashes; "" is where the script starts
	ExitHidden bool     // its failure need not fail the script
	Background bool
	Piped      bool   // its output goes to another command
	Redirected bool   // its output goes to a file or to /dev/null
	Output     string // that file, as typed where only known at run time
	Appends    bool   // to Output
	Loop       Loop   // the innermost for loop around it
	Change     bool   // the program, with these arguments, may change something
}

// Loop is the head of a for loop over words.
type Loop struct {
	Variable string
	Items    string // as typed
}

// Write is a file that a script names as written or removed.
type Write struct {
	Path    string // absolute, or relative to where the script starts
	Content string // the text written, where the script spells it out
	Append  bool
	Delete  bool
}

// Script is a command line that has been read.
type Script struct {
	effect Effect
	// The effect has two kinds of cause: a program, and all else.
	byProgram []programEffect
	byRest    Effect
	commands  []Command
	writes    []Write
	opaque    bool // it may touch more than writes lists
}

// Parse reads a command line. One that cannot be read is a change.
func Parse(command string, d Dialect) *Script {
	s := &Script{}
	switch {
	case len(command) > maxBytes:
		s.blame(command, text.ShellTooLong.With(maxBytes))
	case d == PowerShell:
		s.readPowerShell(command)
	default:
		s.readBash(command)
	}
	return s
}

// Effect says whether the script may change anything.
func (s *Script) Effect() Effect { return s.effect }

type programEffect struct {
	Effect
	command Command
}

// EffectTrusting is Effect, but takes for reads the commands that start with one
// of these, such as "bd show".
func (s *Script) EffectTrusting(readers []string) Effect {
	if len(readers) == 0 {
		return s.effect
	}
	for _, e := range s.byProgram {
		if !slices.ContainsFunc(readers, e.command.startsWith) {
			return e.Effect
		}
	}
	return s.byRest
}

func (c Command) startsWith(prefix string) bool {
	words := strings.Fields(prefix)
	return len(words) > 0 && len(words) <= len(c.Args) && slices.Equal(words, c.Args[:len(words)])
}

// Commands returns every simple command, in the order in which they start.
func (s *Script) Commands() []Command { return s.commands }

// Writes returns the files that the script names as written or removed.
// Complete means that it can touch no other file.
func (s *Script) Writes() (writes []Write, complete bool) { return s.writes, !s.opaque }

// blame records a part that may change anything.
func (s *Script) blame(part string, why error) {
	s.opaque = true
	s.change(part, why)
}

// change records a part whose changes are all listed in s.writes.
func (s *Script) change(part string, why error) {
	if !s.byRest.Change {
		s.byRest = Effect{Change: true, Part: excerpt(part), Why: text.Of(why)}
	}
	s.effect = cmp.Or(s.effect, s.byRest)
}

// blameProgram is blame for a command whose program is not known to only read.
func (s *Script) blameProgram(command int, part string, why error) {
	effect := Effect{Change: true, Part: excerpt(part), Why: text.Of(why)}
	s.opaque, s.effect = true, cmp.Or(s.effect, effect)
	s.byProgram = append(s.byProgram, programEffect{effect, s.commands[command]})
}

func excerpt(s string) string { return text.Line(text.Head(s, 4*maxPart), maxPart) }
