package shell

import (
	"strings"

	"spotter/internal/text"
)

func awk(args []value) error {
	p, err := usage("+ -Fv= --field-separator= --assign= --posix").parse(args)
	switch {
	case err != nil || len(p.operands) == 0:
		return err
	case p.operands[0].sample == "" && !p.operands[0].exact || p.operands[0].many:
		return text.ShellNotLiteral.With(excerpt(p.operands[0].text))
	case !awkReads(p.operands[0].sample):
		return text.ShellScript.With("awk")
	}
	return nil
}

// slash is what a slash would start at some point in an awk program.
type slash int

const (
	pattern slash = iota
	division
	unclear // awks disagree
)

// awkScanner follows just enough of awk's grammar to tell a redirection from a
// comparison, and code from strings and patterns.
type awkScanner struct {
	rest     string
	next     slash
	headers  []bool // for each open parenthesis, whether if, for or while opened it
	word     string // the last token, if it was a word
	printing bool
	printAt  int // open parentheses at the print
}

// awkReads reports whether a program is free of system(), pipes, redirected
// output and gawk's extensions.
func awkReads(program string) bool {
	s := awkScanner{rest: program}
	for {
		if s.rest = strings.TrimLeft(s.rest, " \t"); s.rest == "" {
			return !strings.Contains(program, "/inet")
		}
		if !s.token() {
			return false
		}
	}
}

func (s *awkScanner) token() (ok bool) {
	previous, word := s.next, s.word
	if after := strings.TrimLeft(s.rest, letters+"0123456789_."); after != s.rest {
		s.word, s.rest = s.rest[:len(s.rest)-len(after)], after
		return s.name()
	}
	c := s.rest[0]
	s.rest, s.next, s.word, ok = s.rest[1:], pattern, "", true
	switch c {
	case '"':
		s.rest, ok = skipText(s.rest, '"')
		s.next = division
	case '/':
		return previous == division || previous == pattern && s.pattern()
	case '#':
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.rest, s.next = s.rest[len(comment):], previous
	case '\\':
		s.rest, ok = strings.CutPrefix(s.rest, "\n")
		s.next, s.word = previous, word
	case '(':
		s.headers = append(s.headers, text.Among(word, "if for while switch"))
	case ')':
		return s.closeParenthesis()
	case ']':
		s.next = division
	case '+', '-':
		if s.skip(string(c)) {
			s.next = unclear
		}
	case '\n': // After a comma or an operator, the statement goes on.
		s.printing = s.printing && (previous == pattern || len(s.headers) > s.printAt)
	case ';', '}':
		s.printing = false
	case '>':
		if s.printing && len(s.headers) <= s.printAt {
			return s.standardStream()
		}
	case '|':
		return s.skip("|")
	default:
		return strings.IndexByte("{[,=!<~?:*%^&$", c) >= 0
	}
	return ok
}

func (s *awkScanner) skip(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *awkScanner) name() bool {
	switch s.next = division; s.word {
	case "print", "printf":
		s.printing, s.printAt, s.next = true, len(s.headers), pattern
	case "return", "else", "do", "in", "exit":
		s.next = pattern
	case "length", "getline", "case":
		s.next = unclear
	}
	// A number can run into a name, as in 1system("…").
	number := strings.Trim(s.word, "0123456789.e") == ""
	return number || strings.IndexByte(letters+"_", s.word[0]) >= 0 && !strings.Contains(s.word, ".") && !text.Among(s.word, "system extension")
}

func (s *awkScanner) closeParenthesis() bool {
	last := len(s.headers) - 1
	if last < 0 {
		return false
	}
	if s.next = division; s.headers[last] {
		s.next = unclear
	}
	s.headers = s.headers[:last]
	return true
}

// pattern skips a regular expression, unless awks disagree on where it ends.
func (s *awkScanner) pattern() bool {
	plain, _ := skipText(s.rest, '/') // If it fails, the two differ or the other fails too.
	rest, ok := skipPattern(s.rest, '/')
	body := s.rest[:len(s.rest)-len(rest)]
	s.rest, s.next = rest, division
	nested := strings.Contains(body, `\]`) && strings.Contains(strings.ReplaceAll(body, `\[`, ""), "[")
	return ok && len(plain) == len(rest) && !nested
}

// standardStream skips the target of a redirection that writes no file.
func (s *awkScanner) standardStream() bool {
	s.rest, s.next = strings.TrimLeft(s.rest, " >"), division
	if !s.skip(`"/dev/stderr"`) && !s.skip(`"/dev/stdout"`) {
		return false
	}
	after := strings.TrimLeft(s.rest, " ")
	return after == "" || strings.IndexByte(";}\n", after[0]) >= 0
}
