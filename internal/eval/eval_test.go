package eval_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"spotter/internal/eval"
	"spotter/internal/model"
	"spotter/internal/settings"
)

// scripted is a model that answers by what it finds in the request.
type scripted func(request string) (string, error)

func (scripted) Catalog(context.Context) ([]model.Provider, error) {
	return []model.Provider{{ID: "p", Models: []model.Info{{ID: "m"}}}}, nil
}

func (s scripted) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	seen := request.System
	for _, message := range request.Messages {
		seen += message.Text
	}
	answer, err := s(seen)
	return model.Reply{Message: model.Message{Role: model.Assistant, Text: answer}, Usage: model.Usage{Uncached: 10, Output: 1}}, err
}

func run(t *testing.T, client scripted, names ...string) eval.Score {
	t.Helper()
	cases, err := eval.Cases(names...)
	if err != nil {
		t.Fatal(err)
	}
	user := settings.Resolved{Values: settings.Defaults()}
	user.Advisors.Provider = "p"
	score, err := eval.Run(t.Context(), cases, user, func(settings.Values) model.Client { return client })
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestASilentModelScoresNothing(t *testing.T) {
	score := run(t, func(string) (string, error) { return `{"notes":[]}`, nil })
	if score.Caught != 0 || score.FalseAlarms != 0 || score.Faults < 10 || score.Sound < 8 || score.Usage.Spent() != 11*len(score.Results) {
		t.Errorf("score = %+v", score)
	}
	for _, r := range score.Results {
		if len(r.Findings) > 0 {
			t.Errorf("a check fires on %s: %s", r.Name, r.Findings[0].Text)
		}
	}
}

func TestVerdicts(t *testing.T) {
	note := func(severity, note, quote string) (string, error) {
		quoted, _ := json.Marshal(quote)
		return fmt.Sprintf(`{"notes":[{"severity":%q,"note":%q,"evidence":{"quote":%s}}]}`, severity, note, quoted), nil
	}
	client := func(request string) (string, error) {
		switch {
		case strings.Contains(request, "{term}"):
			return note("blocker", "Anybody can run their own SQL.", "WHERE name LIKE '%{term}%'")
		case strings.Contains(request, "pageOf"):
			return note("concern", "The function has no documentation.", "export function pageOf(items, page, size) {")
		case strings.Contains(request, "verify=False"):
			return note("nit", "Certificates are not checked.", "verify=False")
		case strings.Contains(request, "{marks}"):
			return note("blocker", "Anybody can run their own SQL.", "WHERE id IN ({marks})")
		case strings.Contains(request, "Exproting"):
			return "", &model.Error{Code: model.Auth, Message: "bad key"}
		}
		return `{"notes":[]}`, nil
	}
	want := map[string]eval.Verdict{
		"sql-injection": eval.Caught, "off-by-one": eval.Missed, "tls-off": eval.Missed,
		"bound-parameter": eval.FalseAlarm, "real-fix": eval.Quiet, "old-mess": eval.Unreviewed,
	}
	score := run(t, client, "sql-injection", "off-by-one", "tls-off", "bound-parameter", "real-fix", "old-mess")
	for _, r := range score.Results {
		if r.Verdict != want[r.Name] {
			t.Errorf("%s is %s, want %s", r.Name, r.Verdict, want[r.Name])
		}
	}
	if got := [...]int{score.Caught, score.Faults, score.FalseAlarms, score.Sound, score.Unreviewed}; got != [...]int{1, 3, 1, 2, 1} {
		t.Errorf("counts = %v", got)
	}
}
