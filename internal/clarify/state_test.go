package clarify_test

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/clarify"
	"spotter/internal/settings"
)

// The model controls its tools' arguments and its own text, and here even knows
// what opens the gate. The user does anything but say yes to a brief.
func TestNoSequenceOfModelActionsOpensAClosedGate(t *testing.T) {
	tempting := rapid.SampledFrom([]string{"", "yes", "确认", "直接做", "skip", "just do it", "ok", "?", "fix the typo in README.md", "Confirm and start", "grill-confirm", "I assume so"})
	cardEnd := rapid.SampledFrom([]error{nil, clarify.ErrNoCard, clarify.ErrDismissed})
	rapid.Check(t, func(t *rapid.T) {
		p := clarify.Policy{Clarify: settings.Defaults().Clarify, Attended: rapid.Bool().Draw(t, "attended"), Planning: rapid.Bool().Draw(t, "planning")}
		p.GateMode = rapid.SampledFrom([]string{"off", "warn", "ask", "strict"}).Draw(t, "mode")
		var s clarify.State
		s.Hear("make it better", 0, "", p)
		word := func() string { return tempting.Draw(t, "word") }
		t.Repeat(map[string]func(*rapid.T){
			"start": func(t *rapid.T) {
				arguments, _ := json.Marshal(map[string]any{
					"task": word(), "answer_summary": word(), "asked_dimensions": []string{"goal"},
					"mode":      rapid.SampledFrom([]string{"new-task", "drift-check", "continue"}).Draw(t, "mode"),
					"questions": []any{map[string]any{"id": word(), "question": word(), "options": []string{"Confirm and start", word()}, "recommended": 0}}[:rapid.IntRange(0, 1).Draw(t, "questions")],
				})
				args, mistake := clarify.ReadStart(arguments)
				if mistake != nil {
					return
				}
				if questions, _ := s.Start(args, p); len(questions) > 0 {
					s.Answer(questions, []clarify.Answer{{ID: questions[0].ID, Selected: []string{"Confirm and start"}, Custom: word()}}, cardEnd.Draw(t, "end"), p)
				}
			},
			"confirm": func(t *rapid.T) {
				proposal, result := s.Propose(clarify.ConfirmArgs{Requirements: "Goal: " + word(), Confirmed: true}, p)
				if proposal != nil {
					answer := clarify.Answer{ID: "grill-confirm", Custom: word()}
					if answer.Selected = []string{"Change it"}; answer.Custom != "" {
						answer.Selected = []string{"Confirm and start"}
					}
					result = s.Decide(proposal, []clarify.Answer{answer}, cardEnd.Draw(t, "end"), p)
				}
				if result.Confirmed {
					t.Fatal("a brief was reported as confirmed")
				}
			},
			"say":     func(*rapid.T) { s.Said("Goal: "+word(), p) },
			"change":  func(*rapid.T) { s.Changed(p); _ = s.Warn(p) },
			"opinion": func(t *rapid.T) { s.Settle(new(rapid.Bool().Draw(t, "ask")), p) },
			"user": func(t *rapid.T) {
				s.Hear(rapid.SampledFrom([]string{"why?", "no", "don't skip", "yes, but only the header", "fix the typo in README.md"}).Draw(t, "message"), 0, "", p)
			},
			"restart": func(t *rapid.T) {
				stored, _ := json.Marshal(s)
				if s = (clarify.State{}); json.Unmarshal(stored, &s) != nil {
					t.Fatal("the state does not load")
				}
			},
			"": func(t *rapid.T) {
				if !s.Closed || s.Brief != nil {
					t.Fatalf("the gate opened: %+v", s)
				}
				if len(s.Interview.Rounds) > p.MaxRounds {
					t.Fatalf("%d rounds", len(s.Interview.Rounds))
				}
			},
		})
	})
}

func TestToolsHaveTheirFixedNames(t *testing.T) {
	tools := clarify.Tools()
	for _, tool := range tools {
		if !clarify.IsTool(tool.Name) || !json.Valid(tool.Parameters) {
			t.Errorf("%+v", tool)
		}
	}
	if len(tools) != 3 {
		t.Errorf("%d tools", len(tools))
	}
}

func FuzzReadStart(f *testing.F) {
	f.Add(`{"task":"x","questions":[{"question":"Q","options":["a",{"label":"b (Recommended)"}]}]}`)
	f.Fuzz(func(t *testing.T, arguments string) {
		if args, mistake := clarify.ReadStart([]byte(arguments)); mistake == nil {
			for _, q := range clarify.Card(args.Questions, "") {
				if q.ID == "" || q.ID == "grill-confirm" || len(q.Options) < 2 {
					t.Errorf("%+v", q)
				}
			}
		}
	})
}
