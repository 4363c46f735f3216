package gitcmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
)

// environment returns the few variables that git needs. Many others, of git and
// of the system's loader, name programs.
func (g Git) environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		switch strings.ToUpper(name) {
		case "HOME", "XDG_CONFIG_HOME", "TMPDIR", "SUDO_UID", "LANG", "LC_ALL", "LC_MESSAGES", "TZ",
			"USERPROFILE", "HOMEDRIVE", "HOMEPATH", "SYSTEMROOT", "PROGRAMDATA", "TEMP", "TMP":
			return false
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
			"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM":
			return !g.Inherit
		}
		return !g.Inherit || !strings.HasPrefix(name, "GIT_CONFIG_")
	})
}

// FindProgram returns the first program of a name on the PATH that the project in
// dir did not bring, and the PATH without that project's folders.
func FindProgram(name, dir string) (program, path string, err error) {
	projects := projectsAround(dir)
	brought := func(file string) bool { return !filepath.IsAbs(file) || inAny(projects, file) }
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), brought)
	for _, folder := range folders {
		if program, err := exec.LookPath(filepath.Join(folder, name)); err == nil && !brought(program) {
			return program, strings.Join(folders, string(filepath.ListSeparator)), nil
		}
	}
	return "", "", fmt.Errorf("%s: %w", name, exec.ErrNotFound)
}

// InProject reports whether a file belongs to the project in dir.
func InProject(dir, file string) bool { return inAny(projectsAround(dir), file) }

// inAny goes by the name and by where its links lead.
func inAny(projects []string, file string) bool {
	real := store.RealPath(file)
	return slices.ContainsFunc(projects, func(project string) bool { return store.Within(project, file) || store.Within(project, real) })
}

// projectsAround returns the work trees that hold dir. The home folder is none,
// even if it is kept in git: programs are installed there.
func projectsAround(dir string) (projects []string) {
	home, _ := os.UserHomeDir() // Without one, only the top of the disk is exempt.
	home = store.RealPath(home)
	for folder := store.RealPath(store.Absolute(dir)); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if !store.Within(folder, home) && store.Exists(filepath.Join(folder, ".git")) {
			projects = append(projects, folder)
		}
	}
	return projects
}
