package memory

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	projectFile = ".dsh/grill-first/memory.json"
	// ignoreRules keep a new project file, and a save in progress, out of git.
	ignoreRules = "# Spotter's memory of this project. To share it: git add -f memory.json\n/.gitignore\n/memory.json*\n"
)

func globalFolder(home store.Home) string {
	if folder := os.Getenv("DSH_GRILL_HOME"); folder != "" {
		return store.Absolute(folder)
	}
	folder := filepath.Join(home.Dsh, "grill-first")
	if former := filepath.Join(home.User, ".dsh", "grill-first"); !store.Exists(folder) && store.Exists(former) {
		return former // dsh-grill-first wrote here whatever DSH_HOME said.
	}
	return folder
}

// projectFolder returns the nearest folder of the work tree that already has a
// memory file, or else the repository's root, which all its worktrees share.
func projectFolder(home store.Home, workspace string) string {
	if folder := os.Getenv("DSH_GRILL_WORKSPACE"); folder != "" {
		return store.Absolute(folder)
	}
	workspace = store.RealPath(store.Absolute(workspace))
	root, _ := home.WorkTreeRoot(workspace)
	for folder := workspace; ; folder = filepath.Dir(folder) {
		if store.Exists(filepath.Join(folder, projectFile)) {
			return folder
		}
		if folder == root || folder == filepath.Dir(folder) {
			return home.RepositoryRoot(root)
		}
	}
}

// locate returns the file's real path. A repository's links may lead neither
// out of it nor to a file with another purpose.
func (f file) locate() (string, error) {
	path, err := resolve(f.path)
	if err != nil || f.repository == "" {
		return path, err
	}
	root, err := filepath.EvalSymlinks(f.repository)
	if err != nil {
		return "", err
	}
	if !store.Within(root, path) || filepath.Base(path) != filepath.Base(f.path) {
		return "", text.MemoryLinked.With(f.path)
	}
	return path, nil
}

// resolve follows the links in a path whose last parts may not exist yet.
func resolve(path string) (string, error) {
	if parent := filepath.Dir(path); parent != path && !store.Exists(path) {
		parent, err := resolve(parent)
		return filepath.Join(parent, filepath.Base(path)), err
	}
	real, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", text.MemoryLinkBroken.With(path)
	}
	return real, err
}

// keepOutOfGit runs before a project's file is saved. A file that exists may
// be one that a team shares, so only a new one is ignored.
func keepOutOfGit(path string) error {
	if lock, err := os.Lstat(path + ".lock"); err == nil && lock.Mode().IsRegular() && lock.Size() == 0 {
		_ = os.Remove(path + ".lock") // Spotter 0.1 left it, and it does no harm if it stays.
	}
	ignoreFile := filepath.Join(filepath.Dir(path), ".gitignore")
	if store.Exists(path) || store.Exists(ignoreFile) {
		return nil
	}
	return store.Write(ignoreFile, []byte(ignoreRules))
}
