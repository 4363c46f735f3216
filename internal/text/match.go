package text

import (
	"slices"
	"strings"
	"unicode"
)

// HasAny reports whether s holds any of the parts.
func HasAny(s string, parts ...string) bool {
	const many = 12
	if len(parts) >= many && len(s) < 1<<10 {
		return NewSearchable(s).HasAny(parts...)
	}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// HasAnyPrefix reports whether s starts with any of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// Among reports whether word is in a list of words separated by white space.
// Tables are kept as such lists because they cost nothing at start-up.
func Among(word, list string) bool {
	isGap := func(i int) bool { return i < 0 || i == len(list) || list[i] <= ' ' }
	for from := 0; word != ""; from++ {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		if from += i; isGap(from-1) && isGap(from+len(word)) {
			return !strings.ContainsFunc(word, unicode.IsSpace)
		}
	}
	return false
}

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }
