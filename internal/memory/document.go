package memory

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxFileBytes = 32 << 20
	maxEntries   = 100_000 // in one list
)

// The lists of a memory file.
const (
	historyKey     = "history"
	contextKey     = "project_context"
	preferencesKey = "preferences"
)

// How deep a list and its entries are nested in the file.
const (
	listDepth  = 1
	entryDepth = 2
)

// document is the content of one memory file.
type document struct {
	path     string
	layer    Layer
	revision string
	fields   members
	lists    map[string]members
	problems []text.Phrase // entries that could not be read, and stay in the file

	above, below string // the comments around the file's object
}

func load(path string, layer Layer) (*document, error) {
	doc := &document{path: path, layer: layer, revision: "missing", lists: map[string]members{}}
	content, err := store.ReadText(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return doc, nil
	} else if err != nil {
		return nil, failure(ReadFailed, err)
	}
	doc.revision = revisionOf([]byte(content))
	if err := doc.parse(content); err != nil {
		return nil, failure(ReadFailed, text.FileCorrupt.Wrap(path, err))
	}
	return doc, nil
}

func revisionOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func (d *document) parse(content string) (err error) {
	if d.garbled(content) {
		return text.MemoryNotUTF8
	}
	content = trimEnd(content)
	if content == "" {
		return nil
	}
	if !json.Valid([]byte(content)) {
		tree, err := parseCommented(content)
		if err != nil {
			return err
		}
		d.above, d.below = strings.TrimSpace(string(tree.BeforeExtra)), strings.TrimSpace(string(tree.AfterExtra))
		content = content[tree.StartOffset:tree.EndOffset]
	}
	if content = strings.TrimSpace(content); content[0] != '{' {
		return text.MemoryNotObject
	}
	if d.fields, err = split(content); err != nil {
		return err
	}
	if len(d.fields) == 0 {
		d.above = joinComments(d.above, commentsOfEmpty(content))
	}
	for _, field := range d.fields {
		if err := d.parseList(field); err != nil {
			return err
		}
	}
	return nil
}

// garbled reports whether decoding lost bytes, which a save would make final.
func (d *document) garbled(content string) bool {
	if !strings.Contains(content, string(utf8.RuneError)) {
		return false
	}
	data, err := os.ReadFile(d.path)
	return err != nil || !utf8.Valid(data)
}

// trimEnd also removes the literal \n with which early versions of
// dsh-grill-first ended a file.
func trimEnd(content string) string {
	for found := true; found; {
		content, found = strings.CutSuffix(strings.TrimRight(content, " \t\r\n"), `\n`)
	}
	return content
}

func (d *document) parseList(field member) (err error) {
	key := strings.ToLower(field.name)
	_, repeated := d.lists[key]
	switch {
	case !field.is(historyKey) && !field.is(contextKey) && !field.is(preferencesKey):
	case repeated:
		err = text.MemoryRepeatedKey.With(key)
	case field.value[0] == '[':
		d.lists[key], err = split(field.value)
	case field.value == "null":
		d.lists[key] = nil
	default:
		err = text.MemoryNotList.With(key)
	}
	return err
}

// readEntries passes each entry of a list to read, and notes those that it refuses.
func (d *document) readEntries(key string, read func(index int, entry string) error) {
	var first text.Phrase
	refused := 0
	for i, entry := range d.lists[key] {
		if err := read(i, entry.value); err != nil {
			if refused++; refused == 1 {
				first = text.MemoryEntry.With(key, i+1, err)
			}
		}
	}
	if problem := text.MemoryEntriesUnread.With(d.path, refused, first); refused > 0 && !slices.Contains(d.problems, problem) {
		d.problems = append(d.problems, problem)
	}
}

func (d *document) setList(key string, entries members) {
	if i := d.fields.find(key); i >= 0 && len(d.lists[key]) == 0 {
		d.fields[i].above = joinComments(d.fields[i].above, commentsOfEmpty(d.fields[i].value))
	}
	d.lists[key] = entries
	d.fields.set(key, entries.array(listDepth))
}

// save refuses to write what load would refuse to read.
func (d *document) save() error {
	for _, entries := range d.lists {
		if len(entries) > maxEntries {
			return text.FileNotSaved.With(d.path, text.MemoryTooMany.With(maxEntries))
		}
	}
	content := []byte(strings.TrimSpace(d.above+"\n"+d.fields.object(0)+"\n"+d.below) + "\n")
	if len(content) > maxFileBytes {
		return text.FileNotSaved.With(d.path, text.MemoryFull.With(maxFileBytes))
	}
	d.revision = revisionOf(content)
	return store.Write(d.path, content)
}
