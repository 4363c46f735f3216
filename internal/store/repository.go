package store

import (
	"os"
	"path/filepath"
	"strings"
)

// maxPointerBytes bounds git's one-line files that name another folder.
const maxPointerBytes = 8 << 10

// WorkTreeRoot returns the top folder of the git work tree that holds folder,
// with links resolved. Outside git it returns the folder itself, and false. A
// home that is kept in git is no project of the folders below it.
func (h Home) WorkTreeRoot(folder string) (root string, inGit bool) {
	folder = RealPath(folder)
	user := RealPath(h.User)
	for dir := folder; dir != user || dir == folder; dir = filepath.Dir(dir) {
		if IsWorkTree(dir) {
			return dir, true
		}
		if dir == user || dir == filepath.Dir(dir) {
			break
		}
	}
	return folder, false
}

// IsWorkTree reports whether dir is the top of a git work tree. An empty .git
// folder, such as Codex's sandbox leaves in /tmp, makes none.
func IsWorkTree(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil && (!info.IsDir() || Exists(filepath.Join(dir, ".git", "HEAD")))
}

// RepositoryRoot is WorkTreeRoot, but leads from a linked worktree to the main
// one, or to the bare repository that it belongs to.
func (h Home) RepositoryRoot(folder string) string {
	root, _ := h.WorkTreeRoot(folder)
	link := filepath.Join(root, ".git")
	private, ok := pointedTo(link, "gitdir:")
	if !ok {
		return root
	}
	// The repository must point back, or any folder could claim to be part of it.
	back, _ := pointedTo(filepath.Join(private, "gitdir"), "")
	common, ok := pointedTo(filepath.Join(private, "commondir"), "")
	switch {
	case !ok || back != link || !Within(common, private):
		return root
	case filepath.Base(common) == ".git":
		return filepath.Dir(common)
	}
	return common
}

func pointedTo(file, prefix string) (string, bool) {
	content, err := ReadText(file, maxPointerBytes)
	path, ok := strings.CutPrefix(content, prefix)
	if path = strings.TrimSpace(path); !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return RealPath(path), err == nil && ok
}

// WorkTree is the folder for what all sessions in one work tree share.
func (h Home) WorkTree(workspace string) string {
	root, _ := h.WorkTreeRoot(workspace)
	return h.Project(root)
}

// Repository is the folder for what all work trees of one repository share.
func (h Home) Repository(workspace string) string { return h.Project(h.RepositoryRoot(workspace)) }
