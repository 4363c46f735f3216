package prose

import (
	"strings"
	"unicode"
)

// Quoted stands where Own took something out.
const Quoted = "\uFFFC"

// Own returns what the user says in their own voice. Each quotation, piece of
// code, list item and pasted line becomes [Quoted]. In doubt, text counts as
// quoted. s must be [Normal].
func Own(s string) string {
	var own strings.Builder
	var b blocks
	for line := range strings.Lines(s) {
		if b.pasted(strings.TrimSuffix(line, "\n")) {
			line = Quoted + "\n"
		}
		own.WriteString(line)
	}
	return withoutQuotes(own.String())
}

// blocks follows the pasted blocks of a message, line by line.
type blocks struct {
	fence      string // the marks that will close the code block
	introduced bool   // the last line of text ended with a colon
	inPaste    bool   // until the next blank line
}

func (b *blocks) pasted(line string) bool {
	trimmed := strings.TrimSpace(line)
	switch {
	case b.fence != "":
		if strings.HasPrefix(trimmed, b.fence) {
			b.fence = ""
		}
		return true
	case trimmed == "":
		b.inPaste = false
		return false
	}
	introduced := b.introduced
	b.introduced = strings.HasSuffix(trimmed, ":")
	if b.fence = openingFence(trimmed); b.fence != "" || isListItem(trimmed) {
		return true
	}
	b.inPaste = b.inPaste || introduced || IsOutput(line)
	return b.inPaste
}

func openingFence(line string) string {
	for _, mark := range []string{"```", "~~~"} {
		if _, rest, ok := strings.Cut(line, mark); ok && !strings.Contains(rest, mark) {
			return mark + rest[:len(rest)-len(strings.TrimLeft(rest, mark))]
		}
	}
	return ""
}

func isListItem(line string) bool {
	if rest := strings.TrimLeft(line, "0123456789"); rest != line {
		return strings.ContainsRune(".)、", first(rest))
	}
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || first(line) == '•'
}

// IsOutput reports whether a line looks like code, a quoted mail or a
// program's output.
func IsOutput(line string) bool {
	if strings.HasPrefix(line, "\t") || strings.HasPrefix(line, "  ") {
		return true
	}
	line = strings.TrimSpace(line)
	if strings.ContainsRune(">$#+[]{}<|=-/✓✗✕●", first(line)) || strings.ContainsRune("{};", last(line)) {
		return true
	}
	head, _, _ := strings.Cut(line, " ")
	if unicode.IsDigit(first(head)) && strings.ContainsAny(head, ":-/") {
		return true // a time stamp
	}
	switch head = strings.TrimSuffix(head, ":"); head {
	case "PASS", "FAIL", "FAILED", "ERROR", "WARN", "WARNING", "INFO", "DEBUG", "Traceback", "panic", "fatal":
		return true
	}
	return strings.HasSuffix(head, "Error") || strings.HasSuffix(head, "Exception")
}

// withoutQuotes replaces each quotation. One that is never closed runs to the
// end of s.
func withoutQuotes(s string) string {
	var own strings.Builder
	var closing, previous rune
	for i, r := range s {
		switch {
		case closing == 0:
			if closing = closingQuote(previous, r); closing == 0 {
				own.WriteRune(r)
			} else {
				own.WriteString(Quoted)
			}
		case r == '`' && previous == '`': // a longer run of backticks is one mark
		case r == closing && (r != '\'' || !inWord(previous) || !inWord(first(s[i+1:]))):
			closing = 0
		}
		previous = r
	}
	return own.String()
}

func closingQuote(previous, r rune) rune {
	switch r {
	case '"':
		return r
	case '`':
		if previous != r {
			return r
		}
	case '\'':
		if !inWord(previous) {
			return r
		}
	case '“', '„':
		return '”'
	case '「', '『', '《', '【':
		return r + 1
	case '«':
		return '»'
	}
	return 0
}
