package direct

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/model"
	"spotter/internal/settings"
)

// The public addresses are checked from the inside, since no test may ask them.
func TestEndpoints(t *testing.T) {
	type entries = map[string]settings.Endpoint
	t.Setenv("ANTHROPIC_BASE_URL", "http://gateway/v1/")
	for _, c := range []struct {
		advisors settings.Advisors
		direct   settings.Direct
		want     []string
	}{
		{settings.Advisors{Provider: "deepseek-official"}, settings.Direct{},
			[]string{"deepseek-official https://api.deepseek.com/chat/completions DEEPSEEK_API_KEY true [deepseek-flash deepseek-v4-pro]"}},
		{settings.Advisors{Model: "OpenAI/gpt-5.4-mini:low"}, settings.Direct{},
			[]string{"OpenAI https://api.openai.com/v1/responses OPENAI_API_KEY true [gpt-5.4-mini gpt-6.1-sol gpt-6-luna gpt-5.6]"}},
		{settings.Advisors{Provider: "openai"}, settings.Direct{Providers: entries{"openai": {BaseURL: "http://local/v1"}}},
			[]string{"openai http://local/v1/chat/completions OPENAI_API_KEY false [gpt-6.1-sol gpt-6-luna gpt-5.6]"}},
		{settings.Advisors{Model: "local/a/b, anthropic/claude-opus-5"}, settings.Direct{Providers: entries{"local": {BaseURL: "http://local", APIKeyEnv: "MINE"}}}, []string{
			"local http://local/chat/completions MINE true [a/b]",
			"anthropic http://gateway/v1/messages ANTHROPIC_API_KEY true [claude-opus-5 claude-sonnet-5-6 claude-opus-5-5 claude-haiku-5-5]",
		}},
		{settings.Advisors{Provider: "deepseek"}, settings.Direct{Providers: entries{"deepseek-official": {BaseURL: "http://proxy"}}},
			[]string{"deepseek http://proxy/chat/completions DEEPSEEK_API_KEY true [deepseek-flash deepseek-v4-pro]"}},
		{settings.Advisors{}, settings.Direct{Providers: entries{
			"cheap": {API: "deepseek"}, "kimi": {API: "anthropic", BaseURL: "http://kimi"}, "nowhere": {API: "openai"},
		}}, []string{
			"cheap https://api.deepseek.com/chat/completions DEEPSEEK_API_KEY true [deepseek-flash deepseek-v4-pro]",
			"kimi http://kimi/v1/messages KIMI_API_KEY false []",
		}},
	} {
		var got []string
		for _, e := range endpointsOf(settings.Values{Advisors: c.advisors, Direct: c.direct}) {
			got = append(got, fmt.Sprintf("%s %s%s %s %t %v", e.id, e.baseURL, e.protocol.path(), e.keyVariables[min(1, len(e.keyVariables)-1)], e.needsKey, e.models))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func FuzzReplyCanBeSentBack(f *testing.F) {
	f.Add(`{"choices": [{"message": {"content": [1], "tool_calls": [{"function": {"arguments": null}}]}}]}`)
	f.Add(`{"status": "completed", "output": [null], "content": [{"type": "thinking"}, {"type": "tool_use"}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, p := range []protocol{chat{deepSeek: true}, responses{}, messages{}} {
			reply, err := p.decode([]byte(body))
			if err == nil && marshal(p.encode(model.Request{Messages: []model.Message{reply.Message}, CacheKey: "k"})) == nil {
				t.Errorf("%T cannot encode %+v", p, reply)
			}
		}
	})
}
