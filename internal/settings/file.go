package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	fileVersion  = 1
	maxFileBytes = 1 << 20
	maxBrackets  = 10_000 // bounds the parser's depth
)

// Path returns the file in which a section is saved. The advisors' file is the
// one that dsh-advisors wrote: flat, and with no version.
func Path(home store.Home, section Section) string {
	if section == AdvisorsSection {
		return filepath.Join(home.Dsh, "advisors", "config.json")
	}
	return filepath.Join(home.Spotter, "settings.json")
}

// file is a settings file as its writer left it, comments and order included.
type file struct {
	path     string
	revision string
	garbled  bool // it is in another encoding, so some characters were lost in reading
	tree     hujson.Value
}

// member is one key of a layer, as it was written.
type member struct {
	name  string
	value any
}

// open reads a section's file. One that is missing or blank has no keys.
func open(home store.Home, section Section) (*file, error) {
	f := &file{path: Path(home, section)}
	content, err := store.ReadText(f.path, maxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	f.revision, f.garbled = store.Key(content), strings.ContainsRune(content, utf8.RuneError)
	if strings.TrimSpace(content) == "" {
		content = "{\n}"
	}
	if err := f.parse(content); err != nil {
		return f, text.FileCorrupt.Wrap(f.path, err)
	}
	if section == AdvisorsSection {
		return f, nil
	}
	return f, f.checkEnvelope()
}

func (f *file) parse(content string) (err error) {
	if strings.Count(content, "[")+strings.Count(content, "{") > maxBrackets {
		return text.TooIntricate
	}
	if f.tree, err = hujson.Parse([]byte(strings.TrimRight(content, "\n") + "\n")); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if f.root() == nil {
		return text.WantObject
	}
	return nil
}

// checkEnvelope checks the top level of Spotter's own file. A hand-written one
// may leave the version out.
func (f *file) checkEnvelope() error {
	for _, m := range members(f.root()) {
		_, isObject := m.value.(map[string]any)
		switch {
		case sameKey(m.name, "version"):
			if version, err := strconv.ParseFloat(typed(m.value), 64); err == nil && version > fileVersion {
				return text.FileTooNew.With(f.path, int(version))
			}
		case isOwnSection(m.name) && !isObject && m.value != nil:
			return text.FileCorrupt.With(f.path, text.InField.With(m.name, text.WantObject))
		}
	}
	return nil
}

func isOwnSection(name string) bool {
	return sameKey(name, string(ClarifySection)) || sameKey(name, string(DirectSection))
}

func (f *file) root() *hujson.Object {
	object, _ := f.tree.Value.(*hujson.Object)
	return object
}

// objects returns the objects that hold a section's keys: usually one, but a
// hand-edited file may have none, or repeat the section.
func (f *file) objects(section Section) []*hujson.Object {
	if section == AdvisorsSection {
		return []*hujson.Object{f.root()}
	}
	var found []*hujson.Object
	for _, m := range f.root().Members {
		if object, ok := m.Value.Value.(*hujson.Object); ok && sameKey(nameOf(m), string(section)) {
			found = append(found, object)
		}
	}
	return found
}

func nameOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

func members(objects ...*hujson.Object) []member {
	var all []member
	for _, object := range objects {
		for _, m := range object.Members {
			plain := m.Value.Clone()
			plain.Standardize()
			decoder := json.NewDecoder(bytes.NewReader(plain.Pack()))
			decoder.UseNumber()
			var value any
			_ = decoder.Decode(&value) // It has been parsed once already.
			all = append(all, member{nameOf(m), value})
		}
	}
	return all
}

func sortedMembers(values map[string]any) []member {
	var all []member
	for _, name := range slices.Sorted(maps.Keys(values)) {
		all = append(all, member{name, values[name]})
	}
	return all
}
