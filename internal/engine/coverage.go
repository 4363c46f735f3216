package engine

import (
	"slices"
	"strings"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	// maxNamedFiles bounds the state. Further files are counted, without their names.
	maxNamedFiles = 200
	maxDropped    = 10
)

// coverage is which of a session's changes the advisors have seen.
type coverage struct {
	Files []changedFile `json:"files,omitempty"` // the latest last
	// From is where in the journal the changes that wait for a review begin.
	From    int64         `json:"from,omitempty"`
	Dropped []DroppedNote `json:"dropped,omitempty"` // the latest
	// Unscanned is set from a script that ran while reviews were off until the work tree is scanned.
	Unscanned bool `json:"unscanned,omitempty"`
}

// changedFile is a file that changed during the session. With no Path it stands
// for Count files, or for an unknown number.
type changedFile struct {
	Path    string       `json:"path,omitempty"`
	Count   int          `json:"count,omitempty"`
	InTurn  bool         `json:"inTurn,omitempty"`  // it changed since the user last wrote
	Waiting int          `json:"waiting,omitempty"` // the number of its latest change that no advisor has read yet
	Missed  *text.Phrase `json:"missed,omitempty"`  // why a change to it will not reach them unless the user asks
}

func (f changedFile) seen() bool { return f.Waiting == 0 && f.Missed == nil }

func (f changedFile) files() int {
	if f.Path == "" {
		return f.Count
	}
	return 1
}

// DroppedNote is an advisor's note whose quote was found nowhere.
type DroppedNote struct {
	finding.Note
	InTurn bool `json:"inTurn,omitempty"`
}

// file returns the entry for a path, as the latest.
func (c *coverage) file(path string, missed *text.Phrase) *changedFile {
	i := slices.IndexFunc(c.Files, func(f changedFile) bool { return f.Path == path })
	if i < 0 && len(c.Files) >= maxNamedFiles {
		spare := slices.IndexFunc(c.Files, func(f changedFile) bool { return f.seen() && !f.InTurn })
		if spare < 0 {
			unnamed := c.unnamed(missed)
			unnamed.Count++
			return unnamed
		}
		c.Files = slices.Delete(c.Files, spare, spare+1)
	}
	f := changedFile{Path: path}
	if i >= 0 {
		f = c.Files[i]
		c.Files = slices.Delete(c.Files, i, i+1)
	}
	c.Files = append(c.Files, f)
	return &c.Files[len(c.Files)-1]
}

// unnamed returns the entry for files without a name: one for those that were missed, one for the rest.
func (c *coverage) unnamed(missed *text.Phrase) *changedFile {
	i := slices.IndexFunc(c.Files, func(f changedFile) bool { return f.Path == "" && (f.Missed == nil) == (missed == nil) })
	if i < 0 {
		i, c.Files = len(c.Files), append(c.Files, changedFile{Missed: missed})
	}
	return &c.Files[i]
}

func (c *coverage) waiting() bool {
	return slices.ContainsFunc(c.Files, func(f changedFile) bool { return f.Waiting > 0 })
}

// read says that an advisor has read all that it was to, up to a change.
func (c *coverage) read(changes int) {
	for i := range c.Files {
		if c.Files[i].Waiting <= changes {
			c.Files[i].Waiting = 0
		}
	}
}

// miss counts a file that an advisor did not get whole. Of a lock file, the name is enough.
func (c *coverage) miss(path string, why text.Phrase) {
	if !source.IsLockFile(path) {
		c.file(path, &why).Missed = &why
	}
}

// lose says that an advisor had to leave out some of what is waiting.
func (c *coverage) lose(paths []string, why text.Phrase) {
	for _, path := range paths {
		named := slices.IndexFunc(c.Files, func(f changedFile) bool { return f.Path == path })
		if named < 0 || c.Files[named].Waiting > 0 { // Else another advisor has read it.
			c.miss(path, why)
		}
	}
}

// loseAll says that the journal may no longer hold what is waiting.
func (c *coverage) loseAll(why text.Phrase) {
	for i := range c.Files {
		if f := &c.Files[i]; f.Waiting > 0 {
			f.Waiting, f.Missed = 0, &why
		}
	}
}

// startTurn forgets which files and notes belong to the turn before.
func (c *coverage) startTurn() {
	for i := range c.Files {
		c.Files[i].InTurn = false
	}
	for i := range c.Dropped {
		c.Dropped[i].InTurn = false
	}
	c.Files = slices.DeleteFunc(c.Files, func(f changedFile) bool { return f.Path == "" && f.seen() })
}

func (c *coverage) drop(note finding.Note) {
	note.Text, note.Evidence.Quote = text.Line(note.Text, 500), text.Line(note.Evidence.Quote, 200)
	c.Dropped = last(append(c.Dropped, DroppedNote{note, true}), maxDropped)
}

// recordChanges takes changes that belong to no call, such as a background command's.
func (t *tx) recordChanges(changes []session.Change) {
	if len(changes) == 0 {
		return
	}
	if !t.watching() {
		t.missedWhileOff(changes)
		return
	}
	t.st.Reviews.Worthwhile = true
	t.countChanges(changes, true)
	t.write(advisor.Diffs(t.st.Steps, changes)...)
}

// countChanges accounts for changes that are about to enter the journal.
func (t *tx) countChanges(changes []session.Change, inTurn bool) {
	c := &t.st.Coverage
	if !c.waiting() {
		c.From = t.st.Journal
	}
	for _, change := range changes {
		t.st.Changes++
		if change.Ignored {
			continue
		}
		missed := whyMissed(change)
		if missed == nil && !t.st.ProviderChosen && !t.saved {
			missed = new(text.MissedNoModel) // Nothing enters the journal meanwhile.
		}
		f := c.file(change.Path, missed)
		if missed != nil {
			f.Missed = missed
		} else {
			f.Waiting = t.st.Changes
		}
		f.InTurn = f.InTurn || inTurn
		t.st.Receipt.Due = t.st.Receipt.Due || inTurn
	}
}

// whyMissed says why no advisor will be shown a change. It is nil too for one
// that has no text to review, or none that may ever be sent.
func whyMissed(change session.Change) *text.Phrase {
	nothingToShow := change.Op == session.Deleted || text.HasAnyPrefix(change.Omitted, "binary", "renamed to ", "a submodule", "not a regular file")
	switch {
	case change.Ignored, secret.CredentialFile(change.Path):
		return nil
	case change.Unsure:
		return new(text.MissedUnsure)
	case change.Omitted == "", nothingToShow, source.IsLockFile(change.Path):
		return nil
	}
	return new(text.MissedOmitted(change.Omitted))
}

// missed counts changes that no advisor will be shown. No paths stands for files that are not known.
func (t *tx) missed(why text.Phrase, paths ...string) {
	c := &t.st.Coverage
	t.st.Receipt.Due = true
	if len(paths) == 0 {
		f := c.unnamed(&why)
		f.Missed, f.InTurn = &why, true
	}
	for _, path := range paths {
		f := c.file(path, &why)
		f.Missed, f.InTurn = &why, true
	}
}

// missedCall counts a call that ran while the session was not watched.
func (t *tx) missedCall(e session.Event) {
	if !e.Error {
		t.missedWhileOff(t.statedChanges(e))
	}
	if _, complete := e.Targets(); !complete {
		t.st.Coverage.Unscanned, t.st.Receipt.Due = true, true
	}
}

// takeScanned is takeChanges after a look at the whole work tree.
func (t *tx) takeScanned(failure *text.Phrase) {
	t.takeChanges(failure)
	t.st.Coverage.Unscanned = false
}

// missedWhileOff keeps the names of what changed, and nothing of it for the advisors.
func (t *tx) missedWhileOff(changes []session.Change) {
	for _, change := range changes {
		if !change.Ignored && !secret.CredentialFile(change.Path) {
			t.missed(text.MissedWhileOff, change.Path)
		}
	}
}

// recentFiles returns the files that the session changed, the latest first, as the ledger names them.
func (v *snapshot) recentFiles() (paths []string) {
	tree := v.tree()
	for _, f := range slices.Backward(v.st.Coverage.Files) {
		if f.Path != "" {
			paths = append(paths, tree.fromRoot(f.Path))
		}
	}
	return paths
}

// Coverage is what the advisors have not seen of a session, and what they said in vain.
type Coverage struct {
	Unseen  []Unseen      `json:"unseen"`
	Dropped []DroppedNote `json:"dropped"` // the latest; each advisor has its count
}

// Unseen is files with changes that no advisor has seen, for one cause.
type Unseen struct {
	Cause   text.Phrase `json:"cause"`
	Waiting bool        `json:"waiting"` // the next review reads them; otherwise only "Review now" does
	Count   int         `json:"count"`   // 0 if it is not known
	Paths   []string    `json:"paths"`   // those whose names are kept
}

// report gives waiting as the cause for what is in the journal and unread.
func (c *coverage) report(waiting text.Phrase) Coverage {
	report := Coverage{Unseen: []Unseen{}, Dropped: append([]DroppedNote{}, c.Dropped...)}
	for _, f := range c.Files {
		if f.seen() {
			continue
		}
		cause := waiting
		if f.Missed != nil {
			cause = *f.Missed
		}
		i := slices.IndexFunc(report.Unseen, func(u Unseen) bool { return u.Cause == cause })
		if i < 0 {
			i, report.Unseen = len(report.Unseen), append(report.Unseen, Unseen{Cause: cause, Waiting: f.Missed == nil, Paths: []string{}})
		}
		report.Unseen[i].Count += f.files()
		if f.Path != "" {
			report.Unseen[i].Paths = append(report.Unseen[i].Paths, f.Path)
		}
	}
	if c.Unscanned {
		report.Unseen = append(report.Unseen, Unseen{Cause: text.MissedUnscanned, Paths: []string{}})
	}
	return report
}

// Missed returns what no review will read unless the user asks.
func (c Coverage) Missed() []Unseen {
	return slices.DeleteFunc(slices.Clone(c.Unseen), func(u Unseen) bool { return u.Waiting })
}

// Describe names the files and the cause, in one line.
func (u Unseen) Describe() text.Phrase {
	if len(u.Paths) == 0 {
		return text.UnseenFiles.With(text.Files(u.Count), u.Cause)
	}
	return text.UnseenNamedFiles.With(text.Files(u.Count), text.Line(strings.Join(u.Paths, ", "), 200), u.Cause)
}

// Describe words a dropped note for the user.
func (d DroppedNote) Describe() text.Phrase {
	return text.DroppedNote.With(d.Severity, text.Line(d.Source, 80), d.Text, text.Line(d.Evidence.Path+" "+d.Evidence.Quote, 300))
}
