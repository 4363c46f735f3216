package clarify

import (
	"errors"
	"slices"
	"strings"

	"spotter/internal/memory"
	"spotter/internal/text"
)

const confirmID = "grill-confirm"

// ConfirmResult is what grill_confirm returns.
type ConfirmResult struct {
	Confirmed         bool          `json:"confirmed"`
	Skipped           bool          `json:"skipped,omitempty"`
	Reason            string        `json:"reason,omitempty"`
	NeedsConfirmation bool          `json:"needs_user_confirmation,omitempty"`
	Final             string        `json:"final_requirements,omitempty"`
	Requirements      string        `json:"requirements,omitempty"`
	Feedback          string        `json:"feedback,omitempty"`
	OpenPoints        []Point       `json:"open_points,omitempty"`
	RoundsUsed        *int          `json:"rounds_used,omitempty"`
	RoundsLeft        *int          `json:"rounds_left,omitempty"`
	Saved             *memory.Saved `json:"saved,omitempty"`
	SaveError         string        `json:"save_error,omitempty"`
	Instructions      string        `json:"instructions,omitempty"`
}

// Proposal is a brief on its way to the user.
type Proposal struct {
	Card     []Question
	brief    Brief
	messages int
}

// Propose puts a brief forward. It returns either a card to show, or the result.
func (s *State) Propose(args ConfirmArgs, p Policy) (*Proposal, ConfirmResult) {
	brief := args.brief(p)
	if !s.Closed && s.Brief != nil && s.Brief.restates(brief) {
		return nil, ConfirmResult{Confirmed: true, Final: s.Brief.Text(p.Lang)}
	}
	for _, point := range s.Interview.Open {
		if !strings.Contains(questionKey(brief.Text(p.Lang)), questionKey(point.Question)) {
			brief.Assumptions = append(brief.Assumptions, point.assumption(p.Lang))
		}
	}
	if p.Attended { // With nobody to open it again, a brief alone does not close the gate.
		s.close(nil)
	}
	s.Draft, s.ToShow, s.Shown, s.Hint = &brief, "", false, ""
	if s.Task == "" {
		s.Task, _, _ = strings.Cut(brief.Requirements, "\n")
	}
	switch {
	case p.Planning:
		return nil, ConfirmResult{Reason: "plan-mode", Requirements: brief.Text(p.Lang), Instructions: text.ConfirmInPlan.In(p.Lang)}
	case !s.Closed || p.proceedsOnAssumptions():
		return nil, ConfirmResult{Reason: "unattended", Requirements: brief.Text(p.Lang), Instructions: text.ConfirmUnattended.In(p.Lang)}
	case !p.Attended:
		return nil, s.askInChat(p)
	}
	yes := Option{Label: text.ConfirmYes.In(p.Lang)}
	if p.MemoryEnabled {
		yes.Description = text.BriefRemembered.In(p.Lang)
	}
	options := []Option{yes, {Label: text.ConfirmChange.In(p.Lang), Description: text.ConfirmChangeHow.In(p.Lang), NeedsWords: true}}
	if s.Interview.roundsLeft(p) == 0 {
		options = append(options, Option{Label: text.ConfirmMore.In(p.Lang)})
	}
	return &Proposal{brief: brief, messages: s.Messages, Card: []Question{{
		ID:         confirmID,
		Header:     text.ConfirmHeader.In(p.Lang),
		Question:   text.Line(s.Task, 60), // The card's title does not scroll.
		Detail:     brief.Whole(p.Lang),
		KeepsWords: true,
		Options:    options,
	}}}, ConfirmResult{}
}

// restates reports whether other proposes nothing that b does not have.
func (b *Brief) restates(other Brief) bool {
	added := func(known, items []string) bool {
		return slices.ContainsFunc(items, func(item string) bool { return !slices.Contains(known, item) })
	}
	return b.Requirements == other.Requirements && !added(b.Assumptions, other.Assumptions) &&
		!added(b.Paths, other.Paths) && !added(b.Commands, other.Commands) && !added(b.Preferences, other.Preferences)
}

func (s *State) askInChat(p Policy) ConfirmResult {
	s.ToShow = s.Draft.Whole(p.Lang)
	return ConfirmResult{Reason: "no-card", NeedsConfirmation: true, Requirements: s.ToShow, Instructions: text.ConfirmInChat.In(p.Lang)}
}

// Decide takes what came back from a proposal's card.
func (s *State) Decide(proposal *Proposal, answers []Answer, cardErr error, p Policy) ConfirmResult {
	answer := answerTo(confirmID, answers)
	refused := ConfirmResult{Requirements: proposal.brief.Text(p.Lang), Feedback: answer.Custom}
	switch {
	case s.Draft == nil || s.Draft.ID() != proposal.brief.ID() || s.Messages != proposal.messages:
		refused.Reason, refused.Instructions = "stale-confirmation", text.ConfirmStale.In(p.Lang)
	case errors.Is(cardErr, ErrNoCard):
		return s.askInChat(p)
	case cardErr != nil:
		refused.Reason, refused.Instructions = "confirmation-cancelled", text.ConfirmNoAnswer.In(p.Lang)
	case answer.is(text.ConfirmYes.In(p.Lang)):
		s.accept()
		return ConfirmResult{Confirmed: true, Final: s.Brief.Text(p.Lang)}
	case answer.is(text.ConfirmMore.In(p.Lang)):
		s.Interview.Extra++
		s.Draft = nil
		refused.Reason, refused.Instructions = "more-questions", text.ConfirmAskMore.In(p.Lang)
	case answer.Custom != "" || slices.Contains(answer.Selected, text.ConfirmChange.In(p.Lang)):
		s.Interview.userWrote(answer.Custom, p)
		s.Draft, s.Interview.Spoken, refused.OpenPoints = nil, true, s.Interview.Open
		refused.Reason, refused.Instructions = "changes-requested", text.ConfirmRevise.In(p.Lang)
	default:
		refused.Reason, refused.Instructions = "confirmation-not-received", text.ConfirmNoAnswer.In(p.Lang)
		refused.NeedsConfirmation = true
	}
	refused.RoundsUsed, refused.RoundsLeft = new(len(s.Interview.Rounds)), new(s.Interview.roundsLeft(p))
	return refused
}

func (a ConfirmArgs) brief(p Policy) Brief {
	brief := Brief{
		Requirements: cleanText(a.Requirements),
		Assumptions:  tidy(a.Assumptions),
		Paths:        tidy(a.Paths),
		Commands:     tidy(a.Commands),
	}
	if p.MemoryEnabled {
		brief.Preferences = tidy(a.Preferences)
	}
	return brief
}

func tidy(items []string) (kept []string) {
	for _, item := range items {
		if item = cleanText(item); item != "" && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
