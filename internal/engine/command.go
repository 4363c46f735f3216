package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// maxListed bounds a list of findings in a chat.
const maxListed = 30

// Command runs what the user typed after /spotter. An error is in their language.
func (s *Session) Command(_ context.Context, line string) (string, error) {
	status, err := s.Status()
	if err != nil {
		return "", err
	}
	lang := status.Lang
	verb, rest, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " ")
	var done text.Phrase
	switch verb {
	case "", "status":
		return status.Describe(lang), nil
	case "findings", "list":
		return status.describeFindings(strings.TrimSpace(rest) == "all"), nil
	case "brief":
		_, words, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.TrimSpace(words) == "" {
			return status.DescribeBrief(lang), nil
		}
		done, err = s.briefCommand(words)
	case "review":
		done, err = text.ReviewStarted, s.ReviewNow()
	case "dismiss":
		id := strings.TrimPrefix(strings.TrimSpace(rest), "#")
		done, err = text.FindingDismissed.With(id), s.Dismiss(id)
	case "on":
		done, err = text.SwitchedOn, s.Switch(new(true))
	case "off":
		done, err = text.SwitchedOff, s.Switch(new(false))
	default:
		err = text.CommandUsage
	}
	if err != nil {
		return "", errors.New(text.Of(err).In(lang))
	}
	return done.In(lang), nil
}

// Open returns the open findings.
func (s Status) Open() []finding.Finding { return (&finding.Ledger{Findings: s.Findings}).Open() }

// Describe words the status in a few lines.
func (s Status) Describe(lang text.Lang) string {
	lines := []text.Phrase{s.headline(), s.gateLine(), text.StatusFindings.With(len(s.Open()), len(s.Findings))}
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
	if len(findings) == 0 {
		return text.NoOpenFindings.In(s.Lang)
	}
	var parts []string
	for _, f := range slices.Backward(last(findings, maxListed)) {
		described := f.Describe(s.Lang)
		if f.State != finding.Open {
			described = "(" + string(f.State) + ") " + described
		}
		parts = append(parts, described)
	}
	if more := len(findings) - maxListed; more > 0 {
		parts = append(parts, text.MoreFindings.With(more).In(s.Lang))
	}
	return strings.Join(parts, "\n\n")
}
