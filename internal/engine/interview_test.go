package engine_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"spotter/internal/clarify"
	"spotter/internal/gate"
	"spotter/internal/session"
)

func TestYesToAnotherQuestionOpensNothing(t *testing.T) {
	for name, ask := range map[string]clarify.Asker{"dismissed card": answers(clarify.Answer{}, clarify.ErrDismissed), "no card": nil} {
		t.Run(name, func(t *testing.T) {
			gated(t, "strict", func(r *rig) {
				r.user(vagueTask)
				r.tool("grill_confirm", map[string]any{"requirements": "the page"}, ask)
				r.answer("I will not touch the page. Shall I first list what I found?")
				r.user("yes")
				r.gateIs(gate.Deny)
			})
		})
	}
}

func TestAnswerInTheChatIsNotOverruledByAnAssumption(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.user(vagueTask)
		r.ask(answers(clarify.Answer{}, clarify.ErrDismissed), "Which page?")
		r.user("the login page")
		r.lacks(r.confirm(brief, nil), "Assumed")
	})
}

func TestAgentCannotEraseTheConfirmedBrief(t *testing.T) {
	gated(t, "warn", func(r *rig) {
		r.user(vagueTask)
		r.confirm(brief, chooses("Confirm and start"))
		r.user("continue")
		r.tool("grill_start", map[string]any{"task": vagueTask}, nil)
		r.want(r.status().Confirmed, "the brief is gone")
	})
}

func TestLimitsCoverTheHostsOwnQuestions(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.clarify["maxRounds"] = 2
		r.user(vagueTask)
		hostAsks := func(questions int) gate.Action {
			call := session.Call{Name: "ask_user_question", Args: map[string]any{"questions": make([]any, questions)}}
			return r.call(session.Event{Call: call, Output: "Login"}, nil, nil).Action
		}
		r.want(hostAsks(4) == gate.Deny && hostAsks(3) == gate.Allow, "the limit on questions does not hold")
		summary := map[string]any{"task": vagueTask, "mode": "continue", "answer_summary": "the login page", "asked_dimensions": []string{"scope"}}
		r.has(r.tool("grill_start", summary, nil), `"rounds_used":1`)
		r.has(r.ask(answers(clarify.Answer{}, clarify.ErrDismissed), "Which colour?"), `"rounds_used":2`)
		r.want(hostAsks(1) == gate.Deny, "the limit on rounds does not hold")
		r.user("please ask me more")
		r.want(hostAsks(1) == gate.Allow, "the user cannot ask to go on")
	})
}

func TestNewTaskGetsItsOwnInterview(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.clarify["maxRounds"] = 1
		r.user(vagueTask)
		r.ask(chooses("Login"), "Which page?")
		newTask := map[string]any{"task": "add a payment system"}
		r.has(r.tool("grill_start", newTask, nil), `"rounds_used":1`)
		r.user("Forget that. Add a payment system")
		r.has(r.tool("grill_start", newTask, nil), `"rounds_used":0`, `"gate_state":"closed"`)
	})
}

func TestMemoryFollowsItsSettings(t *testing.T) {
	for _, test := range []struct {
		key           string
		value         any
		inRepo, known bool
	}{{"memoryScope", "project", true, true}, {"memoryScope", "global", false, true}, {"memoryEnabled", false, false, false}} {
		gated(t, "strict", func(r *rig) {
			r.clarify[test.key] = test.value
			r.user(vagueTask)
			r.confirm(brief, chooses("Confirm and start"))
			_, err := os.Stat(filepath.Join(r.info.Workspace, ".dsh", "grill-first", "memory.json"))
			r.want((err == nil) == test.inRepo, "%v: %v", test, err)
			r.info.ID = "s2"
			r.user(vagueTask)
			if result := r.ask(chooses("Login"), "Which page?"); test.known {
				r.has(result, "memory_context", "align the login form", "Use pnpm")
			} else {
				r.lacks(result, "memory_context")
			}
		})
	}
}

func TestResearchFollowsItsMode(t *testing.T) {
	github := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Connection", "close")
		_, _ = w.Write([]byte(`{"total_count":0,"items":[]}`))
	}))
	defer github.Close()
	t.Setenv("GITHUB_API_URL", github.URL)
	for mode, want := range map[string]string{"off": "disabled", "auto": "skipped", "always": "ok"} {
		gated(t, "warn", func(r *rig) {
			r.clarify["researchMode"] = mode
			r.has(r.tool("grill_research", map[string]any{"keywords": []string{"yaml"}, "applicable": false}, nil), `"status":"`+want+`"`)
		})
	}
}
