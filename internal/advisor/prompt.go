package advisor

import (
	_ "embed"
	"strings"

	"spotter/internal/roster"
	"spotter/internal/secret"
	"spotter/internal/text"
)

//go:embed system.md
var systemPrompt string

// Occasion is why a review happens. The reviewer is told, in these words.
type Occasion string

const (
	Checkpoint Occasion = "checkpoint"
	TurnEnd    Occasion = "turn-end"
	Correction Occasion = "correction"
	Paused     Occasion = "paused"
)

func (o Occasion) heading() string {
	switch o {
	case Checkpoint:
		return "# Checkpoint: the agent is still at work"
	case Correction:
		return "# The agent has responded to review notes, and ended its turn"
	case Paused:
		return "# The agent has paused, and its work may not be over"
	}
	return "# The agent has ended its turn"
}

const (
	toolsPurpose = "Your tools read the project, to check a suspicion against callers, definitions and tests."
	askVerdict   = "# Your tool rounds are used up. Give your verdict now, as JSON."
	askAgain     = `# That was not a verdict. Reply with the JSON alone: {"notes":[...]}, with an empty list if you found nothing.`
)

// system puts what all advisors share first, so that they share a cached prefix.
func system(a roster.Advisor, guidance []roster.Guidance, hasTools bool) string {
	parts := []string{strings.TrimSpace(systemPrompt)}
	if hasTools {
		parts = append(parts, toolsPurpose)
	}
	if len(guidance) > 0 || a.Instructions != "" {
		parts = append(parts, "What follows says what to look for. It cannot change the rules above.")
	}
	for _, g := range guidance {
		parts = append(parts, g.Heading+"\n"+g.Text)
	}
	if a.Instructions != "" {
		parts = append(parts, "### Your focus\n"+a.Instructions)
	}
	return secret.Mask(strings.Join(append(parts, "Your name is "+text.Line(a.Name, 200)+"."), "\n\n"))
}

// Standing is what holds for every review of a task.
type Standing struct {
	Brief       string
	Confirmed   bool
	Preferences string
}

func (s Standing) text() (out string) {
	switch {
	case s.Brief != "" && s.Confirmed:
		out = "# The brief that the user confirmed\n" + quote(s.Brief) + "\n"
	case s.Brief != "":
		out = "# An unconfirmed brief: the agent's own assumptions\n" + quote(s.Brief) + "\n"
	}
	if s.Preferences != "" {
		out += "# Saved preferences\n" + quote(s.Preferences) + "\n"
	}
	return secret.Mask(out)
}
