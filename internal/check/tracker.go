// Package check owns the rules that need no model. Each check follows a
// session's events and its evidence, and says which notes hold and which no
// longer do. The ledger keeps their state: all that it takes to settle a note
// is in its key and its quote. A wrong interruption harms a good run, so a
// check that is in doubt stays silent.
package check

import (
	"slices"
	"strings"
	"sync"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/prose"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// The checks' names. A note's Kind is one of them, and its Source is "check:" and that.
const (
	UnprovenClaim = "unproven-claim"
	WeakenedTest  = "weakened-test"
	Placeholder   = "placeholder"
	Loop          = "loop"
	Secret        = "secret"
	OffBrief      = "off-brief"
)

// Context is what the engine knows when an event happens.
type Context struct {
	Lang text.Lang
	Off  []string // the checks that are switched off; they still settle their notes
	// Open returns the checks' notes that are not settled yet. It is called only when needed.
	Open func() []finding.Note

	BriefID  string   // of the confirmed brief; this and the next three are empty without one
	Brief    string   // its text, which counts as the user's words
	Paths    []string // the files, folders and globs in scope
	Commands []string // the commands that prove the work done

	Session string // its ID; empty for a saved one
	// These three look at the disk, and are nil for a saved session.
	Elsewhere     func(folder string) bool        // it is in another project than the one worked on
	OtherWorkTree func(folder string) bool        // and that is a git work tree
	InGit         func() (committed, pushed bool) // what git says of the agent's changes

	ProjectChecks []evidence.Named
	Waiting       bool     // background work is pending
	Jobs          []string // its command lines, if the host tells them
	Saved         bool     // there is no work tree, so the changes are those that the calls state
}

// Result is what one event changed.
type Result struct {
	Notes   []finding.Note
	Settled []string // the keys of notes whose fault is seen to be mended
	Lapsed  []string // the keys of notes that no longer apply, though nothing was mended
}

// check is one rule. Its fields are its memory, and are stored with the session.
type check interface {
	name() string
	observe(o *observation)
}

// Tracker is the checks' memory of one session. The zero value is ready. It is
// plain JSON of bounded size, and the text in it is masked.
type Tracker struct {
	Evidence    evidence.Log  `json:"evidence,omitzero"`
	Said        string        `json:"said,omitempty"` // the agent's last message
	Permissions permissions   `json:"permissions,omitzero"`
	Red         knownFailures `json:"red,omitzero"`

	Claims   claimCheck    `json:"claims,omitzero"`
	Weakened weakenedCheck `json:"weakened,omitzero"`
	Loop     loopCheck     `json:"loop,omitzero"`
	Secret   secretCheck   `json:"secret,omitzero"`
	Brief    briefCheck    `json:"brief,omitzero"`
}

func (t *Tracker) checks() []check {
	return []check{&t.Weakened, placeholderCheck{}, &t.Secret, &t.Claims, &t.Brief, &t.Loop}
}

// Summary says what the session's runs have shown.
func (t *Tracker) Summary() evidence.Summary {
	s := t.Evidence.Summary()
	for i, run := range s.Runs {
		s.Runs[i].Known = run.State == evidence.Failed && slices.Contains(t.Red.Known, run.Kind)
	}
	return s
}

// observation is one event, as the checks see it.
type observation struct {
	session.Event
	ctx      Context
	evidence *evidence.Log // with this event in it

	step          *evidence.Step     // nil unless the event is a call, or changes that were found late
	runs          []evidence.Run     // those of the step
	failingBefore []evidence.Failure // the tests that were failing before it
	answer        func() prose.Answer
	permissions   *permissions
	newlyAllowed  []prose.Permission

	current string // the check that is looking
	open    func() []finding.Note
	result  Result
}

// Observe takes the session's next event, unmasked and with its Changes filled in.
func (t *Tracker) Observe(e session.Event, c Context) Result {
	o := newObservation(e, c)
	o.evidence, o.permissions = &t.Evidence, &t.Permissions
	o.answer = sync.OnceValue(func() prose.Answer { return prose.ReadAnswer(t.Said) })
	o.newlyAllowed = t.Permissions.follow(e, t.Said, c)
	switch e.Type {
	case session.User:
		t.Said = ""
	case session.Assistant:
		t.Said = text.Ends(secret.Mask(e.Text), prose.MaxMessage)
	case session.Tool:
		o.step, o.failingBefore = evidence.ReadStep(e, c.named()), slices.Clone(t.Evidence.Failing)
		c.locate(o.step, t.Evidence.Work.Changed > 0)
		o.runs = t.Evidence.Record(o.step)
	case session.Changed:
		o.step, o.failingBefore = evidence.ReadStep(e, nil), slices.Clone(t.Evidence.Failing)
		t.Evidence.RecordLate(o.step)
	}
	for _, rule := range t.checks() {
		o.current = rule.name()
		rule.observe(o)
	}
	if t.Red.follow(o, &t.Claims); e.Type == session.End {
		t.Said = ""
	}
	return o.result
}

func newObservation(e session.Event, c Context) *observation {
	o := &observation{Event: e, ctx: c, open: func() []finding.Note { return nil }}
	if c.Open != nil {
		o.open = sync.OnceValue(c.Open)
	}
	return o
}

// named returns the commands that count as checks, whatever program they run.
func (c Context) named() []evidence.Named {
	named := slices.Clone(c.ProjectChecks)
	for _, command := range c.Commands {
		named = append(named, evidence.Named{Command: command, Kind: evidence.Other})
	}
	return named
}

// locate marks the checks of a step that ran where the agent's changes are not,
// as in a work tree of the base branch.
func (c Context) locate(s *evidence.Step, hasChanges bool) {
	if c.Elsewhere == nil {
		return
	}
	s.VerifiesElsewhere = slices.ContainsFunc(s.Commands, func(command shell.Command) bool {
		return evidence.RunsVerify(command) && c.Elsewhere(s.FolderOf(command))
	})
	isHere := func(r shell.Run) bool { return !c.OtherWorkTree(s.FolderOf(r.Command)) }
	s.RunsElsewhere = hasChanges && len(s.Runs) > 0 && !slices.ContainsFunc(s.Runs, isHere)
}

// jobMayRun reports whether pending background work may be a run of this kind.
func (c Context) jobMayRun(kind evidence.Kind) bool {
	mayRun := func(job string) bool { return evidence.MayRun(job, kind) }
	return c.Waiting && (len(c.Jobs) == 0 || slices.ContainsFunc(c.Jobs, mayRun))
}

// note returns a note of the current check. subject tells it from that check's other notes.
func (o *observation) note(subject string, severity finding.Severity, message text.Phrase, proof finding.Evidence) finding.Note {
	proof.Quote = evidence.Clip(proof.Quote)
	return finding.Note{
		Source: "check:" + o.current, Kind: o.current, Key: o.current + ":" + evidence.Clip(subject),
		Severity: severity, Text: secret.Mask(message.In(o.ctx.Lang)), Evidence: proof,
	}
}

// raise reports a note, unless its check is off or the same one is open.
func (o *observation) raise(n finding.Note) {
	same := func(other finding.Note) bool { return other.Key == n.Key }
	if !slices.Contains(o.ctx.Off, n.Kind) && !slices.ContainsFunc(o.openNotes(n.Kind), same) {
		o.result.Notes = append(o.result.Notes, n)
	}
}

// openNotes returns the notes of one check that hold, as of this event.
func (o *observation) openNotes(check string) []finding.Note {
	closed := slices.Concat(o.result.Settled, o.result.Lapsed)
	earlier := slices.DeleteFunc(slices.Clone(o.open()), func(n finding.Note) bool { return slices.Contains(closed, n.Key) })
	return slices.DeleteFunc(append(earlier, o.result.Notes...), func(n finding.Note) bool { return n.Kind != check })
}

// settle reports the current check's notes whose fault is mended.
func (o *observation) settle(mended func(finding.Note) bool) {
	o.result.Settled = append(o.result.Settled, o.keysOf(mended)...)
}

// lapse reports the current check's notes that no longer apply.
func (o *observation) lapse(over func(finding.Note) bool) {
	o.result.Lapsed = append(o.result.Lapsed, o.keysOf(over)...)
}

func (o *observation) keysOf(fits func(finding.Note) bool) (keys []string) {
	for _, n := range o.openNotes(o.current) {
		if !slices.Contains(o.result.Notes, n) && fits(n) {
			keys = append(keys, n.Key)
		}
	}
	return keys
}

func anyNote(finding.Note) bool { return true }

// subjectOf returns a note's key without the name of its check.
func subjectOf(n finding.Note) string { return strings.TrimPrefix(n.Key, n.Kind+":") }

// restores reports whether the step puts a file back to an earlier version.
func (o *observation) restores(file string) bool {
	return !o.Failed() && slices.ContainsFunc(o.step.Restored(), func(restored string) bool {
		return restored == "." || source.SamePath(restored, file)
	})
}

// touchesFiles reports whether the event changed files, or put some back.
func (o *observation) touchesFiles() bool {
	return o.step != nil && len(o.step.Edits)+len(o.step.Restored()) > 0
}
