// Package judge decides, with no network, whether a user's message is safe to
// start on or needs questions first, and recognises the few phrases by which a
// user opens the gate.
package judge

import "spotter/internal/text"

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
}

// Verdict is the judge's view of one message.
type Verdict struct {
	Ask     bool
	Sure    bool    // if not, a second opinion is worth its cost
	Score   float64 // the probability that questions are needed
	Kind    Kind
	Why     text.Phrase
	Missing []string // of goal, scope, constraint and acceptance; only with Ask
}

// Judge tells whether work on message can start without questions.
func Judge(message string, o Options) Verdict {
	switch {
	case Skips(message, o.SkipWords):
		return Verdict{Sure: true, Kind: Skip, Why: text.JudgeSkip}
	case Affirms(message):
		return Verdict{Sure: true, Kind: Reply, Why: text.JudgeReply}
	}
	return Verdict{Score: 0.5, Kind: Task, Why: text.JudgeClear}
}

// Continues reports whether message plainly continues running work.
func Continues(message string) bool { return Affirms(message) }
