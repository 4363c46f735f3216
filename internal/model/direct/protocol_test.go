package direct_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"spotter/internal/model"
)

func oneOf(value gjson.Result, allowed ...string) bool {
	return !value.Exists() || slices.Contains(allowed, value.Str)
}

func deepSeek(r *http.Request, body gjson.Result) (string, error) {
	switch {
	case r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key:
		return "", errors.New("wrong path or key")
	case !oneOf(body.Get("reasoning_effort"), "low", "high", "max"), !oneOf(body.Get("tool_choice"), "none", "auto"):
		return "", errors.New("unsupported value")
	}
	for _, m := range body.Get(`messages.#(role=="assistant")#`).Array() {
		if body.Get("tools").Exists() && m.Get("reasoning_content").Type != gjson.String {
			return "", errors.New("the reasoning_content in the thinking mode must be passed back to the API")
		}
	}
	const usage = `"usage": {"prompt_tokens": 100, "completion_tokens": 7, "prompt_cache_hit_tokens": 64, "prompt_cache_miss_tokens": 36}`
	if body.Get("tool_choice").Str == "none" {
		return "\n\n" + `{"choices": [{"finish_reason": "stop", "message": {"content": "clean"}}], ` + usage + `}`, nil
	}
	return `{"choices": [{"finish_reason": "tool_calls", "message": {"content": null, "reasoning_content": "let me look", "tool_calls": [
		{"index": 0, "id": "a", "type": "function", "function": {"name": "read", "arguments": "{\"path\":\"a.go\"}"}},
		{"index": 1, "id": "b", "type": "function", "function": {"name": "read", "arguments": "{}"}}]}}], ` + usage + `}`, nil
}

const thinking = `{"type":"thinking","thinking":"","signature":"c2ln"}`

func anthropic(r *http.Request, body gjson.Result) (string, error) {
	switch {
	case r.URL.Path != "/v1/messages" || r.Header.Get("X-Api-Key") != key || r.Header.Get("Anthropic-Version") != "2023-06-01":
		return "", errors.New("wrong path or headers")
	case body.Get("max_tokens").Int() < 1, strings.Count(body.Raw, "cache_control") > 4, !body.Get("tools.0.input_schema").IsObject():
		return "", errors.New("invalid request")
	case body.Get("thinking").Exists() && strings.Contains(body.Get("model").Str, "4-5"):
		return "", errors.New("adaptive thinking is not supported on this model")
	case strings.Contains(body.Raw, `"text":""`):
		return "", errors.New("text content blocks must be non-empty")
	}
	turns := body.Get("messages").Array()
	for i, turn := range turns[:len(turns)-1] {
		calls := turn.Get(`content.#(type=="tool_use")#.id`).Raw
		if calls != turns[i+1].Get(`content.#(type=="tool_result")#.tool_use_id`).Raw {
			return "", errors.New("tool_use ids were found without tool_result blocks immediately after")
		}
		if calls != "[]" && body.Get("thinking").Exists() && turn.Get("content.0").Raw != thinking {
			return "", errors.New("thinking blocks cannot be modified")
		}
	}
	const usage = `"usage": {"input_tokens": 6, "cache_creation_input_tokens": 30, "cache_read_input_tokens": 64, "output_tokens": 7}`
	if body.Get("tool_choice.type").Str == "none" {
		return `{"stop_reason": "end_turn", "content": [{"type": "text", "text": "cle"}, {"type": "text", "text": "an"}], ` + usage + `}`, nil
	}
	return `{"stop_reason": "tool_use", "content": [` + thinking + `, {"type": "tool_use", "id": "a", "name": "read", "input": {"path":"a.go"}},
		{"type": "tool_use", "id": "b", "name": "read", "input": {}}], ` + usage + `}`, nil
}

func openAI(r *http.Request, body gjson.Result) (string, error) {
	switch {
	case r.URL.Path != "/v1/responses" || r.Header.Get("Authorization") != "Bearer "+key:
		return "", errors.New("wrong path or key")
	case len(body.Get("prompt_cache_key").Str) > 64, body.Get("tools.0.name").Str == "":
		return "", errors.New("invalid request")
	case !oneOf(body.Get("reasoning.effort"), "none", "low", "medium", "high"):
		return "", errors.New("unsupported effort")
	case body.Get(`input.#(id=="fc_a")`).Exists() && !body.Get(`input.#(id=="rs_1").encrypted_content`).Exists():
		return "", errors.New("a function_call was provided without its required reasoning item")
	case body.Get(`input.#(type=="function_call")#.call_id`).Raw != body.Get(`input.#(type=="function_call_output")#.call_id`).Raw:
		return "", errors.New("no tool output found for a function call")
	}
	const usage = `"error": null, "usage": {"input_tokens": 100, "input_tokens_details": {"cached_tokens": 64}, "output_tokens": 7}`
	if body.Get("tool_choice").Str == "none" {
		return `{"status": "completed", "output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "clean"}]}], ` + usage + `}`, nil
	}
	encrypted := ""
	if body.Get("include.0").Str == "reasoning.encrypted_content" {
		encrypted = `, "encrypted_content": "gAAA"`
	}
	return `{"status": "completed", "output": [{"type": "reasoning", "id": "rs_1", "summary": []` + encrypted + `},
		{"type": "function_call", "id": "fc_a", "call_id": "a", "name": "read", "arguments": "{\"path\":\"a.go\"}"},
		{"type": "function_call", "id": "fc_b", "call_id": "b", "name": "read", "arguments": "{}"}], ` + usage + `}`, nil
}

func TestToolLoop(t *testing.T) {
	for _, c := range []struct {
		api, model, otherModel string
		rules                  rules
		history, reasoning     string
		sent                   map[string]string
	}{
		{"deepseek", "deepseek-flash", "deepseek-v4-pro", deepSeek, "messages", "let me look",
			map[string]string{"thinking.type": `"enabled"`, "reasoning_effort": `"high"`, "max_tokens": "2000", "messages.0.content": `"Review."`}},
		{"responses", "gpt-5.6", "gpt-4.1", openAI, "input", "gAAA",
			map[string]string{"reasoning.effort": `"medium"`, "store": "false", "max_output_tokens": "2000", "instructions": `"Review."`}},
		{"anthropic", "claude-sonnet-5", "claude-haiku-4-5", anthropic, "messages", "c2ln", map[string]string{
			"thinking.type": `"adaptive"`, "output_config.effort": `"medium"`,
			"system.0.cache_control.type": `"ephemeral"`, "messages.4.content.0.cache_control.type": `"ephemeral"`,
		}},
	} {
		t.Run(c.api, func(t *testing.T) {
			p, request := serve(t, c.api, c.rules), question(c.model, "medium")
			first := p.ask(t, &request)
			calls := []model.ToolCall{{ID: "a", Name: "read", Arguments: `{"path":"a.go"}`}, {ID: "b", Name: "read", Arguments: "{}"}}
			if diff := cmp.Diff(calls, first.Message.Calls); diff != "" || first.Usage != (model.Usage{Uncached: 36, Cached: 64, Output: 7}) {
				t.Errorf("%s %+v", diff, first.Usage)
			}
			request.ToolsOff = true
			if got := p.ask(t, &request).Message; got.Text != "clean" || got.Role != model.Assistant {
				t.Errorf("%+v", got)
			}
			request.Messages = append(request.Messages, model.Message{Role: model.User, Text: "And now?"})
			p.ask(t, &request)
			p.wantSent(t, c.sent)
			p.wantGrowingHistory(t, c.history)

			request.Model = c.otherModel
			p.ask(t, &request)
			if !strings.Contains(p.bodies[2].Raw, c.reasoning) || strings.Contains(p.bodies[3].Raw, c.reasoning) {
				t.Error("reasoning must go back to the model that wrote it, and to no other")
			}
		})
	}
}

// wantGrowingHistory checks what a provider's cache needs: each request starts
// with the one before.
func (p *provider) wantGrowingHistory(t *testing.T, field string) {
	prefix := func(body gjson.Result) string {
		unmarked := strings.ReplaceAll(body.Get(field).Raw, `"cache_control":{"type":"ephemeral"},`, "")
		return body.Get("tools").Raw + strings.TrimSuffix(unmarked, "]")
	}
	for i, body := range p.bodies[1:] {
		if !strings.HasPrefix(prefix(body), prefix(p.bodies[i])) {
			t.Errorf("%s\ndoes not start with\n%s", prefix(body), prefix(p.bodies[i]))
		}
	}
}

func TestEffortsAndLimits(t *testing.T) {
	for _, c := range []struct {
		api, model, effort string
		rules              rules
		sent               map[string]string
	}{
		{"deepseek", "deepseek-flash", "off", deepSeek, map[string]string{"thinking.type": `"disabled"`, "reasoning_effort": ""}},
		{"deepseek", "deepseek-flash", "", deepSeek, map[string]string{"thinking": "", "reasoning_effort": "", "tool_choice": ""}},
		{"openai", "qwen3:8b", "low", deepSeek, map[string]string{"thinking": "", "reasoning_effort": "", "prompt_cache_key": "", "max_tokens": "2000"}},
		{"openai", "o4-mini", "", deepSeek, map[string]string{"max_tokens": "", "max_completion_tokens": "2000"}},
		{"responses", "gpt-5.6", "off", openAI, map[string]string{"reasoning.effort": `"none"`}},
		{"responses", "gpt-5-mini", "off", openAI, map[string]string{"reasoning.effort": `"low"`}},
		{"responses", "gpt-4.1", "low", openAI, map[string]string{"reasoning": "", "include": ""}},
		{"anthropic", "claude-opus-5", "off", anthropic, map[string]string{"output_config.effort": `"low"`}},
		{"anthropic", "claude-haiku-4-5", "low", anthropic, map[string]string{"thinking": "", "output_config": ""}},
	} {
		t.Run(c.model+" "+c.effort, func(t *testing.T) {
			p := serve(t, c.api, c.rules)
			p.ask(t, new(question(c.model, c.effort)))
			p.wantSent(t, c.sent)
		})
	}
}

func TestSingleRequestPaysForNoCache(t *testing.T) {
	p, request := serve(t, "anthropic", anthropic), question("claude-sonnet-5", "")
	request.CacheKey = ""
	request.Messages = append(request.Messages, model.Message{Role: model.Assistant}, model.Message{Role: model.User, Text: "Well?"})
	p.ask(t, &request)
	if body := p.bodies[0]; strings.Contains(body.Raw, "cache_control") || body.Get("messages.#").Int() != 1 {
		t.Error(body.Raw)
	}
}

func TestLocalServersQuirks(t *testing.T) {
	p := serve(t, "openai", always(`{"usage": null, "choices": [{"message": {"reasoning": "hm",
		"content": [{"type": "text", "text": "answer"}], "tool_calls": [
		{"function": {"name": "read", "arguments": {"path": "a.go"}}, "extra_content": {"signature":"c2ln"}},
		{"function": {"name": "read", "arguments": "{\"path\": "}}]}}]}`))
	request := question("local", "")
	got := p.ask(t, &request).Message
	if got.Text != "answer" || got.Calls[0].Arguments != `{"path":"a.go"}` || got.Calls[0].ID == got.Calls[1].ID {
		t.Errorf("%+v", got)
	}
	p.ask(t, &request)
	p.wantSent(t, map[string]string{
		"messages.2.reasoning": `"hm"`, "messages.2.reasoning_content": "",
		"messages.2.tool_calls.0.extra_content": `{"signature":"c2ln"}`, "messages.2.tool_calls.1.function.arguments": `"{}"`,
	})
}

func TestReasoningThatUsesAllRoomIsCutOff(t *testing.T) {
	for api, reply := range map[string]string{
		"deepseek":  `{"choices": [{"finish_reason": "length", "message": {"content": "", "reasoning_content": "so"}}], "usage": {"completion_tokens": 9}}`,
		"anthropic": `{"stop_reason": "max_tokens", "content": [` + thinking + `], "usage": {"output_tokens": 9}}`,
		"responses": `{"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": [{"type": "reasoning"}], "usage": {"output_tokens": 9}}`,
	} {
		got := serve(t, api, always(reply)).ask(t, new(question("any", "")))
		if !got.CutOff || got.Message.Text != "" || got.Message.Native != nil || got.Usage.Output != 9 {
			t.Errorf("%s: %+v", api, got)
		}
	}
}
