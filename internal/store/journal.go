package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"spotter/internal/text"
)

// Journal is a file of JSON lines that only grows. Its owner keeps the length
// that counts in a document of its own, so a line that a crash or a full disk
// left half written is never read, and the next append replaces it.
type Journal[T any] struct{ Path string }

// Append writes records at offset end and returns the new end.
func (j Journal[T]) Append(end int64, records ...T) (int64, error) {
	var lines bytes.Buffer
	encoder := text.JSONEncoder(&lines)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return end, err
		}
	}
	file, err := os.OpenFile(j.Path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err == nil {
		_, err = file.WriteAt(lines.Bytes(), end)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return end, NotSaved(j.Path, err)
	}
	return end + int64(lines.Len()), nil
}

// Read passes visit each record between two offsets. It skips what is missing
// or does not parse, as after a power cut, and counts it.
func (j Journal[T]) Read(from, to int64, visit func(T)) (damaged int, err error) {
	if from >= to {
		return 0, nil
	}
	file, err := os.Open(j.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return 1, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() < to {
		damaged++
	}
	lines := bufio.NewScanner(io.NewSectionReader(file, from, to-from))
	lines.Buffer(nil, int(to-from)+1)
	for lines.Scan() {
		var record T
		// Where an append followed a lost end, the gap reads as zeros.
		line := lines.Bytes()[bytes.LastIndexByte(lines.Bytes(), 0)+1:]
		err := json.Unmarshal(line, &record)
		if err != nil || len(line) < len(lines.Bytes()) {
			damaged++
		}
		if err == nil {
			visit(record)
		}
	}
	return damaged, lines.Err()
}
