package cli

import (
	"bytes"
	"io"
	"os"
	"strings"

	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

// readSession reads a saved session in any format, from stdin if the path is "-".
func readSession(path string, stdin io.Reader) (subject, error) {
	name, r := "stdin", stdin
	var s subject
	if database := registry.DatabaseAt(strings.Split(path, "#")[0]); database != nil { // `scan` names a session so.
		return subject{}, database.HowToExport()
	}
	if path != "-" {
		if current := registry.CurrentFile(path); current != path {
			path = current
			s.warnings = append(s.warnings, text.DshNewerFile.With(current))
		}
		file, err := os.Open(path)
		if err != nil {
			return subject{}, err
		}
		defer file.Close()
		name, r = path, file
	}
	if !isRegularFile(r) {
		whole, discard, err := drain(name, r, maxPipedBytes)
		if err != nil {
			return subject{}, err
		}
		defer discard()
		r = whole
	}
	log := transcript.NewLog(name, func(entry transcript.Entry) { s.events = append(s.events, entry.Event) })
	_, err := registry.ReadSession(r, log)
	s.warnings, s.gap = append(s.warnings, log.Warnings()...), log.Gap()
	return s, err
}

const (
	maxPipedBytes = 512 << 20 // a pipe may never end
	maxHeldBytes  = 8 << 20   // of a pipe, in memory
)

func isRegularFile(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// drain reads a pipe to its end before any of it is parsed, so that one over
// the limit costs no memory. What is large waits in a private temporary file.
func drain(name string, pipe io.Reader, limit int64) (whole io.Reader, discard func(), err error) {
	head, err := io.ReadAll(io.LimitReader(pipe, maxHeldBytes))
	if err != nil || len(head) < maxHeldBytes {
		return bytes.NewReader(head), func() {}, err
	}
	rest, err := os.CreateTemp("", "spotter-session-")
	if err != nil {
		return nil, nil, err
	}
	_ = os.Remove(rest.Name()) // Where an open file can be removed, not even a kill leaves it behind.
	discard = func() { _, _ = rest.Close(), os.Remove(rest.Name()) }
	size, err := io.Copy(rest, io.LimitReader(pipe, limit-maxHeldBytes+1))
	if err == nil && maxHeldBytes+size > limit {
		err = text.FileTooLarge.With(name, limit)
	}
	if err != nil {
		discard()
		return nil, nil, err
	}
	return io.MultiReader(bytes.NewReader(head), io.NewSectionReader(rest, 0, size)), discard, nil
}
