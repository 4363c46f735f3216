package direct

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/text"
)

// collector puts the events of one API's stream together.
type collector interface {
	add(event gjson.Result)
	// body returns what the API answers without streaming, or nil if the
	// events so far are not a whole reply.
	body() []byte
}

// isStream also goes by the first bytes, since not every server labels a stream.
func isStream(header http.Header, content *bufio.Reader) bool {
	if strings.HasPrefix(header.Get("Content-Type"), "text/event-stream") {
		return true
	}
	start, _ := content.Peek(len("event:")) // A failure shows again when the body is read.
	return text.HasAnyPrefix(string(start), "data:", "event:", ":")
}

// readStream reads server-sent events, each of which has its JSON on one line.
// Comments and pings do not end a silence: they come from a queue too.
func readStream(response *http.Response, content io.Reader, c collector, watch *model.SilenceWatch) ([]byte, *model.Error) {
	limited := &io.LimitedReader{R: content, N: maxStreamBytes}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxReplyBytes)
	for lines.Scan() {
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		if data = bytes.TrimSpace(data); !isData || len(data) == 0 {
			continue
		}
		if string(data) == "[DONE]" {
			c.add(gjson.Parse(`{"done":true}`))
			break
		}
		if !gjson.ValidBytes(data) {
			return nil, &model.Error{Code: model.StreamClosed, Message: "the stream holds a broken event"}
		}
		if complaintIn(data).found {
			return nil, refusal(response, data)
		}
		if event := gjson.ParseBytes(data); !text.Among(event.Get("type").Str, "ping keepalive") {
			watch.Heard()
			c.add(event)
		}
	}
	switch body := c.body(); {
	case body != nil && complaintIn(body).found:
		return nil, refusal(response, body)
	case body != nil:
		return body, nil
	case limited.N == 0:
		return nil, tooLarge(maxStreamBytes)
	case lines.Err() != nil:
		return nil, broken(model.StreamClosed, lines.Err())
	}
	return nil, &model.Error{Code: model.StreamClosed, Message: "the stream ended before the reply did"}
}

// pieces is an object whose texts arrive in parts.
type pieces struct {
	fields object
	texts  map[string]*strings.Builder
}

func newPieces() *pieces { return &pieces{object{}, map[string]*strings.Builder{}} }

func (p *pieces) append(name, part string) {
	if p.texts[name] == nil {
		p.texts[name] = new(strings.Builder)
	}
	p.texts[name].WriteString(part)
}

// merge appends the named texts of a delta. Its other fields replace what was there.
func (p *pieces) merge(delta gjson.Result, texts string) {
	for name, value := range delta.Map() {
		switch {
		case value.Type == gjson.String && text.Among(name, texts):
			p.append(name, value.Str)
		case value.Type != gjson.Null && value.Raw != `""`:
			p.fields[name] = value.Value()
		}
	}
}

func (p *pieces) whole() object {
	for name, parts := range p.texts {
		p.fields[name] = parts.String()
	}
	return p.fields
}
