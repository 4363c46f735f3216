package codex

import (
	"math"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

// maxAncestors is how many earlier turns are passed on.
const maxAncestors = 50

// startFork finds a fork's parent in the first row of its transcript. The turns
// before the fork stay in the file of the thread that it names as its base.
func startFork(x *hook.Exchange) error {
	meta := firstRow(x.Transcript).Get("payload")
	origin := engine.Origin{Session: meta.Get("forked_from_id").Str}
	if origin.Session == "" {
		x.Tell(text.ForkUnplaced)
		return nil
	}
	origin.Messages = turnsIn(x.Transcript, math.MaxInt64)
	if base := meta.Get("history_base"); base.Get("thread_id").Str != "" {
		for _, file := range rollouts(x.Home, base.Get("thread_id").Str) {
			origin.Messages = turnsIn(file, base.Get("end_ordinal_exclusive").Int())
		}
	}
	return x.Inherit(origin)
}

// followRewind takes gate and brief back if turns were undone since the last one began.
func followRewind(x *hook.Exchange) error {
	current := x.Field("turn_id").Str
	for event := range recent(x.Transcript, turnStart, rolledBack) {
		if event.Get("type").Str == "thread_rolled_back" {
			turns := turnsIn(x.Transcript, math.MaxInt64)
			turns = slices.DeleteFunc(turns, func(id string) bool { return id == current })
			return x.Inherit(engine.Origin{Session: x.SessionID, Messages: turns})
		}
		if event.Get("type").Str == "task_started" && event.Get("turn_id").Str != current {
			break
		}
	}
	return nil
}

const rolledBack = `"thread_rolled_back"`

// turnsIn lists the IDs of the turns that stand in a transcript before an ordinal, oldest first.
func turnsIn(path string, end int64) (ids []string) {
	undone := int64(0)
	for row := range transcript.Recent(path, turnStart, rolledBack) {
		switch event := row.Get("payload"); {
		case row.Get("type").Str != "event_msg" || row.Get("ordinal").Int() >= end:
		case event.Get("type").Str == "thread_rolled_back":
			undone += event.Get("num_turns").Int()
		case event.Get("type").Str != "task_started":
		case undone > 0:
			undone--
		default:
			ids = append(ids, event.Get("turn_id").Str)
		}
		if len(ids) == maxAncestors {
			break
		}
	}
	slices.Reverse(ids)
	return ids
}

func firstRow(path string) gjson.Result {
	file, err := os.Open(path)
	if err != nil {
		return gjson.Result{}
	}
	defer file.Close()
	lines := text.Lines(file, transcript.MaxRowBytes)
	lines.Scan() // If it fails, the text is empty.
	return gjson.Parse(lines.Text())
}
