// Package gate answers one question: may this call run now? It restrains an
// eager agent, and is no sandbox.
package gate

// Mode is what happens to a change while the gate is closed.
type Mode string

const (
	ModeOff    Mode = "off"
	ModeWarn   Mode = "warn"
	ModeAsk    Mode = "ask"
	ModeStrict Mode = "strict"
)

// Holds reports whether a closed gate keeps changes from running.
func (m Mode) Holds() bool { return m == ModeAsk || m == ModeStrict }

// Action is what a host does with a call.
type Action string

const (
	Allow Action = "allow"
	Deny  Action = "deny"
	Ask   Action = "ask" // the user approves or rejects this one call
)

// Decision is an action, with the reason that the agent or the user is given.
type Decision struct {
	Action Action `json:"action"`
	Reason string `json:"reason,omitempty"`
}

// WhileClosed returns what happens to a change that meets a closed gate.
func (m Mode) WhileClosed(attended bool) Action {
	switch {
	case !m.Holds():
		return Allow
	case m == ModeAsk && attended:
		return Ask
	}
	return Deny
}
