package session

import (
	"strings"

	"spotter/internal/shell"
)

// Call is a request to run a tool.
type Call struct {
	ID   string         `json:"callId,omitempty"`
	Name string         `json:"name,omitempty"` // as the host calls it
	Args map[string]any `json:"args,omitempty"`
	// Kind is set by the adapter of a host whose tools have other names than dsh's.
	Kind ToolKind `json:"kind,omitzero"`
	// Reading is set by Parsed, and read through Script.
	Reading *shell.Script `json:"-"`
}

// Tool returns dsh's name for the tool, which says how its arguments read. It
// is "" for another host's tool that dsh does not have.
func (c Call) Tool() string {
	if c.Kind.Class != "" {
		return c.Kind.Like
	}
	return strings.ToLower(c.Name)
}

// Class says what sort of thing the call does.
func (c Call) Class() Class {
	switch tool := c.Tool(); {
	case tool == "str_replace_editor" && c.Arg("command") == "view":
		return Read
	case c.Kind.Class == "":
		return classOf(tool)
	}
	return c.Kind.Class
}

// Arg returns a text argument, or "" if there is none.
func (c Call) Arg(name string) string {
	s, _ := c.Args[name].(string)
	return s
}

// Command returns the command line of a shell call, or "".
func (c Call) Command() string {
	if c.Class() == Shell {
		return c.Arg("command")
	}
	return ""
}

// Parsed returns the call with its script read, so that all who look at it
// share one reading.
func (c Call) Parsed() Call {
	if c.Class() == Shell {
		c.Reading = c.Script()
	}
	return c
}

// Script reads the call's Command, in the dialect of its tool.
func (c Call) Script() *shell.Script {
	if c.Reading != nil {
		return c.Reading
	}
	return shell.Parse(c.Command(), shell.DialectOf(c.Tool()))
}
