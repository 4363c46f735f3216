// Package check owns the rules that need no model. They are one fold over a
// session's events, and each quotes its evidence. A wrong interruption harms a
// good run, so a rule that is in doubt stays silent.
package check

import (
	"slices"
	"sync"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// The checks' names. A note's Kind is one of them, and its Source is "check:" and that.
const (
	UnprovenClaim = "unproven-claim"
	WeakenedTest  = "weakened-test"
	Loop          = "loop"
	Secret        = "secret"
	OffBrief      = "off-brief"
)

const (
	maxOpen  = 16  // notes that can still be settled
	maxQuote = 200 // characters
)

// Context is what the engine knows when an event happens.
type Context struct {
	Lang     text.Lang
	BriefID  string   // of the confirmed brief; this and the next three are empty without one
	Brief    string   // its text, which counts as the user's words
	Paths    []string // the files, folders and globs in scope
	Commands []string // the commands that prove the work done
	Waiting  bool     // background work is pending
}

// Result is what one event changed.
type Result struct {
	Notes   []finding.Note
	Settled []string // the keys of earlier notes that no longer hold
}

// Tracker is the checks' memory of one session. The zero value is ready. It is
// plain JSON of bounded size, and the text in it is masked.
type Tracker struct {
	Work    work     `json:"work,omitzero"`
	Proof   proof    `json:"proof,omitzero"`
	Said    string   `json:"said,omitempty"` // the agent's last message, which is read only if it ends the turn
	Leave   leave    `json:"leave,omitzero"`
	Steps   []stride `json:"steps,omitempty"`
	Ignores []string `json:"ignores,omitempty"` // patterns seen in a .gitignore
	Brief   brief    `json:"brief,omitzero"`
	Open    []raised `json:"open,omitempty"`
}

// raised is a note that still holds, with what it takes to settle it.
type raised struct {
	Key   string `json:"key"`
	Check string `json:"check"`
	Path  string `json:"path,omitempty"`
	Test  string `json:"test,omitempty"`
	Mark  digest `json:"mark,omitempty"` // its meaning is the check's own
}

// observation is the handling of one event.
type observation struct {
	*Tracker
	ctx    Context
	answer answer // at the end of a turn
	result Result
}

// step is a finished tool call, read once for all the checks.
type step struct {
	session.Event
	commands []shell.Command
	runs     []shell.Run
	changes  []session.Change // those that are surely the agent's
	stated   func() []session.Change
}

// Observe takes the session's next event, unmasked and with its Changes filled in.
func (t *Tracker) Observe(e session.Event, c Context) Result {
	o := &observation{Tracker: t, ctx: c}
	newBrief := o.followBrief()
	switch e.Type {
	case session.User:
		o.hearUser(e.Text, newBrief)
	case session.Assistant:
		o.hearAgent(e.Text)
	case session.Tool:
		o.watch(readStep(e))
	case session.End:
		o.answer = readAnswer(t.Said, t.Proof.Failing)
		o.checkClaims()
		o.checkAcceptance()
		o.endSpeech()
	}
	return o.result
}

// hearUser takes the user's words. The message that confirms a brief does not
// also amend it.
func (o *observation) hearUser(message string, confirmsBrief bool) {
	o.endSpeech()
	o.endLoops()
	o.Proof.Hearsay = reportsPass(message)
	if o.Proof.Hearsay && !reportsFailure(message) {
		o.Proof.doubt() // The user has run them.
	}
	o.hearLeave(message)
	o.closeTurn()
	if !confirmsBrief {
		o.amendBrief(message)
	}
}

func (o *observation) hearAgent(message string) {
	o.Said = ends(secret.Mask(message), maxAnswer)
	if o.Proof.owes() && disownsFailure(o.Said, o.Proof.Failing) {
		o.Proof.excuse()
	}
}

// endSpeech keeps, of the agent's last message, only what the user may reply to.
func (t *Tracker) endSpeech() {
	if t.Said != "" {
		t.Leave.notePlea(t.Said)
	}
	t.Said = ""
}

func (o *observation) watch(s *step) {
	if s.Tool() == "ask_user_question" && !s.Error {
		o.hearCard(s)
	}
	o.checkWeakened(s)
	o.checkSecrets(s)
	o.checkPaths(s)
	o.Work.record(s, &o.Proof)
	seen := o.Proof.record(s, &o.Work)
	o.recordAcceptance(s, seen)
	o.settleProven(seen)
	o.checkLoop(s, seen)
}

func readStep(e session.Event) *step {
	s := &step{Event: e, stated: sync.OnceValue(e.StatedChanges)}
	if e.Command() != "" {
		script := e.Script()
		s.commands, s.runs = script.Commands(), script.Runs()
	}
	for _, change := range e.Changes {
		if !change.Unsure {
			s.changes = append(s.changes, change)
		}
	}
	return s
}

// raise writes a note, unless the same one is open. The key is completed with
// the check's name.
func (o *observation) raise(r raised, severity finding.Severity, message text.Phrase, evidence finding.Evidence) {
	r.Key = r.Check + ":" + clip(r.Key)
	if slices.ContainsFunc(o.Open, func(open raised) bool { return open.Key == r.Key }) {
		return
	}
	r.Path, r.Test = clip(r.Path), clip(r.Test)
	o.Open = keepLast(append(o.Open, r), maxOpen)
	evidence.Quote = clip(evidence.Quote)
	o.result.Notes = append(o.result.Notes, finding.Note{
		Source:   "check:" + r.Check,
		Severity: severity,
		Text:     secret.Mask(message.In(o.ctx.Lang)),
		Kind:     r.Check,
		Evidence: evidence,
		Key:      r.Key,
	})
}

// settle closes the open notes of one check that no longer hold.
func (o *observation) settle(check string, over func(raised) bool) {
	o.Open = slices.DeleteFunc(o.Open, func(r raised) bool {
		if r.Check != check || !over(r) {
			return false
		}
		o.result.Settled = append(o.result.Settled, r.Key)
		return true
	})
}

func (t *Tracker) countOpen(check string) (n int) {
	for _, r := range t.Open {
		if r.Check == check {
			n++
		}
	}
	return n
}
