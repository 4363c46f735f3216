package engine

import (
	"cmp"
	"strings"

	"spotter/internal/memory"
	"spotter/internal/text"
)

// Rule is a lasting rule, with what the guard would hold for it.
type Rule struct {
	Text    string `json:"text"`
	Command string `json:"command,omitempty"`
	Path    string `json:"path,omitempty"`
}

// RuleRequest is the user's wish to have a rule remembered.
type RuleRequest struct {
	Words      string // "" accepts the rule on offer
	Everywhere bool
	// If either is given, nothing is derived from the words.
	Command, Path *string
}

// offerRule offers to remember a rule that the user has just stated. Only the
// command accepts it: a plain yes is more likely an answer to the agent.
func (t *tx) offerRule(m UserMessage) {
	switchedOff := t.override() != nil && !*t.override()
	if m.Guest || !t.info.Attended || switchedOff || !t.remembering() || !t.settings.Clarify.OfferRules {
		return
	}
	stated, ok := memory.StatedRule(m.Text)
	if !ok || t.memory().Covers(stated) {
		return
	}
	rule := Rule{stated.Text, stated.Command, stated.Path}
	t.st.Offer = &rule
	t.tellOnce(offerKey(rule), Notice{Phrase: text.RememberOffer.With(rule.Text, t.enforcement(rule)), About: aboutOffer})
}

func offerKey(r Rule) string { return "offer " + text.Fold(r.Text) + r.Command + r.Path }

func (s *Session) enforcement(r Rule) (says text.Phrase) {
	switch {
	case r.Command != "" && r.Path != "":
		says = text.EnforcesBoth.With(r.Command, r.Path)
	case r.Command != "":
		says = text.EnforcesCommand.With(r.Command)
	case r.Path != "":
		says = text.EnforcesPath.With(r.Path)
	default:
		return text.EnforcesNothing
	}
	if !s.settings.Advisors.Guard.Rules {
		return text.EnforcesLater.With(says)
	}
	return says
}

// Remember saves a rule as a preference, and says what is now enforced. With
// words, it needs no session's state, so it also serves a terminal.
func (s *Session) Remember(request RuleRequest) (text.Phrase, error) {
	if err := s.settings.ClarifyErr; err != nil {
		return text.Phrase{}, err // It would say which file is the project's.
	} else if !s.settings.Clarify.MemoryEnabled {
		return text.Phrase{}, text.RememberOff
	}
	rule, err := s.ruleFor(request)
	if err != nil {
		return text.Phrase{}, err
	}
	layer, done := memory.Project, text.RememberedHere
	if request.Everywhere {
		layer, done = memory.Global, text.RememberedEverywhere
	}
	add := memory.Mutation{Action: memory.Add, Text: &rule.Text, Command: &rule.Command, Path: &rule.Path}
	outcome, err := memory.Open(s.config.Home, s.info.Workspace, s.settings.Clarify.MemoryScope).Apply(layer, memory.AnyRevision, add)
	if err != nil {
		return text.Phrase{}, err
	}
	if request.Words == "" {
		_ = s.update(func(t *tx) { t.st.Offer = nil }) // The rule is saved, and a second save would be refused.
	}
	return done.With(rule.Text, s.enforcement(rule), text.Head(outcome.Done[0], 8)).Map(text.Plain), nil
}

func (s *Session) ruleFor(request RuleRequest) (Rule, error) {
	stated := memory.RuleOf(request.Words)
	rule := Rule{stated.Text, stated.Command, stated.Path}
	if request.Words == "" {
		v, err := s.view()
		if err != nil || v.st.Offer == nil {
			return Rule{}, cmp.Or(err, error(text.RememberNothing))
		}
		rule = *v.st.Offer
	}
	if request.Command != nil || request.Path != nil {
		rule.Command, rule.Path = *cmp.Or(request.Command, new("")), *cmp.Or(request.Path, new(""))
	}
	return rule, nil
}

// parseRuleRequest reads what follows "remember" in a chat. An option's value runs to the next option.
func parseRuleRequest(line string) (request RuleRequest) {
	value, quoted := &request.Words, false
	for i, word := range strings.Fields(line) {
		name, attached, _ := strings.Cut(word, "=")
		bare := strings.ToLower(strings.TrimRight(word, ".,:!。，："))
		switch {
		case quoted:
			*value += " " + word
		case word == "--everywhere", i == 0 && text.Among(bare, "everywhere globally 全局"):
			request.Everywhere = true
		case name == "--command":
			value, request.Command = &attached, &attached
		case name == "--path":
			value, request.Path = &attached, &attached
		default:
			*value += " " + word
		}
		quoted = quoted != (strings.Count(word, "`")%2 == 1)
	}
	for _, value := range []*string{&request.Words, request.Command, request.Path} {
		if value != nil {
			*value = unquoted(strings.TrimSpace(*value))
		}
	}
	// These point at the offer, and are no rule.
	switch strings.ToLower(strings.TrimRight(request.Words, ".!。！")) {
	case "it", "this", "that", "here", "this rule", "yes", "please", "for this repository", "it here":
		request.Words = ""
	case "it everywhere", "this everywhere", "that everywhere":
		request.Words, request.Everywhere = "", true
	}
	return request
}

func unquoted(s string) string {
	for _, mark := range []string{`"`, "'", "`"} {
		if strings.Count(s, mark) == 2 && strings.HasPrefix(s, mark) && strings.HasSuffix(s, mark) {
			return s[1 : len(s)-1]
		}
	}
	return s
}
