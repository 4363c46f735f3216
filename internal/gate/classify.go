package gate

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// Classify says whether a call may change something. The user's two lists hold
// tool names or globs and outrank the built-in classes; a tool on both is a
// change. No list can hold the tools that lead to a confirmation.
func Classify(call session.Call, s settings.Clarify) shell.Effect {
	class, isProgram := call.Class(), call.Tool() == "run_code"
	switch {
	case class == session.Ask:
		return shell.Effect{}
	case listed(call, s.ChangeTools) && !isProgram:
		return change(call, text.ToolListed)
	case listed(call, s.ReadOnlyTools), class == session.Read, class == session.Bookkeeping:
		return shell.Effect{}
	case call.Command() != "":
		return call.Script().EffectTrusting(s.ReadOnlyPrograms)
	case isProgram && callsOnlyTools(call.Arg("code")):
		return shell.Effect{}
	case isProgram:
		return change(call, text.ToolProgram.With(passingProgram))
	case class == session.Delegate:
		return change(call, text.ToolDelegates)
	case class == session.Opaque:
		return change(call, text.ToolUnknown)
	}
	return change(call, text.ToolChanges)
}

func change(call session.Call, why text.Phrase) shell.Effect {
	return shell.Effect{Change: true, Part: text.Line(call.Name, 160), Why: why}
}

// listed matches the host's name for a tool, and dsh's.
func listed(call session.Call, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.ToLower(strings.TrimSpace(pattern))
		return matches(pattern, strings.ToLower(call.Name)) || call.Tool() != "" && matches(pattern, call.Tool())
	})
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // A malformed glob can still be a name.
	return matched || pattern == name
}
