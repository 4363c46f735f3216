package roster

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
)

// Sizes in characters.
const (
	maxRulesChars     = 12_000 // in one file
	maxUserRulesChars = 4000
	maxRulesFolders   = 200 // looked into for one review
)

// Rules is a file of instructions that an agent reads, such as AGENTS.md. Its text is masked.
type Rules struct {
	Name string // its path from the workspace, if it is a project's
	Text string

	hosts   []string // that read it; empty for all
	sources []string // its own path, and those of its imports
}

// rulesName is a name under which agents look for rules in a folder.
type rulesName struct{ name, hosts string }

func rulesNames() []rulesName {
	return []rulesName{
		{"AGENTS.override.md", "codex"}, {"AGENTS.md", ""}, {"CLAUDE.md", ""},
		{".claude/CLAUDE.md", "claude"}, {"CLAUDE.local.md", "claude"},
		{"GEMINI.md", "gemini"}, {"QWEN.md", "qwen"}, {".github/copilot-instructions.md", "copilot"},
	}
}

// projectRules reads the rules of the workspace and of the folders above it, the nearest first.
func (l *loader) projectRules(workspace string) (all []Rules) {
	for _, p := range slices.Backward(l.places[1:]) {
		if store.Within(p.dir, workspace) {
			all = append(all, l.rulesIn(p, workspace, rulesNames())...)
		}
	}
	return all
}

// rulesIn warns of nothing: the files are the agent's, and were not written for Spotter.
func (l *loader) rulesIn(p place, workspace string, names []rulesName) (all []Rules) {
	for _, n := range names {
		one := &loader{home: l.home, project: l.project, copies: Copies{}}
		from := origin{filepath.Join(p.dir, n.name), p}
		real, found := one.locate(p, from.path)
		if !found {
			continue
		}
		content, err := one.read(from, real)
		if err != nil {
			continue
		}
		rules := Rules{Name: from.path, Text: one.cut(from, one.prepare(from, content), maxRulesChars), hosts: strings.Fields(n.hosts)}
		rules.sources = slices.AppendSeq([]string{from.path, real}, maps.Keys(one.copies))
		if name, err := filepath.Rel(workspace, from.path); err == nil && p.fence != "" {
			rules.Name = filepath.ToSlash(name)
		}
		maps.Copy(l.copies, one.copies)
		all = append(all, rules)
	}
	return all
}

// RulesQuery says whose rules are wanted.
type RulesQuery struct {
	Home      store.Home
	Host      string
	Workspace string
	Touched   []string     // the files under review, from the workspace
	Project   ProjectFiles // nil for the files on disk
	// Edited reports whether the agent has changed a file, given by its absolute path.
	Edited func(path string) bool
}

// RulesFor returns the rules that a host gave its agent, the most important
// first: the roster's, those of the folders touched, and the user's own. The
// last two are read now, so any that the agent has edited are left out.
func (r Roster) RulesFor(q RulesQuery) (all []Rules) {
	l := newLoader(q.Home, q.Workspace)
	l.project = q.Project
	readNow := slices.Concat(l.nestedRules(store.RealPath(q.Workspace), q.Touched), l.userRules(q.Host))
	readNow = slices.DeleteFunc(readNow, func(rules Rules) bool { return slices.ContainsFunc(rules.sources, q.Edited) })
	for _, rules := range slices.Concat(r.Rules, readNow) {
		if len(rules.hosts) > 0 && !slices.Contains(rules.hosts, q.Host) {
			continue
		}
		// CLAUDE.md is often a copy of AGENTS.md, a link to it, or an import of it with a few lines more.
		for _, earlier := range all {
			rules.Text = withoutLines(rules.Text, strings.TrimSuffix(earlier.Text, cutMark))
		}
		if rules.Text != "" && rules.Text != strings.TrimSpace(cutMark) {
			all = append(all, rules)
		}
	}
	return all
}

// nestedRules reads the rules of the folders between the workspace and the touched files.
func (l *loader) nestedRules(workspace string, touched []string) (all []Rules) {
	fence := cmp.Or(l.places[len(l.places)-1].fence, workspace)
	seen := map[string]bool{}
	for _, file := range touched {
		for dir := filepath.Dir(file); dir != "." && filepath.IsLocal(dir); dir = filepath.Dir(dir) {
			if !seen[dir] && len(seen) < maxRulesFolders {
				seen[dir] = true
				all = append(all, l.rulesIn(place{filepath.Join(workspace, dir), fence}, workspace, rulesNames())...)
			}
		}
	}
	return append(all, l.rulesIn(place{workspace, fence}, workspace, claudeRules(workspace))...)
}

// claudeRules lists the folder of further rules that Claude Code reads.
func claudeRules(workspace string) (names []rulesName) {
	const folder = ".claude/rules"
	entries, _ := os.ReadDir(filepath.Join(workspace, folder)) // Most projects have none.
	for _, entry := range entries[:min(len(entries), maxImports)] {
		if strings.HasSuffix(entry.Name(), ".md") {
			names = append(names, rulesName{folder + "/" + entry.Name(), "claude"})
		}
	}
	return names
}

// userRules reads what the user tells this host's agent in every project.
func (l *loader) userRules(host string) []Rules {
	dir, name := l.home.Dsh, "AGENTS.md"
	switch host {
	case "dsh":
	case "claude":
		dir, name = cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(l.home.User, ".claude")), "CLAUDE.md"
	case "codex":
		dir = cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(l.home.User, ".codex"))
	case "copilot":
		dir, name = cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(l.home.User, ".copilot")), "copilot-instructions.md"
	case "gemini":
		dir, name = filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), l.home.User), ".gemini"), "GEMINI.md"
	case "opencode":
		dir = filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(l.home.User, ".config")), "opencode")
	case "qwen":
		dir, name = cmp.Or(os.Getenv("QWEN_HOME"), filepath.Join(l.home.User, ".qwen")), "QWEN.md"
	default:
		return nil
	}
	all := l.rulesIn(place{dir: dir}, "", []rulesName{{name: name}})
	for i := range all {
		all[i].Text = l.cut(origin{}, all[i].Text, maxUserRulesChars)
	}
	return all
}

// withoutLines removes a run of whole lines from s.
func withoutLines(s, lines string) string {
	return strings.TrimSpace(strings.Replace("\n"+s+"\n", "\n"+lines+"\n", "\n", 1))
}
