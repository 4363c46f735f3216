// Package session owns the host-neutral account of a session: who is in it,
// its events, and what a tool call did. A call keeps its host's name for the
// tool; its kind says what the tool does and how its arguments read.
package session

// Type says what an event is.
type Type string

const (
	User      Type = "user"      // the person's own words, never a plugin's or a parent agent's
	Assistant Type = "assistant" // text from the agent
	Tool      Type = "tool"      // a finished tool call
	End       Type = "end"       // the agent has given its answer
	// Changed brings changes that were found after their call had ended. Only the
	// engine makes it.
	Changed Type = "changed"
)

// Job says where a command stands that outlasts its call.
type Job string

const (
	JobRunning Job = "running" // it goes on in the background, so its outcome is unknown
	JobEnded   Job = "ended"   // the event repeats the call that started it, with the outcome
)

// Event is one thing that happened. Its JSON is a row of the plain session format.
type Event struct {
	Type        Type     `json:"type"`
	Text        string   `json:"text,omitempty"`
	Attachments []string `json:"attachments,omitempty"` // names only

	Call
	Output string `json:"output,omitempty"`
	Exit   *int   `json:"exit,omitempty"`  // nil when unknown, or not a command
	Error  bool   `json:"error,omitempty"` // the call was denied, timed out or broke
	Job    Job    `json:"job,omitempty"`

	// Changes is what the call did to files. The engine fills it in.
	Changes []Change `json:"-"`
	// StepsAgo is, for Changed, how many Tool events have followed that of the
	// call. It is -1 if the changes came after all of them, as a background
	// command's may.
	StepsAgo int `json:"-"`
}

// Failed reports whether the host saw the call fail. A pipe can hide a failure
// from it.
func (e Event) Failed() bool { return e.Error || e.Exit != nil && *e.Exit != 0 }

// InBackground reports whether the command was still running when its call returned.
func (e Event) InBackground() bool {
	return e.Job == JobRunning || e.Job == "" && e.Args["run_in_background"] == true
}
