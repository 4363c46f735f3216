// Package judge decides, with no network, whether a user's message is safe to
// start on or needs questions first, and recognises the few phrases by which a
// user opens the gate.
package judge

import (
	"io/fs"
	"math"
	"strings"

	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/label"
	"spotter/internal/text"
)

// Kind is what a message is for.
type Kind string

const (
	Task     Kind = "task"
	Question Kind = "question" // read-only requests too
	Reply    Kind = "reply"    // yes, thanks, a greeting
	Skip     Kind = "skip"
)

// Options are the user's settings and what came with the message.
type Options struct {
	Intensity   string   // gentle, standard or grill
	SkipWords   []string // empty means the defaults
	Attachments int
	Guest       bool  // the writer is not the session's owner, so a skip phrase does not count
	Workspace   fs.FS // may be nil
}

// Verdict is the judge's view of one message.
type Verdict struct {
	Ask     bool
	Sure    bool    // if not, a second opinion is worth its cost
	Score   float64 // the probability that questions are needed
	Kind    Kind
	Foreign bool // the judge cannot read its language
	Why     text.Phrase
	Missing []string // of goal, scope, constraint and acceptance; only with Ask
}

// sureOdds is how far a score's odds must be from the threshold's, as a
// factor, for the verdict to be sure.
const sureOdds = 9

// Judge tells whether work on message can start without questions.
func Judge(message string, o Options) Verdict {
	switch {
	case !o.Guest && Skips(message, o.SkipWords):
		return Verdict{Sure: true, Kind: Skip, Why: text.JudgeSkip}
	case strings.TrimSpace(message) == "" || Affirms(message):
		return Verdict{Sure: true, Kind: Reply, Why: text.JudgeReply}
	}
	m := feature.Read(message)
	if m.Foreign() {
		return Verdict{Score: 0.5, Kind: Task, Foreign: true, Why: text.JudgeForeign}
	}
	c := classify(m, o.Attachments > 0)
	if o.Workspace != nil {
		c.weighWorkspace(message, o.Workspace)
	}
	v := Verdict{Score: c.askScore()}
	distance := logOdds(v.Score) - logOdds(threshold(o.Intensity))
	v.Ask, v.Sure = distance >= 0, math.Abs(distance) >= math.Log(sureOdds)
	class := c.likeliest(v.Ask)
	v.Kind, v.Why = describe(class)
	switch {
	case v.Ask:
		v.Missing = missing(m, class)
	case o.Intensity == "grill" && class == label.Clear && !showsWhenDone(m):
		v.Ask, v.Sure, v.Why, v.Missing = true, true, text.JudgeNoProof, []string{"acceptance"}
	}
	return v
}

func threshold(intensity string) float64 {
	switch intensity {
	case "gentle":
		return 0.75
	case "grill":
		return 0.3
	}
	return 0.5
}

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }

// showsWhenDone reports whether a task names its proof, or is a command, which
// is done when it has run.
func showsWhenDone(m feature.Message) bool {
	return m.Has(feature.Proof) || m.Opening() == feature.Run
}

func describe(class string) (Kind, text.Phrase) {
	switch class {
	case label.Vague:
		return Task, text.JudgeVague
	case label.Open:
		return Task, text.JudgeOpen
	case label.Symptom:
		return Task, text.JudgeSymptom
	case label.Unseen:
		return Task, text.JudgeUnseen
	case label.Destructive:
		return Task, text.JudgeDestructive
	case label.Undecided:
		return Task, text.JudgeUndecided
	case label.Fault:
		return Task, text.JudgeFault
	case label.Question:
		return Question, text.JudgeQuestion
	case label.Reply:
		return Reply, text.JudgeReply
	}
	return Task, text.JudgeClear
}

// missing lists what the questions should be about. It is never empty.
func missing(m feature.Message, class string) (topics []string) {
	unbounded := class == label.Open || class == label.Destructive
	if !unbounded {
		topics = append(topics, "goal")
	}
	if unbounded || !m.Has(feature.Path, feature.Name) {
		topics = append(topics, "scope")
	}
	if class == label.Undecided || !m.Has(feature.Limit) {
		topics = append(topics, "constraint")
	}
	if !m.Has(feature.Proof) {
		topics = append(topics, "acceptance")
	}
	return topics
}
