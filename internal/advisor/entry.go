// Package advisor owns one model reviewer: what it is shown, its history, its
// tool loop and the reading of its verdict.
package advisor

import (
	"fmt"
	"slices"
	"strings"

	"spotter/internal/clarify"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

// Priority orders evidence for a review that cannot hold it all.
type Priority int

const (
	Words     Priority = iota // the user's own
	Claim                     // the agent's final answer
	Outcome                   // the end of a failing command's or a test run's output
	Diff                      // what the agent changed
	Step                      // the rest, a line each
	Remainder                 // what a long diff has past its start
)

// Entry is a piece of a session as reviewers read it, already masked. Its first
// line is ours. Every other line starts with a quoting or diff mark, so text in
// the session cannot pose as a heading or as the user.
type Entry struct {
	Seq      int      `json:"seq"`
	Priority Priority `json:"priority"`
	Text     string   `json:"text"`
	Path     string   `json:"path,omitempty"` // the file whose code it shows, if any
	Cut      bool     `json:"-"`              // it does not hold all of that file's change
}

// Sizes in characters.
const (
	maxWords  = 40000
	maxClaim  = 20000
	maxRemark = 300
	maxArgs   = 400
)

const userHeading = "## The user"

// UserWords describes a message of the user's. Attachments are named, not sent.
func UserWords(words string, attachments []string) Entry {
	heading := userHeading
	if len(attachments) > 0 {
		heading += " (attached, not shown: " + line(strings.Join(attachments, ", "), maxArgs) + ")"
	}
	return Entry{Priority: Words, Text: heading + "\n" + quoteEnds(words, maxWords)}
}

// userMessage undoes UserWords.
func (e Entry) userMessage() (words string, ok bool) {
	if e.Priority != Words || !text.HasAnyPrefix(e.Text, userHeading+"\n", userHeading+" (") {
		return "", false
	}
	return strings.TrimSpace(strings.ReplaceAll(e.Text[strings.IndexByte(e.Text, '\n')+1:], "> ", "")), true
}

// UserAnswers describes what the user chose or typed on a card.
func UserAnswers(answers string) Entry {
	return Entry{Priority: Words, Text: "## The user answers the agent's questions\n" + quoteEnds(answers, maxClaim)}
}

// Answer describes the text with which the agent ended its turn.
func Answer(answer string) Entry {
	return Entry{Priority: Claim, Text: "## The agent's final answer\n" + quoteEnds(answer, maxClaim)}
}

// Remark describes what the agent said between tool calls.
func Remark(remark string) Entry {
	return Entry{Priority: Step, Text: "## Agent: " + line(remark, maxRemark)}
}

// ToolCall describes a finished call and what it changed.
func ToolCall(step int, e session.Event) []Entry {
	heading := fmt.Sprintf("## %d %s %s", step, text.Line(e.Name, 80), arguments(e))
	switch {
	case e.Exit != nil && *e.Exit != 0:
		heading += fmt.Sprintf(" (exit %d)", *e.Exit)
	case e.Error:
		heading += " (failed)"
	}
	var entries []Entry
	ranTests := e.Command() != "" && len(e.Script().Runs()) > 0
	switch {
	case e.Tool() == clarify.HostQuestionTool && !e.Error:
		entries = append(entries, Entry{Priority: Step, Text: heading}, UserAnswers(e.Output))
	case e.Failed() || ranTests:
		entries = append(entries, Entry{Priority: Outcome, Text: heading + outputEnd(e)})
	case e.Command() != "" || len(e.Changes) == 0: // An edit tool's diff says it all.
		entries = append(entries, Entry{Priority: Step, Text: heading + outputGlimpse(e)})
	}
	return append(entries, Diffs(step, e.Changes)...)
}

func arguments(e session.Event) string {
	if targets, _ := e.Targets(); slices.ContainsFunc(targets, secret.CredentialFile) {
		return "[Spotter leaves out a call that writes to " + line(strings.Join(targets, ", "), maxArgs) + "]"
	}
	if command := e.Command(); command != "" {
		return line(command, maxArgs)
	}
	short := make(map[string]any, len(e.Args))
	for name, value := range e.Args {
		if s, ok := value.(string); ok {
			value = line(s, maxArgs/2) // Masked before JSON escapes can disguise a secret.
		}
		short[name] = value
	}
	return line(text.JSON(short, "", ""), maxArgs)
}

// Gap says what could not be seen of a call's changes.
func Gap(step int, what string) Entry {
	return Entry{Priority: Diff, Text: fmt.Sprintf("## %d [Spotter: %s]", step, line(what, maxArgs))}
}

// Marked returns the lines of entries' text that start with one of the marks.
func Marked(entries, marks string) string {
	var out strings.Builder
	for l := range strings.Lines(entries + "\n") {
		if strings.IndexByte(marks, l[0]) >= 0 {
			out.WriteString(l)
		}
	}
	return out.String()
}

// changedFiles returns the paths of the diffs in entries' text, the latest first.
func changedFiles(entries string) (paths []string) {
	for _, heading := range slices.Backward(strings.Split(Marked(entries, "#"), "\n")) {
		words := strings.SplitN(strings.TrimSuffix(heading, continued), " ", 4)
		if len(words) == 4 && (words[2] == string(session.Created) || words[2] == string(session.Updated)) && !slices.Contains(paths, words[3]) {
			paths = append(paths, words[3])
		}
	}
	return paths
}
