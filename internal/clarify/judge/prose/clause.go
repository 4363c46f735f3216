package prose

import (
	"iter"
	"strings"
	"unicode"

	"spotter/internal/text"
)

// Clause is the text between two marks.
type Clause struct {
	Text string
	// End is the mark after it: one of ",:.?" or, between Chinese words, a space.
	End rune
}

// Sentences yields the clauses of each sentence of s, which must be [Normal].
// The slice is valid until the next one is yielded.
func Sentences(s string) iter.Seq[[]Clause] {
	return func(yield func([]Clause) bool) {
		var sentence []Clause
		for s != "" {
			var c Clause
			if c, s = NextClause(s); c.Text != "" {
				sentence = append(sentence, c)
			}
			if len(sentence) > 0 && (c.End == '.' || c.End == '?' || s == "") {
				if c.End == '?' {
					sentence[len(sentence)-1].End = '?'
				}
				if !yield(sentence) {
					return
				}
				sentence = sentence[:0]
			}
		}
	}
}

// NextClause cuts s at its first run of marks, of which the strongest counts.
func NextClause(s string) (c Clause, rest string) {
	const byStrength = " ,:.?"
	for i, r := range s {
		mark := markAt(s, i, r)
		switch {
		case mark != 0 && c.End == 0:
			c = Clause{strings.TrimSpace(s[:i]), mark}
		case mark != 0 && strings.IndexRune(byStrength, mark) > strings.IndexRune(byStrength, c.End):
			c.End = mark
		case mark == 0 && c.End != 0 && !unicode.IsSpace(r):
			return c, s[i:]
		}
	}
	if c.End == 0 {
		c = Clause{strings.TrimSpace(s), '.'}
	}
	return c, ""
}

// markAt tells how r, at s[i], ends a clause, or 0 if it does not.
func markAt(s string, i int, r rune) rune {
	switch r {
	case '?', ':', ',':
		return r
	case '\n', '。', '!', '…':
		return '.'
	case ';', '—', '–', '~':
		return ','
	case '.':
		if !inWord(first(s[i+1:])) {
			return '.'
		}
	case '(':
		if !inWord(last(s[:i])) { // not a call, such as skip()
			return ','
		}
	case ')':
		return ','
	case '-':
		if last(s[:i]) == ' ' && first(s[i+1:]) == ' ' {
			return ','
		}
	case ' ':
		if text.IsHan(last(s[:i])) && text.IsHan(first(s[i+1:])) {
			return ' '
		}
	}
	return 0
}
