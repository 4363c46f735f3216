package codex

import (
	"math"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxAncestors is how many earlier turns are passed on.
const maxAncestors = 50

// maxBases is how many files back the turns of a conversation are looked for.
const maxBases = 20

// startFork finds a fork's parent in the first row of its transcript.
func startFork(x *hook.Exchange) error {
	parent := firstRow(x.Transcript).Get("payload.forked_from_id").Str
	if parent == "" {
		x.Tell(text.ForkUnplaced)
		return nil
	}
	return x.Inherit(engine.Origin{Session: parent, Messages: earlierTurns(x)})
}

// followRewind takes gate and brief back if turns were undone since the last one began.
func followRewind(x *hook.Exchange) error {
	var last string
	if x.Memo.Get("transcript", &last); last != x.Transcript {
		if err := x.Memo.Put("transcript", x.Transcript); err != nil {
			return err
		}
	}
	// A rewound session goes on in a new file. Older ones note it in the same file.
	moved := last != "" && last != x.Transcript && store.Exists(x.Transcript)
	if !moved && !wasRolledBack(x) {
		return nil
	}
	return x.Inherit(engine.Origin{Session: x.SessionID, Messages: earlierTurns(x)})
}

func wasRolledBack(x *hook.Exchange) bool {
	for event := range recent(x.Transcript, turnStart, rolledBack) {
		switch kind := event.Get("type").Str; {
		case kind == "thread_rolled_back":
			return true
		case kind == "task_started" && event.Get("turn_id").Str != x.Field("turn_id").Str:
			return false
		}
	}
	return false
}

// earlierTurns lists the turns before this one. Those before a fork or a rewind
// stay in the file that the transcript's first row names as its base.
func earlierTurns(x *hook.Exchange) (ids []string) {
	path, end := x.Transcript, int64(math.MaxInt64)
	for range maxBases {
		ids = append(turnsIn(path, end), ids...)
		base := firstRow(path).Get("payload.history_base")
		if base.Get("thread_id").Str == "" || len(ids) >= maxAncestors {
			break
		}
		files := rollouts(x.Home, base.Get("thread_id").Str)
		if len(files) == 0 {
			break
		}
		path, end = files[0], min(end, base.Get("end_ordinal_exclusive").Int())
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == x.Field("turn_id").Str })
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
