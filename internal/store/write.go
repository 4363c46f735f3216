package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/text"
)

// File is the new content of a path.
type File struct {
	Path string
	Data []byte
}

// Write replaces a file atomically. A new file and its folders are private; an
// existing file keeps its mode. Those who write one file take turns, by a Lock.
func Write(path string, data []byte) error { return WriteAll(File{path, data}) }

// WriteAll is Write for files that belong together. It replaces them in order,
// and only once all are on the disk, so a full disk changes none. Of a file
// that is given twice, the last content counts.
func WriteAll(given ...File) error {
	var files []File
	for i, f := range given {
		if !slices.ContainsFunc(given[i+1:], func(later File) bool { return later.Path == f.Path }) {
			files = append(files, f)
		}
	}
	for _, step := range []func(File) error{File.stage, File.commit} {
		for _, f := range files {
			if err := step(f); err != nil {
				discard(files)
				return NotSaved(f.Path, err)
			}
		}
	}
	return nil
}

// staged has no random part, so that what a killed writer leaves is cleared by the next.
func (f File) staged() string { return f.Path + ".spotter-new" }

func (f File) stage() error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o700); err != nil {
		return err
	}
	discard([]File{f}) // It is never opened: in a repository it could be a link.
	file, err := os.OpenFile(f.staged(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(f.Data)
	if old, statErr := os.Stat(f.Path); err == nil && statErr == nil && old.Mode().Perm() != 0o600 {
		err = file.Chmod(old.Mode().Perm())
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// commit waits out a reader, since Windows replaces no file that is open.
func (f File) commit() error { return robustio.Rename(f.staged(), f.Path) }

func discard(files []File) {
	for _, f := range files {
		_ = os.Remove(f.staged()) // Mostly there is none, and one that stays fails the next write.
	}
}

type saveError struct {
	text.Phrase
	cause error
}

func (e saveError) Unwrap() []error { return []error{e.Phrase, e.cause} }

// NotSaved words a failure to write at path.
func NotSaved(path string, err error) error {
	return saveError{text.FileNotSaved.With(path, Cause(err)), err}
}

// Cause returns the system's reason for a failure, such as a full disk, which
// is the same whichever file met it. Any other error is its own cause.
func Cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
