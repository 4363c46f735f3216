package dsh

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"spotter/internal/session"
)

// toolCall is a call as the host reports it.
type toolCall struct {
	CallID    string          `json:"callId"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"` // an object or, in the log, a string that holds one
	// Folder is where its relative paths start, if the agent has moved away from the workspace's root.
	Folder string `json:"folder"`
}

func (c toolCall) call() session.Call {
	raw := c.Arguments
	if quoted := ""; json.Unmarshal(raw, &quoted) == nil {
		raw = json.RawMessage(quoted)
	}
	call := session.Call{ID: c.CallID, Name: c.Name}
	_ = json.Unmarshal(raw, &call.Args) // A model can write anything here. The call then has no arguments.
	if c.Folder == "" || call.Args == nil {
		return call
	}
	resolve := func(name string) {
		if path := call.Arg(name); !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") {
			call.Args[name] = filepath.Join(c.Folder, path)
		}
	}
	switch call.Tool() {
	case "bash", "pwsh", "apply_patch":
		resolve("workdir")
	case "read", "write", "edit":
		resolve("file_path")
	case "str_replace_editor":
		resolve("path")
	}
	return call
}

// toolResult is a finished call.
type toolResult struct {
	toolCall
	Content blocks `json:"content"`
	IsError bool   `json:"isError"`
	// Value holds the short fields of the structured result, which only a live host has.
	Value map[string]any `json:"value"`
}

// approvedPlan reports whether the user approved a plan. Closing its card is a success too, on newer hosts.
func (r toolResult) approvedPlan() bool {
	return r.Name == "exit_plan_mode" && !r.IsError && r.Value["approved"] == true
}

// event returns the call's outcome, and the ID of the job in which a command goes on, if it does.
func (r toolResult) event() (event session.Event, jobID string) {
	event = session.Event{Type: session.Tool, Call: r.call(), Output: r.Content.text(), Error: r.IsError}
	for _, part := range r.Content {
		event.Error = event.Error || part.IsError
	}
	if event.Error || event.Command() == "" {
		return event, ""
	}
	if jobID, running := r.job(event); running {
		event.Job = session.JobRunning
		return event, jobID
	}
	event.Exit = r.exit(event.Output)
	event.Error = event.Exit == nil
	return event, ""
}

var jobMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:started background job (\S+)|\[still running after [^\]]*?(?:job ([\w-]+))?\].*)$`)
})

func (r toolResult) job(event session.Event) (id string, running bool) {
	if kind, live := r.Value["kind"]; live {
		id, _ = r.Value["jobId"].(string)
		return id, kind == "background" || kind == "promoted"
	}
	rest, last := cutLastLine(event.Output)
	if strings.HasPrefix(last, "The command keeps running") {
		_, last = cutLastLine(rest)
	}
	if match := jobMarker().FindStringSubmatch(last); match != nil {
		return match[1] + match[2], true
	}
	return "", event.Args["run_in_background"] == true
}

// exit returns nil for a command that was stopped, even if it then chose to exit with 0.
func (r toolResult) exit(output string) *int {
	if r.Value["timedOut"] == true || r.Value["aborted"] == true || r.Value["stopped"] != nil {
		return nil
	}
	if code, ok := r.Value["exitCode"].(float64); ok {
		return new(int(code))
	}
	return exitFromMarker(output)
}

var exitMarker = sync.OnceValue(func() *regexp.Regexp {
	const (
		exited  = `(?:exit code:|Command finished with exit code|shell exited: code) (-?\d{1,10})`
		stopped = `(?:timed out after|Command timed out|killed by signal:|stopped:|shell (?:exited|killed)).*`
	)
	return regexp.MustCompile(`^\[(?:` + exited + `|` + stopped + `)\]$`)
})

// exitFromMarker reads the end of a command's output, where dsh notes any end
// but success. It returns nil for a command that was stopped.
func exitFromMarker(output string) *int {
	rest, last := cutLastLine(output)
	wasReset := strings.HasPrefix(last, "The persistent ") && strings.Contains(last, " shell was reset")
	if wasReset {
		if strings.HasPrefix(output, "Your command timed out") {
			return nil
		}
		_, last = cutLastLine(rest)
	}
	match := exitMarker().FindStringSubmatch(last)
	if match == nil && !wasReset {
		return new(0)
	}
	if match == nil {
		return nil
	}
	code, err := strconv.Atoi(match[1])
	if err != nil {
		return nil
	}
	return &code
}

func cutLastLine(s string) (rest, last string) {
	s = strings.TrimRight(s, "\r\n")
	start := strings.LastIndexByte(s, '\n') + 1
	return s[:start], s[start:]
}
