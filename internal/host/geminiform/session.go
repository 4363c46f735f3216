package geminiform

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/text"
)

// Attended reports whether the host with this name shows a user its terminal
// interface. No payload tells, but the way in which the host was started does.
func Attended(name string) bool {
	host, _ := hook.HostProcess(name) // Where the system tells nothing, a user is assumed.
	has := func(flags ...string) bool {
		return slices.ContainsFunc(host.Args, func(arg string) bool {
			flag, _, _ := strings.Cut(arg, "=")
			return slices.Contains(flags, flag)
		})
	}
	inEditor := has("--acp", "--experimental-acp")
	return hook.Attended(inEditor || !host.NoTerminal && !has("-p", "--prompt"))
}

// EndOpenCalls ends the calls for which no hook will fire: those that the user refused or cancelled.
func EndOpenCalls(x *hook.Exchange) (err error) {
	for _, call := range x.OpenCalls() {
		err = errors.Join(err, x.AfterTool(session.Event{Call: call, Error: true, Output: "cancelled"}))
	}
	return err
}

// Ticket names a call to Spotter's MCP server by its arguments, since the hosts tell the server no ID.
func Ticket(host, tool string, input gjson.Result) string {
	args := transcript.Args(input)
	delete(args, "wait_for_previous") // Gemini CLI adds it to every tool.
	return host + " " + tool + " " + text.JSON(args, "", "")
}

// SayOnce passes on what the agent said along with some calls, at the first of them.
func SayOnce(x *hook.Exchange, id, remark string) error {
	if remark == "" || x.Info.Child {
		return nil
	}
	if first, err := x.Memo.In("said").Once(id); !first {
		return err
	}
	return x.Say(remark)
}
