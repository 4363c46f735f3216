// Package registry lists the hosts. Nothing else chooses between them.
package registry

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/claude"
	"spotter/internal/host/codex"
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
	sources := []source{{claude.Title, claude.Transcripts{}}, {codex.Title, codex.Transcripts{}}, {"dsh", dshFormat{}}, {"plain", plainFormat{}}}
	buffered := bufio.NewReader(r)
	fallback := source{"plain", plainFormat{}}
	if head, _ := buffered.Peek(buffered.Size()); dsh.IsSession(head) { // An error comes again below.
		fallback = source{"dsh", dshFormat{}}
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

type dshFormat struct{}

func (dshFormat) Owns(row gjson.Result) bool {
	kind := row.Get("type").Str
	return kind == "user/message" || kind == "assistant/message"
}

func (dshFormat) Read(r io.Reader, log *transcript.Log) error {
	file, err := os.CreateTemp("", "spotter-session-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, r)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := log.AddAll(dsh.ReadSession(file.Name())); err != nil {
		return text.Of(err).Map(func(s string) string { return strings.ReplaceAll(s, file.Name(), log.Name()) })
	}
	return nil
}
