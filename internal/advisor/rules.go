package advisor

import (
	"strings"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Sizes in characters.
const (
	maxAllRules  = 24_000 // in one history
	minRulesRoom = 200    // less is not worth sending
)

// ShownRules is a rules file that a history holds.
type ShownRules struct {
	Key  string `json:"key"`
	Size int    `json:"size"`
}

// newRules returns the rules for the touched files that a history lacks, and
// notes them there. Each is sent once, so later reviews find it in the cache.
func (r Reviewer) newRules(h *History, touched []string) (out string) {
	if r.Rules == nil {
		return ""
	}
	shown, room := map[string]ShownRules{}, min(maxAllRules, r.Settings.MaxHistoryChars/4)
	for name, earlier := range h.Rules {
		shown[name], room = earlier, room-earlier.Size
	}
	for _, rules := range r.Rules(touched) {
		key, earlier := store.Key(rules.Text), shown[rules.Name]
		size := min(text.Len(rules.Text), room+earlier.Size)
		if key == earlier.Key || size < min(text.Len(rules.Text), minRulesRoom) {
			continue
		}
		out += "# Rules that the agent was given in " + text.Line(rules.Name, 300)
		if earlier.Key != "" {
			out += ", in place of the earlier version"
		}
		out += "\n" + quote(text.Head(rules.Text, size)) + "\n"
		if size < text.Len(rules.Text) {
			out += cutNote("the first", size, text.Len(rules.Text)) + "\n"
		}
		shown[rules.Name], room = ShownRules{key, size}, room+earlier.Size-size
	}
	h.Rules = shown
	return out
}

// ChangedFile returns the path of the file that an entry shows as created or
// updated, with its content or without, or "".
func (e Entry) ChangedFile() string {
	heading, _, _ := strings.Cut(e.Text, "\n")
	heading, _, _ = strings.Cut(strings.TrimSuffix(heading, continued), " [")
	words := strings.SplitN(heading, " ", 4)
	if e.Priority != Diff || len(words) < 4 || words[2] != string(session.Created) && words[2] != string(session.Updated) {
		return ""
	}
	return words[3]
}
