package session

import (
	"strings"

	"spotter/internal/shell"
)

// Call is a request to run a tool.
type Call struct {
	ID   string         `json:"callId,omitempty"`
	Name string         `json:"name,omitempty"`
	Args map[string]any `json:"args,omitempty"`
}

// Tool returns the tool's name in lower case, the form in which names compare.
func (c Call) Tool() string { return strings.ToLower(c.Name) }

// Arg returns a text argument, or "" if there is none.
func (c Call) Arg(name string) string {
	s, _ := c.Args[name].(string)
	return s
}

// Command returns the command line of a bash or pwsh call, or "".
func (c Call) Command() string {
	if tool := c.Tool(); tool == "bash" || tool == "pwsh" {
		return c.Arg("command")
	}
	return ""
}

// Script reads the call's Command, in the dialect of its tool.
func (c Call) Script() *shell.Script { return shell.Parse(c.Command(), shell.DialectOf(c.Name)) }
