package qwen

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
)

func (Host) SavedSessions(home store.Home) []string {
	return transcript.Glob(cmp.Or(os.Getenv("QWEN_RUNTIME_DIR"), configDir(home)), "projects/*/chats/*.jsonl")
}

func (Host) Owns(row gjson.Result) bool {
	return row.Get("message.parts").IsArray() && row.Get("sessionId").Exists()
}

func (Host) Read(file io.Reader, log *transcript.Log) error {
	r := reader{log, map[string]session.Call{}}
	err := log.Rows(file, r.read)
	log.End()
	log.Unfinished(len(r.running))
	return err
}

type reader struct {
	log     *transcript.Log
	running map[string]session.Call
}

func (r reader) read(row gjson.Result) {
	if r.log.ID == "" {
		r.log.ID, r.log.Folder = strings.Clone(row.Get("sessionId").Str), strings.Clone(row.Get("cwd").Str)
		r.log.Child = row.Get("isSidechain").Bool()
	}
	r.log.At(row.Get("timestamp").Str)
	parts := row.Get("message.parts")
	switch row.Get("type").Str {
	case "user":
		r.user(row, parts)
	case "assistant":
		words, _ := geminiform.Text(parts)
		r.log.Add(session.Event{Type: session.Assistant, Text: words})
		calls := parts.Get("#.functionCall").Array()
		if len(calls) == 0 { // What a hook says to continue the turn is not saved.
			r.log.End()
		}
		for _, call := range calls {
			tool := hook.Tool{CallID: call.Get("id").Str, Name: call.Get("name").Str, Input: call.Get("args")}
			r.running[tool.CallID] = translate(tool)
		}
	case "tool_result":
		for _, part := range parts.Array() {
			r.finish(part)
		}
	}
}

func (r reader) user(row, parts gjson.Result) {
	// Other kinds are notifications, scheduled prompts and the like.
	if kind := row.Get("subtype").Str; kind != "" && kind != "mid_turn_user_message" {
		return
	}
	words, images := geminiform.Text(parts)
	words, _, _ = strings.Cut(words, "<qwen:user-prompt-submit-context>")
	r.log.End()
	r.log.Add(session.Event{Type: session.User, Text: withoutReminders(words), Attachments: images})
}

func (r reader) finish(part gjson.Result) {
	id := part.Get("functionResponse.id")
	if call, ok := r.running[id.Str]; ok {
		delete(r.running, id.Str)
		r.log.Add(geminiform.Responded(call, part))
	} else if id.Exists() {
		r.log.NotUnderstood()
	}
}

// lastMessage returns the agent's latest message in a saved session, if it came with calls that have yet to end.
func lastMessage(path string) (id, words string) {
	for row := range transcript.Recent(path, `"type"`) {
		kind := row.Get("type").Str
		if kind == "assistant" && row.Get("message.parts.#.functionCall|0").Exists() {
			words, _ = geminiform.Text(row.Get("message.parts"))
			return row.Get("uuid").Str, words
		}
		if kind != "system" {
			break
		}
	}
	return "", ""
}
