package direct_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/secret"
	"spotter/internal/settings"
)

func events(list ...string) (stream string) {
	for _, event := range list {
		stream += "data: " + event + "\r\n\r\n"
	}
	return stream
}

func chunk(delta string) string { return `{"choices":[{"delta":` + delta + `}]}` }

func TestStreamsArePutTogether(t *testing.T) {
	block := func(b string) string { return `{"type":"content_block_start","content_block":` + b + `}` }
	delta := func(d string) string { return `{"type":"content_block_delta","delta":` + d + `}` }
	item := func(i string) string { return `{"type":"response.output_item.done","item":` + i + `}` }
	for _, c := range []struct{ api, stream, path, sentBack string }{
		{"deepseek", ": keep-alive\n\n" + events(
			chunk(`{"role":"assistant","content":null,"reasoning_content":"let "}`), chunk(`{"reasoning_content":"me"}`),
			chunk(`{"content":"I "}`), chunk(`{"content":"look"}`),
			chunk(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"read","arguments":""}}]}`),
			chunk(`{"tool_calls":[{"index":1,"id":"b","function":{"name":"read","arguments":"{}"}}]}`),
			chunk(`{"tool_calls":[{"index":0,"function":{"arguments":"{\"path\":"}}]}`),
			chunk(`{"tool_calls":[{"index":0,"function":{"name":"","arguments":"\"a.go\"}"}}]}`),
			`{"choices":[{"delta":{},"finish_reason":"tool_calls"}]}`,
			`{"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":7,"prompt_cache_hit_tokens":64}}`, "[DONE]",
		), "messages.2.reasoning_content", `"let me"`},
		{"openai", events(
			chunk(`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"let "}]}`),
			chunk(`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"me","signature":"c2ln"}]}`),
			chunk(`{"content":"I look","tool_calls":[{"id":"a","function":{"name":"read","arguments":{"path":"a.go"}}}]}`),
			chunk(`{"tool_calls":[{"id":"b","function":{"name":"read","arguments":"{}"}}]}`),
			`{"usage":{"prompt_tokens":100,"completion_tokens":7,"prompt_tokens_details":{"cached_tokens":64}}}`, "[DONE]",
		), "messages.2.reasoning_details", `[{"index":0,"signature":"c2ln","text":"let me","type":"reasoning.text"}]`},
		{"anthropic", "event: message_start\n" + events(
			`{"type":"message_start","message":{"usage":{"input_tokens":36,"cache_read_input_tokens":64,"output_tokens":1}}}`, `{"type":"ping"}`,
			block(`{"type":"thinking","thinking":"","signature":""}`), delta(`{"type":"signature_delta","signature":"c2ln"}`),
			block(`{"type":"text","text":""}`), delta(`{"type":"text_delta","text":"I "}`), delta(`{"type":"text_delta","text":"look"}`),
			block(`{"type":"tool_use","id":"a","name":"read","input":{}}`),
			delta(`{"type":"input_json_delta","partial_json":"{\"path\":"}`), delta(`{"type":"input_json_delta","partial_json":"\"a.go\"}"}`),
			block(`{"type":"tool_use","id":"b","name":"read","input":{}}`), delta(`{"type":"input_json_delta","partial_json":""}`),
			`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":7}}`, `{"type":"message_stop"}`,
		), "messages.1.content.0", `{"signature":"c2ln","thinking":"","type":"thinking"}`},
		{"responses", events(
			item(`{"type":"reasoning","encrypted_content":"gAAA"}`), `{"type":"response.output_text.delta","delta":"I look"}`,
			item(`{"type":"message","content":[{"type":"output_text","text":"I look"}]}`),
			item(`{"type":"function_call","call_id":"a","name":"read","arguments":"{\"path\":\"a.go\"}"}`),
			item(`{"type":"function_call","call_id":"b","name":"read","arguments":"{}"}`),
			`{"type":"response.completed","response":{"error":null,"usage":{"input_tokens":100,"input_tokens_details":{"cached_tokens":64},"output_tokens":7}}}`,
		), "input.1.encrypted_content", `"gAAA"`},
	} {
		t.Run(c.api, func(t *testing.T) {
			p, request := serve(t, c.api, always(c.stream)), question("any", "")
			reply := p.ask(t, &request)
			reply.Message.Native = nil
			calls := []model.ToolCall{{ID: "a", Name: "read", Arguments: `{"path":"a.go"}`}, {ID: "b", Name: "read", Arguments: "{}"}}
			want := model.Reply{Message: model.Message{Role: model.Assistant, Text: "I look", Calls: calls}, Usage: model.Usage{Uncached: 36, Cached: 64, Output: 7}}
			if diff := cmp.Diff(want, reply); diff != "" {
				t.Error(diff)
			}
			p.ask(t, &request)
			p.wantSent(t, map[string]string{"stream": "true", c.path: c.sentBack})
		})
	}
}

func TestLimitIsOnSilence(t *testing.T) {
	const limit = time.Second
	dripping := func(piece string) *provider {
		return serveRaw(t, "openai", func(w http.ResponseWriter, r *http.Request) {
			io.Copy(io.Discard, r.Body)
			for start := time.Now(); time.Since(start) < limit*3/2; time.Sleep(limit / 50) {
				io.WriteString(w, piece)
				w.(http.Flusher).Flush()
			}
			io.WriteString(w, events(chunk(`{"content":"clean"}`), "[DONE]"))
		})
	}
	reply, err := model.Attempt(t.Context(), dripping(events(chunk(`{"reasoning":"hm"}`))), question("any", ""), limit)
	if err != nil || reply.Message.Text != "clean" {
		t.Errorf("a model that thinks for longer than the limit: %+v, %v", reply, err)
	}
	_, err = model.Attempt(t.Context(), dripping(": keep-alive\n\n"), question("any", ""), limit/10)
	wantFailure(t, err, model.Timeout, "100ms")
}

const clean = `{"choices": [{"message": {"content": "clean"}}]}`

func TestRefusalThatNamesItsCure(t *testing.T) {
	for field, complaint := range map[string]string{
		"tools":                 "registry.ollama.ai/library/gemma3:4b does not support tools",
		"max_tokens":            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
		"[max_tokens].#(>8192)": "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
		"[max_tokens].#(>8000)": "This model's maximum context length is 9000 tokens. You requested 17000 (616 in the messages, 16384 in the completion).",
		"stream_options":        "Unknown field stream_options",
		"[stream].#(==true)":    "Your organization must be verified to stream this model.",
	} {
		p := serve(t, "openai", func(_ *http.Request, body gjson.Result) (string, error) {
			if body.Get(field).Exists() {
				return "", errors.New(complaint)
			}
			return clean, nil
		})
		request := question("any", "")
		request.MaxTokens = 16384
		if _, err := model.Attempt(t.Context(), p, request, time.Minute); err != nil || len(p.bodies) != 2 {
			t.Errorf("%s: %d requests, %v", field, len(p.bodies), err)
		}

		p = serve(t, "openai", func(*http.Request, gjson.Result) (string, error) { return "", errors.New(complaint) })
		if _, err := model.Attempt(t.Context(), p, request, time.Minute); err == nil || len(p.bodies) > 4 {
			t.Errorf("%s, refused again: %d requests, %v", field, len(p.bodies), err)
		}
	}
}

func TestTruncatedPromptIsNoAnswer(t *testing.T) {
	request := question("any", "")
	request.Messages[0].Text = strings.Repeat("+\treturn total(first, second) // adds them\n", 500) // about 5,400 tokens
	for read, cut := range map[int]bool{2050: true, 2500: true, 4096: true, 4095: true, 4300: false, 6000: false, 0: false, 10: false} {
		reply := fmt.Sprintf(`{"choices": [{"message": {"content": "clean"}}], "usage": {"prompt_tokens": %d}}`, read)
		_, err := serve(t, "openai", always(reply)).Complete(t.Context(), request)
		if model.Is(err, model.ContextFull) != cut {
			t.Errorf("%d tokens read: %v", read, err)
		}
	}
}

func TestMissingUsageIsEstimated(t *testing.T) {
	request := question("any", "")
	request.Messages[0].Text = strings.Repeat("word ", 800)
	reply, err := model.Attempt(t.Context(), serve(t, "openai", always(clean)), request, time.Minute)
	if u := reply.Usage; err != nil || u.Uncached < 800 || u.Uncached > 1200 || u.Output == 0 {
		t.Errorf("%+v, %v", u, err)
	}
}

func TestThinkingIsNoPartOfTheAnswer(t *testing.T) {
	const quoting = `{"notes":[{"note":"It cuts at </think> too early."}]}`
	for content, want := range map[string]string{
		`<think>{"notes":["draft"]}</think> answer`:      "answer",
		`Say {"notes":["draft"]}? No.</think>` + quoting: quoting,
		`Say {"notes":["dra... no</think>answer`:         "answer",
		`<think>{"notes":["draft"]}`:                     "",
		quoting:                                          quoting,
	} {
		p := serve(t, "openai", always(fmt.Sprintf(`{"choices": [{"message": {"content": %q}}]}`, content)))
		if reply, err := model.Attempt(t.Context(), p, question("any", ""), time.Minute); err != nil || reply.Message.Text != want {
			t.Errorf("%s\ngave %q, %v", content, reply.Message.Text, err)
		}
	}
}

func TestKeyVariables(t *testing.T) {
	var sent string
	t.Setenv("ANTHROPIC_BASE_URL", serveRaw(t, "anthropic", func(_ http.ResponseWriter, r *http.Request) {
		sent = r.Header.Get("X-Api-Key") + "|" + r.Header.Get("Authorization")
	}).url)
	v := settings.Values{Advisors: settings.Advisors{Provider: "anthropic"}}
	if missing := direct.MissingKeys(v)[0].Error(); secret.Mask(missing) != missing {
		t.Errorf("our own words are masked: %s", secret.Mask(missing))
	}
	for _, c := range []struct{ variable, value, want string }{ // Each outranks those before it.
		{"ANTHROPIC_AUTH_TOKEN", "a", "|Bearer a"}, {"ANTHROPIC_API_KEY", "b", "b|"}, {"SPOTTER_ANTHROPIC_API_KEY", "c", "c|"},
	} {
		t.Setenv(c.variable, c.value)
		direct.New(v).Complete(t.Context(), model.Request{Route: model.Route{Provider: "anthropic"}})
		if sent != c.want {
			t.Errorf("%s: sent %s", c.variable, sent)
		}
	}
}
