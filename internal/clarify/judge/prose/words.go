// Package prose takes a message apart: the user's own words from what they
// quoted or pasted, sentences into clauses, and clauses into words. Every step
// is linear in the message's length.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"spotter/internal/text"
)

// Normal maps the forms that keyboards and input methods make of a character
// to one. Letter case stays, since it tells names from words.
func Normal(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '‘' || r == '’' || r == 'ʼ':
			return '\''
		case r == '\r' || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r):
			return -1
		case r > unicode.MaxASCII && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, s)
}

func inWord(r rune) bool {
	return r == '_' || (unicode.IsLetter(r) || unicode.IsDigit(r)) && !text.IsHan(r)
}

// Tokens splits s into words, single Chinese characters and single marks. A
// path, a dotted name or a hyphenated word is one token.
func Tokens(s string) []string {
	var tokens []string
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if inWord(r) {
			size = wordLength(s)
		}
		if !unicode.IsSpace(r) {
			tokens = append(tokens, s[:size])
		}
		s = s[size:]
	}
	return tokens
}

func wordLength(s string) int {
	for i, r := range s {
		if inWord(r) {
			continue
		}
		if !strings.ContainsRune(`./\-'@`, r) || !inWord(first(s[i+1:])) {
			return i
		}
	}
	return len(s)
}

// Words returns the tokens of s in lower case and without apostrophes, so that
// "Don't" and "dont" are the same word.
func Words(s string) []string {
	return Tokens(strings.ReplaceAll(strings.ToLower(s), "'", ""))
}

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func last(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
