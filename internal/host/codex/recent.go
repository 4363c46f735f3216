package codex

import (
	"iter"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
)

// recent yields the payloads of a transcript's events from the newest back.
func recent(path string, clues ...string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for row := range transcript.Recent(path, clues...) {
			if row.Get("type").Str == "event_msg" && !yield(row.Get("payload")) {
				return
			}
		}
	}
}

const turnStart = `"task_started"`

// currentTurn says how the latest turn was started. Without a transcript it is
// that of `codex exec --ephemeral`, which nobody attends.
func currentTurn(path string) turn {
	for event := range recent(path, turnStart) {
		if event.Get("type").Str == "task_started" {
			return turn{
				Attended: event.Get("turn_attribution.turn_trigger").Str != "exec",
				Planning: event.Get("collaboration_mode_kind").Str == "plan",
			}
		}
	}
	return turn{}
}

// finishedItem finds a call of this turn that has ended. A hook is not told a
// command's exit code, but its item is written before the hook runs.
func finishedItem(path, callID string) gjson.Result {
	for event := range recent(path, callID, turnStart) {
		switch kind := event.Get("type").Str; {
		case kind == "item_completed" && event.Get("item.id").Str == callID:
			return event.Get("item")
		case kind == "task_started":
			return gjson.Result{}
		}
	}
	return gjson.Result{}
}

// proposedPlan returns the plan that was proposed since the user last wrote, or "".
func proposedPlan(path string) string {
	for event := range recent(path, `"Plan"`, `"UserMessage"`) {
		switch item := event.Get("item"); item.Get("type").Str {
		case "Plan":
			return item.Get("text").Str
		case "UserMessage":
			return ""
		}
	}
	return ""
}

// finishedJob finds the end of a command that outlasted an earlier turn.
func finishedJob(path, callID string) gjson.Result {
	for event := range recent(path, callID) {
		if event.Get("type").Str == "item_completed" && event.Get("item.id").Str == callID {
			return event.Get("item")
		}
	}
	return gjson.Result{}
}
