package transcript

import (
	"bytes"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

// maxLookBack bounds how much of a running session's transcript a hook reads.
const maxLookBack = 16 << 20

// Recent yields a transcript's rows from the newest back, of those alone that
// hold one of the clues. What a hook wants is near the end, so its cost does not
// grow with the session.
func Recent(path string, clues ...string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for line := range linesBackward(path) {
			holds := func(clue string) bool { return bytes.Contains(line, []byte(clue)) }
			if slices.ContainsFunc(clues, holds) && !yield(gjson.ParseBytes(line)) {
				return
			}
		}
	}
}

// Glob lists the paths below folder that match a pattern, in order. The folder's own name is no pattern.
func Glob(folder, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(folder), pattern) // A pattern that is malformed matches nothing.
	for i, path := range paths {
		paths[i] = filepath.Join(folder, path)
	}
	return paths
}

// linesBackward yields nothing of a file that it cannot read: an ephemeral
// session has no transcript.
func linesBackward(path string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		file, err := os.Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		end, _ := file.Seek(0, io.SeekEnd) // On failure it is 0.
		var rest []byte
		for size := int64(32 << 10); end > 0 && size <= maxLookBack/2; size *= 2 {
			block := make([]byte, min(size, end))
			end -= int64(len(block))
			if _, err := file.ReadAt(block, end); err != nil {
				return
			}
			rest = append(block, rest...)
			for at := bytes.LastIndexByte(rest, '\n'); at >= 0; at = bytes.LastIndexByte(rest, '\n') {
				if !yield(rest[at+1:]) {
					return
				}
				rest = rest[:at]
			}
		}
		if end == 0 {
			yield(rest)
		}
	}
}
