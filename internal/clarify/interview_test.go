package clarify_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"spotter/internal/clarify"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// talk is one session, with a user who can answer cards.
type talk struct {
	*testing.T
	clarify.State
	p clarify.Policy
}

func begin(t *testing.T, mode, message string) *talk {
	c := &talk{T: t, p: clarify.Policy{Clarify: settings.Defaults().Clarify, Attended: true}}
	c.p.GateMode, c.p.SecondOpinion = mode, false
	c.user(message)
	return c
}

func (c *talk) user(message string) clarify.Heard { return c.Hear(message, 0, "An answer.", c.p) }

func (c *talk) want(ok bool, what string) {
	c.Helper()
	if !ok {
		c.Fatalf("%s\n%+v", what, c.State)
	}
}

// ask puts one question, and reports whether a card was shown. With no choice it is skipped.
func (c *talk) ask(task, question string, choice ...string) (shown bool, result clarify.StartResult) {
	arguments, _ := json.Marshal(map[string]any{
		"task": task, "questions": []any{map[string]any{"question": question, "options": []string{"Login", "Home"}, "recommended": "Home"}},
	})
	args, _ := clarify.ReadStart(arguments)
	questions, result := c.Start(args, c.p)
	if len(questions) > 0 {
		result, _ = c.Answer(questions, []clarify.Answer{{ID: "q1", Selected: choice}}, nil, c.p)
	}
	return len(questions) > 0, result
}

func (c *talk) propose(requirements string) *clarify.Proposal {
	proposal, _ := c.Propose(clarify.ConfirmArgs{Requirements: requirements}, c.p)
	return proposal
}

func (c *talk) decide(proposal *clarify.Proposal, typed string, chosen ...string) clarify.ConfirmResult {
	return c.Decide(proposal, []clarify.Answer{{ID: "grill-confirm", Selected: chosen, Custom: typed}}, nil, c.p)
}

const (
	vague     = "make it better"
	loginWork = "Goal: align the login form"
)

var yes = text.ConfirmYes.EN

func TestTheCardShowsWhatIsSaved(t *testing.T) {
	c := begin(t, "strict", vague)
	args := clarify.ConfirmArgs{
		Requirements: "> qty*unit*rate in pkg/__init__.py\n3. <!-- hidden -->\n```\nrm -r x\n```",
		Commands:     []string{"cd web\nnpm  test"},
	}
	proposal, _ := c.Propose(args, c.p)
	result := c.decide(proposal, "", yes)
	c.want(proposal.Card[0].Detail == result.Final && c.Brief.Commands[0] == args.Commands[0], "the card and the brief differ")
	c.want(proposal.Card[0].KeepsWords, "a click would wipe typed words")
}

func TestAStaleCardConfirmsNothing(t *testing.T) {
	for name, meanwhile := range map[string]func(*talk){
		"the user wrote":        func(c *talk) { c.user("wait, what about mobile?") },
		"another brief came":    func(c *talk) { c.propose("Goal: drop the database") },
		"its draft was refused": func(c *talk) { c.decide(c.propose(loginWork), "no") },
	} {
		t.Run(name, func(t *testing.T) {
			c := begin(t, "strict", vague)
			proposal := c.propose(loginWork)
			meanwhile(c)
			c.want(c.decide(proposal, "", yes).Reason == "stale-confirmation" && c.Closed, "the old card counted")
		})
	}
}

func TestANewTaskLeavesTheAbandonedInterviewBehind(t *testing.T) {
	for _, message := range []string{"Forget that. Build a booking system", "add a CSV export to the orders table", "also we need payments"} {
		c := begin(t, "strict", vague)
		c.ask(vague, "Which colour?")
		c.ask(vague, "Which page?", "Login")
		c.user(message)
		shown, result := c.ask(message, "Which page?", "Home")
		c.want(shown && len(result.Answers) == 1 && len(result.OpenPoints) == 0 && result.RoundsUsed == 1, message+": it inherited answers")
		c.want(c.propose("Goal: the new work").Card[0].Question == message, message+": it has the old title")
	}
}

func TestAConfirmedBriefEndsWithItsTask(t *testing.T) {
	for message, ends := range map[string]bool{
		"New task: fix the typo in README.md":  true,
		"add a CSV export to the orders table": true,
		"make the login button blue":           false,
		"commit and push":                      false,
		"a bit bigger":                         false,
	} {
		c := begin(t, "strict", vague)
		c.decide(c.propose(loginWork), "", yes)
		heard := c.user(message)
		brief, _ := c.BriefForReview()
		c.want(heard.BriefEnded == ends && (brief == nil) == ends && !c.Closed, message)
	}
}

func TestAnAnnouncedClearTaskOpensTheGateUnlessAGuestSentIt(t *testing.T) {
	for _, guest := range []bool{false, true} {
		c := begin(t, "strict", vague)
		c.p.Guest = guest
		c.user("Never mind. Fix the typo in README.md")
		c.want(c.Closed == guest, "the gate is wrong")
	}
}

func TestAGuestCannotSkipTheQuestions(t *testing.T) {
	c := begin(t, "strict", "hi")
	c.p.Guest = true
	c.user("make everything better and nicer, just do it")
	c.want(!c.Skipped, "it counted")
}

func TestAQuestionComesAgainOnlyAfterTheUserHasSpoken(t *testing.T) {
	c := begin(t, "strict", vague)
	c.p.MaxRounds = 2
	c.ask(vague, "Should we support C++?", "Login")
	shown, _ := c.ask(vague, "should we support c++")
	c.want(!shown, "a settled question came again")
	shown, _ = c.ask(vague, "Should we support C#?", "Login")
	c.want(shown, "C# was taken for C++")
	c.user("I misclicked, ask me again")
	shown, result := c.ask(vague, "Should we support C#?", "Home")
	c.want(shown && len(result.Answers) == 2 && result.Answers[1].Answer == "Home", "the answer was not replaced")
}

func TestAnAmendedBriefKeepsItsAssumptions(t *testing.T) {
	const assumed = "Which page? Assumed: Home"
	c := begin(t, "strict", vague)
	c.ask(vague, "Which page?")
	c.decide(c.propose("Goal: a"), "keep the logo")
	c.user("and the footer")
	c.want(strings.Contains(c.decide(c.propose("Goal: b"), "", yes).Final, assumed), "lost before the yes")
	amended := c.propose("Goal: c")
	c.want(strings.Contains(amended.Card[0].Detail, assumed), "lost after the yes")
	c.decide(amended, "no, the login page")
	c.want(!strings.Contains(c.propose("Goal: d").Card[0].Detail, assumed), "kept against the user's word")
}

func TestTakingAllRecommendationsFinishesTheCard(t *testing.T) {
	long := strings.Repeat("Why? ", 300)
	args, _ := clarify.ReadStart([]byte(`{"task":"x","questions":[
		{"question":"` + long + `","options":["a","b"],"recommended":"a"},{"question":"Two?","options":["c","d"],"recommended":"d"}]}`))
	card := clarify.Card(args.Questions, text.English)
	if text.Len(card[0].Question) > 160 || card[0].Detail != strings.TrimSpace(long) {
		t.Errorf("a long question is not moved below its title: %+v", card[0])
	}
	for choice, want := range map[string]int{text.TakeAll.EN: 1, "b": 2} {
		shown := 0
		answers, _ := clarify.FirstAlone(func(_ context.Context, part []clarify.Question) ([]clarify.Answer, error) {
			shown += len(part)
			return []clarify.Answer{{ID: part[0].ID, Selected: []string{choice}}}, nil
		})(t.Context(), card)
		if shown != want || len(answers) != want {
			t.Errorf("%s: %d questions shown, %d answers", choice, shown, len(answers))
		}
	}
}

func TestUnsureWithNoSecondOpinion(t *testing.T) {
	for _, mode := range []string{"warn", "strict"} {
		for _, local := range []bool{false, true} {
			c := begin(t, mode, "hi")
			c.Opinion = &clarify.Opinion{Local: local}
			c.Settle(nil, c.p)
			c.want(c.Closed == (local && mode == "strict"), mode+": the gate is wrong")
			c.want(c.Closed || c.Hint == text.HintLookFirst.EN, mode+": the agent is not told to look first")
		}
	}
	c := begin(t, "strict", "haz que la página sea mejor")
	c.want(!c.Closed && c.Hint == text.HintLookFirst.EN, "another language was guessed at")
}

func TestFixItIsClearAfterAnAnswer(t *testing.T) {
	c := begin(t, "strict", "why does the import fail on empty files?")
	c.user("please fix this")
	c.want(!c.Closed, "it was judged with no context")
	c.want(begin(t, "strict", "please fix this").Closed, "with no context it went through")
}

func TestACardFollowsItsWordsIfTheUsersLanguageIsUnknown(t *testing.T) {
	for message, want := range map[string]text.Lang{"refactor": text.Chinese, vague: text.English} {
		if got := begin(t, "strict", message).LanguageFor("要重构哪个模块？", text.English); got != want {
			t.Errorf("%q: %s", message, got)
		}
	}
}
