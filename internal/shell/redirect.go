package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// redirected reads a statement together with its redirections.
func (w *walker) redirected(stmt *syntax.Stmt, at place) {
	output := -1 // the write that receives standard output
	for _, r := range stmt.Redirs {
		if r.N != nil && !digits(r.N.Value) { // {name}>file assigns a variable.
			w.blame(at.part, text.ShellSyntax)
		}
		if strings.HasPrefix(r.Op.String(), "<") || r.N != nil && r.N.Value != "2" {
			at.input, at.names = "", false
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			at.input = w.hereDocument(r)
		case syntax.WordHdoc:
			if v := w.word(r.Word, assigned); v.exact {
				at.input = v.text + "\n"
			}
		case syntax.RdrIn, syntax.DplIn:
			if v := w.word(r.Word, bare); text.HasAnyPrefix(v.lead, "/dev/tcp", "/dev/udp") {
				w.blame(at.part, text.ShellOperand.With(excerpt(v.text)))
			}
		default:
			target := w.arguments([]*syntax.Word{r.Word})[0]
			if r.Op == syntax.DplOut && target.exact && (digits(target.text) || target.text == "-") {
				continue
			}
			stdout := r.N == nil || r.N.Value == "1"
			appends := r.Op == syntax.AppOut || r.Op == syntax.AppAll
			if stdout {
				at.redirected, at.output, at.appends = true, target.text, appends
			}
			if w.write(target, Write{Append: appends}, at) && stdout {
				output = len(w.writes) - 1
			}
		}
	}
	if len(stmt.Redirs) == 0 {
		w.command(stmt.Cmd, at)
		return
	}
	w.maybe(func() { w.command(stmt.Cmd, at) }) // It does not run if a redirection fails.
	if output >= 0 && w.output.exact {
		w.writes[output].Content = w.output.text
	}
	if at.redirected || !quiet(stmt.Redirs) {
		w.output = value{}
	}
}

// quiet reports whether no error message can end up in the output.
func quiet(redirs []*syntax.Redirect) bool {
	for _, r := range redirs {
		if r.Op == syntax.DplOut || r.Op == syntax.DplIn || r.Word.Lit() == "/dev/stdout" {
			return false
		}
	}
	return true
}

// hereDocument returns the text of a here-document, as typed where it expands.
func (w *walker) hereDocument(r *syntax.Redirect) string {
	delimiter := w.source(r.Word)
	if strings.Contains(delimiter, "$") {
		w.blame(delimiter, text.ShellSyntax)
	}
	if r.Hdoc == nil {
		return ""
	}
	var body strings.Builder
	for _, part := range r.Hdoc.Parts {
		if lit, ok := part.(*syntax.Lit); ok && strings.ContainsAny(delimiter, `'"\`) {
			body.WriteString(lit.Value)
		} else if v := w.parts([]syntax.WordPart{part}, heredoc); v.exact {
			body.WriteString(v.text)
		} else {
			body.WriteString(w.source(part))
		}
	}
	if r.Op == syntax.Hdoc {
		return body.String()
	}
	var trimmed strings.Builder
	for line := range strings.Lines(body.String()) {
		trimmed.WriteString(strings.TrimLeft(line, "\t"))
	}
	return trimmed.String()
}

// write records a change to target, and reports whether it added it to w.writes.
func (w *walker) write(target value, write Write, at place) bool {
	if !write.Delete && target.in("/dev/null /dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2") {
		return false
	}
	why := text.ShellWrites
	if write.Delete {
		why = text.ShellDeletes
	}
	w.change(at.part, why.With(excerpt(target.text)))
	if !target.exact {
		w.opaque = true
		w.unnamedWrites++
		return false
	}
	w.opaque = w.opaque || w.lost && !path.IsAbs(target.text)
	write.Path = resolve(w.dir, target.text)
	w.writes = append(w.writes, write)
	return true
}

func resolve(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
