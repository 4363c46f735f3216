// Package transcript reads the sessions that hosts save, as a stream: memory
// does not grow with the file. A host's folder says what its rows mean.
package transcript

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	// MaxRowBytes leaves room for a large file, before and after an edit.
	MaxRowBytes = 64 << 20
	readBytes   = 256 << 10
	// maxBrackets is how many a row may have before its nesting must be bounded.
	maxBrackets = 10_000
	// maxWarnings is how many damaged lines are named. The rest are counted.
	maxWarnings = 3
)

// Format is one host's way of saving a session.
type Format interface {
	// Owns reports whether only this format has such a row. It gets the lines of
	// a file from the first, until some format owns one.
	Owns(row gjson.Result) bool
	// Read adds the events of a file to log. JSON Lines are read with [Log.Rows].
	Read(r io.Reader, log *Log) error
}

// Entry is an event, and where and when it happened.
type Entry struct {
	session.Event
	Time time.Time // zero if the host does not say
	Line int       // of the row that completed the event, from 1
}

// Log receives one saved session. A format fills in the facts before the first
// event, so whoever takes the events can use them.
type Log struct {
	ID     string
	Folder string // where the session began, as its own system writes it
	Child  bool   // a subagent's, whose "user" is its parent

	name    string
	take    func(Entry)
	time    string
	line    int
	events  int
	last    session.Type
	damaged []int
	skipped int
	unread  int
}

// NewLog returns a log of the named file that passes each event to take.
func NewLog(name string, take func(Entry)) *Log { return &Log{name: name, take: take} }

// Read reads a session of the host with that title. A file with no event is an error.
func (l *Log) Read(r io.Reader, format Format, title string) error {
	if err := format.Read(r, l); err != nil {
		return err
	}
	if l.events == 0 {
		return text.NotTranscript.Wrap(l.name, title)
	}
	return nil
}

// Name is the file's name, for errors.
func (l *Log) Name() string { return l.name }

// Rows passes read each row of a JSON Lines file, and skips what is damaged.
func (l *Log) Rows(r io.Reader, read func(row gjson.Result)) error {
	buffered := bufio.NewReaderSize(r, readBytes)
	r = buffered
	// Decoding copies the file, and only one that starts with a byte order mark needs it.
	if first, _ := buffered.Peek(1); string(first) != "{" { // An error comes again below.
		r = text.Reader(buffered)
	}
	lines := text.Lines(r, MaxRowBytes)
	for l.line = 1; lines.Scan(); l.line++ {
		switch line := strings.Trim(lines.Text(), " \t\r\ufeff"); {
		case line == "":
		case line[0] == '{' && Valid(line):
			read(gjson.Parse(line))
		default:
			l.salvage(line, read)
		}
	}
	if err := lines.Err(); err != nil {
		return text.BadLine.Wrap(l.name, l.line, err)
	}
	return nil
}

// Valid reports whether a text is JSON. It prefers gjson, which is several times
// as fast but does not bound nesting.
func Valid(line string) bool {
	if len(line) > maxBrackets && strings.Count(line, "[")+strings.Count(line, "{") > maxBrackets {
		return json.Valid([]byte(line))
	}
	return gjson.Valid(line)
}

// salvage reads the whole rows at the start of a damaged line. Two processes that
// write one file leave two rows on a line.
func (l *Log) salvage(line string, read func(gjson.Result)) {
	if l.skipped++; l.skipped <= maxWarnings {
		l.damaged = append(l.damaged, l.line)
	}
	rows := json.NewDecoder(strings.NewReader(line))
	for {
		var row json.RawMessage
		if rows.Decode(&row) != nil || row[0] != '{' {
			return
		}
		read(gjson.ParseBytes(row))
	}
}

// At gives the time, in RFC 3339, of the events that follow.
func (l *Log) At(timestamp string) { l.time = timestamp }

// Add records an event, unless it is a message with nothing in it.
func (l *Log) Add(event session.Event) {
	isMessage := event.Type == session.User || event.Type == session.Assistant
	if isMessage && strings.TrimSpace(event.Text) == "" && len(event.Attachments) == 0 {
		return
	}
	when, _ := time.Parse(time.RFC3339, l.time) // Without one it is zero.
	l.events++
	l.last = event.Type
	l.take(Entry{event, when, l.line})
}

// AddAll records the events of a format that is read whole, as they are.
func (l *Log) AddAll(events []session.Event, err error) error {
	for _, event := range events {
		l.events++
		l.take(Entry{Event: event})
	}
	return err
}

// End records that the agent has given its answer, if it has just said something.
func (l *Log) End() {
	if l.last == session.Assistant {
		l.Add(session.Event{Type: session.End})
	}
}

// In tells a call where it ran, if that is not the session's folder.
func (l *Log) In(folder string, call session.Call) session.Call {
	if folder != "" && strings.TrimRight(folder, `/\`) != strings.TrimRight(l.Folder, `/\`) {
		call.Args["workdir"] = folder
	}
	return call
}

// NotUnderstood counts a call that the file holds and no event tells of.
func (l *Log) NotUnderstood() { l.unread++ }

// Unfinished takes the number of calls that have no result at the end of the
// file. That is usual after a cancel, but a damaged line may have held one.
func (l *Log) Unfinished(calls int) {
	if l.skipped > 0 {
		l.unread += calls
	}
}

// Warnings names the damaged lines.
func (l *Log) Warnings() (warnings []text.Phrase) {
	for _, line := range l.damaged {
		warnings = append(warnings, text.BadLine.With(l.name, line, text.RowDamaged))
	}
	if more := l.skipped - len(l.damaged); more > 0 {
		warnings = append(warnings, text.MoreRowsDamaged.With(l.name, more))
	}
	return warnings
}

// Gap says why the session must not be called clean, or is nil.
func (l *Log) Gap() *text.Phrase {
	if l.unread == 0 {
		return nil
	}
	return new(text.CallsNotUnderstood.With(l.unread, l.name))
}
