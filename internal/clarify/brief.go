package clarify

import (
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const maxRequirements = 6000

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
	return b.Requirements +
		section(text.BriefAssumptions.In(lang), b.Assumptions) +
		section(text.BriefPaths.In(lang), b.Paths) +
		section(text.BriefCommands.In(lang), b.Commands)
}

// Whole words all that the user must see before a yes counts.
func (b *Brief) Whole(lang text.Lang) string {
	return b.Text(lang) + section(text.BriefPreferences.In(lang), b.Preferences)
}

func section(heading string, items []string) (out string) {
	if len(items) == 0 {
		return ""
	}
	out = "\n\n" + heading
	for _, item := range items {
		out += "\n- " + strings.ReplaceAll(item, "\n", "\n  ")
	}
	return out
}

// cleanText leaves what a card can show and a file may keep.
func cleanText(s string) string { return secret.Mask(strings.TrimSpace(text.Plain(s))) }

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
