// Package roster owns who reviews: finding roster and guidance files, reading
// them as their writers meant, and choosing each advisor's model. The files of
// a repository are untrusted.
package roster

import (
	"fmt"
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Roster is the advisors and guidance in force in a workspace. Its texts are masked.
type Roster struct {
	Advisors []Advisor // those that are off too
	Guidance []Guidance
	Rules    []Rules // the agent's, in the workspace and above it
	Warnings []text.Phrase
	Copies   Copies // the repository's files that it was read from
}

// Advisor is one reviewer.
type Advisor struct {
	Name         string
	Slug         string // unique in its roster, and safe in a path
	Enabled      bool
	Tools        []string
	Instructions string // from the settings, the roster files and its entry
	Source       string // a file's path, FromSettings or BuiltIn

	wish          wish
	replacesUsers bool // it took the place of an advisor that the user had on
}

// Sources of an advisor that are no file.
const (
	FromSettings = "settings"
	BuiltIn      = "built-in"
)

// Load reads the roster afresh. It never fails: a bad file or entry costs only
// itself, and a warning.
func Load(home store.Home, workspace string, s settings.Advisors) Roster {
	return LoadFrom(home, workspace, s, nil)
}

// LoadFrom is Load, with the repository's files taken from project if that is not nil.
func LoadFrom(home store.Home, workspace string, s settings.Advisors, project ProjectFiles) Roster {
	l := newLoader(home, workspace)
	l.project = project
	var r Roster
	r.Advisors = l.advisors(s)
	if s.Guidance {
		r.Guidance = l.guidance()
	}
	if s.ProjectRules {
		r.Rules = l.projectRules(store.RealPath(workspace))
	}
	r.Warnings, r.Copies = l.warnings, l.copies
	return r
}

// Active returns the advisors that are on.
func (r Roster) Active() []Advisor {
	return slices.DeleteFunc(slices.Clone(r.Advisors), func(a Advisor) bool { return !a.Enabled })
}

// advisors takes the settings' own entries, else those of the files, else the
// built-in advisor. The last is only for people who have named nobody, not for
// those who have turned everybody off.
func (l *loader) advisors(s settings.Advisors) []Advisor {
	advisors := l.entries(origin{path: FromSettings, place: l.places[0]}, s.Entries)
	var shared string
	if s.Roster && !slices.ContainsFunc(advisors, func(a Advisor) bool { return a.Enabled }) {
		var found []Advisor
		found, shared = l.rosterFiles()
		advisors = append(advisors, l.capped(found, s.MaxAdvisors)...)
	}
	if len(advisors) == 0 {
		advisors = []Advisor{{Name: "Advisor", Slug: "advisor", Enabled: true, Tools: allTools(), Source: BuiltIn}}
	}
	common := paragraphs(secret.Mask(s.Instructions), shared)
	taken := map[string]int{}
	for i := range advisors {
		a := &advisors[i]
		if a.Enabled {
			a.Instructions = paragraphs(common, a.Instructions)
		}
		if taken[a.Slug]++; taken[a.Slug] > 1 { // The settings may use a name twice.
			a.Slug = fmt.Sprintf("%s.%d", a.Slug, taken[a.Slug])
		}
	}
	return advisors
}

// rosterFiles merges all files: a later entry takes the place of an earlier one
// with its name, and instructions add up.
func (l *loader) rosterFiles() (advisors []Advisor, instructions string) {
	var shared []passage
	position := map[string]int{}
	for from, content := range l.files("WATCHDOG.yml", "WATCHDOG.yaml", "ADVISORS.yml", "ADVISORS.yaml") {
		found, instructions := l.rosterFile(from, content)
		shared = append(shared, passage{origin: from, text: instructions})
		for _, a := range found {
			i, seen := position[a.Slug]
			if !seen {
				position[a.Slug] = len(advisors)
				advisors = append(advisors, a)
				continue
			}
			if advisors[i].Source == a.Source {
				l.warn(a.Source, text.AdvisorTwice.With(a.Name))
			}
			_, wasProjects := l.copies[advisors[i].Source]
			a.replacesUsers = advisors[i].replacesUsers || advisors[i].Enabled && !wasProjects
			advisors[i] = a
		}
	}
	for _, p := range l.nearestFirst(shared, maxInstructionChars, maxInstructionChars) {
		instructions = paragraphs(instructions, p.text)
	}
	return advisors, instructions
}

// capped turns off the advisors past the limit. The user's own come first, so a
// repository cannot crowd them out.
func (l *loader) capped(advisors []Advisor, limit int) []Advisor {
	var over []string
	on := 0
	for i, a := range advisors {
		if !a.Enabled {
			continue
		}
		if on++; on > limit {
			advisors[i].Enabled = false
			over = append(over, a.Name)
		}
	}
	if len(over) > 0 {
		l.warn("advisors.maxAdvisors", text.TooManyAdvisors.With(on, limit, listed(over)))
	}
	return advisors
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}

// listed joins names from a file for a message.
func listed(names []string) string { return text.Line(strings.Join(names, ", "), 200) }
