package workspace

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
)

const (
	mostChanges = 200 // for one call
	// For how long a script or formatter, and any other tool, is taken to be the
	// author of changes that it does not name.
	scriptTime = 30 * time.Second
	toolTime   = 3 * time.Second
	// longestEdit is when an open call that names its files has probably been
	// refused, and no longer outbids a call that really ran.
	longestEdit = time.Minute
)

// reach is when a call ran and where it could write.
type reach struct {
	ID         string
	Start, End time.Time // End is zero while it is open
	Targets    []string  // located files and folders
	Complete   bool      // it can change nothing but its targets
}

func (r reach) names(name string) bool {
	return slices.ContainsFunc(r.Targets, func(target string) bool {
		rest, ok := strings.CutPrefix(name, target)
		return ok && (rest == "" || rest[0] == '/') || target == "."
	})
}

// openCall is a call that has started and not ended.
type openCall struct {
	Reach   reach
	Scans   bool          // looking at its targets alone would miss changes
	Partial bool          // it needed a scan and did not get one
	Trusted time.Duration // for how long from its start it is the likely author of any change
	Script  string        // its command or arguments, masked
	Deltas  []delta
	LeftOut int
}

// delta is one file's state before and after a change.
type delta struct {
	Old, New entry
	Unsure   bool
}

func (x *index) plan(c session.Call) *openCall {
	targets, complete := c.Targets()
	call := &openCall{Reach: reach{ID: c.ID, Complete: complete && len(targets) <= mostChanges}}
	call.Scans = !call.Reach.Complete
	for _, target := range targets[:min(len(targets), mostChanges)] {
		name := x.locate(target)
		if info, err := os.Stat(x.path(name)); err == nil && info.IsDir() {
			call.Scans = true
		}
		call.Reach.Targets = append(call.Reach.Targets, name)
	}
	if !call.Reach.Complete {
		call.Script = secret.Head(fmt.Sprint(c.Args), 8000)
		call.Trusted = trust(c)
	}
	return call
}

// trust gives no time to a command that only tests, builds or waits: those
// seldom write what git keeps, and the user works on while they run.
func trust(c session.Call) time.Duration {
	if c.Command() == "" {
		return toolTime
	}
	script := c.Script()
	runs, commands := script.Runs(), script.Commands()
	edits := len(commands) == 0 // It could not be read.
	for i, command := range commands {
		if slices.Contains([]string{"sleep", "start-sleep", "wait", "watch"}, strings.ToLower(command.Args[0])) {
			return 0
		}
		checks := slices.ContainsFunc(runs, func(run shell.Run) bool { return run.Index == i && run.Kind != shell.Other })
		edits = edits || command.Change && !checks && command.Args[0] != "tee"
	}
	if !edits {
		return 0
	}
	return scriptTime
}

// attribute gives each delta to the open call that made it, if one did. ending
// is the call that has just ended, or nil.
func (t *Tracker) attribute(x *index, deltas []delta, ending *openCall, now time.Time) {
	if len(deltas) == 0 {
		return
	}
	others := t.peers.since(x.Calls[0].Reach.Start)
	for _, d := range deltas {
		call, named := owner(x.Calls, ending, d, now)
		if call == nil {
			continue
		}
		claimed, contested := rivals(others, call.Reach.Start, d, now)
		if claimed && !named {
			continue
		}
		d.Unsure = claimed || !named && (contested || !call.explains(d.New, now))
		call.record(d)
	}
}

// owner prefers a call that names the file, then the call that ended, then the
// innermost one.
func owner(calls []*openCall, ending *openCall, d delta, now time.Time) (call *openCall, named bool) {
	for _, open := range calls {
		if open.Reach.names(d.New.Path) && (open == ending || !open.Reach.Complete || now.Sub(open.Reach.Start) < longestEdit) {
			if !named || call != ending {
				call, named = open, true
			}
		} else if !named && open.Scans && !open.Reach.Complete && !d.Old.Hidden && !d.New.Hidden && (call == nil || call != ending) {
			call = open
		}
	}
	return call, named
}

// rivals reports whether a call of another session that ran when the file
// changed names it, and whether one could have changed it without naming it.
func rivals(others []reach, start time.Time, d delta, now time.Time) (claimed, contested bool) {
	from, to := d.New.changedBetween(start, now)
	if from.Before(start) {
		from = start
	}
	for _, other := range others {
		if other.Start.Before(to) && (other.End.IsZero() || other.End.After(from)) {
			claimed = claimed || other.names(d.New.Path)
			contested = contested || !other.Complete
		}
	}
	return claimed, contested
}

// explains reports whether a change to a file that is not among the call's
// targets is its work rather than the user's: its script has the file's name in
// a string, or the change came soon after its start.
func (call *openCall) explains(e entry, now time.Time) bool {
	for _, quote := range []string{`"`, `'`} {
		for _, lead := range []string{quote, "/"} {
			if strings.Contains(call.Script, lead+path.Base(e.Path)+quote) {
				return true
			}
		}
	}
	_, changed := e.changedBetween(call.Reach.Start, now)
	return call.Trusted > 0 && changed.Sub(call.Reach.Start) < call.Trusted
}

// changedBetween narrows the time in which a file is known to have changed. A
// file that was deleted, or moved with its folder, has no stamp that tells.
func (e entry) changedBetween(start, end time.Time) (from, to time.Time) {
	if changed := e.Stamp.time(); !e.Absent && changed.Add(e.Stamp.tick()).After(start) && changed.Before(end) {
		return changed, changed.Add(e.Stamp.tick())
	}
	return start, end
}

// record joins a delta to an earlier one, unless another call changed the file
// between them.
func (call *openCall) record(d delta) {
	i := slices.IndexFunc(call.Deltas, func(earlier delta) bool {
		return earlier.New.Path == d.Old.Path && earlier.New.Stamp == d.Old.Stamp && bytes.Equal(earlier.New.Blob, d.Old.Blob)
	})
	switch {
	case i >= 0:
		call.Deltas[i].New = d.New
		call.Deltas[i].Unsure = call.Deltas[i].Unsure || d.Unsure
	case len(call.Deltas) < mostChanges:
		call.Deltas = append(call.Deltas, d)
	default:
		call.LeftOut++
	}
}
