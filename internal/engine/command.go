package engine

import (
	"context"
	"errors"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// Command runs what the user typed after /spotter. An error is in their language.
func (s *Session) Command(_ context.Context, line string) (string, error) {
	status, err := s.Status()
	if err != nil {
		return "", err
	}
	lang := status.Lang
	c, understood := parseCommand(line)
	var done text.Phrase
	switch {
	case c.meant == "dismiss", c.meant == "reopen":
		err = text.CommandMeant.With(c.meant+" ID", s.commandHelp())
	case c.meant != "":
		err = text.CommandMeant.With(c.meant, s.commandHelp())
	case !understood:
		err = text.CommandUsage.With(s.commandHelp())
	case c.verb == "status":
		return status.Describe(lang), nil
	case c.verb == "findings", c.verb == "list":
		return status.describeFindings(c.all), nil
	case c.verb == "brief" && c.rest == "":
		return status.DescribeBrief(lang), nil
	case c.verb == "brief":
		done, err = s.briefCommand(c.rest)
	case c.verb == "dismiss", c.verb == "reopen":
		return s.editFindings(c, lang)
	case c.verb == "remember":
		done, err = s.Remember(parseRuleRequest(c.rest))
	case c.verb == "help":
		done = s.commandHelp()
	case c.verb == "review":
		done, err = text.ReviewStarted, s.ReviewNow()
	case c.verb == "on":
		done, err = text.SwitchedOn, s.Switch(new(true))
	case c.verb == "off":
		done, err = text.SwitchedOff, s.Switch(new(false))
	}
	if err != nil {
		return "", errors.New(text.Of(err).In(lang))
	}
	return done.In(lang), nil
}

// editFindings names each finding that it changes, so that a wrong number shows. It stops at a failure.
func (s *Session) editFindings(c command, lang text.Lang) (string, error) {
	edit, done := s.Reopen, text.FindingReopened
	if c.verb == "dismiss" {
		edit, done = func(id string) (finding.Finding, error) { return s.Dismiss(id, c.rest) }, text.FindingDismissed
	}
	var lines []string
	for _, id := range c.ids {
		f, err := edit(id)
		if err != nil {
			return "", errors.New(strings.Join(append(lines, text.Of(err).In(lang)), "\n"))
		}
		lines = append(lines, done.With(f.ID, f.Summary(summaryChars)).In(lang))
	}
	return strings.Join(lines, "\n"), nil
}

// commandHelp lists the commands as they are typed in the session's host.
func (s *Session) commandHelp() text.Phrase {
	if s.info.Host == "dsh" {
		return text.CommandHelp.With("/spotter")
	}
	return text.CommandHelp.With("spotter")
}
