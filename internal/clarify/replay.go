package clarify

import (
	"encoding/json"

	"spotter/internal/session"
)

// Replay reads a tool call of a saved session, and reports whether it was one
// of ours. It recovers the brief that was confirmed there. No gate depends on
// it: a saved session runs nothing.
func (s *State) Replay(e session.Event) bool {
	var result ConfirmResult
	if e.Tool() == ConfirmTool && json.Unmarshal([]byte(e.Output), &result) == nil && result.Confirmed {
		arguments, _ := json.Marshal(e.Args) // They were decoded from JSON.
		if args, mistake := ReadConfirm(arguments); mistake == nil {
			s.Brief = new(args.brief(Policy{}))
		}
	}
	return IsTool(e.Tool())
}
