package direct_test

import (
	"errors"
	"net/http"
	"testing"

	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
)

func TestOnlyAChosenProviderIsReached(t *testing.T) {
	url := serveRaw(t, "openai", func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }).url
	t.Setenv("DEEPSEEK_BASE_URL", url)
	t.Setenv("DEEPSEEK_API_KEY", key)
	request := question("any", "")
	request.Provider = "deepseek"
	for name, v := range map[string]settings.Values{
		"nothing":             {},
		"a model alone":       {Advisors: settings.Advisors{Model: "deepseek-flash"}},
		"a name, no address":  {Advisors: settings.Advisors{Provider: "ollama", Model: "deepseek/r1"}},
		"unreadable settings": {Advisors: settings.Advisors{Provider: "deepseek"}, Direct: settings.Direct{Err: errors.New("broken")}},
	} {
		client := direct.New(v)
		if catalog, err := client.Catalog(t.Context()); len(catalog) != 0 || (err != nil) != (v.Direct.Err != nil) {
			t.Errorf("%s: %v, %v", name, catalog, err)
		}
		_, err := client.Complete(t.Context(), request)
		wantFailure(t, err, model.InvalidRequest, "")
	}
}

func TestLocalServerNeedsNoKeyAndGetsNone(t *testing.T) {
	p := serve(t, "openai", always(`{"choices": [{"message": {"content": "clean"}}]}`))
	guarded := serveRaw(t, "openai", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" || r.URL.String() != "/v1/chat/completions?api-version=1" {
			t.Errorf("%s %v", r.URL, r.Header)
		}
		w.WriteHeader(http.StatusUnauthorized)
	})
	t.Setenv("OPENAI_API_KEY", key)
	p.Client = direct.New(settings.Values{
		Advisors: settings.Advisors{Provider: "test", Model: "qwen3:8b", ReasoningEffort: "high"},
		Direct: settings.Direct{Providers: map[string]settings.Endpoint{
			"test":      {BaseURL: p.url},
			"lm-studio": {API: "openai", BaseURL: guarded.url + "/v1/chat/completions?api-version=1"},
		}},
	})
	request := question("", "high")
	p.ask(t, &request)
	p.wantSent(t, map[string]string{"model": `"qwen3:8b"`, "reasoning_effort": `"high"`})

	request.Provider, request.Model = "lm-studio", "any"
	_, err := p.Complete(t.Context(), request)
	wantFailure(t, err, model.Auth, "set SPOTTER_LM_STUDIO_API_KEY")
}

func TestMissingKeyNamesItsVariable(t *testing.T) {
	url := serveRaw(t, "openai", func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }).url
	for _, c := range []struct{ provider, setting, want string }{
		{"deepseek-official", "", "SPOTTER_DEEPSEEK_API_KEY"}, {"anthropic", "", "SPOTTER_ANTHROPIC_API_KEY"}, {"openai", "MY_KEY", "MY_KEY"},
	} {
		entries := map[string]settings.Endpoint{c.provider: {BaseURL: url, APIKeyEnv: c.setting}}
		v := settings.Values{Advisors: settings.Advisors{Provider: c.provider}, Direct: settings.Direct{Providers: entries}}
		wantFailure(t, errors.Join(direct.MissingKeys(v)...), model.Auth, "set "+c.want)
		_, err := direct.New(v).Complete(t.Context(), model.Request{Route: model.Route{Provider: c.provider}})
		wantFailure(t, err, model.Auth, "set "+c.want)
	}
}
