package hook

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	// maxPayloadBytes leaves room for a large file, before and after an edit.
	maxPayloadBytes = 64 << 20
	// headBytes is how much of a payload is held in memory until its size is known.
	headBytes = 1 << 20
	// maxDrainedBytes is how much of a refused payload is taken off the pipe. A
	// host that cannot finish writing may ignore the reply.
	maxDrainedBytes = 1 << 30
)

// Args returns the call's arguments, in a map that the caller may change.
func (t Tool) Args() map[string]any { return transcript.Args(t.Input) }

// WithOwnID names a call by its tool and arguments, which the hooks before and
// after it share.
func (t Tool) WithOwnID() Tool {
	t.CallID = store.Key(t.Name + text.JSON(t.Args(), "", ""))
	return t
}

func readPayload(host Host, in io.Reader) (Payload, error) {
	data, err := readInput(in)
	if err == nil && !transcript.Valid(data) {
		err = json.Unmarshal([]byte(data), new(struct{})) // It says where the damage is.
	}
	raw := gjson.Parse(data)
	p := host.Parse(raw)
	p.raw = raw
	if h, ok := host.(Pluggable); ok && h.Superseded() {
		p.Stage = Foreign
	}
	switch {
	case err != nil:
		return p, text.PayloadBroken.Wrap(err)
	case p.SessionID == "":
		return p, text.PayloadLacksSession
	case p.Cwd == "":
		return p, text.PayloadLacksFolder
	}
	return p, nil
}

// readInput returns the payload, or its start and an error. A large one waits in
// a file, so that one over the limit never takes up memory.
func readInput(in io.Reader) (string, error) {
	var data strings.Builder
	if _, err := io.CopyN(&data, in, headBytes); errors.Is(err, io.EOF) {
		return data.String(), nil
	} else if err != nil {
		return data.String(), err
	}
	defer io.CopyN(io.Discard, in, maxDrainedBytes)
	file, err := os.CreateTemp("", "spotter-hook-")
	if err != nil {
		return data.String(), err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	size, err := io.Copy(file, io.LimitReader(in, maxPayloadBytes-headBytes+1))
	if err == nil && headBytes+size > maxPayloadBytes {
		err = text.FileTooLarge.With("stdin", maxPayloadBytes)
	}
	if err == nil {
		data.Grow(int(size))
		_, err = io.Copy(&data, io.NewSectionReader(file, 0, size))
	}
	return data.String(), err
}
