package hook

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/store"
)

// Memo is a folder of small values that one hook leaves for a later one. Each
// is a file, so parallel hooks need no lock. None is worth a flush to the disk.
type Memo struct{ dir string }

func memoOf(home store.Home, sessionID string) Memo {
	return Memo{filepath.Join(home.Session(sessionID), "hooks")}
}

// In returns a memo inside this one.
func (m Memo) In(name string) Memo { return Memo{m.path(name)} }

func (m Memo) path(name string) string { return filepath.Join(m.dir, store.Key(name)) }

// Put stores a value. A reader sees the old one or the new one, never a part.
func (m Memo) Put(name string, v any) error {
	data, err := json.Marshal(v)
	if err = errors.Join(err, os.MkdirAll(m.dir, 0o700)); err != nil {
		return err
	}
	file, err := os.CreateTemp(m.dir, "*.new")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return robustio.Rename(file.Name(), m.path(name))
}

// Get reads a value, and reports whether there was one.
func (m Memo) Get(name string, v any) bool { return readJSON(m.path(name), v) }

func readJSON(path string, v any) bool {
	data, err := robustio.ReadFile(path)
	return err == nil && json.Unmarshal(data, v) == nil
}

// Has reports whether a value is stored.
func (m Memo) Has(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

// Drop removes a value, and reports whether this call was the one to do so.
func (m Memo) Drop(name string) bool { return os.Remove(m.path(name)) == nil }

// Once sets a mark, and reports whether this call was the one to do so.
func (m Memo) Once(name string) (bool, error) {
	if err := os.MkdirAll(m.dir, 0o700); err != nil {
		return false, err
	}
	file, err := os.OpenFile(m.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, file.Close()
}

// Flag sets or clears a mark.
func (m Memo) Flag(name string, on bool) (err error) {
	if on {
		_, err = m.Once(name)
	} else {
		m.Drop(name)
	}
	return err
}

// Locked runs do while no other hook runs one for this memo.
func (m Memo) Locked(do func() error) error {
	lock := flock.New(m.path("lock"))
	if err := errors.Join(os.MkdirAll(m.dir, 0o700), lock.Lock()); err != nil {
		return err
	}
	defer lock.Close()
	return do()
}

// Clear removes all values. What it cannot remove is only reported late.
func (m Memo) Clear() { _ = os.RemoveAll(m.dir) }

// All reads every value of a memo.
func All[T any](m Memo) (values []T) {
	entries, _ := os.ReadDir(m.dir) // A memo that was never written has no folder.
	for _, entry := range entries {
		var v T
		if filepath.Ext(entry.Name()) == "" && readJSON(filepath.Join(m.dir, entry.Name()), &v) {
			values = append(values, v)
		}
	}
	return values
}
