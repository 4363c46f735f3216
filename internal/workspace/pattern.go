package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// lastMark ends the last part of both a pattern and a path. Without it, go-git
// applies a pattern to all that lies under a folder that matches, and "!*/"
// would reveal every ignored file in a subfolder. No file name holds it.
const lastMark = "\x00"

// rule is one pattern of an ignore or attributes file.
type rule struct {
	pattern  gitignore.Pattern
	suffix   string // the pattern's literal end, which rejects most names quickly
	negated  bool
	lastOnly int // how many of a path's last parts the pattern is about; 0 for the whole path
}

// parseRule puts into go-git's terms the forms that it reads otherwise than git.
func parseRule(line string) (r rule, ok bool) {
	trimmed := strings.TrimRight(line, " \r")
	if strings.HasSuffix(trimmed, `\`) && trimmed != line {
		trimmed += " "
	}
	line, r.negated = strings.CutPrefix(trimmed, "!")
	line, folderOnly := strings.CutSuffix(line, "/")
	if strings.Trim(line, "/") == "" || trimmed[0] == '#' {
		return r, false
	}
	r.suffix = line[strings.LastIndexAny(line, `*?[]\/`)+1:]
	parts := strings.Split(strings.ReplaceAll(line, "[!", "[^"), "/")
	if parts[len(parts)-1] == "**" {
		parts = append(parts, "*")
	}
	for i := range parts {
		for parts[i] != "**" && strings.Contains(parts[i], "**") {
			parts[i] = strings.ReplaceAll(parts[i], "**", "*")
		}
	}
	if len(parts) == 1 {
		r.lastOnly = 1
	} else if parts[0] == "**" && !slices.Contains(parts[1:], "**") {
		parts, r.lastOnly = parts[1:], len(parts)-1 // go-git tries only the first folder that fits.
	}
	source := "/" + strings.Join(parts, "/") + lastMark
	if folderOnly {
		source += "/"
	}
	r.pattern = gitignore.ParsePattern(source, nil)
	return r, true
}

// rules is one file of rules, chained to those that it outranks. A nil chain
// matches nothing.
type rules struct {
	parent *rules
	list   []rule
	// A workspace name is relative to the file's folder once strip is taken from
	// its front (for a file in the workspace) and lead is put there (above it).
	strip, lead string
}

func (chain *rules) add(list []rule, strip, lead string) *rules {
	if len(list) == 0 {
		return chain
	}
	return &rules{chain, list, strip, lead}
}

// match reports whether the last rule that is about an entry of the folder dir
// is a positive one.
func (chain *rules) match(dir, base string, folder bool) bool {
	for ; chain != nil; chain = chain.parent {
		var parts []string
		for i := len(chain.list) - 1; i >= 0; i-- {
			r := &chain.list[i]
			if !strings.HasSuffix(base, r.suffix) {
				continue
			}
			if parts == nil {
				parts = strings.Split(chain.lead+strings.TrimPrefix(join(dir, base), chain.strip)+lastMark, "/")
			}
			subject := parts
			if r.lastOnly > 0 {
				subject = parts[max(0, len(parts)-r.lastOnly):]
			}
			if r.pattern.Match(subject, folder) != gitignore.NoMatch {
				return !r.negated
			}
		}
	}
	return false
}

func ignoreRules(content string) (list []rule) {
	for line := range strings.SplitSeq(content, "\n") {
		if r, ok := parseRule(line); ok {
			list = append(list, r)
		}
	}
	return list
}

// Ignores reports whether a .gitignore with this content ignores a file, whose
// path is relative to it and has slashes.
func Ignores(content, file string) bool {
	chain, dir := (*rules)(nil).add(ignoreRules(content), "", ""), "."
	parts := strings.Split(strings.TrimPrefix(path.Clean(file), "/"), "/")
	for i, base := range parts {
		if chain.match(dir, base, i < len(parts)-1) {
			return true
		}
		dir = join(dir, base)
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
