package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"spotter/internal/text"
)

// maxRowBytes bounds one line of a plain session.
const maxRowBytes = 256 << 20

// ReadPlain reads a session in the plain format. Blank lines, comments, code
// fences and rows of other types are passed over. A broken line is an error, as
// is a file with no row of the format: neither may look like a faultless session.
func ReadPlain(name string, r io.Reader) ([]Event, error) {
	lines := text.Lines(text.Reader(r), maxRowBytes)
	var events []Event
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.Trim(lines.Bytes(), " \t\r\ufeff") // Files joined with cat keep their marks.
		if len(line) == 0 || line[0] == '#' || bytes.HasPrefix(line, []byte("```")) || bytes.HasPrefix(line, []byte("//")) {
			continue
		}
		event, err := parseRow(line)
		if err != nil {
			return nil, text.BadLine.Wrap(name, number, err)
		}
		if event.Type != "" {
			events = append(events, event)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, text.BadLine.Wrap(name, number, err)
	}
	if len(events) == 0 {
		return nil, text.NoSession.Wrap(name)
	}
	return events, nil
}

// plainRow is an Event as other programs write it.
type plainRow struct {
	Type        string
	Text        string
	Attachments []string
	CallID      string
	Name        string
	Args        json.RawMessage
	Output      string
	Exit        any // a number, quoted or not
	Error       any // a flag, or a message
}

// parseRow returns an event with no type for a row that is not of the format.
func parseRow(line []byte) (Event, error) {
	if line[0] != '{' {
		return Event{}, text.WantRow
	}
	var row plainRow
	err := json.Unmarshal(line, &row)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return Event{}, text.BrokenJSON.Wrap(err)
	}
	kind := Type(strings.ToLower(strings.TrimSpace(row.Type)))
	if kind != User && kind != Assistant && kind != Tool && kind != End {
		return Event{}, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Event{}, text.WrongFieldType.With(strings.ToLower(wrong.Field), "a JSON "+wrong.Value)
	}
	if kind == Tool {
		return row.toolEvent()
	}
	return Event{Type: kind, Text: row.Text, Attachments: row.Attachments}, nil
}

func (row plainRow) toolEvent() (Event, error) {
	event := Event{Type: Tool, Call: Call{ID: row.CallID, Name: strings.TrimSpace(row.Name)}, Output: row.Output}
	if event.Name == "" {
		return Event{}, text.FieldMissing.With("name")
	}
	if quoted := ""; json.Unmarshal(row.Args, &quoted) == nil { // Model APIs give arguments as JSON in a string.
		row.Args = json.RawMessage(quoted)
	}
	if len(row.Args) > 0 && json.Unmarshal(row.Args, &event.Args) != nil {
		return Event{}, text.InField.With("args", text.WantObject)
	}
	if row.Exit != nil && row.Exit != "" {
		written := text.Line(fmt.Sprint(row.Exit), 40)
		code, err := strconv.ParseFloat(written, 64)
		if err != nil || code != math.Trunc(code) {
			return Event{}, text.WrongFieldType.With("exit", written)
		}
		event.Exit = new(int(code))
	}
	message, _ := row.Error.(string)
	event.Error = row.Error == true || message != "" && !strings.EqualFold(message, "false")
	if event.Error {
		event.Output = cmp.Or(event.Output, message)
	}
	return event, nil
}
