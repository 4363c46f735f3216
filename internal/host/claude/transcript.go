package claude

import (
	"cmp"
	"hash/maphash"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// SavedSessions lists the sessions in the projects folder, without those of subagents.
func (Host) SavedSessions(home store.Home) []string {
	return transcript.Glob(configDir(home), "projects/*/*.jsonl")
}

func (Host) Owns(row gjson.Result) bool {
	kind := row.Get("type").Str
	return (kind == "user" || kind == "assistant") && row.Get("message.content").Exists() && !row.Get("text").Exists()
}

func (Host) Read(file io.Reader, log *transcript.Log) error {
	r := reader{log: log, running: map[string]session.Call{}, jobs: map[string]session.Call{}, early: map[string]result{}}
	r.seen, r.seed = map[uint64]bool{}, maphash.MakeSeed()
	err := log.Rows(file, r.read)
	r.end()
	log.Unfinished(len(r.running))
	for range r.early {
		log.NotUnderstood()
	}
	return err
}

type reader struct {
	log      *transcript.Log
	running  map[string]session.Call
	jobs     map[string]session.Call // by the ID of their task
	early    map[string]result       // a quick call's result can be saved before the call
	command  string                  // a slash command whose body may follow
	answered bool                    // the agent's last message was a whole answer
	seen     map[uint64]bool         // hashes of the rows' IDs: some resumed sessions repeat their history
	seed     maphash.Seed
}

// row holds the fields that are read. They come in any order, around values of
// megabytes, so one pass takes them all.
type row struct {
	kind, id, session, cwd, time string
	message, details, attachment gjson.Result
	sidechain                    bool // a subagent's
	meta                         bool // written by the host, for the model
}

func parseRow(raw gjson.Result) (r row, wanted bool) {
	wanted = true
	raw.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.kind = value.Str
			wanted = r.kind == "user" || r.kind == "assistant" || r.kind == "attachment"
		case "uuid":
			r.id = value.Str
		case "sessionId":
			r.session = value.Str
		case "cwd":
			r.cwd = value.Str
		case "timestamp":
			r.time = value.Str
		case "message":
			r.message = value
		case "toolUseResult":
			r.details = value
		case "attachment":
			r.attachment = value
		case "isSidechain":
			r.sidechain = value.Bool()
		case "isMeta", "isCompactSummary", "isApiErrorMessage":
			r.meta = r.meta || value.Bool()
		case "promptSource":
			r.meta = r.meta || value.Str == "system"
		}
		return wanted
	})
	return r, wanted && r.kind != ""
}

func (r *reader) read(raw gjson.Result) {
	row, wanted := parseRow(raw)
	if !wanted || r.repeats(row.id) {
		return
	}
	if r.log.Folder == "" {
		r.log.ID, r.log.Folder, r.log.Child = strings.Clone(row.session), strings.Clone(row.cwd), row.sidechain
	}
	switch row.kind {
	case "assistant":
		r.assistant(row)
	case "user":
		r.user(row)
	case "attachment": // What the user typed while the agent worked.
		if queued := row.attachment; queued.Get("type").Str == "queued_command" && !queued.Get("isMeta").Bool() {
			r.log.At(row.time)
			words, images := transcript.Message(queued.Get("prompt"))
			r.endJob(notifiedExit(words))
			r.addPrompt(words, images)
		}
	}
}

func (r *reader) repeats(id string) bool {
	hash := maphash.String(r.seed, id)
	repeated := id != "" && r.seen[hash]
	r.seen[hash] = true
	return repeated
}

// bySubagent reports whether a row is a subagent's in its parent's file, as older versions wrote them.
func (r *reader) bySubagent(row row) bool { return row.sidechain && !r.log.Child }

func (r *reader) assistant(row row) {
	var content gjson.Result
	var model, stopReason string
	row.message.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "content":
			content = value
		case "model":
			model = value.Str
		case "stop_reason":
			stopReason = value.Str
		}
		return true
	})
	if row.meta || model == "<synthetic>" {
		return
	}
	r.addCommand("")
	r.log.At(row.time)
	if !r.bySubagent(row) {
		r.answered = stopReason != "tool_use"
		r.log.Add(session.Event{Type: session.Assistant, Text: content.Str})
	}
	for _, block := range content.Array() {
		kind := block.Get("type").Str
		if kind == "text" && !r.bySubagent(row) {
			r.log.Add(session.Event{Type: session.Assistant, Text: block.Get("text").Str})
		}
		if kind != "tool_use" {
			continue
		}
		call := translate(toolOf(block.Get("id"), block.Get("name"), block.Get("input")))
		if call.Tool() == "subagent" {
			call.Kind.Class = session.Delegate // Its own calls are not in this file.
		}
		if call.Command() != "" {
			call = r.log.In(row.cwd, call)
		}
		r.running[call.ID], r.answered = call, false
		if early, ok := r.early[call.ID]; ok {
			delete(r.early, call.ID)
			r.finish(call.ID, early)
		}
	}
}

func (r *reader) user(row row) {
	content := row.message.Get("content")
	if r.results(row, content) || r.bySubagent(row) {
		return
	}
	words, images := transcript.Message(content)
	if strings.HasPrefix(words, "[Request interrupted by user") {
		r.answered = false
		return
	}
	r.end()
	r.log.At(row.time)
	switch {
	case byMachine(words):
		r.endJob(notifiedExit(words))
	case strings.HasPrefix(words, "<local-command-"): // The host has answered the command itself.
		r.command = ""
	case row.meta:
		r.addCommand(words)
	case text.HasAnyPrefix(words, "<command-name>", "<command-message>"):
		r.command = typed(words)
	default:
		r.command = ""
		r.addPrompt(words, images)
	}
}

func (r *reader) end() {
	if r.answered {
		r.log.End()
	}
}

func (r *reader) addCommand(body string) {
	if r.command != "" {
		r.log.Add(session.Event{Type: session.User, Text: strings.TrimSpace(r.command + "\n\n" + body)})
		r.command = ""
	}
}

func (r *reader) addPrompt(words string, images []string) {
	if !byMachine(words) && !strings.HasPrefix(words, "<bash-") {
		r.log.Add(session.Event{Type: session.User, Text: words, Attachments: images})
	}
}

// results records the calls that a row ends, and reports whether it ends any.
func (r *reader) results(row row, content gjson.Result) (found bool) {
	content.ForEach(func(_, block gjson.Result) bool {
		var id string
		var output gjson.Result
		var isError bool
		block.ForEach(func(key, value gjson.Result) bool {
			switch key.Str {
			case "tool_use_id":
				id = cmp.Or(value.Str, "?")
			case "content":
				output = value
			case "is_error":
				isError = value.Bool()
			}
			return true
		})
		if id != "" {
			found, r.answered = true, false
			r.log.At(row.time)
			r.finish(id, result{transcript.Output(output), row.details, isError})
		}
		return true
	})
	return found
}

func (r *reader) endJob(task string, exit *int) { r.endJobWith(task, exit, "") }

func (r *reader) endJobWith(task string, exit *int, output string) {
	if call, ok := r.jobs[task]; ok {
		delete(r.jobs, task)
		r.log.Add(jobEnded(call, exit, output))
	}
}

type result struct {
	output  string
	details gjson.Result
	isError bool
}

func (r *reader) finish(id string, got result) {
	call, ok := r.running[id]
	if !ok {
		r.early[id] = got
		return
	}
	delete(r.running, id)
	if !got.isError {
		event := succeeded(call, got.output, got.details)
		r.log.Add(event)
		if event.Job == session.JobRunning {
			r.jobs[got.details.Get("backgroundTaskId").Str] = call
		} else if task, exit := polledExit(call, got.details); exit != nil {
			r.endJobWith(task, exit, got.details.Get("task.output").Str)
		}
		return
	}
	r.log.Add(failed(call, got.output))
	r.log.Add(session.Event{Type: session.User, Text: rejectionReason(got.output)})
}
