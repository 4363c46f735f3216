// Package label names the classes that the judge's two models tell apart.
package label

import "slices"

// A first message that needs questions: plausible readings of it lead to
// materially different work.
const (
	Vague       = "vague"       // no outcome: "improve it", even with a file's name
	Open        = "open"        // a feature or project whose main choices are open
	Symptom     = "symptom"     // trouble, but not what happens or where
	Unseen      = "unseen"      // leans on something that the agent cannot see
	Destructive = "destructive" // hard to undo, with no clear target
	Undecided   = "undecided"   // leaves a choice open, or contradicts itself
)

// A first message that needs none.
const (
	Clear    = "clear"    // a chore, a command or a specified task
	Fault    = "fault"    // a pasted error, or a fault that can be reproduced
	Question = "question" // or a request that only reads
	Reply    = "reply"    // thanks, a greeting
)

// A later message.
const (
	FollowUp = "follow-up" // answers, adjusts or extends the running work
	NewTask  = "new-task"  // starts other work, and is vague about it
)

// First and Later are the classes of each model, in the order of its scores.
var (
	First = []string{Vague, Open, Symptom, Unseen, Destructive, Undecided, Clear, Fault, Question, Reply}
	Later = []string{NewTask, FollowUp}
)

// Asking is the number of classes at the start of [First] that need questions.
const Asking = 6

// Asks reports whether a first message of this class needs questions.
func Asks(class string) bool { return slices.Contains(First[:Asking], class) }
