package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/session"
	"spotter/internal/text"
)

// ReadTranscript reads a session file from Claude Code's projects folder.
func ReadTranscript(path string) ([]session.Event, error) {
	reader := reader{running: map[string]session.Call{}}
	events, err := hook.ReadTranscript(path, Title, reader.row)
	if err != nil {
		return nil, err
	}
	transcript := hook.Transcript{Events: events}
	reader.end(&transcript)
	return transcript.Events, nil
}

type reader struct {
	running  map[string]session.Call
	answered bool // the agent's last message was a whole answer
}

func (r *reader) row(t *hook.Transcript, row gjson.Result) {
	switch row.Get("type").Str {
	case "assistant":
		if !row.Get("isApiErrorMessage").Bool() {
			r.assistant(t, row.Get("message"))
		}
	case "user":
		r.user(t, row)
	case "attachment": // What the user typed while the agent worked.
		if queued := row.Get("attachment"); queued.Get("type").Str == "queued_command" && !queued.Get("isMeta").Bool() {
			addPrompt(t, queued.Get("prompt"))
		}
	}
}

func (r *reader) assistant(t *hook.Transcript, message gjson.Result) {
	words, _ := hook.Message(message.Get("content"))
	t.Add(session.Event{Type: session.Assistant, Text: words})
	r.answered = message.Get("stop_reason").Str != "tool_use"
	for _, block := range message.Get(`content.#(type=="tool_use")#`).Array() {
		call := translate(toolOf(block.Get("id"), block.Get("name"), block.Get("input")))
		r.running[call.ID], r.answered = call, false
	}
}

func (r *reader) user(t *hook.Transcript, row gjson.Result) {
	content := row.Get("message.content")
	results := content.Get(`#(type=="tool_result")#`).Array()
	for _, block := range results {
		r.result(t, block, row.Get("toolUseResult"))
	}
	if words, _ := hook.Message(content); len(results) > 0 || strings.HasPrefix(words, "[Request interrupted by user") {
		r.answered = false
		return
	}
	r.end(t)
	if !row.Get("isMeta").Bool() && !row.Get("isCompactSummary").Bool() && row.Get("promptSource").Str != "system" {
		addPrompt(t, content)
	}
}

func (r *reader) end(t *hook.Transcript) {
	if r.answered {
		t.End()
	}
}

func addPrompt(t *hook.Transcript, content gjson.Result) {
	words, images := hook.Message(content)
	if !byMachine(words) && !text.HasAnyPrefix(words, "<command-name>", "<local-command-", "<bash-") {
		t.Add(session.Event{Type: session.User, Text: words, Attachments: images})
	}
}

func (r *reader) result(t *hook.Transcript, block, details gjson.Result) {
	call, ok := r.running[block.Get("tool_use_id").Str]
	if !ok {
		return
	}
	delete(r.running, call.ID)
	if output := hook.Output(block.Get("content")); block.Get("is_error").Bool() {
		t.Add(failed(call, output))
	} else {
		t.Add(succeeded(call, output, details))
	}
}
