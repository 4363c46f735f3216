package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

func parseBash(src string, lang syntax.LangVariant) (*syntax.File, error) {
	file, err := syntax.NewParser(syntax.Variant(lang)).Parse(strings.NewReader(src), "")
	if err != nil {
		return nil, text.ShellUnparsable.With(excerpt(err.Error()))
	}
	return file, nil
}
