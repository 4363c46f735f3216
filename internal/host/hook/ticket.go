package hook

import (
	"path/filepath"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// An MCP server serves many sessions, and is told little about them. So the
// hook before each of its calls leaves a ticket under a name that both can tell.
func tickets(home store.Home) Memo { return Memo{filepath.Join(home.Spotter, "tickets")} }

// LeaveTicket lets a process that is not told of this session find it under a name.
func (x *Exchange) LeaveTicket(name string) error { return tickets(x.Home).Put(name, x.Info) }

// Ticket returns the session that left one, such as that which is calling Spotter's MCP server.
func Ticket(home store.Home, name string) (info session.Info, ok bool) {
	ok = tickets(home).Get(name, &info)
	return info, ok
}

// TicketByArguments names a call to Spotter's MCP server, for a host that tells the server no ID.
func TicketByArguments(host, tool string, input gjson.Result) string {
	args := transcript.Args(input)
	delete(args, "wait_for_previous") // Gemini CLI adds it to every tool.
	return host + " " + tool + " " + text.JSON(args, "", "")
}
