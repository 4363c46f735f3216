package dsh

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

const (
	zstdMagic       = "\x28\xb5\x2f\xfd"
	sqliteMagic     = "SQLite format 3\x00"
	maxSessionBytes = 2047 << 20 // once decompressed
)

// IsSession reports whether a file that starts with head may be one of dsh's saved sessions.
func IsSession(head []byte) bool {
	if bytes.HasPrefix(head, []byte(zstdMagic)) || bytes.HasPrefix(head, []byte(sqliteMagic)) {
		return true
	}
	var header struct {
		Type    string
		Version *int
	}
	err := json.NewDecoder(text.Reader(bytes.NewReader(head))).Decode(&header)
	return err == nil && header.Type == "session" && header.Version != nil
}

var savedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^session(?:\.v(\d{1,4}))?\.jsonl(?:\.zstd)?$`)
})

// generation returns the format that a saved session's name gives, or -1 for another name.
func generation(name string) int {
	match := savedName().FindStringSubmatch(name)
	if match == nil {
		return -1
	}
	number, _ := strconv.Atoi(match[1]) // Format 0 has no number.
	return number
}

// CurrentFile returns the file to which dsh now writes, given a session's folder
// or one of its files: an upgrade leaves the older ones behind. Any other path
// is returned as it is.
func CurrentFile(path string) string {
	folder, newest := filepath.Dir(path), generation(filepath.Base(path))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, newest = path, -1
	} else if newest < 0 {
		return path
	}
	files, _ := os.ReadDir(folder) // Opening the path says what is wrong.
	for _, file := range files {
		if n := generation(file.Name()); n > newest {
			path, newest = filepath.Join(folder, file.Name()), n
		}
	}
	return path
}

// Transcripts reads the sessions that dsh saves, compressed or not.
type Transcripts struct{}

// Owns implements transcript.Format.
func (Transcripts) Owns(row gjson.Result) bool {
	kind := row.Get("type").Str
	return kind == "user/message" || kind == "assistant/message"
}

// Read implements transcript.Format.
func (Transcripts) Read(r io.Reader, log *transcript.Log) error {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(len(sqliteMagic)) // A read error comes again below.
	if string(head) == sqliteMagic {
		return text.DshSQLite.With(log.Name())
	}
	if !bytes.HasPrefix(head, []byte(zstdMagic)) {
		return readRows(buffered, log)
	}
	frames, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return text.DshBadArchive.Wrap(log.Name(), err)
	}
	defer frames.Close()
	unpacked := &archive{frames: io.LimitedReader{R: frames, N: maxSessionBytes}}
	err = readRows(unpacked, log)
	switch {
	case unpacked.frames.N == 0:
		return text.DshHugeSession.With(log.Name(), maxSessionBytes>>20)
	case unpacked.damage != nil:
		return text.DshBadArchive.Wrap(log.Name(), unpacked.damage)
	}
	return err
}

// archive ends at its first damaged frame, and keeps the cause apart from a row's faults.
type archive struct {
	frames io.LimitedReader
	damage error
}

func (a *archive) Read(p []byte) (int, error) {
	n, err := a.frames.Read(p)
	if err == nil {
		return n, nil
	}
	// A last frame that is cut off is one that the host is writing, or died writing. It reads the rest too.
	if err != io.EOF && !errors.Is(err, io.ErrUnexpectedEOF) {
		a.damage = err
	}
	return n, io.EOF
}
