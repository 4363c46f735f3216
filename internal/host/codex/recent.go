package codex

import (
	"bytes"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/tidwall/gjson"
)

// maxLookBack bounds how much of a running session's transcript a hook reads.
const maxLookBack = 16 << 20

// recent yields the payloads of a transcript's events from the newest back, of
// those rows alone that hold one of the clues. What a hook wants is near the
// end, so its cost does not grow with the session.
func recent(path string, clues ...string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for line := range linesBackward(path) {
			if !slices.ContainsFunc(clues, func(clue string) bool { return bytes.Contains(line, []byte(clue)) }) {
				continue
			}
			if row := gjson.ParseBytes(line); row.Get("type").Str == "event_msg" && !yield(row.Get("payload")) {
				return
			}
		}
	}
}

// linesBackward yields nothing of a file that it cannot read: an ephemeral
// session has no transcript.
func linesBackward(path string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		file, err := os.Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		end, _ := file.Seek(0, io.SeekEnd) // On failure it is 0.
		var rest []byte
		for size := int64(32 << 10); end > 0 && size <= maxLookBack/2; size *= 2 {
			block := make([]byte, min(size, end))
			end -= int64(len(block))
			if _, err := file.ReadAt(block, end); err != nil {
				return
			}
			rest = append(block, rest...)
			for at := bytes.LastIndexByte(rest, '\n'); at >= 0; at = bytes.LastIndexByte(rest, '\n') {
				if !yield(rest[at+1:]) {
					return
				}
				rest = rest[:at]
			}
		}
		if end == 0 {
			yield(rest)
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
