package guard

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

// file is one with content that no commit holds.
type file struct {
	name        string // from the top of its work tree, with slashes
	path        string
	index, tree byte // the two columns of git status
	inNewFolder bool // git tracks nothing in its folder
}

func (f file) ignored() bool  { return f.index == '!' }
func (f file) tracked() bool  { return f.index != '?' && !f.ignored() }
func (f file) unstaged() bool { return f.tracked() && f.tree != ' ' }

// worthKeeping tells build output, which is ignored too, from a developer's own settings.
func (f file) worthKeeping() bool {
	name := path.Base(f.name)
	return !f.ignored() || !isFolder(f.path) && (secret.CredentialFile(name) || strings.Contains(name, ".local"))
}

// lostIfDeleted leaves out what the index still holds.
func (f file) lostIfDeleted() bool { return f.worthKeeping() && f.tree != ' ' }

// debris reports whether a file is one that tools leave behind and nobody wrote.
func (f file) debris() bool {
	if f.tracked() {
		return false
	}
	name := path.Base(f.name)
	return text.Among(name, ".DS_Store Thumbs.db nohup.out .coverage") || text.Among(path.Ext(name), ".pyc .log .tsbuildinfo") ||
		text.HasAny("/"+f.name, "/node_modules/", "/__pycache__/", "/.pytest_cache/")
}

// maxPathspecs is how many paths are passed to git. With more, it lists the whole work tree.
const maxPathspecs = 200

// uncommitted lists the files within reach that have uncommitted content. Outside
// git, or if git fails, it finds none.
func (g Guard) uncommitted(ctx context.Context, r reach) (files []file) {
	if r.folder == "" {
		return nil
	}
	root, inGit := g.Home.WorkTreeRoot(r.folder)
	if !inGit {
		return nil
	}
	var pathspecs []string
	if len(r.paths) <= maxPathspecs && !slices.ContainsFunc(r.paths, func(p string) bool { return strings.ContainsAny(p, "*?[") || !store.Within(root, p) }) {
		pathspecs = r.paths
	}
	rows := status(ctx, root, "all", pathspecs)
	var newFolders []string
	if slices.ContainsFunc(rows, func(row string) bool { return row[0] == '?' && strings.Contains(row, "/") }) {
		newFolders = slices.DeleteFunc(status(ctx, root, "normal", nil), func(row string) bool { return !strings.HasSuffix(row, "/") })
	}
	for _, row := range rows {
		f := file{name: strings.TrimSuffix(row[3:], "/"), index: row[0], tree: row[1]}
		f.path = filepath.Join(root, f.name)
		f.inNewFolder = slices.ContainsFunc(newFolders, func(folder string) bool { return strings.HasPrefix(row[3:], folder[3:]) })
		onlyDeleted := f.index == 'D' || f.tree == 'D' && f.index == ' '
		conflicted := f.index == 'U' || f.tree == 'U' || row[:2] == "AA"
		if !onlyDeleted && !conflicted && !f.debris() && r.covers(f) {
			files = append(files, f)
		}
	}
	return files
}

func status(ctx context.Context, root, untracked string, pathspecs []string) []string {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "--untracked-files=" + untracked, "--"}
	output, _ := gitcmd.Output(ctx, root, append(args, pathspecs...)...) // The command itself will meet the same failure.
	return slices.DeleteFunc(strings.Split(output, "\x00"), func(row string) bool { return len(row) < len("?? a") })
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
