package scan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"spotter/internal/host/transcript"
	"spotter/internal/memory"
	"spotter/internal/text"
)

// Rule is one that the user has stated more than once.
type Rule struct {
	Text    string  `json:"text"` // as they last put it, masked
	Command string  `json:"command,omitempty"`
	Path    string  `json:"path,omitempty"`
	Said    []Place `json:"said"` // newest first
	// Save is the command that keeps it, for a POSIX shell.
	Save string `json:"save"`
}

// statement is one message that states a rule.
type statement struct {
	rule  memory.Preference
	words map[string]bool
	Place
}

func (r *replay) hearRule(e transcript.Entry) {
	if r.log.Child || !r.wanted(e) {
		return
	}
	if rule, ok := memory.StatedRule(e.Text); ok {
		rule.Text, rule.Command, rule.Path = strings.Clone(rule.Text), strings.Clone(rule.Command), strings.Clone(rule.Path)
		r.statements = append(r.statements, statement{rule, tellingWords(rule.Text), r.placeOf(e)})
	}
}

// fillerWords are in a rule whatever it is about.
const fillerWords = "a an the and or but to of in on for with at it its this that is are be you your we i me my please pls just so also " +
	"always ever from now going forward future next time should must need make sure remember do any all again"

const negations = "never not don dont no stop avoid 不 别 勿 禁"

// tellingWords returns a rule's words, with each Chinese character as one, and "not" for any negation.
func tellingWords(rule string) map[string]bool {
	var spaced strings.Builder
	for _, r := range strings.ToLower(rule) {
		switch {
		case text.IsHan(r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r), unicode.IsDigit(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	words := map[string]bool{}
	for word := range strings.FieldsSeq(spaced.String()) {
		if text.Among(word, negations) {
			words["not"] = true
		} else if len(word) > 1 && !text.Among(word, fillerWords+" 以 后 今 请 都 要 的 了 永 远") {
			words[strings.TrimSuffix(word, "s")] = true
		}
	}
	return words
}

// repeats reports whether two statements forbid the same thing, or share most of their words.
func (s statement) repeats(other statement) bool {
	if s.rule.Enforced() && other.rule.Enforced() {
		return s.rule.Command == other.rule.Command && s.rule.Path == other.rule.Path
	}
	shared := 0
	for word := range s.words {
		if other.words[word] {
			shared++
		}
	}
	all := len(s.words) + len(other.words) - shared
	return s.words["not"] == other.words["not"] && shared*5 >= all*3
}

// repeated returns the rules that were stated at least twice.
func repeated(statements []statement) []Rule {
	slices.SortStableFunc(statements, func(a, b statement) int { return b.Time.Compare(a.Time) })
	var groups [][]statement
	for _, s := range statements {
		i := slices.IndexFunc(groups, func(group []statement) bool { return group[0].repeats(s) })
		if i < 0 {
			groups = append(groups, []statement{s})
			continue
		}
		copiedByFork := !s.Time.IsZero() && s.Time.Equal(groups[i][len(groups[i])-1].Time)
		if !copiedByFork {
			groups[i] = append(groups[i], s)
		}
	}
	rules := []Rule{}
	for _, group := range groups {
		if len(group) > 1 {
			rules = append(rules, ruleOf(group))
		}
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(len(b.Said), len(a.Said)) })
	return rules
}

func ruleOf(group []statement) Rule {
	stated := group[max(0, slices.IndexFunc(group, func(s statement) bool { return s.rule.Enforced() }))].rule
	rule := Rule{Text: stated.Text, Command: stated.Command, Path: stated.Path}
	project := group[0].Project
	for _, s := range group {
		if rule.Said = append(rule.Said, s.Place); s.Project != project {
			project = ""
		}
	}
	rule.Save = rule.saveCommand(project)
	return rule
}

// saveCommand keeps a rule that was only ever said in one project to that project.
func (r Rule) saveCommand(project string) string {
	command := "spotter prefs add"
	if project != "" {
		command = "spotter prefs --project add"
	}
	if r.Command != "" {
		command += " --command " + quoted(r.Command)
	}
	if r.Path != "" {
		command += " --path " + quoted(r.Path)
	}
	if strings.HasPrefix(r.Text, "-") {
		command += " --"
	}
	if command += " " + quoted(r.Text); project == "" {
		return command
	}
	return "(cd -- " + quoted(project) + " && " + command + ")"
}

// quoted returns a word that a shell takes literally. Double quotes would not do:
// pasted into bash or zsh, a "!" inside them is expanded.
func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
