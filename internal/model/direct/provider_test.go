package direct_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
)

// No scanner knows this key's form, so only the client can keep it out of errors.
const key = "plain" + "looking" + "word"

// TestMain keeps the developer's own keys and addresses out of the tests.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasSuffix(name, "_API_KEY") || name == "ANTHROPIC_AUTH_TOKEN" || strings.HasSuffix(name, "_BASE_URL") {
			os.Unsetenv(name)
		}
	}
	m.Run()
}

// provider is a server on loopback, with a client that has chosen it.
type provider struct {
	model.Client
	url    string
	bodies []gjson.Result
}

// rules answer one request. An error is a documented refusal, with status 400.
type rules func(r *http.Request, body gjson.Result) (string, error)

func serve(t *testing.T, api string, answer rules) *provider {
	p := new(provider)
	*p = *serveRaw(t, api, func(w http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		p.bodies = append(p.bodies, gjson.ParseBytes(data))
		reply, err := answer(r, gjson.ParseBytes(data))
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			reply = fmt.Sprintf(`{"error": {"type": "invalid_request_error", "message": %q}}`, err)
		}
		io.WriteString(w, reply)
	})
	return p
}

func serveRaw(t *testing.T, api string, handler http.HandlerFunc) *provider {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("TEST_KEY", key+"\n")
	var v settings.Values
	v.Direct.Providers = map[string]settings.Endpoint{"test": {API: api, BaseURL: server.URL + "/v1/", APIKeyEnv: "TEST_KEY"}}
	return &provider{Client: direct.New(v), url: server.URL}
}

func always(reply string) rules {
	return func(*http.Request, gjson.Result) (string, error) { return reply, nil }
}

func question(name, effort string) model.Request {
	return model.Request{
		Route:  model.Route{Provider: "test", Model: name, Effort: effort},
		System: "Review.", MaxTokens: 2000, CacheKey: strings.Repeat("session/advisor", 9),
		Messages: []model.Message{{Role: model.User, Text: "Look at a.go"}},
		Tools:    []model.Tool{{Name: "read", Description: "Read a file.", Parameters: json.RawMessage(`{"type":"object"}`)}},
	}
}

// ask sends a request and adds the reply to its history, by way of JSON as a
// history on disk goes, with a result for each call.
func (p *provider) ask(t *testing.T, r *model.Request) model.Reply {
	t.Helper()
	reply, err := p.Complete(t.Context(), *r)
	if err != nil {
		t.Fatal(err)
	}
	var stored model.Message
	if data, err := json.Marshal(reply.Message); errors.Join(err, json.Unmarshal(data, &stored)) != nil {
		t.Fatalf("%+v cannot be stored", reply)
	}
	r.Messages = append(r.Messages, stored)
	for _, call := range stored.Calls {
		r.Messages = append(r.Messages, model.Message{Role: model.ToolResult, CallID: call.ID, Text: "package a"})
	}
	return reply
}

// wantSent compares parts of the last request with JSON; "" is for an absent one.
func (p *provider) wantSent(t *testing.T, want map[string]string) {
	t.Helper()
	for path, value := range want {
		if got := p.bodies[len(p.bodies)-1].Get(path).Raw; got != value {
			t.Errorf("%s is %s, want %s", path, got, value)
		}
	}
}

func wantFailure(t *testing.T, err error, code model.Code, says string) *model.Error {
	t.Helper()
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || failure.Code != code || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), key) {
		t.Fatalf("got %v, want %s with %q", err, code, says)
	}
	return failure
}
