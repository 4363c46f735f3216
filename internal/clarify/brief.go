package clarify

import (
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxRequirements = 6000
	maxPlan         = 20000
)

// Brief is what the user is asked to confirm, and what is remembered if they do.
type Brief struct {
	Requirements string   `json:"requirements"` // goal, scope, constraints and acceptance
	Assumptions  []string `json:"assumptions,omitempty"`
	Paths        []string `json:"paths,omitempty"`
	Commands     []string `json:"commands,omitempty"` // Spotter never runs them
	Preferences  []string `json:"preferences,omitempty"`
}

// ID tells one brief from another.
func (b *Brief) ID() string {
	return store.Key(b.Text(text.English) + "\x00" + strings.Join(b.Preferences, "\x00"))
}

// Text words the brief, without the preferences to remember.
func (b *Brief) Text(lang text.Lang) string {
	same := func(s string) string { return s }
	return b.render(lang, same, same)
}

// Whole words all that the user must see before a yes counts.
func (b *Brief) Whole(lang text.Lang) string {
	return b.Text(lang) + section(text.BriefPreferences.In(lang), b.Preferences, func(s string) string { return s })
}

// card words the whole brief as Markdown, and says what a yes will save.
func (b *Brief) card(p Policy) string {
	detail := b.render(p.Lang, markdown, func(s string) string { return markdown("`" + s + "`") })
	if !p.MemoryEnabled {
		return detail
	}
	return detail + section(text.BriefPreferences.In(p.Lang), b.Preferences, markdown) + "\n\n" + text.BriefRemembered.In(p.Lang)
}

func (b *Brief) render(lang text.Lang, prose, code func(string) string) string {
	return prose(b.Requirements) +
		section(text.BriefAssumptions.In(lang), b.Assumptions, prose) +
		section(text.BriefPaths.In(lang), b.Paths, code) +
		section(text.BriefCommands.In(lang), b.Commands, code)
}

func section(heading string, items []string, show func(string) string) (out string) {
	if len(items) == 0 {
		return ""
	}
	out = "\n\n" + heading
	for _, item := range items {
		out += "\n- " + show(item)
	}
	return out
}

// shows reports whether a message holds a brief word for word, formatting aside.
// A few words could be part of any sentence, so they must stand on their own line.
func shows(message, brief string) bool {
	const fewWords = 20 // bytes
	message, brief = secret.Mask(message), text.Fold(brief)
	if len(brief) >= fewWords {
		return strings.Contains(text.Fold(message), brief)
	}
	return brief != "" && slices.ContainsFunc(strings.Split(message, "\n"), func(line string) bool { return text.Fold(line) == brief })
}

func statesAssumptions(answer string) bool {
	return text.HasAny(strings.ToLower(answer), "assum", "假设", "假定")
}
