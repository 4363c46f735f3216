package feature

import (
	"cmp"
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"spotter/internal/text"
)

//go:embed lexicon.txt
var lexiconFile string

// longestEntry is in tokens.
const longestEntry = 5

// lexicon maps each entry to its class.
var lexicon = sync.OnceValue(func() map[string]string {
	classes, class := make(map[string]string, strings.Count(lexiconFile, ",")), ""
	for line := range strings.Lines(lexiconFile) {
		line = strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(line, "# "); ok {
			class = name
		} else if class != "" && line != "" {
			for entry := range strings.SplitSeq(line, ", ") {
				classes[entry] = class
			}
		}
	}
	return classes
})

// Classes that callers ask about. Those in capitals come from a token's shape.
const (
	Path   = "PATH"
	Name   = "NAME" // of something in code
	Number = "NUMBER"
	Limit  = "limit"
	Proof  = "proof"
	Run    = "run"

	link    = "LINK"
	ticket  = "TICKET"
	foreign = "foreign" // a common small word of another language
	unknown = "WORD"
	filler  = "filler"
	quote   = "QUOTE"
	pause   = "PAUSE"
	sign    = "SIGN"
)

// lookUp returns the class of the longest entry that words start with, and its
// length, which is 0 if there is none.
func lookUp(words []string) (class string, length int) {
	entry := ""
	for i, word := range words[:min(len(words), longestEntry)] {
		if r, _ := utf8.DecodeRuneInString(word); i > 0 && !text.IsHan(r) {
			entry += " "
		}
		entry += word
		if found, ok := lexicon()[entry]; ok {
			class, length = found, i+1
		}
	}
	if length > 0 {
		return class, length
	}
	return lookUpStem(words[0])
}

func lookUpStem(word string) (class string, length int) {
	for _, ending := range []string{"s", "es", "ed", "ing"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 3 {
			if class = cmp.Or(lexicon()[stem], lexicon()[stem+"e"]); class != "" {
				return class, 1
			}
		}
	}
	return "", 0
}

// shape returns the class that a token has by its form, or "" for a word.
func shape(token string) string {
	first, size := utf8.DecodeRuneInString(token)
	switch {
	case token == link || token == ticket:
		return token
	case unicode.IsDigit(first):
		return Number
	case strings.ContainsRune("\"'`“”「」", first):
		return quote
	case strings.ContainsRune(",;、。.!", first):
		return pause
	case first == '?' || first == ':':
		return token
	case size == len(token) && !unicode.IsLetter(first):
		return sign
	case strings.ContainsAny(token, `./\`):
		return Path
	case strings.Contains(token, "_") || isCamelCase(token):
		return Name
	}
	return ""
}

func isCamelCase(token string) bool {
	lower := strings.IndexFunc(token, unicode.IsLower)
	return lower >= 0 && strings.ContainsFunc(token[lower:], unicode.IsUpper)
}
