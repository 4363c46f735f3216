package engine

import (
	"errors"
	"fmt"
	"strings"

	"spotter/internal/roster"
	"spotter/internal/store"
	"spotter/internal/text"
)

// copiesFile holds the repository's roster and guidance as they were when the
// user last wrote. The agent can edit the files, and must not choose its own reviewers.
const copiesFile = "roster.json"

// copyRoster puts the repository's files in force as they are now, and tells
// the user what they need to know about them.
func (t *tx) copyRoster() {
	now := roster.Copy(t.config.Home, t.info.Workspace)
	earlier, damage := t.rosterCopies()
	changed := now.Differing(earlier)
	if t.st.RosterOf == t.info.Workspace && len(changed) > 0 {
		t.tellOnce(changeKey(now), Notice{Phrase: text.ProjectFilesApply.With(listedPaths(changed))})
	}
	if t.st.RosterOf = t.info.Workspace; len(changed) > 0 || damage != nil {
		file, err := store.Document(t.path(copiesFile), formatVersion, now)
		t.extraFiles, t.err = append(t.extraFiles, file), errors.Join(t.err, err)
	}
	if len(now) > 0 {
		for _, fact := range roster.Load(t.config.Home, t.info.Workspace, t.settings.Advisors).Announcements(t.settings.Advisors, t.info.Provider) {
			t.tell(fact)
		}
	}
}

func (s *Session) rosterCopies() (copies roster.Copies, err error) {
	err = store.Load(s.path(copiesFile), formatVersion, &copies)
	return copies, err
}

// rosterInForce returns the roster by which a review goes.
func (s *Session) rosterInForce() roster.Roster {
	home, values := s.config.Home, s.settings.Advisors
	live := roster.Load(home, s.info.Workspace, values)
	if s.projectFiles != nil {
		found := roster.LoadFrom(home, s.info.Workspace, values, s.projectFiles)
		if changed := live.Copies.Differing(found.Copies); len(changed) > 0 {
			found.Warnings = append(found.Warnings, text.ProjectFilesOfBase.With(listedPaths(changed)))
		}
		found.Warnings = append(found.Warnings, found.Announcements(values, s.info.Provider)...)
		return found
	}
	v, err := s.view()
	if err == nil && v.st.RosterOf == "" {
		live.Warnings = append(live.Warnings, live.Announcements(values, s.info.Provider)...)
		return live
	}
	copies, _ := s.rosterCopies() // Without them, no file of the repository's applies.
	earlier := roster.LoadFrom(home, v.st.RosterOf, values, copies.Read)
	changed := live.Copies.Differing(earlier.Copies)
	if len(changed) == 0 {
		return live
	}
	if v.st.RosterOf == s.info.Workspace { // Otherwise the agent has only moved to another worktree.
		earlier.Warnings = append(earlier.Warnings, text.ProjectFilesWait.With(listedPaths(changed)))
	}
	return earlier
}

func changeKey(copies roster.Copies) string { return "roster " + store.Key(fmt.Sprint(copies)) }

func listedPaths(paths []string) string { return text.Line(strings.Join(paths, ", "), 400) }
