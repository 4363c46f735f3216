package settings

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Edit is a change to one section. Names are without the section.
type Edit struct {
	Set   map[string]any `json:"set"`
	Reset []string       `json:"reset"` // these return to the weaker layers
	// Revision, unless empty, is that of the View which the user edited.
	Revision string `json:"revision"`
	// FromPage is set for the web page, which any local process can imitate.
	FromPage bool `json:"-"`
}

// ErrConflict means that the file has changed since Edit.Revision.
var ErrConflict error = text.SettingsConflict

// FieldErrors says, by name, why an edit was refused.
type FieldErrors map[string]text.Phrase

func (e FieldErrors) Error() string { return e.Unwrap().Error() }

// Unwrap returns all the errors as one phrase.
func (e FieldErrors) Unwrap() error {
	var en, zh []string
	for _, name := range slices.Sorted(maps.Keys(e)) {
		p := text.InField.With(name, e[name])
		en, zh = append(en, p.EN), append(zh, p.ZH)
	}
	return both(strings.Join(en, "; "), strings.Join(zh, "；"))
}

// Save makes the whole edit or none of it. The rest of the file stays as it
// was, unknown keys and comments included.
func Save(home store.Home, section Section, edit Edit) error {
	changes, err := edit.validate(home, section)
	if err != nil {
		return err
	}
	return update(home, section, edit.Revision, func(f *file) error {
		for _, change := range changes {
			f.put(section, change)
		}
		return nil
	})
}

// update saves what change does to a section's file, if that is still at the revision.
func update(home store.Home, section Section, revision string, change func(*file) error) error {
	// The lock sits by the file, since two Spotter homes can share one dsh home.
	unlock, err := store.Lock(Path(home, section) + ".lock")
	if err != nil {
		return text.FileNotSaved.Wrap(Path(home, section), err)
	}
	defer unlock()

	f, err := open(home, section)
	switch {
	case err != nil:
		return err
	case f.garbled:
		return text.FileNotSaved.With(f.path, text.NotUnicode)
	case revision != "" && revision != f.revision:
		return ErrConflict
	}
	before := f.tree.String()
	if err := change(f); err != nil {
		return err
	}
	after := f.tree.Pack()
	switch {
	case string(after) == before:
		return nil
	case len(after) > maxFileBytes:
		return text.FileTooLarge.With(f.path, maxFileBytes)
	case new(file).parse(string(after)) != nil:
		return text.FileNotSaved.With(f.path, text.TooIntricate)
	}
	return store.Write(store.LinkTarget(f.path), after)
}

// validate returns the keys to write. One with a nil value is to be removed.
func (e Edit) validate(home store.Home, section Section) ([]member, error) {
	known := inSection(bind(new(Values)), section)
	if len(known) == 0 {
		return nil, text.UnknownSetting.With(text.Line(string(section), 60))
	}
	changes := sortedMembers(e.Set)
	for _, name := range e.Reset {
		changes = append(changes, member{name: name})
	}
	faults := FieldErrors{}
	for i, change := range changes {
		var err error
		if changes[i], err = e.accept(home, known, change); err != nil {
			faults[change.name] = text.Of(err)
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return changes, nil
}

func (e Edit) accept(home store.Home, known []Setting, change member) (member, error) {
	s, ok := named(known, change.name)
	if !ok {
		return member{}, unknown(known, change.name)
	}
	if e.FromPage && s.FileOnly {
		return member{}, text.NotFromPage
	}
	value, err := s.parse(change.value)
	if name, _ := value.(string); e.FromPage && s.Name == debugLog && name != "" {
		value, err = ownLog(home, name)
	}
	return member{s.Name, value}, err
}

// ownLog places a log that the web page names in Spotter's own folder.
func ownLog(home store.Home, name string) (string, error) {
	folder := filepath.Join(home.Spotter, "logs")
	name = strings.TrimPrefix(name, folder+string(filepath.Separator))
	if !filepath.IsLocal(name) || name == "." || strings.ContainsAny(name, `/\:`) || name != text.Line(name, 100) {
		return "", text.WantFileName
	}
	return filepath.Join(folder, name), os.MkdirAll(folder, 0o700)
}
