package opencode

import (
	"encoding/json"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/text"
)

// Owns knows what `opencode export` prints by the session's ID: on a line of its own, or in the whole on one line.
func (Host) Owns(row gjson.Result) bool {
	return strings.HasPrefix(row.Get("info.id").Str, "ses_") || row.Str == "projectID"
}

// Read takes one message at a time, since an export is a single value of any size.
func (Host) Read(file io.Reader, log *transcript.Log) error {
	in := json.NewDecoder(text.Reader(file))
	r := reader{log: log}
	err := eachIn(in, func() error {
		key, err := in.Token()
		if err != nil {
			return err
		} else if key == "messages" {
			return eachIn(in, func() error { return next(in, r.message) })
		}
		return next(in, func(info gjson.Result) {
			if key == "info" {
				log.ID, log.Folder, log.Child = info.Get("id").Str, info.Get("directory").Str, info.Get("parentID").Str != ""
			}
		})
	})
	if err != nil {
		return text.OpenCodeExportBroken.Wrap(log.Name(), in.InputOffset(), err)
	} else if in.More() {
		return text.OpenCodeExportGoesOn.With(log.Name(), in.InputOffset())
	}
	return nil
}

// eachIn calls read for each entry of the object or array that comes next.
func eachIn(in *json.Decoder, read func() error) error {
	_, err := in.Token()
	for err == nil && in.More() {
		err = read()
	}
	if err == nil {
		_, err = in.Token()
	}
	return err
}

func next(in *json.Decoder, read func(gjson.Result)) error {
	var value json.RawMessage
	err := in.Decode(&value)
	if err == nil {
		read(gjson.ParseBytes(value))
	}
	return err
}

type reader struct {
	log    *transcript.Log
	byHand bool // the next message holds a command that the user ran with "!"
}

func (r *reader) message(saved gjson.Result) {
	log, info, byHand := r.log, saved.Get("info"), r.byHand
	r.byHand = saved.Get("parts.0.synthetic").Bool() && saved.Get("parts.0.text").Str == "The following tool was executed by the user"
	if created := info.Get("time.created").Int(); created > 0 {
		log.At(time.UnixMilli(created).UTC().Format(time.RFC3339))
	}
	switch role := info.Get("role").Str; {
	case role == "user":
		if message, byUser := userMessage(saved); byUser {
			log.Add(session.Event{Type: session.User, Text: message.Text, Attachments: message.Attachments})
		}
	case role != "assistant" || !saved.Get("parts").IsArray():
		log.NotUnderstood()
	case !byHand && !info.Get("summary").Bool(): // A summary is a compaction's.
		if called := readParts(saved.Get("parts"), log); endsTurn(info.Get("finish").Str, called) {
			log.End()
		}
	}
}

func readParts(parts gjson.Result, log *transcript.Log) (called bool) {
	for _, part := range parts.Array() {
		kind, status := part.Get("type").Str, part.Get("state.status").Str
		called = called || kind == "tool"
		switch tool := toolOf(part); {
		case kind == "text":
			log.Add(session.Event{Type: session.Assistant, Text: part.Get("text").Str})
		case text.Among(kind, "reasoning step-start step-finish patch snapshot retry file"):
		case status == "pending" || status == "running": // It was cut off.
		case tool.Name == "" || status != "error" && (status != "completed" || !understood(translate(tool))):
			log.NotUnderstood()
		default:
			log.Add(ended(translate(tool), part.Get("state")))
		}
	}
	return called
}

// understood reports whether a command or an edit says what it did. `export --sanitize` takes that out.
func understood(call session.Call) bool {
	switch call.Class() {
	case session.Shell:
		return call.Command() != ""
	case session.Edit:
		_, complete := call.Targets()
		return complete
	}
	return true
}
