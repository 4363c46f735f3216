package copilot

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// No hook tells of the agent's words, a message typed during a turn, a cancel, a
// rewind, the mode or the end of a background command. So each hook first reads
// the rows that the transcript has gained.

// maxSaveDelay is how long a hook waits for the transcript, which Copilot writes in batches.
const maxSaveDelay = 5 * time.Second

// progress is how far the transcript has been read, and what stood there.
type progress struct {
	Row        string // the ID of the last
	Mode       string
	Complete   bool   // the agent has declared the task complete
	StopReason string // the key of what a hook, Spotter's or another, last continued the turn with
}

func progressOf(x *hook.Exchange) (p progress) {
	x.Memo.Get("progress", &p)
	return p
}

// describe leaves Approvals unset in autopilot, where Copilot denies what a hook asks about.
func (p progress) describe(info *session.Info) {
	info.Planning, info.Approvals = p.Mode == "plan", info.Attended && p.Mode != "autopilot"
}

// goesOn reports whether autopilot will send another prompt. With -p it does so after ending the session.
func (p progress) goesOn() bool { return p.Mode == "autopilot" && !p.Complete }

func catchUp(x *hook.Exchange) (err error) {
	if x.Info.Child {
		return nil
	}
	// Before the first message there may be no file. Around calls, a late row can wait for the next hook.
	if x.Stage == hook.AtStop || x.Stage == hook.AtPrompt && store.Exists(x.Transcript) || x.Event == "postToolUse" && x.Name == "exit_plan_mode" {
		err = awaitOwnRow(x)
	}
	return errors.Join(err, x.Memo.Locked(func() (err error) {
		p := progressOf(x)
		rows := rowsAfter(x.Transcript, p.Row)
		for _, row := range rows {
			p.Row = row.Get("id").Str
			err = errors.Join(err, p.take(x, row))
			p.describe(&x.Info)
		}
		for _, row := range rows { // Last, since a read of the command may have followed, with its output.
			if row.Get("type").Str == "system.notification" {
				err = errors.Join(err, endJob(x, notifiedEnd(row.Get("data.kind"))))
			}
		}
		return errors.Join(err, x.Memo.Put("progress", p))
	}))
}

// awaitOwnRow waits until the transcript has the start of this hook, and so all that came before.
func awaitOwnRow(x *hook.Exchange) error {
	stamp := x.Field("timestamp")
	for deadline := time.Now().Add(maxSaveDelay); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		for row := range transcript.Recent(x.Transcript, `"hook.start"`) {
			at := row.Get("data.input.timestamp")
			if at.Int() >= stamp.Int() {
				return nil
			} else if at.Exists() && !row.Get("agentId").Exists() {
				break
			}
		}
	}
	return text.TurnNotSaved.With(x.Transcript)
}

// rowsAfter returns the rows that follow the one with this ID, oldest first. It
// goes back no further than a resume, or a rewind, which may have removed that row.
func rowsAfter(path, id string) (rows []gjson.Result) {
	for row := range transcript.Recent(path, `"type"`) {
		if !transcript.Valid(row.Raw) {
			continue // It is still being written.
		}
		if row.Get("id").Str == id {
			break
		}
		if rows = append(rows, row); isRewind(row) || row.Get("type").Str == "session.resume" {
			break
		}
	}
	slices.Reverse(rows)
	return rows
}

func isRewind(row gjson.Result) bool { return row.Get("data.infoType").Str == "rewind" }

func (p *progress) take(x *hook.Exchange, row gjson.Result) error {
	kind, data := row.Get("type").Str, row.Get("data")
	switch {
	case kind == "tool.execution_complete" && !data.Get("model").Exists(): // Copilot itself has read a command's output.
		return endJob(x, readShellReport(data.Get("result.content").Str))
	case bySubagent(row):
		return nil
	case isRewind(row):
		return x.Inherit(engine.Origin{Session: x.SessionID, Messages: originOf(x).Messages})
	}
	switch kind {
	case "system.notification": // It may start a turn.
		p.Complete = false
	case "assistant.message":
		return x.Say(data.Get("content").Str)
	case "session.task_complete":
		p.Complete = data.Get("success").Type != gjson.False
	case "user.message":
		p.Mode, p.Complete, p.StopReason = cmp.Or(data.Get("agentMode").Str, p.Mode), false, ""
		if words := data.Get("content").Str; byUser(data) && data.Get("delivery").Str == "steering" {
			return x.Hear(engine.UserMessage{Text: words, Attachments: attachments(data)})
		}
	case "permission.completed":
		if reason := data.Get("result.feedback").Str; reason != "" && data.Get("result.kind").Str == "denied-interactively-by-user" {
			return x.Hear(engine.UserMessage{Text: reason})
		}
	case "human_response.recorded": // A plan that autopilot approves by itself has no such row.
		if r := data.Get("response"); r.Get("responseKind").Str == "exit_plan_mode" && r.Get("approved").Bool() {
			return x.PlanApproved(cmp.Or(strings.TrimSpace(r.Get("planContent").Str), r.Get("summary").Str))
		}
	case "hook.end":
		if reason := stopReason(data); reason != "" {
			p.StopReason = store.Key(reason)
		}
	case "session.resume":
		p.Mode = ""
	case "session.mode_changed":
		p.Mode = data.Get("newMode").Str
	case "session.compaction_complete":
		return x.Memo.Flag("compacted", true)
	case "abort":
		return errors.Join(x.EndOpenCalls(), x.Halt())
	}
	return nil
}
