package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// quoting says which expansions apply to a part of a word.
type quoting int

const (
	bare     quoting = iota // an argument: split into fields and matched against files
	assigned                // outside quotes, but neither split nor matched
	quoted                  // within double quotes
	heredoc                 // within a here-document whose delimiter has no quotes
)

// arguments evaluates the words of a command, and checks all that they run.
func (w *walker) arguments(words []*syntax.Word) []value {
	args := make([]value, len(words))
	for i, word := range words {
		braced := *word // SplitBraces rewrites its argument, and a loop is read twice.
		if source := w.source(word); strings.Count(source, "{") > maxDepth {
			w.blame(source, text.ShellTooComplex)
		} else {
			syntax.SplitBraces(&braced)
		}
		if args[i] = w.parts(braced.Parts, bare); !args[i].exact {
			args[i].text = w.source(word)
		}
	}
	return args
}

func (w *walker) word(word *syntax.Word, q quoting) value {
	if word == nil {
		return literal("")
	}
	v := w.parts(word.Parts, q)
	if !v.exact {
		v.text = w.source(word)
	}
	return v
}

func (w *walker) parts(parts []syntax.WordPart, q quoting) value {
	if !w.enter() {
		return value{many: true}
	}
	defer w.leave()
	var pieces []value
	matches := false
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			pieces = append(pieces, w.part(part, q))
			continue
		}
		s := lit.Value
		if i == 0 && q <= assigned && strings.HasPrefix(s, "~") {
			pieces, s = append(pieces, someName()), s[1:]
		}
		plain, pattern := unescape(s, q)
		if pattern == "[" && len(parts) == 1 { // With no closing bracket, it is plain text.
			plain, pattern = plain+pattern, ""
		}
		if pieces = append(pieces, literal(plain)); pattern != "" {
			pieces, matches = append(pieces, value{}), true
		}
	}
	v := concat(pieces)
	if matches { // A file's name can start with a dash, unless the pattern says otherwise.
		return value{lead: v.lead, operand: v.operand, tame: v.operand && !strings.ContainsAny(v.lead, " \t\n") && onlyLiterals(parts), many: true}
	}
	return v
}

func onlyLiterals(parts []syntax.WordPart) bool {
	return !slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.Lit:
			return strings.Contains(part.Value, `\`)
		case *syntax.BraceExp:
			return slices.ContainsFunc(part.Elems, func(elem *syntax.Word) bool { return !onlyLiterals(elem.Parts) })
		}
		return true
	})
}

// unescape removes backslashes from s. In an argument it stops at the first
// wildcard, and returns the rest as the pattern.
func unescape(s string, q quoting) (plain, pattern string) {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\' && i+1 < len(s) && escapes(s[i+1], q):
			i++
		case q == bare && (c == '*' || c == '?' || c == '['):
			return b.String(), s[i:]
		}
		b.WriteByte(s[i])
	}
	return b.String(), ""
}

func escapes(c byte, q quoting) bool {
	return q <= assigned || c == '$' || c == '`' || c == '\\' || c == '"' && q == quoted
}

func (w *walker) part(part syntax.WordPart, q quoting) value {
	var v value
	switch part := part.(type) {
	case *syntax.SglQuoted:
		if part.Dollar {
			return ansiQuoted(part.Value)
		}
		return literal(part.Value)
	case *syntax.DblQuoted:
		return w.parts(part.Parts, quoted)
	case *syntax.BraceExp:
		return w.braces(part)
	case *syntax.ProcSubst:
		w.substitute(part.Stmts)
		return someName()
	case *syntax.ArithmExp:
		w.maybe(func() { w.arithmetic(part.X) })
		return someNumber()
	case *syntax.CmdSubst:
		// Bash reads the text between backquotes twice, and the parser only once.
		if source := w.source(part); part.TempFile || part.ReplyVar || part.Backquotes && strings.ContainsAny(source, `\#`) {
			w.blame(source, text.ShellSyntax)
		}
		v = w.substitute(part.Stmts)
	case *syntax.ParamExp:
		v = w.parameter(part)
	default: // An extended glob, whose pattern is not parsed.
		w.blame(w.source(part), text.ShellSyntax)
	}
	if q == bare {
		return v.split()
	}
	return v
}

// ansiQuoted reads $'…' as far as its escapes are the usual ones.
func ansiQuoted(s string) value {
	plain := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r").Replace(s)
	if strings.Contains(plain, `\`) {
		return value{}
	}
	return literal(plain)
}

func (w *walker) braces(b *syntax.BraceExp) value {
	v := w.parts(b.Elems[0].Parts, bare)
	for _, elem := range b.Elems[1:] {
		v = either(v, w.parts(elem.Parts, bare))
	}
	if b.Sequence && !v.number() && !sameCase(b.Elems[0].Lit(), b.Elems[1].Lit()) {
		w.blame("{"+b.Elems[0].Lit()+".."+b.Elems[1].Lit()+"}", text.ShellSyntax) // {Z..a} holds a backquote.
	}
	return value{operand: v.operand, tame: v.tame, many: true, sample: numberSample(v)}
}

func sameCase(a, b string) bool { return (a == strings.ToLower(a)) == (b == strings.ToLower(b)) }

func numberSample(v value) string {
	if v.number() {
		return "1"
	}
	return ""
}

func (w *walker) parameter(p *syntax.ParamExp) value {
	source := w.source(p)
	whole := p.Index != nil && text.Among(w.source(p.Index), "@ *")
	// Within ${…}, Bash sometimes expands what single quotes enclose.
	hidden := strings.Contains(source, "'") && strings.ContainsAny(source[1:], "$`")
	if p.Param == nil || p.Excl && !whole || hidden || strings.Contains(source, "<(") || strings.Contains(source, ">(") {
		w.blame(source, text.ShellSyntax)
		return value{many: true}
	}
	v := w.lookUp(p.Param.Value)
	if p.Index != nil {
		if v = (value{many: whole}); !whole {
			w.arithmetic(p.Index)
		}
	}
	switch {
	case p.Length:
		return someNumber()
	case p.Slice != nil:
		w.arithmetic(p.Slice.Offset)
		w.arithmetic(p.Slice.Length)
	case p.Repl != nil:
		w.word(p.Repl.Orig, assigned)
		w.word(p.Repl.With, assigned)
	case p.Exp != nil:
		return w.expansion(p, v)
	default:
		return v
	}
	return value{many: v.many}
}

func (w *walker) expansion(p *syntax.ParamExp, v value) value {
	other := w.word(p.Exp.Word, assigned)
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		if strings.ContainsAny(other.text, `\'*?[`) { // Their meaning depends on the quotes around.
			other = value{many: other.many}
		}
		return either(v, other)
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return value{operand: v.operand, tame: v.tame, many: v.many}
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		w.assign(p.Param.Value, value{}, w.source(p))
	case syntax.OtherParamOps:
		if !other.in("Q U L u") { // ${x@P} runs the commands in x.
			w.blame(w.source(p), text.ShellSyntax)
		}
	}
	return value{many: v.many || other.many}
}
