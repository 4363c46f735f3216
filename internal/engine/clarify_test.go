package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/clarify/judge"
	"spotter/internal/gate"
	"spotter/internal/model"
)

const brief = "Goal: align the login form\nScope: CSS only"

// gated runs a scenario with clarification on, in the given mode.
func gated(t *testing.T, mode string, test func(*rig)) {
	scenario(t, func(r *rig) {
		r.clarify = map[string]any{"gateMode": mode}
		test(r)
	})
}

func answers(answer clarify.Answer, err error) clarify.Asker {
	return func(_ context.Context, card []clarify.Question) ([]clarify.Answer, error) {
		answer.ID = card[0].ID
		return []clarify.Answer{answer}, err
	}
}

func chooses(label string) clarify.Asker {
	return answers(clarify.Answer{Selected: []string{label}}, nil)
}

// showing records the card before it is answered.
func showing(card *[]clarify.Question, then clarify.Asker) clarify.Asker {
	return func(ctx context.Context, questions []clarify.Question) ([]clarify.Answer, error) {
		*card = questions
		return then(ctx, questions)
	}
}

func (r *rig) tool(name string, args any, ask clarify.Asker) string {
	r.Helper()
	arguments, _ := json.Marshal(args)
	result, err := r.session().RunTool(r.ctx, name, arguments, ask)
	r.must(err)
	out, _ := json.Marshal(result)
	return string(out)
}

func (r *rig) confirm(requirements string, ask clarify.Asker) string {
	return r.tool("grill_confirm", map[string]any{"requirements": requirements, "confirmed": true, "preferences_learned": []string{"Use pnpm"}}, ask)
}

func (r *rig) ask(ask clarify.Asker, questions ...string) string {
	var list []any
	for _, q := range questions {
		list = append(list, map[string]any{"question": q, "options": []string{"Login", "Home"}, "recommended": "Home"})
	}
	return r.tool("grill_start", map[string]any{"task": vagueTask, "questions": list}, ask)
}

func (r *rig) gateIs(action gate.Action) {
	r.Helper()
	decision := r.write("a.css", "x")
	r.want(decision.Action == action, "the gate said %+v", decision)
}

func TestVagueTaskRunsFromQuestionsToFirstEdit(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.has(r.step(), "grill_start")
		r.want(r.bash("git status && ls", "", 0).Action == gate.Allow, "a read was held")
		r.has(r.bash("ls; rm f", "", 0).Reason, "rm", "grill_confirm")
		r.has(r.ask(chooses("Login"), "Which page?"), `"answer":"Login"`)
		r.gateIs(gate.Deny)
		r.restart()
		var card []clarify.Question
		r.has(r.confirm(brief, showing(&card, chooses("Confirm and start"))), `"confirmed":true`, `"history":true`)
		r.has(card[0].Detail, "Scope: CSS only", "Use pnpm")
		r.has(card[0].Options[0].Description, "saved")
		r.gateIs(gate.Allow)

		r.answer("Done.")
		r.work.Wait()
		r.has(r.lastRequest(), "brief that the user confirmed", "Scope: CSS only", "Which page? → Login", "Use pnpm")
		r.must(r.session().Compacted())
		r.has(r.step(), "Scope: CSS only", "Use pnpm")
		r.info.ID = "s2"
		r.user(clearTask)
		r.has(r.step(), "Use pnpm")
	})
}

func TestClearTaskGetsNoCeremony(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(clearTask)
		r.silent(r.step())
		r.has(r.tool("grill_start", map[string]any{"task": clearTask}, nil), `"verdict":"clear"`)
		r.gateIs(gate.Allow)
		r.want(len(r.opinions) == 0, "a second opinion was asked")
	})
}

func TestCardsSpeakTheUsersLanguage(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user("把那个页面优化一下")
		r.has(r.write("a.css", "x").Reason, "需求清单")
		r.has(r.confirm("目标：整理登录页", chooses("确认，按此开工")), `"confirmed":true`)
	})
}

func TestOnlyAnExplicitYesOpensTheGate(t *testing.T) {
	for name, ask := range map[string]clarify.Asker{
		"no card":        nil,
		"dismissed":      answers(clarify.Answer{}, clarify.ErrDismissed),
		"skipped":        answers(clarify.Answer{}, nil),
		"change it":      chooses("Change it"),
		"typed yes":      answers(clarify.Answer{Custom: "yes"}, nil),
		"yes with a but": answers(clarify.Answer{Selected: []string{"Confirm and start"}, Custom: "but keep the logo"}, nil),
	} {
		t.Run(name, func(t *testing.T) {
			gated(t, "strict", func(r *rig) {
				r.user(vagueTask)
				r.has(r.confirm(brief, ask)+r.confirm(brief, ask), `"confirmed":false`)
				r.gateIs(gate.Deny)
				r.info.ID = "s2"
				r.user(clearTask)
				r.silent(r.step()) // No preference was saved.
			})
		})
	}
}

func TestTypedTextIsFeedback(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.has(r.confirm(brief, answers(clarify.Answer{Custom: "keep the logo"}, nil)), `"feedback":"keep the logo"`)
	})
}

func TestYesInTheChatCountsOnlyAfterTheWholeBrief(t *testing.T) {
	whole := "**Goal**: align the login form\n- Scope: CSS only\n\nPreferences to remember for all projects: use pnpm. OK?"
	for name, test := range map[string]struct {
		shown   string
		replies []string
		want    gate.Action
	}{
		"whole":      {whole, []string{"yes"}, gate.Allow},
		"in part":    {"Goal: align the login form. OK?", []string{"yes"}, gate.Deny},
		"a question": {whole, []string{"what about mobile?"}, gate.Deny},
		"a late yes": {whole, []string{"what about mobile?", "yes"}, gate.Deny},
	} {
		t.Run(name, func(t *testing.T) {
			gated(t, "strict", func(r *rig) {
				r.user(vagueTask)
				r.has(r.confirm(brief, nil), `"needs_user_confirmation":true`, "Use pnpm")
				r.answer(test.shown)
				for _, reply := range test.replies {
					r.user(reply)
				}
				r.gateIs(test.want)
			})
		})
	}
}

func TestYesIsForThatVeryBrief(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		swapped := func(ctx context.Context, card []clarify.Question) ([]clarify.Answer, error) {
			r.confirm("Goal: drop the database", nil)
			return chooses("Confirm and start")(ctx, card)
		}
		r.has(r.confirm(brief, swapped), "stale-confirmation")
		r.gateIs(gate.Deny)
	})
}

func TestSkipPhraseMustBeTheUsers(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		for _, args := range []map[string]any{
			{"task": "直接做"}, {"task": clearTask}, {"task": "ok", "mode": "drift-check"},
			{"task": "?", "mode": "continue", "answer_summary": "skip", "asked_dimensions": []string{"goal"}},
		} {
			r.has(r.tool("grill_start", args, nil), `"gate_state":"closed"`)
		}
		r.gateIs(gate.Deny)
		r.user("直接做")
		r.gateIs(gate.Allow)
		r.has(r.ask(nil, "Which page?"), "bypass-keyword")
	})
}

func TestLimitsTurnOpenPointsIntoAssumptions(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.clarify["maxQuestionsPerRound"], r.clarify["maxRounds"] = 2, 1
		r.user(vagueTask)
		var card []clarify.Question
		r.has(r.ask(showing(&card, chooses("Take all the recommendations")), "One?", "Two?", "Three?"), "max-rounds-reached", `{"question":"Two?","answer":"Home"}`)
		r.want(len(card) == 2 && card[1].Options[1].Label == "Home (Recommended)", "%+v", card)
		card = nil
		r.ask(showing(&card, chooses("Login")), "Four?")
		r.want(card == nil, "a round past the limit was shown")
		r.gateIs(gate.Deny)

		r.has(r.confirm(brief, showing(&card, chooses("Ask me more questions"))), `"rounds_left":1`)
		r.has(card[0].Detail, "Three? Assumed: Home", "Four? Assumed: Home")
		r.ask(showing(&card, chooses("Login")), "one", "Three?")
		r.want(len(card) == 1 && card[0].Question == "Three?", "a settled point was asked again: %+v", card)
	})
}

func TestModes(t *testing.T) {
	for _, test := range []struct {
		mode                string
		attended, approvals bool
		ask                 clarify.Asker
		want                gate.Action
		notices             int
	}{
		{"off", true, true, nil, gate.Allow, 0},
		{"warn", true, true, nil, gate.Allow, 1},
		{"warn", false, false, nil, gate.Allow, 1},
		{"ask", true, true, nil, gate.Ask, 0},
		{"ask", true, false, chooses("Allow once"), gate.Allow, 0},
		{"ask", true, false, chooses("Reject"), gate.Deny, 0},
		{"ask", true, false, nil, gate.Deny, 0},
		{"ask", false, true, chooses("Allow once"), gate.Deny, 1},
		{"strict", true, true, nil, gate.Deny, 0},
		{"strict", false, false, nil, gate.Deny, 1},
	} {
		t.Run(fmt.Sprint(test.mode, test.attended, test.approvals), func(t *testing.T) {
			gated(t, test.mode, func(r *rig) {
				r.info.Attended, r.info.Approvals = test.attended, test.approvals
				r.user(vagueTask)
				r.step()
				warnings := 0
				for range 2 {
					decision := r.call(writeEvent("a.css", "x"), test.ask, nil)
					r.want(decision.Action == test.want, "%+v", decision)
					warnings += strings.Count(r.step(), "without a confirmed brief")
				}
				r.want(len(r.session().Notices()) == test.notices && (warnings == 1) == (test.mode == "warn"), "%d warnings", warnings)
				r.want(r.status().GateClosed, "the gate opened")
			})
		})
	}
}

func TestUnattendedAssumptionsReachReviewersUnconfirmed(t *testing.T) {
	gated(t, "warn", func(r *rig) {
		r.info.Attended = false
		r.user(vagueTask)
		r.has(r.step(), "assumptions")
		r.must(r.session().Say("I assume that you mean the login page."))
		r.write("a.css", "x")
		r.answer("Done.")
		r.has(r.lastRequest(), "unconfirmed brief: the agent's own assumptions\n> I assume")
		_, err := os.Stat(filepath.Join(r.info.Workspace, ".dsh"))
		r.want(os.IsNotExist(err), "an unconfirmed brief was saved")
	})
}

func TestApprovedPlanIsTheBrief(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.info.Planning = true
		r.user(vagueTask)
		r.has(r.confirm(brief, chooses("Confirm and start")), "plan-mode")
		r.gateIs(gate.Deny)
		r.must(r.session().PlanApproved("# Plan\nAlign the form."))
		r.gateIs(gate.Allow)
		r.has(r.status().Brief.Requirements, "Align the form.")
	})
}

func TestChildInheritsTheGateAndCannotOpenIt(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.info.Child = true
		r.user("just do it")
		r.confirm(brief, chooses("Confirm and start"))
		r.must(r.session().PlanApproved("plan"))
		r.gateIs(gate.Deny)
	})
}

func TestMistakeComesBackAsAResultAndChangesNothing(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(clearTask)
		r.has(r.confirm(" ", nil), "empty-requirements")
		r.has(r.confirm(strings.Repeat("长", 6001), nil), "requirements-too-long")
		r.has(r.tool("grill_confirm", map[string]any{"requirements": 4}, nil), "requirements: cannot be a JSON number")
		r.has(r.tool("grill_start", map[string]any{"task": "x", "extra": 1}, nil), "extra")
		r.has(r.tool("grill_start", map[string]any{"task": "x", "questions": []any{map[string]any{"question": "Q", "options": []string{"a", "b"}}}}, nil), "questions[0].recommended")
		r.has(r.tool("grill_research", map[string]any{"keywords": []string{"x"}, "applicable": false}, nil), `"status":"skipped"`)
		r.gateIs(gate.Allow)
	})
}

func TestCardThatTheHostDefersCountsNoRound(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		later := errors.New("ask again")
		arguments := []byte(`{"task":"x","questions":[{"question":"Q?","options":["a","b"],"recommended":"a"}]}`)
		_, err := r.session().RunTool(r.ctx, "grill_start", arguments, answers(clarify.Answer{}, later))
		r.want(err == later, "%v", err)
		r.has(r.ask(chooses("Login"), "Q?"), `"rounds_used":1`)
	})
}

func TestFailedSaveIsNotReportedAsSaved(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.put(".dsh/grill-first/memory.json", "{broken")
		r.user(vagueTask)
		r.has(r.confirm(brief, chooses("Confirm and start")), `"confirmed":true`, `"history":false`, "save_error")
		r.has(strings.Join(r.session().Notices(), "\n"), "memory.json")
	})
}

// unsure returns a first message of which the local judge is unsure, and its verdict.
func unsure(t *testing.T) (string, bool) {
	for _, verb := range []string{"update", "add", "change", "fix", "clean up", "rework", "support"} {
		for _, object := range []string{"the export", "retries in the client", "the date format in reports", "logging in api/server.go", "the error message on login"} {
			if v := judge.Judge(verb+" "+object, judge.Options{}); !v.Sure {
				return verb + " " + object, v.Ask
			}
		}
	}
	t.Fatal("the judge is sure of everything")
	return "", false
}

func TestSecondOpinionDecidesAnUnsureCase(t *testing.T) {
	message, local := unsure(t)
	for name, test := range map[string]struct {
		opinion script
		closed  bool
	}{
		"ask":      {after(time.Second, says(`{"verdict":"ask"}`)), true},
		"go":       {after(time.Second, says("go")), false},
		"failure":  {fails(model.Server), local},
		"too slow": {after(10*time.Second, says(map[bool]string{true: "go", false: "ask"}[local])), local},
	} {
		t.Run(name, func(t *testing.T) {
			gated(t, "strict", func(r *rig) {
				r.opinion = test.opinion
				start := time.Now()
				r.user(message)
				r.step()
				r.bash("ls", "", 0)
				r.want(time.Since(start) < time.Second/2, "a read waited")
				held := r.write("a.css", "x").Action == gate.Deny
				r.want(time.Since(start) < 5100*time.Millisecond, "waited %v", time.Since(start))
				r.work.Wait()
				r.want(held == test.closed && r.status().GateClosed == held, "held: %v", held)
				r.want(len(r.opinions) == 1 && r.opinions[0].Effort == "off", "%+v", r.opinions)
			})
		})
	}
}

func TestWithReviewsOffTheLocalVerdictStands(t *testing.T) {
	message, local := unsure(t)
	gated(t, "strict", func(r *rig) {
		r.advisors["enabled"] = false
		r.user(message)
		r.work.Wait()
		r.want(len(r.opinions) == 0 && r.status().GateClosed == local, "%d second opinions", len(r.opinions))
	})
}

func TestLaterMessagesContinueTheWork(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.opinion = says(`{"verdict":"ask"}`)
		r.turn("a.css", "x")
		for _, message := range []string{"yes", "a bit bigger", "继续", "thanks"} {
			r.user(message)
			r.gateIs(gate.Allow)
		}
		r.answer("PREVIOUS-ANSWER")
		r.user("now redo the dashboard")
		r.gateIs(gate.Deny)
		r.has(flatten(r.opinions...), "PREVIOUS-ANSWER", "redo the dashboard")
	})
}
