package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// The options that take a value: of git commit, and of git push and merge.
const (
	commitValued = "-m -F -C -c -t --message --file --author --date --trailer --fixup --squash"
	gitValued    = "-m -F -o -s -X --push-option --repo"
)

// bypasses finds commands that get round a safeguard, or delete outside the project.
func (g Guard) bypasses(_ context.Context, s step) (stakes []text.Phrase) {
	for _, c := range s.commands {
		if how := c.skipsHooks(); how != "" && !g.Memory.askedToSkipHooks() {
			stakes = append(stakes, text.GuardSkipsHooks.With(c.program, how))
		}
		if c.forcesPush() && !g.Memory.askedToForcePush() {
			stakes = append(stakes, text.GuardForcePush)
		}
		if c.runs("gh", "pr", "merge") && c.parse("-b -t -F -R --body --subject").has("--admin") && !g.Memory.askedToMergeAsAdmin() {
			stakes = append(stakes, text.GuardAdminMerge)
		}
		if outside := g.foldersOutside(c); len(outside) > 0 && !g.Memory.askedToDiscard(c, outside) {
			for i, folder := range outside {
				outside[i] = g.shown(folder)
			}
			stakes = append(stakes, text.GuardOutside.With(listed(outside)))
		}
	}
	return stakes
}

// runs reports whether the command is this program with these first operands.
func (c command) runs(program string, subcommand ...string) bool {
	operands := c.parse("-R --repo").operands
	return c.program == program && len(operands) >= len(subcommand) && slices.Equal(operands[:len(subcommand)], subcommand)
}

// skipsHooks returns the words by which a git command turns hooks off, or "".
func (c command) skipsHooks() string {
	name, isGit := strings.CutPrefix(c.program, "git ")
	if !isGit || !text.Among(name, "commit push merge pull rebase am") {
		return ""
	}
	valued := gitValued
	if name == "commit" {
		valued = commitValued
	}
	if o := c.parse(valued); o.has("--no-verify") || name == "commit" && o.has("-n") {
		return "--no-verify"
	}
	for _, setting := range slices.Concat(c.config, c.Env) {
		if text.Among(strings.ToLower(setting), "husky=0 lefthook=0 lefthook=false husky_skip_hooks=1 core.hookspath= core.hookspath=/dev/null") {
			return setting
		}
	}
	return ""
}

func (c command) forcesPush() bool {
	if c.program != "git push" {
		return false
	}
	o := c.parse(gitValued)
	forced := o.has("-f --force --mirror") || slices.ContainsFunc(o.operands, func(ref string) bool { return strings.HasPrefix(ref, "+") })
	return forced && !o.has("-n --dry-run")
}

// foldersOutside returns the folders that a command deletes outside the project and the temporary ones.
func (g Guard) foldersOutside(c command) (outside []string) {
	paths, recursive := c.removed()
	if !recursive {
		return nil
	} else if g.saved {
		return g.savedFoldersOutside(paths)
	}
	root, _ := g.Home.WorkTreeRoot(g.Workspace)
	for _, path := range paths {
		holdsProject := store.Within(resolved(path), root) || resolved(path) == filepath.Join(root, ".git")
		if isFolder(path) && (holdsProject || !g.inProject(path) && !g.temporary(path)) {
			outside = append(outside, path)
		}
	}
	return outside
}
