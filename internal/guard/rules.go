package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/memory"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// brokenRules finds the commands and changes that one of the user's saved rules names.
func (g Guard) brokenRules(_ context.Context, s step) (stakes []text.Phrase) {
	if s.Class() != session.Shell && s.Class() != session.Edit {
		return nil
	}
	for _, rule := range g.Rules() {
		if g.breaksCommandRule(s, rule) {
			stakes = append(stakes, text.GuardRuleCommand.With(text.Line(rule.Command, 200), text.Line(rule.Text, 300)))
		}
		if rule.Path == "" {
			continue
		}
		root, _ := g.Home.WorkTreeRoot(g.Workspace)
		for _, path := range g.changedPaths(s) {
			if name, named := g.ruleNames(rule.Path, root, path); named && !g.Memory.asked(changeVerbs, strings.ToLower(filepath.Base(path))) {
				stakes = append(stakes, text.GuardRulePath.With(text.Line(name, 200), text.Line(rule.Text, 300)))
			}
		}
	}
	return stakes
}

func (g Guard) breaksCommandRule(s step, rule memory.Rule) bool {
	words := strings.Fields(rule.Command)
	if len(words) == 0 || g.Memory.askedToRun(words) {
		return false
	}
	return slices.ContainsFunc(s.commands, func(c command) bool {
		return startsLike(append(strings.Fields(c.program), c.args...), words) || startsLike(c.Args, words)
	})
}

// startsLike reports whether a command begins with a rule's words. The rule's
// options may stand anywhere, and other options between its words.
func startsLike(command, rule []string) bool {
	if programName(command[0]) != programName(rule[0]) {
		return false
	}
	isOption := func(word string) bool { return strings.HasPrefix(word, "-") }
	operands := slices.DeleteFunc(slices.Clone(command[1:]), isOption)
	for _, word := range rule[1:] {
		switch {
		case isOption(word) && hasOption(command, word):
		case isOption(word), len(operands) == 0, operands[0] != word:
			return false
		default:
			operands = operands[1:]
		}
	}
	return true
}

func hasOption(words []string, option string) bool {
	given := command{args: words}.parse("").given
	for name, values := range (command{args: []string{option}}).parse("").given {
		if _, found := given[name]; !found || values[0] != "" && !slices.Contains(given[name], values[0]) {
			return false
		}
	}
	return true
}

// ruleNames reports whether a rule's pattern covers a path, and returns the path as the user knows it.
func (g Guard) ruleNames(pattern, root, path string) (name string, named bool) {
	if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
		pattern = filepath.ToSlash(filepath.Join(store.RealPath(g.Home.User), rest))
	}
	for _, path := range []string{resolved(path), store.RealPath(path)} {
		for _, folder := range []string{root, store.RealPath(g.Workspace)} {
			// Deleting a folder also deletes what the pattern names inside it.
			if name, inside := store.Inside(folder, path); inside && (matchesPath(pattern, name) || strings.HasPrefix(pattern, name+"/")) {
				return name, true
			}
		}
		if filepath.IsAbs(pattern) && matchesPath(pattern, strings.TrimPrefix(filepath.ToSlash(path), "/")) {
			return path, true
		}
	}
	return "", false
}

// changedPaths returns the absolute paths that a step is seen to write or delete.
func (g Guard) changedPaths(s step) (paths []string) {
	targets, _ := s.Targets()
	for _, target := range targets {
		paths = append(paths, absolute(g.Workspace, target))
	}
	for _, c := range s.commands {
		if !c.Change {
			continue
		}
		removed, _ := c.removed()
		paths = append(paths, removed...)
		operands := c.parse("").operands
		switch {
		case text.Among(c.program, "cp install ln rsync") && len(operands) > 1:
			operands = operands[len(operands)-1:]
		case text.Among(c.program, "mv sed perl tee touch truncate chmod"), slices.Contains([]string{"git mv", "git rm", "git restore"}, c.program):
		default:
			operands = nil
		}
		for _, operand := range operands {
			if path := c.path(operand); path != "" {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
