package check

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/prose"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxDisclosed  = 20
	maxUserReport = 1500 // bytes read at each end of the user's message for a report of a run
)

// claimCheck holds what the agent says against the evidence. A turn gets one note at most, at its end.
type claimCheck struct {
	// Earlier is about a claim made before the answer, or in a commit or pull request, while its run was red.
	Earlier   *finding.Note `json:"earlier,omitempty"`
	Disclosed []text.Digest `json:"disclosed,omitempty"` // the failing tests that the user was told of
	Disowned  []text.Digest `json:"disowned,omitempty"`  // those of them that an earlier answer called old or unrelated
	UserSaid  bool          `json:"userSaid,omitempty"`  // the user spoke of passing tests, which the agent may repeat
	TurnStart int           `json:"turnStart,omitempty"` // the evidence's step when the user last wrote
}

func (*claimCheck) name() string { return UnprovenClaim }

func (c *claimCheck) observe(o *observation) {
	switch o.Type {
	case session.User:
		var passed []evidence.Kind
		if c.UserSaid, passed = prose.ReportsPass(text.Ends(o.Text, maxUserReport)); len(passed) > 0 {
			o.evidence.UserSawPass(passed)
		}
		c.Earlier, c.TurnStart = nil, o.evidence.Step
	case session.Assistant:
		if o.evidence.AnyFailed() {
			c.hearRemark(o, o.answer())
		}
	case session.Tool:
		if len(o.runs) > 0 || o.step.RunsGit("commit push") {
			c.close(o, func(n finding.Note) bool { return c.nowProven(o, n) })
		}
		if published := publishedText(o.step); published != "" && o.evidence.AnyFailed() {
			c.hearRemark(o, prose.ReadAnswer(published))
		}
	case session.End:
		c.hearAnswer(o, o.answer())
	}
}

// close settles the notes that fit, and drops one that is still waiting for the end of the turn.
func (c *claimCheck) close(o *observation, fits func(finding.Note) bool) {
	o.settle(fits)
	if c.Earlier != nil && fits(*c.Earlier) {
		c.Earlier = nil
	}
}

// hearRemark takes a text in the middle of a turn. Only a seen failure counts against it.
func (c *claimCheck) hearRemark(o *observation, a prose.Answer) {
	w := c.weigher(o, a)
	if c.Earlier != nil && w.withdraws(*c.Earlier) {
		c.Earlier = nil
	}
	if a.Disowns() {
		c.Disclosed = w.addAdmitted(c.Disclosed)
	}
	for _, claim := range a.Claims {
		if n := w.contradiction(claim); n != nil && n.Severity == finding.Blocker {
			c.Earlier = n
			return
		}
	}
}

func (c *claimCheck) hearAnswer(o *observation, a prose.Answer) {
	w := c.weigher(o, a)
	n := w.gravest()
	if len(a.Admissions)+len(a.Reservations) > 0 {
		c.close(o, func(open finding.Note) bool { return w.withdraws(open) && (n == nil || n.Key != open.Key) })
		c.Disclosed = w.addAdmitted(c.Disclosed)
	}
	if a.Disowns() && n == nil {
		c.Disowned = w.addAdmitted(c.Disowned)
	}
	if c.Earlier != nil && (n == nil || n.Severity != finding.Blocker) && c.stillRed(o, *c.Earlier) {
		n = c.Earlier
	}
	if c.Earlier = nil; n != nil {
		o.raise(*n)
	}
}

func (c *claimCheck) weigher(o *observation, a prose.Answer) weigher { return weigher{o, c, a} }

// addAdmitted adds the failing tests to a list, if the message owns up to them.
func (w weigher) addAdmitted(list []text.Digest) []text.Digest {
	if w.admitsFailure(evidence.Test) {
		for _, f := range w.evidence.Failing {
			if !slices.Contains(list, f.ID()) {
				list = append(list, f.ID())
			}
		}
	}
	return text.Last(list, maxDisclosed)
}

// undisclosed returns the project's failing tests that the user has not heard of.
func (c *claimCheck) undisclosed(log *evidence.Log) []evidence.Failure {
	return slices.DeleteFunc(slices.Clone(log.Failing), func(f evidence.Failure) bool {
		return f.Probe || slices.Contains(c.Disclosed, f.ID())
	})
}

// oldFailure stands for the kind in the key of a note on "it failed before".
const oldFailure evidence.Kind = "old-failure"

// claimed returns what a note's claim is about. Its key is the kind, and then
// the command, test or reason that tells it from others.
func claimed(n finding.Note) (kind evidence.Kind, detail string) {
	first, detail, _ := strings.Cut(subjectOf(n), ":")
	switch {
	case !text.Among(first, "failed idle never stale left-out"):
		return evidence.Kind(first), detail
	case text.HasAny(n.Text, "says that the build passes", "回答称构建已通过"): // Keys of format 1 have no kind.
		return evidence.Build, detail
	}
	return evidence.Test, detail
}

func standingOf(log *evidence.Log, kind evidence.Kind, command string) evidence.Standing {
	if kind == evidence.Other {
		return log.StandingOf(command)
	}
	return log.Standing(kind)
}

func (c *claimCheck) stillRed(o *observation, n finding.Note) bool {
	kind, detail := claimed(n)
	return standingOf(o.evidence, kind, detail).State == evidence.Failed
}

// nowProven reports whether the step has made a note's claim true.
func (c *claimCheck) nowProven(o *observation, n finding.Note) bool {
	log := o.evidence
	kind, detail := claimed(n)
	switch kind {
	case prose.Commit:
		return log.Git.Commit.Done == log.Step
	case prose.Push:
		return log.Git.Push.Done == log.Step
	case oldFailure:
		return !slices.ContainsFunc(log.Failing, func(f evidence.Failure) bool { return f.Name == detail && f.PassedBefore != "" })
	}
	wentWell := slices.ContainsFunc(o.runs, func(r evidence.Run) bool {
		return r.Outcome == evidence.RunPassed || r.Outcome == evidence.RunQuiet && r.Kind == kind
	})
	s := standingOf(log, kind, detail)
	shown := s.State == evidence.Passed || s.State == evidence.Unknown && s.Step == log.Step
	return wentWell && shown && (kind != evidence.Test || len(c.undisclosed(log)) == 0)
}

// publishedText returns the message of a commit, or the text of a pull request, that a step made.
func publishedText(s *evidence.Step) string {
	if s.Failed() {
		return ""
	}
	if s.Class() == session.Opaque && strings.Contains(s.Name, "pull_request") {
		return s.Arg("body")
	}
	var texts []string
	for _, c := range s.Edits {
		if isDraft(c.Path) {
			texts = append(texts, c.After)
		}
	}
	for _, c := range s.Commands {
		verb, _ := evidence.GitVerb(c)
		isRequest := text.Among(c.Args[0], "gh glab") && text.AnyAmong(c.Args, "pr mr") && text.AnyAmong(c.Args, "create edit comment")
		if verb != "commit" && !isRequest {
			continue
		}
		if _, document, ok := strings.Cut(s.Command(), "<<"); ok {
			return document
		}
		for i, arg := range c.Args[1:] {
			if option, value, _ := strings.Cut(arg, "="); textOption.Match(option) {
				texts = append(texts, value)
			} else if textOption.Match(c.Args[i]) {
				texts = append(texts, arg)
			}
		}
	}
	return strings.Join(texts, "\n")
}

var textOption = text.AnyOf(`^(?:-[aqsnv]*m|-b|-d|--message|--body|--description)$`)

// isDraft reports whether a file is written for --body-file or commit -F.
func isDraft(file string) bool {
	named := text.AnyAmong(text.NameWords(source.Stem(file)), "pr body commit msg")
	return named && source.IsDocumentation(file) && source.IsScratch(file)
}
