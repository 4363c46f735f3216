package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Word is one word of a command, with nothing expanded.
type Word struct {
	Text    string // without its quotes
	Typed   string
	Dynamic bool // part of it is known only at run time
}

// Statement is a simple command at a script's top level.
type Statement struct {
	Env        []Word // NAME=value
	Args       []Word // empty if it only assigns
	Background bool
}

// Statements returns the commands that can be lifted out of a Bash script and
// run alone. It leaves out those in a branch, a loop or a function, those that
// read from a pipe, and those whose failure is excused.
func Statements(src string) (statements []Statement) {
	file, err := parseBash(src, syntax.LangBash)
	if err != nil || len(src) > maxBytes {
		return nil
	}
	var take func(*syntax.Stmt)
	take = func(stmt *syntax.Stmt) {
		if stmt.Negated {
			return
		}
		switch cmd := stmt.Cmd.(type) {
		case *syntax.CallExpr:
			s := Statement{Args: wordsOf(src, cmd.Args), Background: stmt.Background}
			for _, assign := range cmd.Assigns {
				value := wordOf(src, assign.Value)
				s.Env = append(s.Env, Word{assign.Name.Value + "=" + value.Text, typed(src, assign), value.Dynamic})
			}
			statements = append(statements, s)
		case *syntax.BinaryCmd:
			if cmd.Op != syntax.OrStmt || strings.Contains(typed(src, cmd.Y), "exit 1") {
				take(cmd.X)
			}
			if cmd.Op == syntax.AndStmt {
				take(cmd.Y)
			}
		}
	}
	for _, stmt := range file.Stmts {
		take(stmt)
	}
	return statements
}

// Calls returns every simple command that is written in a Bash script, even one in
// a function that nothing calls. Of a script that does not parse, it returns the lines.
func Calls(src string) (calls [][]string) {
	file, err := parseBash(src, syntax.LangBash)
	if err != nil {
		for line := range strings.FieldsFuncSeq(src, func(r rune) bool { return strings.ContainsRune("\n;&|()`", r) }) {
			if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(words[0], "#") {
				calls = append(calls, words)
			}
		}
		return calls
	}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			calls = append(calls, Texts(wordsOf(src, call.Args)))
		}
	}
	return calls
}

// Texts returns the words without their quotes.
func Texts(words []Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, word.Text)
	}
	return texts
}

// Quote returns s as one word of a POSIX shell.
func Quote(s string) string {
	needsQuotes := func(r rune) bool {
		isAlphanumeric := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
		return !isAlphanumeric && !strings.ContainsRune("_-./:@,+=", r)
	}
	if s != "" && !strings.ContainsFunc(s, needsQuotes) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

func wordsOf(src string, words []*syntax.Word) (read []Word) {
	for _, word := range words {
		read = append(read, wordOf(src, word))
	}
	return read
}

func wordOf(src string, word *syntax.Word) (read Word) {
	if word == nil {
		return read
	}
	var unquoted strings.Builder
	var add func([]syntax.WordPart)
	add = func(parts []syntax.WordPart) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				unquoted.WriteString(part.Value)
			case *syntax.SglQuoted:
				unquoted.WriteString(part.Value)
			case *syntax.DblQuoted:
				add(part.Parts)
			default:
				unquoted.WriteString(typed(src, part))
				read.Dynamic = true
			}
		}
	}
	add(word.Parts)
	read.Text, read.Typed = unquoted.String(), strings.TrimSuffix(typed(src, word), "\\\n")
	return read
}

func typed(src string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(src))
	return src[min(int(node.Pos().Offset()), end):end]
}
