// Package memory owns what outlives a session: the user's preferences, and a
// project's context and confirmed briefs. It keeps them in the two JSON files
// of dsh-grill-first, and rewrites only the entries that change.
package memory

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Layer names one of the two memory files.
type Layer string

const (
	Global  Layer = "global"
	Project Layer = "project"
)

// Store is the memory that applies in one workspace.
type Store struct{ global, project file }

// Open finds the two files and reads neither. With the scope "global", all
// workspaces share one project file in the global folder.
func Open(home store.Home, workspace, scope string) Store {
	folder := globalFolder(home)
	s := Store{
		global:  file{layer: Global, path: filepath.Join(folder, "global.json")},
		project: file{layer: Project, path: filepath.Join(folder, "project.json")},
	}
	if scope != string(Global) {
		s.project.repository = store.Absolute(cmp.Or(os.Getenv("DSH_GRILL_WORKSPACE"), workspace))
		s.project.path = filepath.Join(s.project.repository, ".dsh", "grill-first", "memory.json")
	}
	return s
}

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

// file is where one layer is kept.
type file struct {
	layer      Layer
	path       string
	repository string // the workspace that holds the file; empty for the user's own folder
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

// read needs no lock, since a save replaces the file atomically.
func (f file) read() (*document, error) {
	path, err := f.locate()
	if err != nil {
		return nil, failure(ReadFailed, err)
	}
	return load(path, f.layer)
}

// update lets change edit the file under its lock, and saves it if change
// reports that there is something to save.
func (f file) update(change func(*document) bool) (*document, error) {
	path, err := f.locate()
	if err != nil {
		return nil, failure(ReadFailed, err)
	}
	// The lock sits by the file, since any number of homes can share a workspace.
	lock := path + ".lock"
	if info, err := os.Lstat(lock); err == nil && !info.Mode().IsRegular() {
		return nil, failure(WriteFailed, text.FileNotPlain.With(lock))
	}
	unlock, err := store.Lock(lock)
	if err != nil {
		return nil, failure(WriteFailed, text.FileNotSaved.With(path, err))
	}
	defer unlock()
	doc, err := load(path, f.layer)
	if err != nil || !change(doc) {
		return doc, err
	}
	if err := doc.save(); err != nil {
		return nil, failure(WriteFailed, err)
	}
	return doc, nil
}
