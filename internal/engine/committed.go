package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spotter/internal/gitcmd"
	"spotter/internal/source"
)

const gitWait = 2 * time.Second

// inGit is what git itself says of the agent's work. The calls do not show what
// a commit left out, or that somebody else made one.
type inGit struct {
	Uncommitted int  `json:"uncommitted,omitempty"` // files
	Pushed      bool `json:"pushed,omitempty"`      // a remote has HEAD
}

// askGit is about the files of this turn, or of the session if it changed none.
// It returns nil if git cannot tell.
func (v *snapshot) askGit() *inGit {
	tree, files := v.tree(), v.st.Coverage.Files
	anyInTurn := slices.ContainsFunc(files, func(f changedFile) bool { return f.InTurn })
	var paths []string
	for _, f := range files {
		switch path := tree.fromRoot(f.Path); {
		case anyInTurn && !f.InTurn, source.IsScratch(path), source.IsOutsideProject(path):
		case path == "" || filepath.IsAbs(path): // It has no name, or is in another work tree.
			return nil
		default:
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 || v.saved {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), gitWait)
	defer cancel()
	status, err := gitcmd.Output(ctx, tree.root, append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}, paths...)...)
	if err != nil {
		return nil
	}
	if status != "" {
		return &inGit{Uncommitted: strings.Count(status, "\x00")}
	}
	unpushed, err := gitcmd.Output(ctx, tree.root, "rev-list", "--max-count=1", "HEAD", "--not", "--remotes")
	return &inGit{Pushed: err == nil && unpushed == ""}
}

// workInGit is askGit for the checks.
func (v *snapshot) workInGit() (committed, pushed bool) {
	git := v.askGit()
	return git != nil && git.Uncommitted == 0, git != nil && git.Pushed
}
