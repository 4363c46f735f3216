// Package memory owns what outlives a session: the user's preferences, and a
// project's context and confirmed briefs. It keeps them in the two JSON files
// of dsh-grill-first, and rewrites only the entries that change.
package memory

import (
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
	locks := home.StandInLocks()
	s := Store{
		global:  file{layer: Global, path: filepath.Join(folder, "global.json"), locks: locks},
		project: file{layer: Project, path: filepath.Join(folder, "project.json"), locks: locks},
	}
	if scope != string(Global) {
		s.project.repository = projectFolder(home, workspace)
		s.project.path = filepath.Join(s.project.repository, projectFile)
	}
	return s
}

// file is where one layer is kept.
type file struct {
	layer      Layer
	path       string
	repository string // the project folder that holds the file; empty for the user's own folder
	locks      string // the folder for lock files, on a system that cannot lock a folder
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
	// Any number of homes can share a project, and no lock file may lie in it.
	unlock, err := store.LockFolder(filepath.Dir(path), filepath.Join(f.locks, store.Key(path)))
	if err != nil {
		return nil, failure(WriteFailed, text.FileNotSaved.Wrap(path, err))
	}
	defer unlock()
	doc, err := load(path, f.layer)
	if err != nil || !change(doc) {
		return doc, err
	}
	if f.repository != "" {
		if err := keepOutOfGit(path); err != nil {
			return nil, failure(WriteFailed, err)
		}
	}
	if err := doc.save(); err != nil {
		return nil, failure(WriteFailed, err)
	}
	return doc, nil
}
