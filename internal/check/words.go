package check

import (
	"slices"
	"strings"
	"unicode"

	"spotter/internal/text"
)

// words splits paths, prose and names in any style into lower-case words.
func words(s string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) || text.IsHan(r) != text.IsHan(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// telling returns the words of a path or name that set it apart from other tests.
func telling(s string) []string {
	return slices.DeleteFunc(words(s), func(word string) bool {
		return text.Among(word, "test tests spec specs src py go js ts jsx tsx mjs cjs rs java kt")
	})
}

// within reports whether there are words in part, and all are in whole.
func within(part, whole []string) bool {
	return len(part) > 0 && !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}
