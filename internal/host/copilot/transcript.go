package copilot

import (
	"cmp"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

func (Host) SavedSessions(home store.Home) []string {
	return transcript.Glob(configDir(home), "session-state/*/events.jsonl")
}

func (Host) Owns(row gjson.Result) bool {
	return text.Among(row.Get("type").Str, "session.start user.message assistant.message tool.execution_start") && row.Get("data").IsObject()
}

func (Host) Read(file io.Reader, log *transcript.Log) error {
	r := reader{log: log, running: map[string]session.Call{}, jobs: map[string]session.Call{}}
	err := log.Rows(file, r.read)
	r.endTurn()
	log.Unfinished(len(r.running))
	return err
}

type reader struct {
	log        *transcript.Log
	folder     string
	running    map[string]session.Call // by ID
	jobs       map[string]session.Call // by shell
	notified   []shellReport           // ends of jobs whose output may yet be read
	stopReason string
}

func (r *reader) read(row gjson.Result) {
	r.log.At(row.Get("timestamp").Str)
	kind, data := row.Get("type").Str, row.Get("data")
	switch kind {
	case "session.start":
		r.log.ID, r.log.Folder = strings.Clone(data.Get("sessionId").Str), strings.Clone(data.Get("context.cwd").Str)
	case "session.resume", "session.context_changed":
		r.folder = cmp.Or(data.Get("context.cwd").Str, data.Get("cwd").Str)
	case "tool.execution_start":
		r.begin(data.Get("toolCallId"), data.Get("toolName"), data.Get("arguments"))
	case "tool.execution_complete":
		r.finish(data)
	case "system.notification":
		r.notified = append(r.notified, notifiedEnd(data.Get("kind")))
	default:
		if strings.HasPrefix(kind, "tool.") && !text.Among(kind, "tool.user_requested tool.execution_progress tool.execution_partial_result") {
			r.log.NotUnderstood()
		} else if !bySubagent(row) { // Its calls are part of the work, and its words are not the agent's.
			r.readWords(kind, data)
		}
	}
}

func (r *reader) readWords(kind string, data gjson.Result) {
	switch kind {
	case "user.message":
		r.endTurn()
		words := data.Get("content").Str
		if _, isCommand := engine.ChatCommand(words); byUser(data) && !isCommand && strings.TrimSpace(words) != r.stopReason {
			r.log.Add(session.Event{Type: session.User, Text: words, Attachments: attachments(data)})
		}
	case "assistant.message":
		if words := data.Get("content").Str; words != "" {
			r.endNotified()
			r.log.Add(session.Event{Type: session.Assistant, Text: words})
		}
		for _, call := range data.Get("toolRequests").Array() {
			r.begin(call.Get("toolCallId"), call.Get("name"), call.Get("arguments"))
		}
	case "hook.end":
		r.stopReason = cmp.Or(stopReason(data), r.stopReason)
	}
}

func (r *reader) endTurn() {
	r.log.End()
	r.endNotified()
}

func (r *reader) begin(id, name, input gjson.Result) {
	call := translate(hook.Tool{CallID: id.Str, Name: name.Str, Input: input})
	if call.Command() != "" || call.Tool() == "apply_patch" {
		call = r.log.In(r.folder, call)
	}
	r.running[id.Str] = call
}

func (r *reader) finish(data gjson.Result) {
	call, ok := r.running[data.Get("toolCallId").Str]
	if !ok {
		r.log.NotUnderstood()
		return
	}
	delete(r.running, call.ID)
	result, _, _ := strings.Cut(data.Get("result.content").Str, "\n\nTool \""+call.Name+"\" succeeded. Additional guidance from")
	report := readShellReport(result)
	switch {
	case call.Name == completion:
		r.endNotified()
		r.log.Add(session.Event{Type: session.Assistant, Text: call.Arg("summary")})
		r.log.End()
	case !data.Get("success").Bool():
		r.log.Add(failed(call, data.Get("error.message").Str))
	case call.Name == "" || call.Class() == session.Shell && call.Command() == "":
		r.log.NotUnderstood()
	case call.Command() != "":
		if r.log.Add(report.event(call)); report.running {
			r.jobs[report.shell] = call
		}
	default:
		if r.log.Add(session.Event{Type: session.Tool, Call: call, Output: result}); followsJob(call) {
			r.endJob(report)
		}
	}
}

func (r *reader) endJob(report shellReport) {
	if call, ok := r.jobs[report.shell]; ok && report.ended() {
		delete(r.jobs, report.shell)
		r.log.Add(report.jobEnd(call))
	}
}

func (r *reader) endNotified() {
	for _, report := range r.notified {
		r.endJob(report)
	}
	r.notified = nil
}

func bySubagent(row gjson.Result) bool {
	return row.Get("agentId").Exists() || row.Get("data.parentToolCallId").Exists()
}

// byUser reports whether a user.message is a person's. Those of agents, skills and autopilot name their source.
func byUser(message gjson.Result) bool {
	source := message.Get("source").Str
	return (source == "" || source == "user") && !message.Get("isAutopilotContinuation").Bool() && !byMachine(message.Get("content").Str)
}

func attachments(message gjson.Result) (names []string) {
	for _, attachment := range message.Get("attachments").Array() {
		names = append(names, cmp.Or(attachment.Get("displayName").Str, attachment.Get("type").Str))
	}
	return names
}

// stopReason returns the text with which a hook has continued the turn. It comes back as a user.message.
func stopReason(hookEnd gjson.Result) string {
	if hookEnd.Get("hookType").Str != "agentStop" {
		return ""
	}
	return strings.TrimSpace(hookEnd.Get("output.reason").Str)
}
