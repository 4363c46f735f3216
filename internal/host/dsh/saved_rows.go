package dsh

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// rowReader turns the rows of a saved session into events.
type rowReader struct {
	log      *transcript.Log
	open     map[string]toolCall // calls that the model has made, and that await their result
	answered map[string]bool
	jobs     commandsInJobs
	folder   string // where the agent has moved to
}

func readRows(r io.Reader, log *transcript.Log) error {
	reader := rowReader{log: log, open: map[string]toolCall{}, answered: map[string]bool{}}
	err := log.Rows(r, reader.read)
	log.Unfinished(len(reader.open))
	return err
}

// decode leaves empty a field that a host of another version gives another type.
func decode[T any](data gjson.Result) (value T) {
	_ = json.Unmarshal([]byte(data.Raw), &value)
	return value
}

func (r *rowReader) read(row gjson.Result) {
	kind := row.Get("type").Str
	if strings.HasSuffix(kind, "chunk") || strings.HasSuffix(kind, "chunks") {
		return // They are most of a file, and the whole message follows them.
	}
	if milliseconds := row.Get("time").Int(); milliseconds > 0 {
		r.log.At(time.UnixMilli(milliseconds).UTC().Format(time.RFC3339Nano))
	}
	switch data := row.Get("data"); kind {
	case "session":
		r.log.ID, r.log.Folder = row.Get("id").Str, row.Get("cwd").Str
		r.log.Child = row.Get("origin").Str == "subagent"
	case "working-directory/change":
		r.folder = data.Get("cwd").Str
	case "user/message":
		r.input(decode[message](data))
	case "goal/change":
		r.goal(decode[goalChange](data))
	case "assistant/message":
		r.answer(decode[blocks](data.Get("message.content")))
	case "tool/call":
		call := decode[toolCall](data)
		r.open[call.CallID] = call
	case "tool/result":
		r.result(data.Get("message"))
	case "tool/code-dispatch", "tool/ptc-dispatch":
		result := decode[toolResult](data)
		result.CallID = data.Get("subCallId").Str
		r.finished(result)
	case "job/settled":
		settled := decode[job](data)
		settled.ID = data.Get("jobId").Str
		r.add(r.jobs.ended(settled, settled.Detail)...)
	case "turn/end":
		r.endTurn(data.Get("reason.kind").Str)
	}
}

func (r *rowReader) add(events ...session.Event) {
	for _, event := range events {
		r.log.Add(event)
	}
}

func (r *rowReader) input(m message) {
	if written, ok := m.fromPerson(); ok {
		r.add(session.Event{Type: session.User, Text: written.Text, Attachments: written.Attachments})
	} else if answer, ok := m.lateAnswer(); ok {
		r.add(answer)
	} else if notice, ok := strings.CutPrefix(m.Content.text(), "background job "); ok {
		id, _, _ := strings.Cut(notice, " ")
		over := jobIn(id, notice)
		r.add(r.jobs.ended(over, over.Detail)...)
	}
}

func (r *rowReader) goal(change goalChange) {
	var running []string
	for _, call := range r.open {
		if call.Name == "run_code" {
			return // Its calls are logged only when they have ended.
		}
		running = append(running, call.Name)
	}
	if task, ok := change.task(); ok && !change.byAgent(running) {
		r.add(session.Event{Type: session.User, Text: task.Text})
	}
}

func (r *rowReader) answer(content blocks) {
	r.add(session.Event{Type: session.Assistant, Text: content.text()})
	for _, part := range content {
		if part.Type == "tool-call" { // It stands in for a tool/call row that is damaged or has another name.
			r.open[part.ID] = toolCall{CallID: part.ID, Name: part.Name, Arguments: json.RawMessage(part.Arguments)}
		}
	}
}

func (r *rowReader) result(reply gjson.Result) {
	id := cmp.Or(reply.Get("toolCallId").Str, reply.Get("source.callId").Str)
	call, open := r.open[id]
	if !open {
		if !r.answered[id] { // Compaction logs shortened copies of old results.
			r.log.NotUnderstood()
		}
		return
	}
	delete(r.open, id)
	r.answered[id] = true
	r.finished(toolResult{toolCall: call, Content: decode[blocks](reply.Get("content")), IsError: reply.Get("isError").Bool()})
}

func (r *rowReader) finished(result toolResult) {
	if result.Name == "" {
		r.log.NotUnderstood()
		return
	}
	if r.folder != r.log.Folder {
		result.Folder = r.folder
	}
	r.add(r.jobs.finished(result)...)
}

func (r *rowReader) endTurn(reason string) {
	if reason == "completed" { // Then every call had its result.
		for range r.open {
			r.log.NotUnderstood()
		}
	} else {
		r.log.Unfinished(len(r.open))
	}
	clear(r.open)
	if reason == "completed" || reason == "max-tokens" {
		r.add(session.Event{Type: session.End})
	}
}
