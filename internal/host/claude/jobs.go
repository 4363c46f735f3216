package claude

import (
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// maxJobOutput is how much of the end of a background command's output is read.
const maxJobOutput = 256 << 10

// task is what Claude Code calls a background command.
type task struct{ ID, CallID, OutputFile string }

func tasks(x *hook.Exchange) hook.Memo { return x.Memo.In("tasks") }

// followJob notes a command that goes to the background, and the end of one that the agent asked about.
func followJob(x *hook.Exchange, event session.Event, response gjson.Result) error {
	if event.Job == session.JobRunning && x.Watching() {
		started := task{response.Get("backgroundTaskId").Str, event.ID, response.Get("backgroundOutputPath").Str}
		return tasks(x).Put(started.ID, started)
	}
	if id, exit := polledExit(event.Call, response); exit != nil {
		return endJob(x, id, exit)
	}
	return nil
}

// polledExit returns the task that a call asked about, and its exit code if it has ended.
func polledExit(call session.Call, details gjson.Result) (id string, exit *int) {
	if call.Tool() != "job_output" {
		return "", nil
	}
	if code := details.Get("task.exitCode"); code.Type == gjson.Number {
		exit = new(int(code.Int()))
	}
	return details.Get("task.task_id").Str, exit
}

// notifiedExit reads the message with which Claude Code tells the agent that a
// task has ended. The exit code is nil for one that was stopped.
func notifiedExit(message string) (id string, exit *int) {
	if !strings.HasPrefix(message, "<task-notification>") || tagged(message, "status") == "" {
		return "", nil
	}
	summary := strings.TrimSuffix(tagged(message, "summary"), ")")
	if at := strings.LastIndex(summary, "exit code "); at >= 0 {
		if code, err := strconv.Atoi(summary[at+len("exit code "):]); err == nil {
			exit = &code
		}
	}
	return tagged(message, "task-id"), exit
}

func jobEnded(call session.Call, exit *int, output string) session.Event {
	return session.Event{Type: session.Tool, Call: call, Job: session.JobEnded, Exit: exit, Error: exit == nil, Output: output}
}

func endJob(x *hook.Exchange, id string, exit *int) error {
	var ended task
	if !tasks(x).Get(id, &ended) || !tasks(x).Drop(id) {
		return nil
	}
	call, ok := x.Job(ended.CallID)
	if !ok {
		return nil
	}
	return x.AfterTool(jobEnded(call, exit, tail(ended.OutputFile)))
}

// endJobs ends the tasks that are no longer running as a turn ends. The agent
// hears of those in mid-turn, with no hook.
func endJobs(x *hook.Exchange) (err error) {
	running := x.Field("background_tasks.#.id").Array()
	for _, t := range hook.All[task](tasks(x)) {
		if slices.ContainsFunc(running, func(id gjson.Result) bool { return id.Str == t.ID }) {
			continue
		}
		var exit *int
		for row := range transcript.Recent(x.Transcript, "<task-id>"+t.ID+"<") {
			if id, code := notifiedExit(row.Get(`[content,attachment.prompt,message.content].0`).Str); id == t.ID {
				exit = code
				break
			}
		}
		err = errors.Join(err, endJob(x, t.ID, exit))
	}
	return err
}

// tail returns the end of a file, or "" if it cannot be read. The agent can
// write there, so it follows no link and opens no pipe.
func tail(path string) string {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-maxJobOutput), maxJobOutput))
	return string(data)
}
