package prose

import (
	"slices"
	"strings"
)

// Phrases is a set of phrases that match whole [Words], by their first word.
type Phrases map[string][][]string

// NewPhrases returns the set of the given phrases, without their closing marks.
func NewPhrases(phrases ...string) Phrases {
	set := make(Phrases, len(phrases))
	for _, phrase := range phrases {
		if words := Words(strings.TrimRight(Normal(phrase), " .!。")); len(words) > 0 {
			set[words[0]] = append(set[words[0]], words)
		}
	}
	return set
}

// ParsePhrases returns the set of a comma-separated list.
func ParsePhrases(list string) Phrases { return NewPhrases(strings.Split(list, ",")...) }

// Prefix returns the length of the longest phrase that words start with, or 0.
func (p Phrases) Prefix(words []string) int {
	longest := 0
	if len(words) > 0 {
		for _, phrase := range p[words[0]] {
			if n := len(phrase); n > longest && n <= len(words) && slices.Equal(phrase, words[:n]) {
				longest = n
			}
		}
	}
	return longest
}

// In reports whether any of the phrases occurs in words.
func (p Phrases) In(words []string) bool {
	for i := range words {
		if p.Prefix(words[i:]) > 0 {
			return true
		}
	}
	return false
}

// Ends reports whether words end with one of the phrases.
func (p Phrases) Ends(words []string) bool {
	for i := range words {
		if p.Prefix(words[i:]) == len(words)-i {
			return true
		}
	}
	return false
}

// Fill reports whether words are one or more of the phrases and, apart from
// fillers, nothing else.
func (p Phrases) Fill(words []string, fillers Phrases) bool {
	found := false
	for len(words) > 0 {
		phrase, filler := p.Prefix(words), fillers.Prefix(words)
		if phrase == 0 && filler == 0 {
			return false
		}
		found = found || phrase >= filler
		words = words[max(phrase, filler):]
	}
	return found
}
