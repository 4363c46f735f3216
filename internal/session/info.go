package session

// Info is what a host knows about a session at the time of one call.
type Info struct {
	ID        string `json:"id"`            // of the root session, for a child's calls too
	Host      string `json:"host"`          // "dsh", "claude", "codex" or "cli"
	Workspace string `json:"workspace"`     // absolute
	Run       string `json:"run,omitempty"` // changes when the host restarts; empty if unknown

	Child     bool `json:"child,omitempty"`     // the caller is a subagent
	Attended  bool `json:"attended,omitempty"`  // somebody can answer, and will see a later note
	CanWake   bool `json:"canWake,omitempty"`   // the host can start a turn for a note
	Approvals bool `json:"approvals,omitempty"` // the host can ask the user to approve one call
	Planning  bool `json:"planning,omitempty"`  // the host is in plan mode
	Waiting   bool `json:"waiting,omitempty"`   // the agent has background work pending
	// Jobs holds the command lines of that work, as far as the host tells them. They are never stored.
	Jobs []string `json:"jobs,omitempty"`

	// The agent's own route, where reviewers can use it.
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
}
