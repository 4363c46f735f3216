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
	// briefCall is a time so short that a person is unlikely to save a file in it.
	briefCall = time.Second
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
	Scans   bool   // looking at its targets alone would miss changes
	Partial bool   // it needed a scan and did not get one
	Checks  bool   // it runs tests or a build, which seldom write what git keeps
	Script  string // its command or arguments, masked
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
		call.Checks = c.Command() != "" && len(shell.Parse(c.Command(), shell.DialectOf(c.Tool())).Runs()) > 0
	}
	return call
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
		d.Unsure = claimed || !named && (contested || !call.explains(d.New.Path, now))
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
	from, to := start, now
	if changed := d.New.Stamp.time(); !d.New.Absent && changed.After(start) && changed.Before(now) {
		from, to = changed, changed.Add(d.New.Stamp.tick())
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
// a string, or it was over too soon for a coincidence.
func (call *openCall) explains(name string, now time.Time) bool {
	for _, quote := range []string{`"`, `'`} {
		for _, lead := range []string{quote, "/"} {
			if strings.Contains(call.Script, lead+path.Base(name)+quote) {
				return true
			}
		}
	}
	return !call.Checks && now.Sub(call.Reach.Start) < briefCall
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
