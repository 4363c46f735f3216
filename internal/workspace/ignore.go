package workspace

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/store"
)

const largestIgnoreFile = 1 << 20

// ignores is one file of ignore rules, chained to those that it outranks. A nil
// chain ignores nothing.
type ignores struct {
	parent *ignores
	rules  []ignoreRule
	// A workspace name is relative to the file's folder once strip is taken from
	// its front (for a file in the workspace) and lead is put there (above it).
	strip, lead string
}

type ignoreRule struct {
	pattern                       string
	prefix, suffix                string // the pattern's literal ends, which reject most names quickly
	negated, folderOnly, anchored bool
}

// with adds the rules in a file. One that is missing or unreadable has none.
func (chain *ignores) with(file, strip, lead string) *ignores {
	content, _ := store.ReadText(file, largestIgnoreFile)
	var rules []ignoreRule
	for line := range strings.SplitSeq(content, "\n") {
		if rule, ok := parseIgnoreRule(line); ok {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 {
		return chain
	}
	return &ignores{chain, rules, strip, lead}
}

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	trimmed := strings.TrimRight(line, " \r")
	if strings.HasSuffix(trimmed, `\`) && trimmed != line {
		trimmed += " "
	}
	line, rule.negated = strings.CutPrefix(trimmed, "!")
	line, rule.folderOnly = strings.CutSuffix(line, "/")
	rule.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	if line == "" || trimmed[0] == '#' {
		return rule, false
	}
	const special = `*?[]\{}`
	rule.prefix, rule.suffix = line, line
	if first := strings.IndexAny(line, special); first >= 0 {
		rule.prefix = line[:first]
		rule.suffix = strings.TrimPrefix(line[strings.LastIndexAny(line, special)+1:], "/")
	}
	// Unlike doublestar, git has no braces, and its "a/**" does not match "a".
	rule.pattern = strings.ReplaceAll(strings.ReplaceAll(line, "{", `\{`), "}", `\}`)
	if strings.HasSuffix(line, "/**") {
		rule.pattern += "/*"
	}
	return rule, doublestar.ValidatePattern(rule.pattern)
}

// match reports whether an entry of the folder dir is ignored, given that dir is not.
func (chain *ignores) match(dir, base string, folder bool) bool {
	for ; chain != nil; chain = chain.parent {
		relative := ""
		for i := len(chain.rules) - 1; i >= 0; i-- {
			rule, subject := &chain.rules[i], base
			if rule.folderOnly && !folder {
				continue
			}
			if rule.anchored {
				if relative == "" {
					relative = chain.lead + strings.TrimPrefix(join(dir, base), chain.strip)
				}
				subject = relative
			}
			if strings.HasSuffix(subject, rule.suffix) && strings.HasPrefix(subject, rule.prefix) &&
				doublestar.MatchUnvalidated(rule.pattern, subject) {
				return !rule.negated
			}
		}
	}
	return false
}

// join is path.Join for a clean folder and one name.
func join(dir, base string) string {
	if dir == "." {
		return base
	}
	return dir + "/" + base
}

// enter returns the rules in force inside the folder dir, given those around it.
func (w *Workspace) enter(chain *ignores, dir string, repository, hasRules bool) *ignores {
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
func (w *Workspace) ignoresAround(name string, folder bool) (chain *ignores, ignored bool) {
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
func (w *Workspace) outerIgnores() *ignores {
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
func repositoryIgnores(top, strip, lead string) *ignores {
	dir := gitDir(top)
	if common, err := store.ReadText(filepath.Join(dir, "commondir"), largestIgnoreFile); err == nil {
		dir = relativeTo(dir, strings.TrimSpace(common))
	}
	return (*ignores)(nil).with(userIgnoreFile(dir), strip, lead).with(filepath.Join(dir, "info", "exclude"), strip, lead)
}

// userIgnoreFile returns core.excludesFile. Asking git would cost a process for
// each call of the agent's.
func userIgnoreFile(gitDir string) string {
	home, _ := os.UserHomeDir() // Without one, the files below are not found.
	config := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	for _, file := range []string{filepath.Join(gitDir, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(config, "config")} {
		content, _ := store.ReadText(file, largestIgnoreFile) // Most of them are missing.
		for _, line := range slices.Backward(strings.Split(content, "\n")) {
			if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "excludesFile") {
				value = strings.Trim(value, " \t\"")
				return relativeTo(home, path.Clean(strings.TrimPrefix(value, "~/")))
			}
		}
	}
	return filepath.Join(config, "ignore")
}
