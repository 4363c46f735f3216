package dsh

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"spotter/internal/session"
)

// job is background work, as the host lists it.
type job struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Label    string `json:"label"` // of a shell's job, the command line
	Status   string `json:"status"`
	Detail   string `json:"detail"`   // such as "exit code: 3"
	ExitCode *int   `json:"exitCode"` // newer hosts
}

func (j job) running() bool { return j.Status == "running" || j.Status == "stopping" }

// exit returns nil for a job that was killed or broke.
func (j job) exit() *int {
	if j.Status != "completed" {
		return nil
	}
	if j.ExitCode != nil {
		return j.ExitCode
	}
	code, err := strconv.Atoi(strings.TrimPrefix(j.Detail, "exit code: "))
	if err != nil {
		return nil
	}
	return &code
}

// withJobs adds the work that is still running to what is known of a session.
func withJobs(info session.Info, jobs []job) session.Info {
	for _, j := range jobs {
		if !j.running() {
			continue
		}
		info.Waiting = true
		if j.Kind == "bash" || j.Kind == "pwsh" {
			info.Jobs = append(info.Jobs, j.Label)
		}
	}
	return info
}

var statusLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[status: (\w+)(?:, ([^\]\n]*))?\]`)
})

// jobIn reads the status with which dsh ends a job's output, or its notice that the job is over.
func jobIn(id, words string) job {
	_, last := cutLastLine(words)
	matches := statusLine().FindAllStringSubmatch(last, -1)
	if matches == nil {
		return job{ID: id, Status: "running"}
	}
	match := matches[len(matches)-1] // A notice quotes the command first.
	return job{ID: id, Status: match[1], Detail: match[2]}
}

// commandsInJobs follows one session's commands that outlast their calls. Each
// ends once, so that an old job's outcome never returns after a newer run's.
type commandsInJobs struct {
	calls sync.Map // job ID → session.Call
}

// finished returns the events of a finished call: its own, and that of a job whose end it read.
func (c *commandsInJobs) finished(result toolResult) []session.Event {
	event, jobID := result.event()
	if jobID != "" {
		c.calls.Store(jobID, event.Call)
	}
	events := []session.Event{event}
	if event.Name == "job_output" && !event.Error {
		events = append(events, c.ended(jobIn(event.Arg("job_id"), event.Output), event.Output)...)
	}
	return events
}

// ended returns the event of a job's end, or nothing if it runs, is unknown or has had its event.
func (c *commandsInJobs) ended(j job, output string) []session.Event {
	if j.running() {
		return nil
	}
	call, known := c.calls.LoadAndDelete(j.ID)
	if !known {
		return nil
	}
	exit := j.exit()
	return []session.Event{{
		Type: session.Tool, Call: call.(session.Call), Job: session.JobEnded,
		Output: output, Exit: exit, Error: exit == nil,
	}}
}
