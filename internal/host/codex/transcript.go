package codex

import (
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// SavedSessions lists the rollout files, subagents' among them.
func (Host) SavedSessions(home store.Home) []string { return rollouts(home, "") }

// rollouts lists the files whose names end in a session's ID.
func rollouts(home store.Home, id string) []string {
	name := "rollout-*" + id + ".jsonl"
	return append(transcript.Glob(configDir(home), "sessions/*/*/*/"+name), transcript.Glob(configDir(home), "archived_sessions/"+name)...)
}

// A rollout tells of a call up to three times under one ID: as the model's request
// and the reply to it, as an older version's "…_end" event, and as a completed
// item. Which of them a file has depends on the version. The first to tell how
// the call ended counts.

func (Host) Owns(row gjson.Result) bool {
	switch row.Get("type").Str {
	case "event_msg", "response_item":
		return row.Get("payload").Exists()
	case "":
		return row.Get("record_type").Str == "state" // The first versions had no payloads.
	}
	return false
}

func (Host) Read(file io.Reader, log *transcript.Log) error {
	r := reader{log: log, open: map[string]*request{}, running: map[string]*request{}, ended: map[string]bool{}}
	err := log.Rows(file, r.read)
	if r.bare {
		log.End()
	}
	log.Unfinished(len(r.open))
	return err
}

type reader struct {
	log     *transcript.Log
	folder  string              // of this turn
	open    map[string]*request // by call ID, until the reply
	running map[string]*request // by the ID of a process or a script's cell that outlasted its reply
	ended   map[string]bool     // IDs of the calls that have had their event
	patches int                 // how many had an event of their own

	forked int64 // when a subagent's file was started as a copy of its parent's, in Unix seconds
	copied bool  // this turn is the parent's, and may lack its calls

	itemised bool // the file has completed items, which cover the calls inside scripts too
	bare     bool // the file has no events, only what the model read and wrote
	said     message
}

// message is the last one, until it comes again in the other kind of row.
type message struct {
	text   string
	asItem bool
}

func (r *reader) read(row gjson.Result) {
	var kind string
	var payload gjson.Result
	row.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "timestamp":
			r.log.At(value.Str)
		case "type":
			kind = value.Str
		case "payload":
			payload = value
		}
		return true
	})
	switch kind {
	case "session_meta":
		r.meta(payload)
	case "turn_context":
		r.folder = strings.Clone(payload.Get("cwd").Str)
	case "event_msg":
		r.event(payload)
	case "response_item":
		r.response(payload)
	case "message":
		r.bareMessage(row)
	default:
		r.response(row)
	}
}

// meta keeps the first, since a fork repeats its parent's.
func (r *reader) meta(meta gjson.Result) {
	if r.log.ID == "" {
		r.log.ID, r.log.Folder = strings.Clone(meta.Get("id").Str), strings.Clone(meta.Get("cwd").Str)
		r.log.Child = meta.Get("source.subagent").Exists() || meta.Get("thread_source").Str == "subagent"
		if r.log.Child && meta.Get("forked_from_id").Str != "" {
			r.forked = meta.Get("timestamp").Time().Unix()
		}
	}
}

func (r *reader) event(event gjson.Result) {
	switch event.Get("type").Str {
	case "task_started", "turn_started":
		started := event.Get("started_at").Int()
		r.copied = 0 < started && started < r.forked
	case "item_completed":
		r.item(event.Get("item"))
	case "user_message":
		var images []string
		for range event.Get("images.#").Int() + event.Get("local_images.#").Int() {
			images = append(images, "image")
		}
		r.say(session.Event{Type: session.User, Text: event.Get("message").Str, Attachments: images}, false)
	case "agent_message":
		r.say(session.Event{Type: session.Assistant, Text: event.Get("message").Str}, false)
	case "exec_command_end":
		r.command(event.Get("call_id").Str, event)
	case "patch_apply_end":
		r.patch(event.Get("call_id").Str, event, !event.Get("success").Bool())
	case "task_complete", "turn_complete":
		r.log.End()
	}
}

func (r *reader) item(item gjson.Result) {
	id, failed := item.Get("id").Str, item.Get("status").Str != "completed"
	switch item.Get("type").Str {
	case "UserMessage":
		r.itemised = true
		words, images := transcript.Message(item.Get("content"))
		r.say(session.Event{Type: session.User, Text: words, Attachments: images}, true)
	case "AgentMessage":
		words, _ := transcript.Message(item.Get("content"))
		r.say(session.Event{Type: session.Assistant, Text: words}, true)
	case "Plan":
		r.log.Add(session.Event{Type: session.Assistant, Text: item.Get("text").Str})
	case "HookPrompt": // A Stop hook has answered.
		r.log.End()
	case "CommandExecution":
		r.command(id, item)
	case "FileChange":
		r.patch(id, item, failed)
	case "McpToolCall":
		call := namedCall(id, "mcp__"+item.Get("server").Str+"__"+item.Get("tool").Str, transcript.Args(item.Get("arguments")))
		r.finish(session.Event{Call: call, Output: transcript.Output(item.Get("result")) + item.Get("error.message").Str, Error: failed})
	case "CollabAgentToolCall":
		call := namedCall(id, item.Get("tool").Str, map[string]any{"prompt": item.Get("prompt").Str})
		r.finish(session.Event{Call: call, Output: item.Get("agents_states").Raw, Error: failed})
	case "ImageGeneration", "WebSearch", "SubAgentActivity":
	default: // Only calls have a status. One that the model asked for by this ID is read from that request.
		if item.Get("status").Exists() && r.open[id] == nil {
			r.log.NotUnderstood()
		}
	}
}

func (r *reader) say(event session.Event, asItem bool) {
	if r.copied && event.Type == session.Assistant {
		return // The parent's own file has what backs its words.
	}
	if r.said == (message{event.Text, !asItem}) && event.Text != "" {
		r.said = message{}
		return
	}
	r.said = message{event.Text, asItem}
	r.log.Add(event)
}

func (r *reader) bareMessage(row gjson.Result) {
	r.bare = true
	words, images := transcript.Message(row.Get("content"))
	switch role := row.Get("role").Str; {
	case role == "assistant":
		r.log.Add(session.Event{Type: session.Assistant, Text: words})
	case role == "user" && !text.HasAnyPrefix(words, "<environment_context>", "<user_instructions>"):
		r.log.End()
		r.log.Add(session.Event{Type: session.User, Text: words, Attachments: images})
	}
}

func (r *reader) command(id string, item gjson.Result) {
	event := commandEvent(r.inFolder(item.Get("cwd").Str, shellCall(id, item.Get("command"))), item)
	for process, request := range r.running {
		if request.call.ID == id {
			delete(r.running, process)
			event.Job = session.JobEnded
		}
	}
	r.finish(event)
}

func (r *reader) patch(id string, item gjson.Result, failed bool) {
	r.patches++
	patch := patchOf(item.Get("changes"))
	if asked := r.open[id]; asked != nil && asked.call.Name == "apply_patch" {
		patch = asked.call.Arg("patch") // It has more of the lines around each change.
	}
	call := r.inFolder("", namedCall(id, "apply_patch", map[string]any{"patch": patch}))
	r.finish(session.Event{Call: call, Output: item.Get("stdout").Str + item.Get("stderr").Str, Error: failed})
}

// finish records how a call ended, once.
func (r *reader) finish(event session.Event) {
	if event.ID != "" && r.ended[event.ID] {
		return
	}
	r.ended[strings.Clone(event.ID)] = true
	event.Type = session.Tool
	r.log.Add(event)
}

// inFolder takes the folder that a call names: none, a path, or a file URL.
func (r *reader) inFolder(folder string, call session.Call) session.Call {
	folder = pathOf(folder)
	switch absolute := strings.HasPrefix(folder, "/") || strings.HasPrefix(folder, `\`) || strings.Index(folder, ":") == 1; {
	case folder == "" || folder == ".":
		folder = r.folder
	case !absolute && r.folder != "":
		folder = r.folder + "/" + folder
	}
	return r.log.In(folder, call)
}
