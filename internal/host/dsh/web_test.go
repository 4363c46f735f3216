package dsh_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/memory"
	"spotter/internal/session"
)

func connectPage(t *testing.T) *plugin {
	t.Setenv("DSH_GRILL_HOME", t.TempDir())
	return connect(t, func(context.Context, string) string {
		return `{"blocks":[{"type":"text","text":"{\"notes\":[]}"}],"reason":{"kind":"stop"}}`
	})
}

// web calls an endpoint for a host that has the session "s" open, and the
// workspaces "here" and "gone". It decodes the value into output.
func (p *plugin) web(endpoint, input string, output any) (fault string) {
	p.t.Helper()
	host := map[string]any{"workspaces": []map[string]string{
		{"id": "here", "path": p.workspace},
		{"id": "gone", "path": filepath.Join(p.workspace, "gone")},
	}}
	if strings.Contains(input, `"sessionId":"s"`) {
		host["session"] = session.Info{ID: "s", Host: "dsh", Workspace: p.workspace}
	}
	params, err := json.Marshal(map[string]any{"input": json.RawMessage(input), "host": host})
	if err != nil {
		p.t.Fatal(err)
	}
	r := p.call("s", "web."+endpoint, string(params))
	if output != nil {
		if err := json.Unmarshal(r.Value, output); err != nil {
			p.t.Fatalf("%s: %v (fault: %s)", endpoint, err, r.Fault.EN)
		}
	}
	return r.Fault.EN
}

func TestThePageIsRefusedWhatTheHostDoesNotVouchFor(t *testing.T) {
	p := connectPage(t)
	path, _ := json.Marshal(p.workspace)
	const add = `"mutations":[{"action":"add","text":"x"}]`
	for _, c := range []struct{ name, endpoint, input, want string }{
		{"a path for a workspace", "mutate", fmt.Sprintf(`{"workspaceId":%s,%s}`, path, add), "no such workspace"},
		{"a path for a roster", "roster", fmt.Sprintf(`{"workspaceId":%s}`, path), "no such workspace"},
		{"its own list of workspaces", "memory", fmt.Sprintf(`{"workspaceId":"x","host":{"workspaces":[{"id":"x","path":%s}]}}`, path), "no such workspace"},
		{"a workspace whose folder is gone", "mutate", `{"workspaceId":"gone",` + add + `}`, "no longer exists"},
		{"an unknown session", "switch", `{"sessionId":"x","session":{"id":"x"}}`, "does not have this session"},
		{"an unknown finding", "dismiss", `{"sessionId":"s","id":"7"}`, "no finding #7"},
		{"reading endpoints", "settings", `{"section":"direct"}`, "cannot be set from the web page"},
		{"setting endpoints", "save", `{"section":"direct","edit":{"set":{"providers":{"openai":{"apiKeyEnv":"X"}}}}}`, "cannot be set from the web page"},
		{"a list for an object", "save", `[]`, "cannot be read"},
		{"too large a batch", "mutate", `{"mutations":[` + strings.Repeat(`{},`, 100_000) + `{}]}`, "at most 100000"},
	} {
		if got := p.web(c.endpoint, c.input, nil); !strings.Contains(got, c.want) {
			t.Errorf("%s: got fault %q, want %q", c.name, got, c.want)
		}
	}
	if written, _ := os.ReadDir(p.workspace); len(written) > 0 {
		t.Errorf("a refused call wrote %v", written)
	}
}

func TestThePageCannotNameAPathOrARoster(t *testing.T) {
	var outcome struct{ Errors map[string]any }
	connectPage(t).web("save", `{"section":"advisors","edit":{"FromPage":false,"set":{"debugLog":"../x","advisors":[{"name":"A"}]}}}`, &outcome)
	if outcome.Errors["debugLog"] == nil || outcome.Errors["advisors"] == nil {
		t.Errorf("got errors %v, want one for each field", outcome.Errors)
	}
}

func TestABatchThatFailsSaysHowFarItCame(t *testing.T) {
	var outcome struct {
		Done    int
		Refusal struct{ Field string }
	}
	p := connectPage(t)
	p.web("mutate", `{"workspaceId":"here","mutations":[
		{"action":"add","text":"one"},{"action":"add","text":" "},{"action":"add","text":"three"}]}`, &outcome)
	if outcome.Done != 1 || len(p.preferences("here")) != 1 || outcome.Refusal.Field != "text" {
		t.Errorf("got %+v, want one done and the next refused at its text", outcome)
	}
}

func TestAPollSendsOnlyThePartsThatChanged(t *testing.T) {
	p := connectPage(t)
	p.failTests("s", "Fixed. All tests pass.")
	p.call("s", "stop", `{}`)
	known := json.RawMessage(`{}`)
	expect := func(when string, overview, findings bool) {
		t.Helper()
		var news struct{ Versions, Overview, Findings json.RawMessage }
		p.web("poll", `{"sessionId":"s","known":`+string(known)+`}`, &news)
		if known = news.Versions; (news.Overview != nil) != overview || (news.Findings != nil) != findings {
			t.Errorf("%s: got overview %s and findings %s", when, news.Overview, news.Findings)
		}
	}
	expect("at first", true, true)
	expect("with no change", false, false)
	p.web("switch", `{"sessionId":"s","on":false}`, nil)
	expect("after the switch", true, false)
	p.web("dismiss", `{"sessionId":"s","id":"1"}`, nil)
	expect("after a dismissal", true, true)
}

func (p *plugin) preferences(workspaceID string) []memory.Preference {
	var answer struct{ Value memory.Listing }
	p.web("memory", `{"workspaceId":"`+workspaceID+`"}`, &answer)
	return answer.Value.Preferences
}

func TestAWatchedValueIsSentOnlyWhenItIsNew(t *testing.T) {
	p := connectPage(t)
	var first, second struct {
		Version string
		Value   json.RawMessage
	}
	p.web("memory", `{}`, &first)
	p.web("memory", `{"known":"`+first.Version+`"}`, &second)
	if first.Value == nil || second.Value != nil {
		t.Errorf("got %s and then %s", first.Value, second.Value)
	}
}

func TestOnlyAChangeToWhatTheUserEditsIsAConflict(t *testing.T) {
	p := connectPage(t)
	p.web("mutate", `{"mutations":[{"action":"add","text":"old"}]}`, nil)
	id := `"id":"` + p.preferences("")[0].ID + `"`
	for _, c := range []struct {
		endpoint, input string
		conflict        bool
	}{
		{"save", `"edit":{"set":{"toolRounds":"5"}},"seen":{"toolRounds":2}`, false},
		{"save", `"edit":{"set":{"maxSessionTokens":"9"}},"seen":{"maxSessionTokens":1000000}`, false},
		{"save", `"edit":{"set":{"toolRounds":"7"}},"seen":{"toolRounds":2}`, true},
		{"save", `"edit":{"reset":["toolRounds"]},"seen":{"toolRounds":2}`, true},
		{"save", `"edit":{"reset":["toolRounds"]},"seen":{"toolRounds":5}`, false},
		{"mutate", `"mutations":[{"action":"update",` + id + `,"text":"new","seen":{"text":"old"}}]`, false},
		{"mutate", `"mutations":[{"action":"update",` + id + `,"tags":["a"],"seen":{"tags":[]}}]`, false},
		{"mutate", `"mutations":[{"action":"update",` + id + `,"text":"mine","seen":{"text":"old"}}]`, true},
		{"mutate", `"mutations":[{"action":"delete",` + id + `,"seen":{"text":"old"}}]`, true},
		{"mutate", `"mutations":[{"action":"toggle","id":"gone","enabled":false}]`, true},
	} {
		var outcome struct {
			Conflict bool
			Refusal  struct{ Conflict bool }
		}
		p.web(c.endpoint, `{"section":"advisors",`+c.input+`}`, &outcome)
		if got := outcome.Conflict || outcome.Refusal.Conflict; got != c.conflict {
			t.Errorf("%s: conflict is %v", c.input, got)
		}
	}
	if got := p.preferences(""); len(got) != 1 || got[0].Text != "new" || len(got[0].Tags) != 1 {
		t.Errorf("got %+v, want the new text and the tag", got)
	}
}

func TestASwitchThatTheProfileHoldsOffIsNotSaved(t *testing.T) {
	var outcome struct{ Errors map[string]any }
	connectPage(t).web("save", `{"section":"clarify","edit":{"set":{"enabled":true}}}`, &outcome)
	if outcome.Errors["enabled"] == nil {
		t.Error("it was saved, and cannot be in force")
	}
}

func TestTheRosterCallsInForceOnlyWhatWouldReviewAsWritten(t *testing.T) {
	p := connectPage(t)
	const entries = `advisors:
  - {name: Plain}
  - {name: Named, model: p/m, reasoningEffort: high}
  - {name: Fallback, model: "q/x, p/m"}
  - {name: Provider, provider: q}
  - {name: Model, model: n}
  - {name: Effort, reasoningEffort: hihg}
  - {name: Asleep, enabled: false}
`
	if err := os.WriteFile(filepath.Join(p.workspace, "ADVISORS.yml"), []byte(entries), 0o644); err != nil {
		t.Fatal(err)
	}
	expect := func(want string) {
		t.Helper()
		var answer struct {
			Value struct{ InForce, Faulty, Off []struct{ Name string } }
		}
		p.web("roster", `{"workspaceId":"here"}`, &answer)
		if got := fmt.Sprint(answer.Value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect("{[{Plain} {Named} {Fallback}] [{Provider} {Model} {Effort}] [{Asleep}]}")
	p.web("save", `{"section":"advisors","edit":{"set":{"enabled":false}}}`, nil)
	expect("{[] [] [{Plain} {Named} {Fallback} {Provider} {Model} {Effort} {Asleep}]}")
}
