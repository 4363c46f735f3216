package roster

import (
	"fmt"
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxGuidanceChars    = 8000   // in one file
	maxAllGuidanceChars = 20_000 // with headings
	maxInstructionChars = 20_000 // in one entry, and at the top of all roster files
	minPassageChars     = 200    // less is not worth sending
	cutMark             = "\n[The rest is left out.]"
)

// Guidance is a file of conventions that only reviewers read.
type Guidance struct {
	Path    string `json:"path"`
	Heading string `json:"heading"` // a Markdown line
	Text    string `json:"text"`
}

// passage is a masked text that competes with others for room in a prompt.
type passage struct {
	origin
	heading, text string
}

func (l *loader) guidance() []Guidance {
	var passages []passage
	for from, content := range l.files("WATCHDOG.md", "ADVISORS.md") {
		owner := "Project"
		if from.fence == "" {
			owner = "User"
		}
		heading := fmt.Sprintf("### %s guidance (%s)", owner, text.Line(from.path, 300))
		passages = append(passages, passage{from, heading, l.prepare(from, content)})
	}
	var guidance []Guidance
	for _, p := range l.nearestFirst(passages, maxGuidanceChars, maxAllGuidanceChars) {
		guidance = append(guidance, Guidance{p.path, p.heading, p.text})
	}
	return guidance
}

func (l *loader) instructions(from origin, raw any) (string, error) {
	if raw == nil {
		return "", nil
	}
	prose, err := settings.ParseProse(raw)
	return l.cut(from, l.prepare(from, prose), maxInstructionChars), err
}

// prepare turns a text as written into what a reviewer may read.
func (l *loader) prepare(from origin, s string) string {
	return strings.TrimSpace(secret.Mask(l.expand(from, s, []string{store.RealPath(from.path)})))
}

// nearestFirst shares out room, beginning with the passage nearest to the
// workspace, which is the last. The order stays as it was.
func (l *loader) nearestFirst(passages []passage, each, room int) []passage {
	var kept []passage
	for _, p := range slices.Backward(passages) {
		limit := min(each, room-text.Len(p.heading))
		switch {
		case p.text == "":
		case limit < min(minPassageChars, text.Len(p.text)):
			l.warn(p.path, text.NoRoomLeft)
		default:
			p.text = l.cut(p.origin, p.text, limit)
			room -= text.Len(p.heading) + text.Len(p.text)
			kept = slices.Insert(kept, 0, p)
		}
	}
	return kept
}

func (l *loader) cut(from origin, s string, limit int) string {
	if text.Len(s) <= limit {
		return s
	}
	l.warn(from.path, text.TextCut.With(limit, text.Len(s)))
	return text.Head(s, limit-len(cutMark)) + cutMark
}
