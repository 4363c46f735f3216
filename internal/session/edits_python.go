package session

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const pythonString = `(?s:"""(?:.*?)"""|'''(?:.*?)''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

var (
	pythonFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\bopen\(|\bPath\(|\b(?:p|f|fn|path|file|file_?path|filename) ?= ?)['"]([\w./-]+\.\w+)['"]`)
	})
	pythonReplace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.replace\(\s*(` + pythonString + `)\s*,\s*(` + pythonString + `)`)
	})
)

// pythonChanges reads the commonest inline edit: a program that opens one file,
// replaces text in it and writes it back.
func pythonChanges(program string) []Change {
	if !strings.Contains(program, ".write") || !strings.Contains(program, ".read") {
		return nil
	}
	var files []string
	for _, match := range pythonFile().FindAllStringSubmatch(program, 20) {
		files = append(files, match[1])
	}
	if files = slices.Compact(files); len(files) != 1 {
		return nil
	}
	var changes []Change
	for _, match := range pythonReplace().FindAllStringSubmatch(program, -1) {
		changes = append(changes, fragment(files[0], pythonText(match[1]), pythonText(match[2])))
	}
	if len(changes) == 0 {
		return []Change{{Path: files[0], Op: Updated, Omitted: notStated}}
	}
	return changes
}

func pythonText(literal string) string {
	quotes := 1
	if len(literal) >= 6 && literal[0] == literal[1] {
		quotes = 3
	}
	return unescape(literal[quotes : len(literal)-quotes])
}
