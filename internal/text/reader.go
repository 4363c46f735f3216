package text

import (
	"bufio"
	"bytes"
	"io"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader decodes a stream as Decode does a file, but leaves line ends alone.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}

// Lines scans lines that may be long, and fails with LineTooLong at limit bytes.
// A plain scanner searches a line from its start after every read, which takes
// minutes for one of 100 MB that comes in small pieces.
func Lines(r io.Reader, limit int) *bufio.Scanner {
	lines, searched := bufio.NewScanner(r), 0
	lines.Buffer(nil, limit)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if atEOF || bytes.IndexByte(data[searched:], '\n') >= 0 {
			searched = 0
			return bufio.ScanLines(data, atEOF)
		}
		if searched = len(data); searched >= limit {
			return 0, nil, LineTooLong.With(limit >> 20)
		}
		return 0, nil, nil
	})
	return lines
}
