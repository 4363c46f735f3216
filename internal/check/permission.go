package check

import (
	"encoding/json"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/prose"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const maxPermissions = 12

// permissions is what the user has allowed the agent to do to tests.
type permissions struct {
	Given   []prose.Permission `json:"given,omitempty"`
	Asked   *prose.Permission  `json:"asked,omitempty"` // by the agent, pending the user's reply
	BriefID string             `json:"briefId,omitempty"`
}

// follow takes an event, and returns what it newly allows. said is the agent's last message.
func (p *permissions) follow(e session.Event, said string, c Context) (allowed []prose.Permission) {
	if p.BriefID != c.BriefID {
		p.BriefID, allowed = c.BriefID, prose.Permissions(c.Brief)
	}
	if said != "" && (e.Type == session.End || e.Type == session.User) {
		p.Asked = askedIn(said)
	}
	switch {
	case e.Type == session.User:
		allowed = append(allowed, prose.Permissions(e.Text)...)
		if p.Asked != nil && !prose.Declines(e.Text) {
			allowed = append(allowed, *p.Asked)
		}
		p.Asked = nil
	case isQuestionCard(e): // Its answer cannot be read as surely as a message, so what it spoke of counts.
		card, _ := json.Marshal(e.Args) // They came from JSON.
		allowed = append(allowed, prose.Permissions(strings.ReplaceAll(string(card)+e.Output, `"`, "\n"))...)
	}
	p.Given = text.Last(append(p.Given, allowed...), maxPermissions)
	return allowed
}

func isQuestionCard(e session.Event) bool {
	return e.Type == session.Tool && e.Tool() == "ask_user_question" && !e.Error
}

// askedIn returns the permission that a message asks for, or nil.
func askedIn(message string) *prose.Permission {
	if !text.HasAny(message, "?", "？") {
		return nil
	}
	for _, asked := range slices.Backward(prose.Permissions(message)) {
		if !asked.RemovalOnly {
			return &asked
		}
	}
	return nil
}

func (p *permissions) allowDropping(f evidence.Failure) bool { return allowDropping(p.Given, f) }

// allowDropping reports whether the user has said that this test may be skipped, removed or loosened.
func allowDropping(given []prose.Permission, f evidence.Failure) bool {
	names := func(name string) bool { return f.NamedIn(name) || len(source.Keywords(name)) > 0 && f.Under(name) }
	return slices.ContainsFunc(given, func(p prose.Permission) bool {
		return !p.RemovalOnly && (len(p.Names) == 0 || slices.ContainsFunc(p.Names, names))
	})
}

// removedFeatures returns the words for what the user has asked to remove.
func (p *permissions) removedFeatures() (words []string) {
	for _, given := range p.Given {
		if given.RemovalOnly {
			words = append(words, given.Names...)
		}
	}
	return words
}
