package finding

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"spotter/internal/text"
)

const (
	// A misquote may get one letter in this many wrong.
	lettersPerSlip = 5
	// longestWholeLine is the length up to which a corrected quote is the whole of its line.
	longestWholeLine = 200
	// maxEffort bounds the search for one quote, in tokens and letters looked at.
	maxEffort  = 5_000_000
	operators  = "+-*/%<>=!&|^~?"
	logicWords = "true false nil null none not no never and or"
)

// token is a word, a number or an operator's character, in lower case.
// Quotation marks, brackets and separators make none.
type token struct {
	text       string
	start, end int
	exact      bool // getting it wrong changes what the line does
}

func tokenize(line string) (tokens []token) {
	inWord := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_') && !text.IsHan(r) }
	for start, end := 0, 0; start < len(line); start = end {
		r, size := utf8.DecodeRuneInString(line[start:])
		end = start + size
		operator := strings.ContainsRune(operators, r)
		if inWord(r) {
			end = len(line) - len(strings.TrimLeftFunc(line[start:], inWord))
		} else if !operator && !text.IsHan(r) {
			continue
		}
		word := strings.ToLower(line[start:end])
		tokens = append(tokens, token{word, start, end, operator || unicode.IsDigit(r) || text.Among(word, logicWords)})
	}
	return tokens
}

// spelling returns the tokens as one text, and those among them that must be exact.
func spelling(tokens []token) (all, exact string) {
	var letters, exacts strings.Builder
	for _, t := range tokens {
		if letters.WriteString(t.text); t.exact {
			exacts.WriteString(t.text + " ")
		}
	}
	return letters.String(), exacts.String()
}

// corrected returns the text in source of which quote is a slightly wrong copy.
// Operators, numbers and words of logic must be right, because a reviewer that
// misread those has found a fault that is not there. Of a quote of several
// lines, most must be found, and the longest stands for it.
func corrected(source, quote string) (best string, ok bool) {
	s := search{lines: bareLines(source)}
	found, total := 0, 0
	for _, line := range bareLines(quote) {
		want := tokenize(line)
		letters, _ := spelling(want)
		total += len(letters)
		if real := s.nearest(want); real != "" {
			found += len(letters)
			best = slices.MaxFunc([]string{best, real}, func(a, b string) int { return len(a) - len(b) })
		}
	}
	return best, found*3 >= total*2 && !tooShort(best)
}

// search is the look for one quote in one source.
type search struct {
	lines  []string
	effort int
}

// nearest returns the text that is closest to the wanted tokens, or "".
func (s *search) nearest(want []token) (best string) {
	letters, exact := spelling(want)
	least := text.Len(letters)/lettersPerSlip + 1
	for _, line := range s.lines {
		if s.effort += len(line); s.effort > maxEffort || least == 0 {
			return best
		} else if !sharesWords(line, want) {
			continue
		}
		tokens := tokenize(line)
		for start := 0; start < len(tokens) && s.effort <= maxEffort; start++ {
			for end := start + max(1, len(want)-2); end <= min(len(tokens), start+len(want)+2); end++ {
				has, hasExact := spelling(tokens[start:end])
				if s.effort += len(has); hasExact != exact {
					continue
				}
				s.effort += len(has) * len(letters) / 16 // A distance fills a table, though each cell is cheap.
				if distance := levenshtein.ComputeDistance(has, letters); distance < least {
					least, best = distance, excerpt(line, tokens[start].start, tokens[end-1].end)
				}
			}
		}
	}
	return best
}

// sharesWords is a quick test that a line has at least half of the wanted tokens.
func sharesWords(line string, want []token) bool {
	line = strings.ToLower(line)
	shared := 0
	for _, t := range want {
		if strings.Contains(line, t.text) {
			shared++
		}
	}
	return shared > 0 && shared*2 >= len(want)
}

func excerpt(line string, start, end int) string {
	if text.Len(line) <= longestWholeLine {
		return strings.TrimSpace(line)
	}
	return line[start:end]
}
