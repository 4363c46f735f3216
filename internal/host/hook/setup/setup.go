// Package setup owns Spotter's entries in the config files of other agents.
// It changes those entries alone, and leaves every other byte as it was.
package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Server is the name under which hosts know Spotter's MCP server.
const Server = "spotter"

// maxConfigBytes is far above a real config file, even one that holds history.
const maxConfigBytes = 256 << 20

const byteOrderMark = "\uFEFF"

// Edit changes the content of one file. A missing file has no content.
type Edit struct {
	Path  string
	Apply func(content []byte) ([]byte, error)
}

// Apply makes the edits and returns the files that changed. If any file cannot
// be read or parsed, it writes none.
func Apply(edits ...Edit) (changed []string, err error) {
	contents := make([][]byte, len(edits))
	for i, edit := range edits {
		if contents[i], err = edit.result(); err != nil {
			return nil, text.ConfigUntouched.Wrap(edit.Path, err)
		}
	}
	for i, edit := range edits {
		if contents[i] == nil {
			continue
		}
		if isMadeFile(edit.Path, contents[i]) && os.Remove(edit.Path) == nil {
			removeMadeFolders(edit.Path)
		} else if err := store.Write(store.LinkTarget(edit.Path), contents[i]); err != nil {
			return changed, err
		}
		changed = append(changed, edit.Path)
	}
	return changed, nil
}

// result is the file's new content, or nil if it needs no change.
func (e Edit) result() ([]byte, error) {
	before, mark, err := read(e.Path)
	if err != nil {
		return nil, err
	}
	after, err := e.Apply(bytes.Clone(before))
	if err != nil || bytes.Equal(before, after) {
		return nil, err
	}
	return append([]byte(mark), after...), nil
}

// Read returns the content of a config file, as an Edit would get it.
func Read(path string) ([]byte, error) {
	content, _, err := read(path)
	return content, err
}

// read does not use store.ReadText, which would lose the line ends.
func read(path string) (content []byte, mark string, err error) {
	content, err = store.Read(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, "", text.ConfigNotUTF8
	}
	if rest, found := bytes.CutPrefix(content, []byte(byteOrderMark)); found {
		return rest, byteOrderMark, err
	}
	return content, "", err
}

// Newline returns the line end that content uses.
func Newline(content []byte) string {
	if bytes.Contains(content, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// Result is what installing or removing Spotter did.
type Result struct {
	Changed []string      // the files that were written
	Left    []text.Phrase // what only the user can do
}
