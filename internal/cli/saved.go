package cli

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
	"spotter/internal/session"
	"spotter/internal/text"
)

// maxPipedBytes bounds a session that comes through a pipe, since it is held in memory.
const maxPipedBytes = 512 << 20

// hostReader reads a file that a host saved. A nil one stands for the plain format.
type hostReader func(path string) ([]session.Event, error)

// readSession reads a saved session in any format, from stdin if the path is "-".
func readSession(path string, stdin io.Reader) ([]session.Event, error) {
	if path == "-" {
		return readPiped("stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return readPiped(path, file)
	}
	if read := recognise(file); read != nil {
		return read(path)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return session.ReadPlain(path, file)
}

func readPiped(name string, r io.Reader) ([]session.Event, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPipedBytes+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxPipedBytes {
		return nil, text.FileTooLarge.With(name, maxPipedBytes)
	}
	read := recognise(bytes.NewReader(data))
	if read == nil {
		return session.ReadPlain(name, bytes.NewReader(data))
	}
	file, err := os.CreateTemp("", "spotter-session-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, text.FileNotSaved.With(file.Name(), err)
	}
	events, err := read(file.Name())
	if err != nil {
		return nil, text.Of(err).Map(func(s string) string { return strings.ReplaceAll(s, file.Name(), name) })
	}
	return events, nil
}

// recognise goes by the first row that only one format has. A header is not
// enough, since a plain session may hold rows of any other type.
func recognise(r io.Reader) hostReader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(buffered.Size()) // The format's own reader reports any error.
	var fallback hostReader
	if dsh.IsSession(head) {
		fallback = dsh.ReadSession
	}
	lines := text.Lines(text.Reader(buffered), maxLineBytes)
	for lines.Scan() {
		has := func(path string) bool { return gjson.GetBytes(lines.Bytes(), path).Exists() }
		switch gjson.GetBytes(lines.Bytes(), "type").Str {
		case "user", "assistant", "tool", "end":
			if has("message.content") && !has("text") {
				return claude.ReadTranscript
			}
			return nil
		case "event_msg", "response_item":
			if has("payload") {
				return codex.ReadTranscript
			}
		case "user/message", "assistant/message":
			return dsh.ReadSession
		}
	}
	return fallback
}
