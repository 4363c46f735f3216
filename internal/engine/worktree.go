package engine

import (
	"path"
	"path/filepath"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/workspace"
)

// workTree converts between a session's paths, which are relative to its
// workspace, and the ledger's, which are relative to the top of the work tree.
type workTree struct {
	root, workspace string
	prefix          string // the workspace's name from the root; "" if it is the root
}

func treeOf(home store.Home, workspace string) workTree {
	root, _ := home.WorkTreeRoot(workspace)
	prefix, _ := store.Inside(root, store.RealPath(workspace))
	if prefix == "." {
		prefix = ""
	}
	return workTree{root, workspace, prefix}
}

func (s *Session) tree() workTree { return treeOf(s.config.Home, s.info.Workspace) }

// fromRoot leaves a path outside the work tree absolute.
func (w workTree) fromRoot(name string) string {
	switch {
	case name == "":
		return ""
	case !filepath.IsAbs(name):
		return path.Join(w.prefix, filepath.ToSlash(name))
	}
	if inside, ok := store.Inside(w.workspace, name); ok {
		return path.Join(w.prefix, inside)
	}
	if inside, ok := store.Inside(w.root, store.RealPath(name)); ok {
		return inside
	}
	return name
}

// fromWorkspace is the reverse of fromRoot. As in a Change, a path outside the workspace is absolute.
func (w workTree) fromWorkspace(name string) string {
	if name == "" || w.prefix == "" || filepath.IsAbs(name) {
		return name
	}
	if inside, ok := store.Inside(w.prefix, name); ok {
		return inside
	}
	return filepath.Join(w.root, name)
}

// files returns the work tree for proving evidence, or nil if there is none to go by.
func (s *Session) files() finding.Files {
	if s.ownLedger && s.diff == nil {
		return nil // A saved session's files may have moved on.
	}
	w, err := workspace.Open(s.tree().root)
	switch {
	case err != nil:
		return nil
	case s.diff == nil:
		return w
	case s.diff.Files != nil:
		return diffFiles{s.diff.Files, s.diff.byPath}
	}
	return diffFiles{w, s.diff.byPath}
}

// diffFiles reads the files of a diff as the diff has them, since what is staged need not be on disk.
type diffFiles struct {
	finding.Files
	diff map[string]session.Change
}

func (d diffFiles) Text(name string) (string, error) {
	if change, ok := d.diff[name]; ok && change.Omitted == "" && !change.Fragment {
		return change.After, nil
	}
	return d.Files.Text(name)
}
