package codex

import (
	"errors"

	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

func (h Host) afterTool(x *hook.Exchange) error {
	response := x.Field("tool_response")
	event := session.Event{Call: h.Call(x, x.Tool), Output: transcript.Output(response), Error: response.Get("isError").Bool()}
	if event.Command() != "" {
		finished := finishedItem
		if _, ok := x.Job(event.ID); ok {
			event.Job, finished = session.JobEnded, finishedJob
		}
		event.Exit = exitCode(finished(x.Transcript, x.CallID))
	}
	if err := x.AfterTool(event); err != nil {
		return err
	}
	return x.Step()
}

// endFailedPatches ends the patches that are still open. Codex runs a patch
// alone, and fires no hook after one that fails.
func endFailedPatches(x *hook.Exchange, except string) (err error) {
	for _, call := range x.OpenCalls() {
		if call.Name == "apply_patch" && call.ID != except {
			err = errors.Join(err, x.AfterTool(session.Event{Call: call, Error: true, Output: "the patch was not applied"}))
		}
	}
	return err
}

// endUnreported settles the calls that are open as a turn ends. No hook fires
// for a command that the agent left running and did not ask about again.
func endUnreported(x *hook.Exchange) error {
	err := endFailedPatches(x, "")
	for _, call := range x.Jobs() {
		if item := finishedJob(x.Transcript, call.ID); item.Exists() {
			event := commandEvent(call, item)
			event.Job = session.JobEnded
			err = errors.Join(err, x.AfterTool(event))
		} else {
			x.Info.Waiting, x.Info.Jobs = true, append(x.Info.Jobs, call.Command())
		}
	}
	for _, call := range x.OpenCalls() {
		if call.Command() == "" {
			continue
		}
		if item := finishedItem(x.Transcript, call.ID); item.Exists() {
			err = errors.Join(err, x.AfterTool(commandEvent(call, item)))
		} else {
			x.Info.Waiting, x.Info.Jobs = true, append(x.Info.Jobs, call.Command())
			err = errors.Join(err, x.AfterTool(session.Event{Call: call, Job: session.JobRunning, Output: "(still running)"}))
		}
	}
	return err
}
