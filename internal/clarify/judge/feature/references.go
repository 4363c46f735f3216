package feature

import (
	"strings"
	"unicode"
)

// markReferences gives each way to point at something one token: an address,
// a ticket's number, and a file that an editor attached with @ or #.
func markReferences(message string) string {
	var marked strings.Builder
	for line := range strings.Lines(message) {
		for field := range strings.FieldsSeq(line) {
			marked.WriteString(markReference(field) + " ")
		}
	}
	return marked.String()
}

func markReference(field string) string {
	if before, _, found := strings.Cut(field, "://"); found {
		return strings.TrimRightFunc(before, isASCIILetter) + " " + link
	}
	word := strings.TrimRight(field, ",.:;?!)*")
	marks := field[len(word):]
	prefix, number, _ := strings.Cut(word, "-")
	switch {
	case strings.HasPrefix(word, "#") && isDigits(word[1:]):
		return ticket + marks
	case len(prefix) >= 2 && isCapitals(prefix) && isDigits(number):
		return ticket + marks
	case len(word) > 2 && strings.ContainsRune("@#", rune(word[0])) && !strings.ContainsFunc(word, isWide):
		return "attached/file" + marks
	}
	return field
}

func isWide(r rune) bool        { return r > unicode.MaxASCII }
func isASCIILetter(r rune) bool { return !isWide(r) && unicode.IsLetter(r) }
func isDigits(s string) bool    { return s != "" && strings.Trim(s, "0123456789") == "" }
func isCapitals(s string) bool  { return strings.TrimFunc(s, unicode.IsUpper) == "" }
