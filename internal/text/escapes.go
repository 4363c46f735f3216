package text

import "strings"

const escape = "\x1b"

// WithoutEscapes removes a terminal's colour codes, cursor moves and link
// marks whole. It keeps every line break.
func WithoutEscapes(s string) string {
	if !strings.Contains(s, escape) {
		return s
	}
	var out strings.Builder
	for found := true; found; {
		var before string
		before, s, found = strings.Cut(s, escape)
		out.WriteString(before)
		s = s[sequenceLength(s):]
	}
	return out.String()
}

// sequenceLength returns how much of s, which follows an escape character, belongs to it.
func sequenceLength(s string) int {
	switch {
	case strings.HasPrefix(s, "["):
		rest := strings.TrimLeft(s[1:], "0123456789;:?")
		if rest != "" && rest[0] >= '@' && rest[0] <= '~' {
			return len(s) - len(rest) + 1
		}
	case strings.HasPrefix(s, "(B"): // tput's reset
		return 2
	case strings.HasPrefix(s, "]8;"):
		// What is no plain address stays, so that code cannot hide in a link.
		end := strings.IndexAny(s, "\a\x1b\n\r\t \"'`(*")
		if end >= 0 && s[end] == '\a' {
			return end + 1
		} else if end >= 0 && strings.HasPrefix(s[end:], escape+`\`) {
			return end + 2
		}
	}
	return 0
}
