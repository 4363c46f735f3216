package workspace

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
)

const largestIgnoreFile = 1 << 20

// with adds the rules in an ignore file. One that is missing or unreadable has none.
func (chain *rules) with(file, strip, lead string) *rules {
	content, _ := store.ReadText(file, largestIgnoreFile)
	return chain.add(ignoreRules(content), strip, lead)
}

// enter returns the rules in force inside the folder dir, given those around it.
func (w *Workspace) enter(chain *rules, dir string, repository, hasRules bool) *rules {
	folder, strip := w.path(dir), join(dir, "")
	if repository {
		chain = repositoryIgnores(folder, strip, "")
	}
	if hasRules {
		chain = chain.with(filepath.Join(folder, ".gitignore"), strip, "")
	}
	return chain
}

// ignoresAround returns the rules that apply to name from the folders above it,
// and whether they ignore it.
func (w *Workspace) ignoresAround(name string, folder bool) (chain *rules, ignored bool) {
	chain = w.outerIgnores()
	for dir, rest := ".", name; rest != "." && rest != ""; {
		var base string
		base, rest, _ = strings.Cut(rest, "/")
		chain = w.enter(chain, dir, store.Exists(filepath.Join(w.path(dir), ".git")), true)
		if chain.match(dir, base, folder || rest != "") {
			return chain, true
		}
		dir = join(dir, base)
	}
	return chain, false
}

// outerIgnores returns the rules between a repository's top and the workspace.
// If they ignore the workspace itself, as a home folder kept in git may, the
// workspace is no part of that repository.
func (w *Workspace) outerIgnores() *rules {
	top := repositoryTop(w.root)
	lead, ok := store.Inside(top, w.root)
	if top == "" || !ok || lead == "." {
		return nil
	}
	outer := Workspace{root: top}
	if _, ignored := outer.ignoresAround(lead, true); ignored {
		return nil
	}
	chain := repositoryIgnores(top, "", lead+"/")
	for folder, rest := top, lead; rest != ""; {
		chain = chain.with(filepath.Join(folder, ".gitignore"), "", rest+"/")
		var base string
		base, rest, _ = strings.Cut(rest, "/")
		folder = filepath.Join(folder, base)
	}
	return chain
}

// repositoryIgnores returns the rules that git keeps outside the work tree.
func repositoryIgnores(top, strip, lead string) *rules {
	dir := commonDir(top)
	chain := (*rules)(nil).with(userFile(dir, "excludesFile", "ignore"), strip, lead)
	return chain.with(filepath.Join(dir, "info", "exclude"), strip, lead)
}

// userFile returns the file that a core setting of git's names, or else the
// usual one. Asking git would cost a process for each call of the agent's.
func userFile(gitDir, setting, usual string) string {
	home, _ := os.UserHomeDir() // Without one, the files below are not found.
	config := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	for _, file := range []string{filepath.Join(gitDir, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(config, "config")} {
		content, _ := store.ReadText(file, largestIgnoreFile) // Most of them are missing.
		for _, line := range slices.Backward(strings.Split(content, "\n")) {
			if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), setting) {
				value = strings.Trim(value, " \t\"")
				return relativeTo(home, path.Clean(strings.TrimPrefix(value, "~/")))
			}
		}
	}
	return filepath.Join(config, usual)
}
