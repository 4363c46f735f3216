package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// maxFrames bounds the stack of the parser, which recurses with no limit of its own.
const maxFrames = 4000

// shallowReader fails once its caller has recursed too deeply. The parser asks
// for a kilobyte at a time, so it cannot get far past the bound.
type shallowReader struct{ *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	// Counting frames costs more than parsing a usual command.
	if r.Size() > 1<<10 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, text.ShellTooComplex
	}
	return r.Reader.Read(p)
}

func parseBash(src string, lang syntax.LangVariant) (*syntax.File, error) {
	parser := syntax.NewParser(syntax.Variant(lang))
	file, err := parser.Parse(shallowReader{strings.NewReader(src)}, "")
	if errors.Is(err, text.ShellTooComplex) {
		return nil, err
	}
	if err != nil {
		return nil, text.ShellUnparsable.With(excerpt(err.Error()))
	}
	return file, nil
}

// joinsLines reports whether src has a backslash at the end of a line in a
// place where Bash and the parser may disagree on what it joins: in a comment,
// or within a word, such as the delimiter of a here-document.
func joinsLines(src string) bool {
	document := strings.Contains(src, "<<")
	for line := range strings.Lines(src) {
		start, joined := strings.CutSuffix(line, "\\\n")
		if joined && (strings.Contains(start, "#") || !strings.HasSuffix(start, " ") && (document || strings.HasSuffix(start, "$"))) {
			return true
		}
	}
	return false
}
