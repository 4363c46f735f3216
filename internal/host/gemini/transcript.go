package gemini

import (
	"bufio"
	"bytes"
	"io"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// SavedSessions lists the sessions of each project, without those of subagents.
func (Host) SavedSessions(home store.Home) []string {
	return transcript.Glob(configDir(home), "tmp/*/chats/session-*.json*")
}

// Owns knows the header: a row, or a line of the one indented object that older versions saved.
func (Host) Owns(row gjson.Result) bool {
	return row.Str == "projectHash" || row.Get("projectHash").Exists() && row.Get("sessionId").Exists()
}

func (Host) Read(file io.Reader, log *transcript.Log) error {
	// The file does not name its project, but the folder above it does.
	root, _ := store.ReadText(filepath.Join(filepath.Dir(log.Name()), "..", ".project_root"), 1<<12)
	log.Folder = strings.TrimSpace(root)
	r := reader{log: log, seen: map[string]bool{}}
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(8) // An error comes again below.
	if !bytes.Contains(head, []byte("\n")) || !bytes.Contains(head, []byte("{")) {
		defer r.end()
		return log.Rows(buffered, r.read)
	}
	whole, err := io.ReadAll(io.LimitReader(text.Reader(buffered), transcript.MaxRowBytes))
	if err == nil && transcript.Valid(string(whole)) {
		r.read(gjson.ParseBytes(whole))
		r.end()
	}
	return err
}

type reader struct {
	log  *transcript.Log
	seen map[string]bool // a message is saved again each time that it grows
}

func (r *reader) first(id string) bool {
	repeated := r.seen[id]
	r.seen[strings.Clone(id)] = true
	return !repeated
}

func (r *reader) end() { r.log.End() }

func (r *reader) read(row gjson.Result) {
	if id := row.Get("sessionId").Str; id != "" && r.log.ID == "" {
		r.log.ID, r.log.Child = strings.Clone(id), row.Get("kind").Str == "subagent"
	}
	for _, list := range []string{"messages", "$set.messages"} {
		for _, message := range row.Get(list).Array() {
			r.message(message)
		}
	}
	r.message(row)
}

func (r *reader) message(m gjson.Result) {
	kind := m.Get("type").Str
	if kind != "user" && kind != "gemini" {
		return
	}
	r.log.At(m.Get("timestamp").Str)
	words, images := geminiform.Text(m.Get("content"))
	switch {
	case words == "" && images == nil || !r.first(m.Get("id").Str):
	case kind == "gemini":
		r.log.Add(session.Event{Type: session.Assistant, Text: words})
	case text.HasAnyPrefix(userMessage(words).Text, text.AdviceHeader.EN, text.AdviceHeader.ZH): // It continued a turn.
		r.end()
	case !strings.HasPrefix(words, "<session_context>"):
		r.end()
		r.log.Add(session.Event{Type: session.User, Text: userMessage(words).Text, Attachments: images})
	}
	for _, saved := range m.Get("toolCalls").Array() {
		tool := hook.Tool{CallID: saved.Get("id").Str, Name: saved.Get("name").Str, Input: saved.Get("args")}
		if saved.Get("result").IsArray() && r.first("call "+tool.CallID) {
			r.log.Add(geminiform.Responded(translate(tool), saved.Get("result")))
		}
	}
}

// lastMessage returns the agent's latest message in a saved session, unless the user has written since.
func lastMessage(path string) (id, words string) {
	for row := range transcript.Recent(path, `"type":"gemini"`, `"type":"user"`) {
		if kind := row.Get("type").Str; kind == "gemini" {
			words, _ = geminiform.Text(row.Get("content"))
			return row.Get("id").Str, words
		} else if kind == "user" {
			break
		}
	}
	return "", ""
}
