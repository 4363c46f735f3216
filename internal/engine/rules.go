package engine

import (
	"path/filepath"
	"sync"

	"spotter/internal/advisor"
	"spotter/internal/roster"
	"spotter/internal/store"
)

// rulesSource gives advisors the rules that the agent was given. Nothing that
// the agent wrote is among them: it must not instruct its own reviewers.
func (s *Session) rulesSource(inForce roster.Roster) func(touched []string) []roster.Rules {
	if !s.settings.Advisors.ProjectRules {
		return nil
	}
	return func(touched []string) []roster.Rules {
		edited := sync.OnceValues(s.editedFiles)
		return inForce.RulesFor(roster.RulesQuery{
			Home: s.config.Home, Host: s.info.Host, Workspace: s.info.Workspace, Touched: touched, Project: s.projectFiles,
			Edited: func(path string) bool {
				if s.projectFiles != nil { // They are from before the changes.
					return false
				}
				files, err := edited()
				return err != nil || files[path]
			},
		})
	}
}

// editedFiles returns the absolute paths of all that the journal shows as changed.
func (s *Session) editedFiles() (map[string]bool, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	files, root := map[string]bool{}, store.RealPath(s.info.Workspace)
	_, err = s.journal().Read(0, v.st.Journal, func(e advisor.Entry) {
		if path := e.ChangedFile(); filepath.IsAbs(path) {
			files[path] = true
		} else if path != "" {
			files[filepath.Join(root, path)] = true
		}
	})
	return files, err
}
