package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MarkdownWords returns s as one line that Markdown shows as it is: with no
// link, image, HTML or mention. What s has in backticks stays code.
func MarkdownWords(s string) string {
	parts := strings.Split(strings.Join(strings.Fields(Plain(s)), " "), "`")
	var out strings.Builder
	for i, part := range parts {
		switch isCode := i%2 == 1 && i < len(parts)-1; {
		case isCode && part != "" && (i == 1 || parts[i-1] != ""): // Two spans side by side would run together.
			out.WriteString("`" + part + "`")
		case isCode:
			out.WriteString(escapeMarkdown("`" + part + "`"))
		case i%2 == 1:
			out.WriteString(escapeMarkdown("`" + part))
		default:
			out.WriteString(escapeMarkdown(part))
		}
	}
	return out.String()
}

func escapeMarkdown(s string) string {
	var out strings.Builder
	for i, r := range s {
		next, _ := utf8.DecodeRuneInString(s[i+1:])
		switch {
		case r == '`': // Escaped with a backslash, it would still lengthen the fence of a span next to it.
			out.WriteString("&#96;")
		case (r == '@' || r == '#') && !unicode.IsSpace(next), r == ':' && next == '/', r == '.' && strings.HasSuffix(s[:i], "www"):
			// GitHub makes mentions and links of these even when they are escaped.
			out.WriteString(`\` + string(r) + "&#8203;")
		case strings.ContainsRune(`\*_[]<>&|~#$!`, r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// MarkdownCode returns s as one span of code.
func MarkdownCode(s string) string {
	s = strings.Join(strings.Fields(Plain(s)), " ")
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}
