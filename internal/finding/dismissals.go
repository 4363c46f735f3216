package finding

import (
	"path/filepath"
	"slices"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Dismissal says why a finding is dismissed.
type Dismissal struct {
	Reason string `json:"reason,omitempty"`
	Key    string `json:"key"` // of the repository's dismissal that holds for it
	Was    State  `json:"was"` // the state to which it returns
}

// dismissalKey is the same in every work tree, as a finding's number is not.
func (f Finding) dismissalKey() string {
	return store.Key(text.JSON(f.Note, "", ""))
}

// Dismiss closes a finding on the user's word.
func (f *Finding) Dismiss(reason string) {
	was := f.State
	if f.Dismissal != nil {
		was = f.Dismissal.Was
	} else if was == Dismissed {
		was = Open
	}
	f.State, f.Dismissal = Dismissed, &Dismissal{Reason: reason, Key: f.dismissalKey(), Was: was}
}

func (f *Finding) dismissLike(dismissed Finding) {
	f.Dismiss(dismissed.DismissalReason())
	f.Dismissal.Key = dismissed.dismissalKey()
}

// DismissalReason returns the reason that the user gave, or "".
func (f Finding) DismissalReason() string {
	if f.Dismissal == nil {
		return ""
	}
	return f.Dismissal.Reason
}

// Reopen undoes a dismissal.
func (f *Finding) Reopen() {
	f.State = Open
	if f.Dismissal != nil {
		f.State = f.Dismissal.Was
	}
	f.Dismissal = nil
}

// ApplyDismissals follows what the user has dismissed or reopened anywhere in the repository.
func (l *Ledger) ApplyDismissals(dismissed []Finding) {
	keys := dismissalKeys(dismissed)
	for i := range l.Findings {
		l.Findings[i].applyDismissals(dismissed, keys)
	}
}

// ApplyDismissals does for one finding what the ledger's does for all.
func (f *Finding) ApplyDismissals(dismissed []Finding) {
	f.applyDismissals(dismissed, dismissalKeys(dismissed))
}

func dismissalKeys(dismissed []Finding) map[string]bool {
	keys := map[string]bool{}
	for _, d := range dismissed {
		keys[d.dismissalKey()] = true
	}
	return keys
}

func (f *Finding) applyDismissals(dismissed []Finding, keys map[string]bool) {
	if f.Dismissal != nil && !keys[f.Dismissal.Key] {
		f.Reopen()
	}
	if !f.Unsettled() {
		return
	}
	covers := func(d Finding) bool { return d.Evidence.Path == f.Evidence.Path && d.covers(*f) }
	if i := slices.IndexFunc(dismissed, covers); i >= 0 {
		f.dismissLike(dismissed[i])
	}
}

// Dismissals is the findings that the user has dismissed in one repository.
type Dismissals struct {
	Folder string
	// Former is where format 1 may have left some, which was once for each workspace.
	Former []FormerFolder
}

// FormerFolder is a folder of format 1, whose paths are relative to a workspace.
type FormerFolder struct {
	Path   string
	Prefix string // that workspace, from the top of its work tree
}

// StoredDismissals is the dismissals as they are on disk.
type StoredDismissals struct {
	Findings []Finding `json:"findings"`
	Imported []string  `json:"imported,omitempty"` // names of former folders
}

func (d Dismissals) path() string { return filepath.Join(d.Folder, "dismissals.json") }

// Load returns the dismissed findings.
func (d Dismissals) Load() ([]Finding, error) {
	file, _, err := d.load()
	return file.Findings, err
}

func (d Dismissals) load() (file StoredDismissals, imported bool, _ error) {
	if err := store.Load(d.path(), Version, &file); err != nil {
		return file, false, err
	}
	for _, folder := range d.Former {
		name := filepath.Base(folder.Path)
		if slices.Contains(file.Imported, name) {
			continue
		}
		var former []Finding
		if err := store.Load(filepath.Join(folder.Path, "dismissed.json"), 1, &former); err != nil {
			return file, false, err
		}
		for _, f := range former {
			file.Findings = append(file.Findings, f.migrated(folder.Prefix))
		}
		if len(former) > 0 {
			file.Imported, imported = append(file.Imported, name), true
		}
	}
	return file, imported, nil
}

// Migrate saves the former folders' dismissals as the repository's.
func (d Dismissals) Migrate() error {
	if _, imported, err := d.load(); err != nil || !imported {
		return err
	}
	return d.update(func(dismissed []Finding) []Finding { return dismissed })
}

// Add makes a dismissal hold for the repository.
func (d Dismissals) Add(f Finding) error {
	return d.update(func(dismissed []Finding) []Finding {
		return append(slices.DeleteFunc(dismissed, func(known Finding) bool { return known.Note == f.Note }), f)
	})
}

// Remove withdraws the dismissals that would close a finding again.
func (d Dismissals) Remove(f Finding) error {
	return d.update(func(dismissed []Finding) []Finding {
		return slices.DeleteFunc(dismissed, func(known Finding) bool { return known.covers(f) })
	})
}

func (d Dismissals) update(change func([]Finding) []Finding) error {
	unlock, err := store.Lock(d.path() + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	file, _, err := d.load()
	if err != nil {
		return err
	}
	file.Findings = change(file.Findings)
	return store.Save(d.path(), Version, file)
}
