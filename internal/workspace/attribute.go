package workspace

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"spotter/internal/text"
)

// longestEdit is when a call that names its files has probably been refused, or
// has done its work in the background, and no longer outbids a call that runs.
const longestEdit = time.Minute

// period is a stretch of time. To is zero while it lasts.
type period struct{ From, To time.Time }

// overlaps includes the ends, since a coarse clock gives many events one time.
func (p period) overlaps(ended period) bool {
	return !p.From.After(ended.To) && (p.To.IsZero() || !p.To.Before(ended.From))
}

// delta is one file's state before and after a change.
type delta struct {
	Old, New entry
	When     period // in which it changed
	Unsure   bool
}

// claim is how well a call accounts for a change.
type claim int

const (
	noClaim claim = iota
	ranMeanwhile
	ranGit // It ranks low, since a change that is given to git is dropped.
	explainsIt
	namesIt
)

// attribute gives each delta to the call that made it, and queues those that no
// known call made. ending is the call that has just ended, or nil.
func (x *index) attribute(deltas []delta, ending *trackedCall) {
	if len(deltas) == 0 {
		return
	}
	others, now := x.peers().since(x.Scanned), time.Now()
	var unowned []delta
	owned := map[*trackedCall][]delta{}
	for _, d := range deltas {
		d.When = x.changeTime(d.New, now)
		call, best := owner(x.Calls, ending, d)
		if best == ranMeanwhile && !call.Returned && call != ending && x.Idle.overlaps(d.When) {
			call, best = nil, noClaim // The turn has ended and the call has not, so it never ran.
		}
		claimed, contested := rivals(others, d)
		switch {
		case claimed && best != namesIt, best == ranGit:
		case call != nil:
			d.Unsure = claimed || best == ranMeanwhile || best == explainsIt && contested
			owned[call] = append(owned[call], d)
		case !contested && x.mayBeTheAgents(d):
			d.Unsure = true
			unowned = append(unowned, d)
		}
	}
	for call, deltas := range owned {
		call.record(deltas)
	}
	unowned = x.withoutBrought(unowned, x.Reflog, "")
	x.queue(x.remember(batch{Deltas: unowned, Off: x.Off}))
}

// changeTime narrows the time in which a file changed, which is since the last scan.
func (x *index) changeTime(e entry, now time.Time) period {
	known := period{x.Scanned, now}
	stamp := e.Stamp
	if e.Absent { // Its folder changed with it, and perhaps again later.
		if info, err := os.Lstat(x.files.path(path.Dir(e.Path))); err == nil {
			stamp = stampOf(info)
		}
	}
	latest := stamp.time().Add(stamp.tick())
	// A file that was moved with its folder has no stamp that tells.
	if stamp.Changed == 0 || !latest.After(known.From) || stamp.time().After(now) {
		return known
	}
	if !e.Absent && stamp.time().After(known.From) {
		known.From = stamp.time()
	}
	return period{known.From, latest}
}

// owner returns the call with the best claim. Of equals it prefers the call that
// ended, then one in the foreground, then the innermost.
func owner(calls []*trackedCall, ending *trackedCall, d delta) (owner *trackedCall, best claim) {
	for _, call := range calls {
		c := call.claim(d, call == ending)
		yields := owner != nil && (owner == ending || call.inBackground() && !owner.inBackground())
		if c > best || c == best && c != noClaim && !yields {
			owner, best = call, c
		}
	}
	return owner, best
}

func (call *trackedCall) claim(d delta, ending bool) claim {
	r, name := call.Reach, d.New.Path
	// An open call's target was looked at as it started, so no stamp is needed.
	if watched := !call.Returned && slices.Contains(r.Targets, name); !watched && !r.overlaps(d.When) {
		return noClaim
	}
	stale := d.When.From.Sub(r.Start) > longestEdit && !ending && r.End.IsZero() && (r.Complete || call.Returned)
	switch {
	case r.names(name) && !stale:
		return namesIt
	case r.Complete || !call.Scans || d.New.Hidden:
		return noClaim
	case call.Tests && isSnapshot(name):
		return explainsIt
	case call.OnlyGit && !call.inBackground():
		return ranGit
	case call.explains(d):
		return explainsIt
	}
	return ranMeanwhile
}

// explains reports whether a change to a file that is not among the call's
// targets is its work rather than the user's: its script has the file's name in
// a string, or the change came soon after its start.
func (call *trackedCall) explains(d delta) bool {
	for _, quote := range []string{`"`, `'`} {
		for _, lead := range []string{quote, "/"} {
			if strings.Contains(call.Script, lead+path.Base(d.New.Path)+quote) {
				return true
			}
		}
	}
	latest := d.When.To
	if end := call.Reach.End; !end.IsZero() && end.Before(latest) {
		latest = end
	}
	return call.Trusted > 0 && latest.Sub(call.Reach.Start) < call.Trusted
}

// rivals reports whether a call of another session that ran when the file
// changed names it, and whether one could have changed it without naming it.
func rivals(others []reach, d delta) (claimed, contested bool) {
	for _, other := range others {
		if other.overlaps(d.When) {
			claimed = claimed || other.names(d.New.Path)
			contested = contested || !other.Complete
		}
	}
	return claimed, contested
}

// mayBeTheAgents reports whether a change that no known call made could still be
// the agent's, by a call that Spotter missed or a process that one left behind.
func (x *index) mayBeTheAgents(d delta) bool {
	switch {
	case !x.main || x.Scanned.IsZero() || x.holdsHome():
		return false
	case d.New.Hidden || isByproduct(d.New.Path):
		return false
	}
	return !x.Missed.IsZero() || !x.Idle.overlaps(d.When)
}

// isByproduct knows the files that hosts, editors and logging write all the time.
func isByproduct(name string) bool {
	switch path.Ext(name) {
	case ".log", ".jsonl", ".out", ".tmp", ".pid", ".swp", ".DS_Store":
		return true
	}
	return strings.HasSuffix(name, "~") || text.HasAny("/"+name, "/.idea/", "/.claude/settings.local.json")
}

func (x *index) endIdle() {
	if x.Idle.To.IsZero() {
		x.Idle.To = time.Now()
	}
}

// record joins each delta to an earlier one, unless another call changed the
// file between them.
func (call *trackedCall) record(deltas []delta) {
	latest := make(map[string]int, len(call.Deltas))
	for i, d := range call.Deltas {
		latest[d.New.Path] = i
	}
	for _, d := range deltas {
		i, found := latest[d.New.Path]
		if !found || call.Deltas[i].New.Stamp != d.Old.Stamp || !bytes.Equal(call.Deltas[i].New.Blob, d.Old.Blob) {
			call.Deltas = append(call.Deltas, d)
			continue
		}
		earlier := &call.Deltas[i]
		earlier.New, earlier.When, earlier.Unsure = d.New, d.When, earlier.Unsure || d.Unsure
	}
}
