package text

import (
	"io"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader decodes a stream as Decode does a file, but leaves line ends alone.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}
