package hook

import (
	"path/filepath"

	"spotter/internal/session"
	"spotter/internal/store"
)

// An MCP server serves many sessions, and is told little about them. So the
// hook before each of its calls leaves a ticket under a name that both can tell.
func tickets(home store.Home) Memo { return Memo{filepath.Join(home.Spotter, "tickets")} }

// Ticket returns the session that is making a call to Spotter's MCP server.
func Ticket(home store.Home, name string) (info session.Info, ok bool) {
	ok = tickets(home).Get(name, &info)
	return info, ok
}
