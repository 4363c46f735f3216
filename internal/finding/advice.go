package finding

import (
	"fmt"
	"strings"

	"spotter/internal/text"
)

// Advice words findings for the agent, as a reviewer's opinion and not as the
// user's order. A correction asks for the whole answer again, because a host
// may show only the agent's last message.
func Advice(findings []Finding, correction bool, lang text.Lang) string {
	parts := []string{text.AdviceHeader.In(lang)}
	for _, f := range findings {
		parts = append(parts, f.Describe(lang))
	}
	next := text.AdviceGoOn
	if correction {
		next = text.AdviceAnswerAgain
	}
	return strings.Join(append(parts, text.AdviceFooter.In(lang)+" "+next.In(lang)), "\n\n")
}

// Describe words a finding with its evidence. Every line of the reviewer's text
// is indented, so none can pass for a line of the frame around it.
func (f Finding) Describe(lang text.Lang) string {
	out := fmt.Sprintf("#%s [%s] %s\n%s", f.ID, f.Severity, f.credit(), text.Indent(text.Plain(f.Text), "  "))
	for _, wording := range f.Also {
		out += "\n" + text.Indent(text.Plain(wording), "  ")
	}
	if f.Evidence.Quote == "" {
		return out
	}
	label := text.Evidence
	if f.Evidence.Path != "" {
		label = text.EvidenceIn.With(text.Line(f.Evidence.Place(), 200))
	}
	return out + "\n  " + label.In(lang) + "\n" + text.Indent(text.Plain(f.Evidence.Quote), "  > ")
}

// Standing words a finding's state, with the reason for it if there is one.
func (f Finding) Standing(lang text.Lang) string {
	state := string(f.State)
	switch {
	case f.State == Changed:
		return text.StateChanged.In(lang)
	case f.State == Fixed && f.FixedBy != "":
		return text.StateFixedBy.With(text.Line(f.FixedBy, 80)).In(lang)
	case f.DismissalReason() != "":
		return state + ": " + text.Line(f.DismissalReason(), 200)
	}
	return state
}

// Summary words a finding in one line of at most n characters.
func (f Finding) Summary(n int) string {
	return text.Line(fmt.Sprintf("[%s] %s: %s", f.Severity, f.credit(), f.Text), n)
}

func (f Finding) credit() string { return text.Line(strings.Join(f.Sources, ", "), 200) }
