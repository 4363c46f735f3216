package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/research"
	"spotter/internal/text"
)

// RunTool runs one of Tools for the agent. A mistake that the model can correct
// comes back as a result. An error from ask that is neither ErrNoCard nor
// ErrDismissed is returned as it is, and the call can then be repeated.
func (s *Session) RunTool(ctx context.Context, name string, arguments json.RawMessage, ask clarify.Asker) (any, error) {
	t, err := s.view()
	switch {
	case err != nil:
		return nil, err
	case name == clarify.StartTool:
		return t.start(ctx, arguments, ask)
	case name == clarify.ConfirmTool:
		return t.confirm(ctx, arguments, ask)
	case name == clarify.ResearchTool:
		return t.research(ctx, arguments), nil
	}
	return nil, fmt.Errorf("no tool is named %q", name)
}

func (v *snapshot) start(ctx context.Context, arguments json.RawMessage, ask clarify.Asker) (result clarify.StartResult, err error) {
	args, mistake := clarify.ReadStart(arguments)
	switch {
	case !v.clarifying():
		return clarify.Clear("disabled"), nil
	case v.info.Child:
		return v.st.Clarify.Refusal("delegated", text.NotForSubagents.In(v.st.Lang)), nil
	case mistake != nil:
		return v.st.Clarify.Refusal(mistake.Reason, mistake.In(v.st.Lang)), nil
	}
	var questions []clarify.AskedQuestion
	lang := v.st.Lang
	if len(args.Questions) > 0 {
		lang = v.st.Clarify.LanguageFor(args.Questions[0].Question, lang)
	}
	err = v.observe(func(t *tx) {
		if questions, result = t.st.Clarify.Start(args, t.policy()); len(questions) == 0 {
			t.addMemory(&result)
		}
	})
	if err != nil || len(questions) == 0 {
		return result, err
	}
	answers, cardErr := show(ctx, ask, clarify.Card(questions, lang))
	if !answered(cardErr) {
		return result, cardErr
	}
	err = v.observe(func(t *tx) {
		var words string
		result, words = t.st.Clarify.Answer(questions, answers, cardErr, t.policyIn(lang))
		t.addMemory(&result)
		t.noteAnswers(words)
	})
	return result, err
}

func (v *snapshot) confirm(ctx context.Context, arguments json.RawMessage, ask clarify.Asker) (result clarify.ConfirmResult, err error) {
	args, mistake := clarify.ReadConfirm(arguments)
	switch {
	case !v.clarifying():
		return clarify.ConfirmResult{Confirmed: true, Skipped: true, Reason: "disabled"}, nil
	case v.info.Child:
		return clarify.ConfirmResult{Reason: "delegated", Instructions: text.NotForSubagents.In(v.st.Lang)}, nil
	case mistake != nil:
		return clarify.ConfirmResult{Reason: mistake.Reason, Instructions: mistake.In(v.st.Lang)}, nil
	}
	var proposal *clarify.Proposal
	lang := v.st.Clarify.LanguageFor(args.Requirements, v.st.Lang)
	err = v.observe(func(t *tx) {
		t.st.Lang = lang // The brief is saved as the card words it.
		if t.remembering() {
			args.Preferences = t.memory().WithoutDisabled(args.Preferences)
		}
		proposal, result = t.st.Clarify.Propose(args, t.policy())
	})
	if err != nil || proposal == nil {
		return result, err
	}
	answers, cardErr := show(ctx, ask, proposal.Card)
	if !answered(cardErr) {
		return result, cardErr
	}
	err = v.observe(func(t *tx) {
		result = t.st.Clarify.Decide(proposal, answers, cardErr, t.policyIn(lang))
		t.noteAnswers(result.Feedback)
		if !result.Confirmed {
			return
		}
		saved, err := t.remember(t.st.Clarify.Brief)
		if result.Saved = &saved; err != nil {
			result.SaveError = safe(text.Of(err)).In(lang)
		}
	})
	if err != nil {
		return clarify.ConfirmResult{}, err
	}
	return result, nil
}

// answered reports whether a card has run its course.
func answered(err error) bool {
	return err == nil || errors.Is(err, clarify.ErrNoCard) || errors.Is(err, clarify.ErrDismissed)
}

// policyIn reads a card's answers in the language in which the card was shown.
func (v *snapshot) policyIn(lang text.Lang) clarify.Policy {
	p := v.policy()
	p.Lang = lang
	return p
}

func (t *tx) noteAnswers(words string) {
	if words != "" && t.watching() {
		t.write(advisor.UserAnswers(words))
	}
}

// addMemory gives the agent what is remembered, once in an interview.
func (t *tx) addMemory(result *clarify.StartResult) {
	if result.Progress != nil && result.RoundsUsed <= 1 {
		recall := t.recall()
		result.MemoryContext = strings.TrimSpace(recall.Preferences + "\n\n" + recall.Context)
	}
}

func (v *snapshot) research(ctx context.Context, arguments json.RawMessage) research.Result {
	var args clarify.ResearchArgs
	mistake := clarify.Decode(arguments, &args)
	switch mode := v.settings.Clarify.ResearchMode; {
	case !v.clarifying() || mode == "off":
		return research.Skipped("disabled", text.ResearchOff.In(v.st.Lang))
	case mistake != nil:
		return research.Skipped("skipped", mistake.In(v.st.Lang))
	case mode == "auto" && !args.Applicable:
		return research.Skipped("skipped", text.ResearchNotApplicable.In(v.st.Lang))
	}
	return research.Search(ctx, args.Keywords, v.settings.Clarify.ResearchDepth)
}
