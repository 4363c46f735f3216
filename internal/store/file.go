package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/text"
)

// Read reads a file that a person may have written. It refuses one that is
// over limit bytes, and a pipe or device, on which a read could hang.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, text.FileNotPlain.With(path)
	case info.Size() > limit:
		return nil, text.FileTooLarge.With(path, limit)
	}
	return os.ReadFile(path)
}

// ReadText is Read, with the content decoded.
func ReadText(path string, limit int64) (string, error) {
	data, err := Read(path, limit)
	if err != nil {
		return "", err
	}
	return text.Decode(data), nil
}

// CorruptError reports a file of ours that does not parse.
type CorruptError struct{ error }

func (e CorruptError) Unwrap() error { return e.error }

type document struct {
	Version int `json:"version"`
	Data    any `json:"data"`
}

// Load reads a versioned document into the value that v points to. A missing
// file leaves the value as it is.
func Load(path string, version int, v any) error {
	data, err := robustio.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	doc := document{Data: v}
	err = json.Unmarshal(data, &doc)
	switch {
	case doc.Version > version:
		return text.FileTooNew.With(path, doc.Version)
	case err != nil:
		return CorruptError{text.FileCorrupt.Wrap(path, err)}
	case doc.Version == 0:
		return CorruptError{text.FileCorrupt.With(path, "no version")}
	}
	return nil
}

// Save writes v as a versioned document.
func Save(path string, version int, v any) error {
	file, err := Document(path, version, v)
	if err != nil {
		return err
	}
	return WriteAll(file)
}

// Document returns the file that Save would write.
func Document(path string, version int, v any) (File, error) {
	data, err := json.Marshal(document{version, v})
	return File{path, append(data, '\n')}, err
}
