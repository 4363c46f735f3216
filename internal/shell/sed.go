package shell

import (
	"strings"

	"spotter/internal/text"
)

const sedUsage usage = `-nErsuz -e= -i? --quiet --silent --regexp-extended --separate --null-data --unbuffered --posix
	--debug --sandbox --expression= --in-place? --version --help`

func (w *walker) sed(args []value, at place) error {
	p, err := sedUsage.parse(args)
	if err != nil {
		return err
	}
	scripts, files := p.values("-e --expression"), p.operands
	backups := p.values("-i --in-place")
	if len(backups) > 0 && len(files) > 0 && files[0].is("") { // BSD sed takes the suffix as an argument.
		files = files[1:]
	}
	if len(scripts) == 0 && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	if len(backups) > 0 {
		for _, file := range files {
			w.write(file, Write{}, at)
		}
		if len(files) == 0 || !backups[len(backups)-1].is("") {
			return text.ShellOption.With("-i")
		}
	}
	for _, script := range scripts {
		if !script.exact && script.sample == "" || script.many {
			return text.ShellNotLiteral.With(excerpt(script.text))
		}
		// Text that one script leaves open would swallow the start of the next.
		if !sedReads(script.sample) || len(scripts) > 1 && strings.HasSuffix(script.sample, `\`) {
			return text.ShellScript.With("sed")
		}
	}
	return nil
}

// sedReads reports whether a script is free of the commands and flags w, W and e.
func sedReads(s string) bool {
	for ok := true; ok; {
		if s = strings.TrimLeft(s, " \t\n;{}!,0123456789$~+IM"); s == "" {
			return true
		}
		command := s[0]
		switch s = s[1:]; command {
		case '/':
			s, ok = skipPattern(s, '/')
		case '\\':
			if ok = s != ""; ok {
				s, ok = skipPattern(s[1:], s[0])
			}
		case 's', 'y':
			s, ok = skipSubstitution(s, command == 's')
		case '#', 'a', 'i', 'c', 'r', 'R':
			// A continued line of text is read as commands, which can only hold more.
			line, rest, _ := strings.Cut(s, "\n")
			s, ok = rest, !strings.HasSuffix(line, `\`) || !strings.ContainsAny(rest, "wWe")
		case ':', 'b', 't', 'T':
			s = strings.TrimLeft(strings.TrimLeft(s, " "), letters+"0123456789_")
			ok = s == "" || strings.Contains(";\n} ", s[:1])
		default:
			ok = strings.IndexByte("pPdDnNgGhHxlqQzF=", command) >= 0
		}
	}
	return false
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func skipSubstitution(s string, pattern bool) (rest string, ok bool) {
	if s == "" {
		return "", false
	}
	delimiter := s[0]
	if pattern {
		s, ok = skipPattern(s[1:], delimiter)
	} else {
		s, ok = skipText(s[1:], delimiter)
	}
	if ok {
		s, ok = skipText(s, delimiter)
	}
	s = strings.TrimLeft(s, "gpiImM0123456789 \t")
	return s, ok && (s == "" || strings.Contains(";\n}", s[:1]))
}

// skipText returns what follows the first delimiter that has no backslash before it.
func skipText(s string, delimiter byte) (rest string, ok bool) {
	for i := 0; i < len(s) && s[i] != '\n'; i++ {
		switch s[i] {
		case '\\':
			i++
		case delimiter:
			return s[i+1:], delimiter < 0x80
		}
	}
	return "", false
}

// skipPattern is skipText for a regular expression, where a delimiter between
// brackets does not count.
func skipPattern(s string, delimiter byte) (rest string, ok bool) {
	for i := 0; i < len(s) && s[i] != '\n' && strings.IndexByte(`[]\`, delimiter) < 0; i++ {
		switch s[i] {
		case '\\':
			i++
		case '[':
			n := bracketLength(s[i:])
			if n == 0 {
				return "", false
			}
			i += n - 1
		case delimiter:
			return s[i+1:], delimiter < 0x80
		}
	}
	return "", false
}

// bracketLength measures the bracket expression that starts s, or returns 0.
func bracketLength(s string) int {
	i := len(s) - len(strings.TrimPrefix(strings.TrimPrefix(s[1:], "^"), "]"))
	for ; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == ']':
			return i + 1
		case strings.HasPrefix(s[i:], "[:"):
			after := strings.TrimLeft(s[i+2:], letters)
			if !strings.HasPrefix(after, ":]") {
				return 0
			}
			i = len(s) - len(after) + 1
		case strings.HasPrefix(s[i:], "[."), strings.HasPrefix(s[i:], "[="):
			return 0
		}
	}
	return 0
}
