package feature

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"spotter/internal/clarify/judge/prose"
	"spotter/internal/text"
)

const (
	topicsRead = 30000 // characters
	stemLength = 5     // so that "export" and "exporting" are one topic
)

// Topics returns what a text is about: its words, without those that any
// request might hold. A path or a name counts by its parts.
func Topics(s string) map[string]bool {
	topics := map[string]bool{}
	previous := "" // Chinese has no spaces, so unknown characters count in pairs.
	for words := prose.Words(splitNames(prose.Normal(text.Head(s, topicsRead)))); len(words) > 0; {
		class, length := lookUp(words)
		word := strings.Join(words[:max(length, 1)], "")
		words = words[max(length, 1):]
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case text.IsHan(first) && length <= 1 && class != filler:
			if previous != "" {
				topics[previous+word] = true
			}
			previous = word
			continue
		case length > 0 && !slices.Contains([]string{"capability", "detail", "snippet", "data", "document"}, class):
		case unicode.IsLetter(first) && len(word) >= 3:
			topics[text.Head(strings.TrimSuffix(word, "s"), stemLength)] = true
		}
		previous = ""
	}
	return topics
}

// splitNames puts spaces between the parts of paths, snake_case and camelCase.
func splitNames(s string) string {
	var split strings.Builder
	previous := ' '
	for _, r := range s {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			split.WriteByte(' ')
		}
		if previous = r; strings.ContainsRune(`./\_-@`, r) {
			r = ' '
		}
		split.WriteRune(r)
	}
	return split.String()
}

// StandsAlone reports whether the message opens with a request for a change,
// and has no word that leans on what went before, such as "it", "too" or "instead".
func (m Message) StandsAlone() bool {
	requests := []string{"edit", "create", "build", "fix", "improve", "destroy", "want", "turn"}
	opens := slices.Contains(requests, m.Opening()) || m.chinese() && m.Has(requests...)
	return opens && !m.Has("pointer", "onward", "social", "elsewhere", "step", "but", "latest", "source", "checks", Run)
}

// chinese reports whether the message has Chinese, where the object often comes before the verb.
func (m Message) chinese() bool {
	return slices.ContainsFunc(m.words, func(word string) bool { return strings.ContainsFunc(word, text.IsHan) })
}
