package engine

import (
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// maxListed bounds a list of findings in a chat.
const maxListed = 30

// Open returns the open findings.
func (s Status) Open() []finding.Finding { return finding.InState(s.Findings, finding.Open) }

// DescribeChanged names the findings whose code has changed with no cure confirmed, if there are any.
func (s Status) DescribeChanged() (lines []text.Phrase) {
	var ids []string
	for _, f := range last(finding.InState(s.Findings, finding.Changed), maxListed) {
		ids = append(ids, "#"+f.ID)
	}
	if len(ids) == 0 {
		return nil
	}
	return []text.Phrase{text.ChangedFindings.With(strings.Join(ids, ", "))}
}

// Describe gives a line for each cause of unseen changes, and for each dropped note.
func (c Coverage) Describe() (lines []text.Phrase) {
	for _, u := range c.Unseen {
		lines = append(lines, text.StatusUnseen.With(u.Describe()))
	}
	for _, note := range c.Dropped {
		lines = append(lines, note.Describe())
	}
	return lines
}

// Describe words the status in a few lines.
func (s Status) Describe(lang text.Lang) string {
	lines := []text.Phrase{s.headline(), s.gateLine(), text.StatusFindings.With(len(s.Open()), len(s.Findings))}
	lines = slices.Concat(lines, s.DescribeChanged(), s.Coverage.Describe())
	if len(s.Coverage.Missed()) > 0 {
		lines = append(lines, text.ReviewReaches)
	}
	if s.Receipt != nil {
		lines = append(lines, s.Receipt.Line)
	}
	for _, a := range s.Advisors {
		lines = append(lines, a.describe()...)
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(strings.ReplaceAll(line.In(lang), "\n", " ") + "\n")
	}
	return text.Plain(strings.TrimSpace(out.String()))
}

func (s Status) headline() text.Phrase {
	switch {
	case s.Reviewing:
		return text.StatusReviewing
	case s.Unreviewed != nil:
		return text.StatusUnreviewed.With(*s.Unreviewed)
	case !s.Watching:
		return text.StatusOff
	case s.RecordOnly:
		return text.StatusRecordOnly
	}
	return text.StatusOn
}

func (s Status) gateLine() text.Phrase {
	switch {
	case s.ReadOnly:
		return text.StatusReadOnly.With(s.GateMode)
	case s.GateClosed:
		return text.StatusGateClosed.With(s.GateMode)
	case s.Confirmed:
		return text.StatusGateConfirmed
	}
	return text.StatusGateOpen
}

func (a AdvisorStatus) describe() []text.Phrase {
	name := text.Line(a.Name, 80)
	if a.Route.Model != "" {
		name += " (" + text.Line(a.Route.Provider+"/"+a.Route.Model, 120) + ")"
	}
	lines := []text.Phrase{
		text.StatusAdvisor.With(name, a.Counts.Clean, a.Counts.Findings, a.Counts.Unreadable, a.Counts.Failed),
		text.StatusTokens.With(a.Usage.Cached, a.Usage.Uncached, a.Usage.Output),
	}
	if a.Paused != nil {
		return append(lines, text.StatusPaused.With(*a.Paused))
	} else if a.Cause != nil {
		return append(lines, text.StatusCause.With(*a.Cause))
	}
	return lines
}

func (s Status) describeFindings(all bool) string {
	findings := s.Open()
	if all {
		findings = s.Findings
	}
	var parts []string
	if len(findings) == 0 {
		parts = append(parts, text.NoOpenFindings.In(s.Lang))
	}
	for _, f := range slices.Backward(last(findings, maxListed)) {
		described := f.Describe(s.Lang)
		if f.State != finding.Open {
			described = "(" + f.Standing(s.Lang) + ") " + described
		}
		parts = append(parts, described)
	}
	if more := len(findings) - maxListed; more > 0 {
		parts = append(parts, text.MoreFindings.With(more).In(s.Lang))
	}
	asides := s.DescribeChanged()
	if all {
		asides = Coverage{Dropped: s.Coverage.Dropped}.Describe()
	}
	for _, aside := range asides {
		parts = append(parts, aside.In(s.Lang))
	}
	return strings.Join(parts, "\n\n")
}
