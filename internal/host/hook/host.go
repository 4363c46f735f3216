package hook

import (
	"context"

	"github.com/tidwall/gjson"

	"spotter/internal/gate"
	"spotter/internal/session"
)

// Host translates between one agent's hooks and the engine. It decides nothing.
type Host interface {
	// Name is the word in `spotter hook NAME`.
	Name() string
	// Parse reads what every hook needs from a payload. It also gets the start of
	// a payload that is damaged or too large, and then fills in what it can.
	Parse(raw gjson.Result) Payload
	// Describe completes x.Info, which has the session's ID.
	Describe(x *Exchange)
	// Call gives a tool call its kind, and its arguments the names that go with it.
	Call(x *Exchange, tool Tool) session.Call
	// Handle passes the event on through the methods of x.
	Handle(ctx context.Context, x *Exchange) error
	// Encode returns the JSON value that says reply, or nil to print nothing.
	Encode(p Payload, reply Reply) any

	// Ticket names the call in x, and TicketOf names the same call from what the
	// MCP server is told of it. That is how the server learns a call's session.
	Ticket(x *Exchange) string
	TicketOf(call MCPCall) string

	// HookEnvironment and ServerEnvironment say what the settings of the project in
	// folder put into the environment of a hook, and of the MCP server.
	HookEnvironment(folder string) ProjectEnvironment
	ServerEnvironment(folder string) ProjectEnvironment
}

// FormPager is a Host that shows each field of a form on a screen of its own.
type FormPager interface{ PagesForms() }

// Pluggable is a Host that can run Spotter both as a plugin and from its settings.
type Pluggable interface {
	// Superseded reports whether this process is the second of the two, which must do nothing.
	Superseded() bool
}

// Stage is what a hook's reply can do.
type Stage int

const (
	Other      Stage = iota // it can add context, and show the user a notice
	AtPrompt                // it can also answer a message in the agent's place
	BeforeCall              // it can also deny a call, or ask about it
	AtStop                  // it can also continue the turn
	Unseen                  // the user is shown nothing, so notices wait for another hook
	Foreign                 // another program ran this host's hook, or another copy answers it; Spotter stays out
)

// Payload is what hosts' payloads have in common.
type Payload struct {
	Event      string // the host's name for it
	Stage      Stage
	SessionID  string // of the root session
	AgentID    string // set for a subagent
	Cwd        string
	Transcript string // the path of the session's file, if it has one
	// HidesNotices is set where the host shows none, though it does for a later hook.
	HidesNotices bool
	Tool

	raw gjson.Result
}

// Field returns a field of the payload, by its path.
func (p Payload) Field(path string) gjson.Result { return p.raw.Get(path) }

// Tool is a tool call as a host names it.
type Tool struct {
	CallID string // see [Tool.WithOwnID] for a host that gives none
	Name   string
	Input  gjson.Result
}

// MCPCall is a call as it reaches Spotter's MCP server.
type MCPCall struct {
	Tool  string
	Input gjson.Result
	Meta  map[string]any
}

// Reply is what a hook has to say. Its texts are ready to show.
type Reply struct {
	Decision gate.Decision // on a call. With no action, the host's own permissions decide
	Continue string        // for the agent, whose turn goes on
	Answer   string        // for the user, whose message the agent never gets
	Context  string        // for the agent's next request
	Notice   string        // for the user
}
