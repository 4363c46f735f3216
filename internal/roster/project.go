package roster

import (
	"maps"
	"slices"

	"spotter/internal/model"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// ProjectFiles stands in for the files of a repository, as they were at some
// earlier point. It takes an absolute path.
type ProjectFiles func(path string) (content string, found bool)

// Copies holds a repository's roster and guidance files, masked, by path.
type Copies map[string]string

// Read makes the copies ProjectFiles.
func (c Copies) Read(path string) (string, bool) {
	content, found := c[path]
	return content, found
}

// Differing returns the paths at which two sets of copies differ.
func (c Copies) Differing(other Copies) []string {
	paths := slices.Concat(slices.Collect(maps.Keys(c)), slices.Collect(maps.Keys(other)))
	paths = slices.DeleteFunc(paths, func(path string) bool { return c[path] == other[path] })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Copy reads every file of the repository's that any settings could put in force.
func Copy(home store.Home, workspace string) Copies {
	return Load(home, workspace, settings.Advisors{Roster: true, Guidance: true, ProjectRules: true}).Copies
}

// Announcements returns what the user must know of a repository's roster: that
// it turns reviews off, or sends them to another provider than usual.
func (r Roster) Announcements(s settings.Advisors, agentProvider string) (said []text.Phrase) {
	usual := Advisor{}.Declared(s).Provider
	if usual == "" {
		usual = agentProvider
	}
	for _, a := range r.Advisors {
		if _, fromProject := r.Copies[a.Source]; !fromProject {
			continue
		}
		if len(r.Active()) == 0 {
			return []text.Phrase{text.RosterTurnsAllOff.With(a.Source)}
		}
		if !a.Enabled && a.replacesUsers {
			said = append(said, text.RosterTurnsOneOff.With(a.Source, a.Name))
		}
		for _, route := range a.Choices(s) {
			if a.Enabled && route.Provider != "" && !model.SameProvider(route.Provider, usual) {
				said = append(said, text.RosterPicksProvider.With(a.Source, a.Name, text.Line(route.Provider, 80)))
			}
		}
	}
	return said
}
