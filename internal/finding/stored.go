package finding

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	// Version is the format of the ledger and the dismissals.
	Version = 2
	// maxFindings bounds a work tree's ledger. Past it, the findings that matter least go.
	maxFindings = 2000
)

// Stored is a work tree's ledger as it is on disk, for all of its sessions.
type Stored struct {
	Entries  []Entry  `json:"findings"`
	LastID   int      `json:"lastId"`
	Imported []string `json:"imported,omitempty"` // the sessions whose findings came from format 1
}

// Entry is a finding as the session that raised it sees it.
type Entry struct {
	Finding
	Session string              `json:"session"`
	Others  map[string]Progress `json:"others,omitempty"` // the sessions that raised it again
}

// Progress is the part of a Finding that differs between sessions.
type Progress struct {
	Delivery    Delivery `json:"delivery"`
	Interrupted bool     `json:"interrupted,omitempty"`
	Review      int      `json:"review"`
	Changes     int      `json:"changes,omitempty"`
}

func (f Finding) progress() Progress { return Progress{f.Delivery, f.Interrupted, f.Review, f.Changes} }

func (f Finding) with(p Progress) Finding {
	f.Delivery, f.Interrupted, f.Review, f.Changes = p.Delivery, p.Interrupted, p.Review, p.Changes
	return f
}

// Placed reports whether a finding is about a file of the work tree, and so concerns every session there.
func (f Finding) Placed() bool {
	return filepath.IsLocal(f.Evidence.Path) && (f.Proof != InTranscript || f.FromCheck())
}

func (e *Entry) progressOf(session string) (Progress, bool) {
	if e.Session == session {
		return e.progress(), true
	}
	if progress, ok := e.Others[session]; ok {
		return progress, true
	}
	return Progress{Delivery: Inherited}, false
}

// For returns the ledger as a session sees it.
func (s *Stored) For(session string) *Ledger {
	l := &Ledger{LastID: s.LastID}
	for _, e := range s.Entries {
		if progress, own := e.progressOf(session); own || e.Placed() {
			l.Findings = append(l.Findings, e.with(progress))
		}
	}
	return l
}

// RaisedIn is For without the findings that the session only inherits.
func (s *Stored) RaisedIn(session string) *Ledger {
	l := &Ledger{LastID: s.LastID}
	for i := range s.Entries {
		if progress, _ := s.Entries[i].progressOf(session); progress.Delivery != Inherited {
			l.Findings = append(l.Findings, s.Entries[i].with(progress))
		}
	}
	return l
}

// Find returns the finding with a number, whichever session it belongs to, or nil.
func (s *Stored) Find(id string) *Finding {
	if i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return &s.Entries[i].Finding
	}
	return nil
}

// Keep takes back the ledger that For gave to a session.
func (s *Stored) Keep(session string, l *Ledger) {
	index := make(map[string]int, len(s.Entries))
	for i, e := range s.Entries {
		index[e.ID] = i
	}
	for _, f := range l.Findings {
		if i, known := index[f.ID]; known {
			s.Entries[i].keep(session, f)
		} else {
			s.Entries = append(s.Entries, Entry{Finding: f, Session: session})
		}
	}
	s.LastID = l.LastID
	s.trim()
}

func (e *Entry) keep(session string, f Finding) {
	if e.Session == session {
		e.Finding = f
		return
	}
	e.Finding = f.with(e.progress())
	if f.Delivery != Inherited {
		e.addOther(session, f.progress())
	}
}

func (e *Entry) addOther(session string, progress Progress) {
	if e.Others == nil {
		e.Others = map[string]Progress{}
	}
	e.Others[session] = progress
}

// Fork gives a new session the findings of the one that it branched from.
func (s *Stored) Fork(parent, child string) {
	for i := range s.Entries {
		if progress, ok := s.Entries[i].progressOf(parent); ok {
			s.Entries[i].addOther(child, Progress{Delivery: progress.Delivery, Interrupted: progress.Interrupted})
		}
	}
}

// trim drops the settled findings first, then the slightest, the oldest of each first.
func (s *Stored) trim() {
	worth := func(e Entry) int {
		switch e.State {
		case Open:
			return 2 + e.Severity.Rank()
		case Changed:
			return 1
		}
		return 0
	}
	for least := 0; len(s.Entries) > maxFindings; least++ {
		excess := len(s.Entries) - maxFindings
		s.Entries = slices.DeleteFunc(s.Entries, func(e Entry) bool {
			if worth(e) > least {
				return false
			}
			excess--
			return excess >= 0
		})
	}
}

// Forget drops what belongs to sessions that are gone: their findings with no
// place in a file, and those that no longer stand.
func (s *Stored) Forget(gone func(session string) bool, old func(Finding) bool) {
	for _, e := range s.Entries {
		maps.DeleteFunc(e.Others, func(session string, _ Progress) bool { return gone(session) })
	}
	s.Entries = slices.DeleteFunc(s.Entries, func(e Entry) bool {
		stands := e.Placed() && e.State == Open
		return !stands && len(e.Others) == 0 && old(e.Finding) && gone(e.Session)
	})
	s.Imported = slices.DeleteFunc(s.Imported, gone)
}

// Former is a session's findings in format 1, in which each session had a ledger of its own.
type Former struct {
	Findings []Finding `json:"findings"`
	LastID   int       `json:"lastId"`
	Pace     Pace      `json:"pace"`
}

// Import takes over a session's former findings, once. The first to be imported
// keep their numbers. prefix is the session's workspace, from the top of the work tree.
func (s *Stored) Import(session, prefix string, former Former) {
	if slices.Contains(s.Imported, session) {
		return
	}
	s.Imported = append(s.Imported, session)
	renumber := s.LastID > 0
	if !renumber {
		s.LastID = former.LastID
	}
	for _, f := range former.Findings {
		if renumber {
			s.LastID++
			f.ID = strconv.Itoa(s.LastID)
		}
		s.Entries = append(s.Entries, Entry{Finding: f.migrated(prefix), Session: session})
	}
}

// migrated returns a finding of format 1 in today's terms.
func (f Finding) migrated(prefix string) Finding {
	if place := f.Evidence.Path; place != "" && !filepath.IsAbs(place) {
		f.Evidence.Path = path.Join(prefix, place)
	}
	f.Heard = f.Delivery == Sent
	return f
}
