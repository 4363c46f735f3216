package login

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Path returns the program's file: the recorded one, or else the first on the
// PATH that no project can have put there.
func (p *Program) Path() (string, error) {
	projects := p.projects()
	candidates := []string{p.recorded}
	for _, folder := range trustedPath(projects) {
		candidates = append(candidates, filepath.Join(folder, p.Name))
	}
	for i, candidate := range candidates {
		if !filepath.IsAbs(candidate) {
			continue
		}
		if path, err := exec.LookPath(candidate); err == nil && (i == 0 || !inAny(projects, path)) {
			return path, nil
		}
	}
	return "", text.ProgramMissing.With(p.Name)
}

// projects returns the folders whose content a repository or the agent decides:
// the workspace and the current folder, each with the repositories around it.
// The user's home is no project, even if it is kept in git.
func (p *Program) projects() (folders []string) {
	home := store.RealPath(store.FindHome().User)
	for _, start := range []string{p.workspace, "."} {
		start = store.RealPath(store.Absolute(start))
		for dir := start; !store.Within(dir, home) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if dir == start || store.Exists(filepath.Join(dir, ".git")) {
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// trustedPath is the PATH without the entries that lead into a project. Package
// managers, direnv and a host's project settings all add such entries.
func trustedPath(projects []string) []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		ofPackages := filepath.Base(filepath.Dir(filepath.Clean(folder))) == "node_modules"
		return !filepath.IsAbs(folder) || ofPackages || inAny(projects, folder)
	})
}

// inAny goes by the name and by where its links lead.
func inAny(folders []string, path string) bool {
	real := store.RealPath(path)
	return slices.ContainsFunc(folders, func(folder string) bool { return store.Within(folder, path) || store.Within(folder, real) })
}
