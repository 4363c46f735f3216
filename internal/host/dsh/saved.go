package dsh

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"

	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	zstdMagic       = "\x28\xb5\x2f\xfd"
	maxRowBytes     = 256 << 20
	maxSessionBytes = 2047 << 20 // once decompressed
)

// IsSession reports whether a file that starts with head is one of dsh's saved sessions.
func IsSession(head []byte) bool {
	var header struct {
		Type    string
		Version *int
	}
	err := json.NewDecoder(text.Reader(bytes.NewReader(head))).Decode(&header)
	return bytes.HasPrefix(head, []byte(zstdMagic)) || err == nil && header.Type == "session" && header.Version != nil
}

// ReadSession reads a session that dsh saved, compressed or not.
func ReadSession(path string) ([]session.Event, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	if head, _ := buffered.Peek(len(zstdMagic)); string(head) != zstdMagic { // A read error comes again below.
		return readLog(path, text.Reader(buffered))
	}
	frames, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, text.DshBadArchive.With(path, err)
	}
	defer frames.Close()
	return readLog(path, frames)
}

func readLog(path string, r io.Reader) ([]session.Event, error) {
	limited := &io.LimitedReader{R: r, N: maxSessionBytes}
	lines := text.Lines(limited, maxRowBytes)
	log := savedLog{calls: map[string]toolCall{}}
	var broken error
	number := 1
	for ; broken == nil && lines.Scan(); number++ {
		if err := log.add(lines.Bytes()); err != nil {
			broken = text.BadLine.With(path, number, text.BrokenJSON.With(err))
		}
	}
	switch err := lines.Err(); {
	case limited.N == 0:
		return nil, text.DshHugeSession.With(path, maxSessionBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF): // The host is writing its last frame, or died doing so. It reads the rest too.
	case errors.As(err, new(text.Phrase)):
		return nil, text.BadLine.With(path, number, err)
	case err != nil:
		return nil, text.DshBadArchive.With(path, err)
	case broken != nil:
		return nil, broken
	}
	if len(log.events) == 0 {
		return nil, text.NoSession.With(path)
	}
	return log.events, nil
}

// savedLog turns the rows of a saved session into events.
type savedLog struct {
	events []session.Event
	calls  map[string]toolCall // those that still await their result
}

// logged is the data of any row that matters here.
type logged struct {
	toolResult               // a call, a whole sub-call of code mode, or a user's message
	Source     loggedSource  `json:"source"`
	Message    loggedMessage `json:"message"`
	Reason     struct {
		Kind string `json:"kind"`
	} `json:"reason"`
	SubCallID string `json:"subCallId"`
}

type loggedSource struct {
	Kind   string `json:"kind"`
	CallID string `json:"callId"`
}

type loggedMessage struct {
	Content    blocks       `json:"content"`
	Source     loggedSource `json:"source"`
	ToolCallID string       `json:"toolCallId"` // newer hosts
	IsError    bool         `json:"isError"`    // newer hosts
}

func (l *savedLog) add(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var row struct {
		Type string `json:"type"`
		Data logged `json:"data"`
	}
	// Rows of other types use the same names for other things.
	if err := json.Unmarshal(line, &row); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return err
	}
	if event := l.event(row.Type, row.Data); event.Type != "" {
		l.events = append(l.events, event)
	}
	return nil
}

// event returns one with no type for a row that tells a reviewer nothing.
func (l *savedLog) event(kind string, data logged) session.Event {
	switch message := data.Message; kind {
	case "user/message":
		if data.Source.Kind == "user" {
			return session.Event{Type: session.User, Text: data.Content.text(), Attachments: data.Content.attachments()}
		}
	case "assistant/message":
		if said := message.Content.text(); said != "" {
			return session.Event{Type: session.Assistant, Text: said}
		}
	case "tool/call":
		l.calls[data.CallID] = data.toolCall
	case "tool/result":
		id := cmp.Or(message.ToolCallID, message.Source.CallID)
		if call, open := l.calls[id]; open { // Compaction logs shortened copies of old results.
			delete(l.calls, id)
			return toolResult{toolCall: call, Content: message.Content, IsError: message.IsError}.event()
		}
	case "tool/code-dispatch", "tool/ptc-dispatch":
		data.CallID = data.SubCallID
		return data.event()
	case "turn/end":
		if data.Reason.Kind == "completed" || data.Reason.Kind == "max-tokens" {
			return session.Event{Type: session.End}
		}
	}
	return session.Event{}
}
