package registry

import (
	"bufio"
	"bytes"
	"io"

	"github.com/tidwall/gjson"

	"spotter/internal/host/dsh"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/text"
)

// maxUnownedBytes is how far into a file its format is looked for. That much is held in memory.
const maxUnownedBytes = 32 << 20

type source struct {
	title  string
	format transcript.Format
}

// ReadSession reads a saved session of any host, or in the plain format, into
// log. It returns the host's title.
func ReadSession(r io.Reader, log *transcript.Log) (title string, err error) {
	var head bytes.Buffer
	from, err := recognise(io.TeeReader(io.LimitReader(r, maxUnownedBytes), &head))
	if err != nil {
		return "", err
	}
	return from.title, log.Read(io.MultiReader(&head, r), from.format, from.title)
}

// recognise goes by the first row that only one format has. A header is not
// enough, since a plain session may hold rows of any other type.
func recognise(r io.Reader) (source, error) {
	var sources []source
	for _, h := range All() {
		sources = append(sources, source{h.Title(), h})
	}
	sources = append(sources, source{"dsh", dsh.Transcripts{}}, source{"plain", plainFormat{}})
	buffered := bufio.NewReader(r)
	fallback := source{"plain", plainFormat{}}
	if head, _ := buffered.Peek(buffered.Size()); dsh.IsSession(head) { // An error comes again below.
		fallback = source{"dsh", dsh.Transcripts{}}
	}
	lines := text.Lines(text.Reader(buffered), transcript.MaxRowBytes)
	for lines.Scan() {
		row := gjson.ParseBytes(lines.Bytes())
		for _, s := range sources {
			if s.format.Owns(row) {
				return s, nil
			}
		}
	}
	return fallback, lines.Err()
}

type plainFormat struct{}

func (plainFormat) Owns(row gjson.Result) bool {
	switch session.Type(row.Get("type").Str) {
	case session.User, session.Assistant, session.Tool, session.End:
		return true
	}
	return false
}

func (plainFormat) Read(r io.Reader, log *transcript.Log) error {
	return log.AddAll(session.ReadPlain(log.Name(), r))
}

// CurrentFile returns the file that holds the session which path names. A host
// may keep a folder for a session, or leave an older copy behind.
func CurrentFile(path string) string { return dsh.CurrentFile(path) }

// DatabaseAt returns the host that keeps its sessions in such a file, or nil.
func DatabaseAt(path string) transcript.Database {
	for _, h := range All() {
		if database, ok := h.(transcript.Database); ok && database.IsDatabase(path) {
			return database
		}
	}
	return nil
}
