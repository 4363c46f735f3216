package finding

import (
	"path/filepath"
	"slices"

	"spotter/internal/store"
)

const dismissalsVersion = 1

// Dismissals is the findings that the user has dismissed in one project.
type Dismissals struct{ Project string }

func (d Dismissals) path() string { return filepath.Join(d.Project, "dismissed.json") }

// Load returns the dismissed findings.
func (d Dismissals) Load() (dismissed []Finding, err error) {
	err = store.Load(d.path(), dismissalsVersion, &dismissed)
	return dismissed, err
}

// Add makes a dismissal hold for the project.
func (d Dismissals) Add(f Finding) error {
	unlock, err := store.Lock(d.path() + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	dismissed, err := d.Load()
	if err != nil || slices.ContainsFunc(dismissed, func(known Finding) bool { return known.Note == f.Note }) {
		return err
	}
	return store.Save(d.path(), dismissalsVersion, append(dismissed, f))
}
