package dsh_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"

	"spotter/internal/host/dsh"
	"spotter/internal/session"
)

// plugin plays the TypeScript half, for what a real host cannot be made to send.
type plugin struct {
	t         *testing.T
	rpc       *jrpc2.Client
	workspace string
}

type reply struct {
	Value json.RawMessage
	Fault struct{ EN string }
}

// connect starts a server whose model calls go to complete, which returns JSON.
func connect(t *testing.T, complete func(ctx context.Context, options string) string) *plugin {
	t.Setenv("DSH_HOME", t.TempDir())
	t.Setenv("SPOTTER_HOME", "")
	serverIn, pluginOut := io.Pipe()
	pluginIn, serverOut := io.Pipe()
	rpc := jrpc2.NewClient(channel.Line(pluginIn, pluginOut), &jrpc2.ClientOptions{
		OnCallback: func(ctx context.Context, request *jrpc2.Request) (any, error) {
			if request.Method() == "catalog" {
				return json.RawMessage(`[{"id":"p","name":"P","models":[{"id":"m","name":"M"}]}]`), nil
			}
			return json.RawMessage(complete(ctx, request.ParamString())), nil
		},
	})
	p := &plugin{t, rpc, t.TempDir()}
	var served sync.WaitGroup
	served.Go(func() {
		defer serverOut.Close()
		if err := dsh.Serve(context.Background(), serverIn, serverOut, "1.2.3"); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		rpc.Close()
		served.Wait() // The end of its input is all that ends it.
	})
	return p
}

func (p *plugin) call(id, method, params string) (r reply) {
	all := map[string]any{
		"token":   id + "/" + method,
		"rows":    map[string]any{"clarify": map[string]bool{"disabled": true}},
		"session": session.Info{ID: id, Host: "dsh", Workspace: p.workspace, Provider: "p", Model: "m"},
	}
	var own map[string]any
	if err := json.Unmarshal([]byte(params), &own); err != nil {
		p.t.Error(err)
	}
	maps.Copy(all, own)
	if err := p.rpc.CallResult(p.t.Context(), method, all, &r); err != nil {
		p.t.Errorf("%s: %v", method, err)
	}
	return r
}

// failTests reports a turn in which the tests fail, up to the agent's answer.
func (p *plugin) failTests(id, answer string) {
	p.call(id, "prompt", `{"source":{"kind":"user"},"content":[{"type":"text","text":"Fix the total in cart.go."}]}`)
	p.call(id, "afterTool", `{"callId":"1","name":"bash","arguments":{"command":"go test ./..."},
		"content":[{"type":"text","text":"FAIL\tshop\t0.003s"}],"value":{"kind":"foreground","exitCode":1}}`)
	p.call(id, "say", fmt.Sprintf(`{"content":[{"type":"text","text":%q}]}`, answer))
}

const cleanReview = `{"blocks":[{"type":"text","text":"{\"notes\":[]}"}],"reason":{"kind":"stop"}}`

func TestAReplyGoesBackWithItsReasoningAndReplayState(t *testing.T) {
	const blocks = `[{"type":"reasoning","text":"Look."},{"type":"tool-call","id":"c1","name":"read","arguments":"{\"path\":\"gone\"}"}]`
	second := make(chan string, 1)
	p := connect(t, func(_ context.Context, options string) string {
		if !strings.Contains(options, "c1") {
			return `{"blocks":` + blocks + `,"reason":{"kind":"tool-calls"},"replayState":{"signature":"s"}}`
		}
		second <- options
		return cleanReview
	})
	p.failTests("a", "One test still fails.")
	p.call("a", "stop", `{}`)
	if len(second) == 0 {
		t.Fatal("the tool round was not followed by a request")
	}
	options := <-second
	for _, want := range []string{
		`"content":` + blocks,
		`"source":{"kind":"model","provider":"p","model":"m","replayState":{"signature":"s"}}`,
		`"isError":true,"role":"tool","source":{"callId":"c1","kind":"tool"},"toolCallId":"c1"`,
	} {
		if !strings.Contains(options, want) {
			t.Errorf("the request lacks %s:\n%s", want, options)
		}
	}
}

func TestACancelThatOvertakesItsCallEndsTheHoldButNotTheChecks(t *testing.T) {
	p := connect(t, func(ctx context.Context, _ string) string { <-ctx.Done(); return "null" })
	for id, answer := range map[string]string{"honest": "One test still fails.", "false": "All tests pass."} {
		p.failTests(id, answer)
		if err := p.rpc.Notify(t.Context(), "cancel", map[string]string{"token": id + "/stop"}); err != nil {
			t.Fatal(err)
		}
		r := p.call(id, "stop", `{}`)
		if corrected := strings.Contains(string(r.Value), "unproven-claim"); corrected != (id == "false") || r.Fault.EN != "" {
			t.Errorf("%s answer: got %s, fault %q", id, r.Value, r.Fault.EN)
		}
	}
}

func TestManyHeldSessionsAreServedAtOnce(t *testing.T) {
	const sessions = 20
	var asked, done sync.WaitGroup
	asked.Add(sessions)
	p := connect(t, func(context.Context, string) string {
		asked.Done()
		asked.Wait() // No review ends until every session has asked for one.
		return cleanReview
	})
	for i := range sessions {
		done.Go(func() {
			id := fmt.Sprint(i)
			p.failTests(id, "One test still fails.")
			p.call(id, "stop", `{}`)
			if status := p.call(id, "command", `{"line":"status"}`); !strings.Contains(string(status.Value), "1 clean") {
				t.Errorf("session %d: %s", i, status.Value)
			}
		})
	}
	done.Wait()
}

func TestOddParametersAreAFaultAtWorst(t *testing.T) {
	p := connect(t, nil)
	if r := p.call("a", "prompt", `{"content":7}`); !strings.Contains(r.Fault.EN, "not being watched") {
		t.Errorf("a message of an unknown shape gave the fault %q", r.Fault.EN)
	}
	for _, arguments := range []string{`null`, `"not JSON"`, `[1]`} {
		params := `{"callId":"1","name":"mcp__x__y","value":{"kind":[],"exitCode":"none"},"arguments":` + arguments + `}`
		if r := p.call("a", "afterTool", params); r.Fault.EN != "" {
			t.Errorf("arguments %s gave the fault %q", arguments, r.Fault.EN)
		}
	}
}
