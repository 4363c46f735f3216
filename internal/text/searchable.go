package text

import "strings"

// Searchable is a text that is searched for many parts. It knows which pairs of
// bytes it has, and so rules most parts out without a search.
type Searchable struct {
	text  string
	pairs [32]uint64
}

// NewSearchable reads s once.
func NewSearchable(s string) *Searchable {
	t := &Searchable{text: s}
	for i := 1; i < len(s); i++ {
		word, bit := placeOfPair(s[i-1], s[i])
		t.pairs[word] |= bit
	}
	return t
}

func placeOfPair(a, b byte) (word byte, bit uint64) { return a % 32, 1 << (b % 64) }

// HasAny reports whether the text holds any of the parts.
func (t *Searchable) HasAny(parts ...string) bool {
	for _, part := range parts {
		if t.hasPairsOf(part) && strings.Contains(t.text, part) {
			return true
		}
	}
	return false
}

func (t *Searchable) hasPairsOf(part string) bool {
	for i := 1; i < len(part); i++ {
		if word, bit := placeOfPair(part[i-1], part[i]); t.pairs[word]&bit == 0 {
			return false
		}
	}
	return true
}

// Matches is [Patterns.Match] for the text.
func (t *Searchable) Matches(p *Patterns) bool {
	p.once.Do(p.prepare)
	for _, item := range p.items {
		if (item.required == nil || t.HasAny(item.required...)) && item.compiled().MatchString(t.text) {
			return true
		}
	}
	return false
}
