package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into text with LF line ends. It reads UTF-8, and
// UTF-16 that has a byte order mark.
func Decode(data []byte) string {
	// The decoder replaces what it cannot read, so it never fails.
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n")
}

// Len counts characters. Every size limit on text is in this unit.
func Len(s string) int { return utf8.RuneCountInString(s) }

// Head returns the first n characters of s.
func Head(s string, n int) string {
	for i := range s {
		if n <= 0 {
			return s[:i]
		}
		n--
	}
	return s
}

// Tail returns the last n characters of s.
func Tail(s string, n int) string {
	start := len(s)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	return s[start:]
}

// Line returns s as one line of at most n characters, with an ellipsis if cut.
func Line(s string, n int) string {
	s = strings.Join(strings.Fields(Plain(s)), " ")
	if len(Head(s, n)) == len(s) {
		return s
	}
	return Head(s, n-1) + "…"
}

// Plain removes the characters that would steer a terminal or reorder a line.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u2028' || r == '\u2029' { // Some readers break a line there.
			return ' '
		}
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, WithoutEscapes(s))
}

// Fold keeps only letters and digits, in lower case, so that texts compare
// equal whatever their case, spacing and punctuation.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// Indent puts prefix before every line of s.
func Indent(s, prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(s, "\n"), "\n", "\n"+prefix)
}
