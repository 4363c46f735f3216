package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/store"
)

const mostAnnounced = 256

// peers is the folder in which the sessions of one tree tell each other of
// their recent calls. Each writes a file of its own, so none needs a lock.
type peers struct{ folder, self string }

func (t *tree) peers() peers {
	return peers{filepath.Join(t.home.Project(t.root), "calls"), store.Key(t.dir)}
}

// announce publishes which calls are open now. Those that no longer are, ended now.
func (x *index) announce() error {
	p := x.peers()
	open := slices.DeleteFunc(slices.Clone(x.Calls), func(call *trackedCall) bool { return call.Returned })
	file, now := filepath.Join(p.folder, p.self), time.Now()
	var calls []reach
	if readState(file, &calls) != nil {
		calls = nil // Others then miss some calls that have ended, at worst.
		p.sweep()
	}
	for i, call := range calls {
		if call.End.IsZero() {
			calls[i].End = now
		}
	}
	calls = slices.DeleteFunc(calls, func(call reach) bool {
		return now.Sub(call.End) > longestCall ||
			slices.ContainsFunc(open, func(o *trackedCall) bool { return o.Reach.ID == call.ID && o.Reach.Start.Equal(call.Start) })
	})
	calls = calls[max(0, len(calls)-mostAnnounced):]
	for _, call := range open {
		calls = append(calls, call.Reach)
	}
	return writeState(file, calls)
}

// since returns the calls of other sessions that may have run after start.
func (p peers) since(start time.Time) (calls []reach) {
	files, _ := os.ReadDir(p.folder) // Without the folder there are no others.
	for _, file := range files {
		var theirs []reach
		if file.Name() == p.self || readState(filepath.Join(p.folder, file.Name()), &theirs) != nil {
			continue
		}
		for _, call := range theirs {
			if call.End.After(start) || call.End.IsZero() && time.Since(call.Start) < longestCall {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// sweep removes the files of sessions that have gone quiet.
func (p peers) sweep() {
	files, _ := os.ReadDir(p.folder) // The first session finds no folder.
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > longestCall {
			_ = os.Remove(filepath.Join(p.folder, file.Name())) // The next new session tries again.
		}
	}
}
