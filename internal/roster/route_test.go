package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/settings"
)

var (
	agent   = model.Route{Provider: "deepseek-official", Model: "pro", Effort: "max"}
	catalog = []model.Provider{
		{ID: "deepseek-official", Models: []model.Info{{ID: "flash", Efforts: []string{"off", "high", "max"}}, {ID: "pro", Efforts: []string{"off", "high", "max"}}}},
		{ID: "acme", Models: []model.Info{{ID: "m1", Efforts: []string{"low", "medium", "high"}}, {ID: "plain"}}},
		{ID: "router", Models: []model.Info{{ID: "meta/llama"}, {ID: "router/auto"}}},
		{ID: "local"},
	}
)

func describe(a roster.Advisor, s settings.Advisors, agent model.Route, catalog []model.Provider) string {
	route, warning, ok := a.Route(s, agent, catalog)
	got := "nowhere"
	if ok {
		got = strings.TrimSpace(fmt.Sprint(route.Provider, " ", route.Model, " ", route.Effort))
	}
	if warning != nil {
		got += ", warned"
	}
	return got
}

func TestRoute(t *testing.T) {
	type shared = settings.Advisors
	for _, test := range []struct {
		entry  string
		shared shared
		want   string
	}{
		{"", shared{}, "deepseek-official pro"},
		{"", shared{Model: "acme/m1", ReasoningEffort: "LOW"}, "acme m1 low"},
		{"", shared{Provider: "acme"}, "acme m1"},
		{"", shared{Provider: "gone", Model: "x"}, "deepseek-official pro, warned"},
		{"model: flash", shared{}, "deepseek-official flash"},
		{"model: deepseek/flash:low", shared{}, "deepseek-official flash high"},
		{"model: 'ACME/m1:xhigh'", shared{ReasoningEffort: "low"}, "acme m1 high"},
		{"model: 'acme/plain:high'", shared{}, "acme plain"},
		{"model: 'acme/unlisted:low'", shared{}, "acme unlisted low"},
		{"model: acme/m1", shared{Provider: "gone"}, "acme m1"},
		{"model: router/Acme/M1", shared{}, "router Acme/M1"},
		{"model: 'local/m1:0425:max'", shared{}, "local m1:0425"},
		{"model: 'local/m1:8b'", shared{}, "local m1:8b"},
		{"model: 'gone/a:high, acme/m1:medium, local/b'", shared{}, "acme m1 medium"},
		{"model: 'my-proxy/m1:high'", shared{}, "deepseek-official pro high, warned"},
		{"model: my-proxy/m1", shared{Model: "acme/plain"}, "acme plain, warned"},
		{"model: '@advisor'", shared{Model: "acme/m1"}, "acme m1"},
		{"provider: router, model: meta/llama", shared{}, "router meta/llama"},
		{"provider: router, model: router/auto", shared{}, "router router/auto"},
		{"provider: acme, model: acme/m1", shared{}, "acme m1"},
		{"model: meta/llama", shared{Provider: "router"}, "router meta/llama"},
		{"provider: local", shared{}, "local pro"},
		{"provider: acme", shared{Model: "acme/plain"}, "acme plain"},
		{"provider: acme", shared{Model: "x"}, "acme x"},
		{"reasoningEffort: none", shared{}, "deepseek-official pro off"},
		{"reasoningEffort: false", shared{}, "deepseek-official pro"},
		{"reasoningEffort: hihg", shared{}, "deepseek-official pro, warned"},
	} {
		a := newWorld(t, files{"repo/WATCHDOG.yml": "advisors: [{name: A, " + test.entry + "}]"}).load().Advisors[0]
		if got := describe(a, test.shared, agent, catalog); got != test.want {
			t.Errorf("{%s} with %s/%s: got %q, want %q", test.entry, test.shared.Provider, test.shared.Model, got, test.want)
		}
	}
}

func TestRouteWithNoAgent(t *testing.T) {
	for _, test := range []struct{ provider, want string }{
		{"", "nowhere"},
		{"deepseek", "deepseek-official flash"},
		{"local", "nowhere, warned"},
		{"gone", "nowhere, warned"},
	} {
		if got := describe(roster.Advisor{}, settings.Advisors{Provider: test.provider}, model.Route{}, catalog); got != test.want {
			t.Errorf("%q: got %q, want %q", test.provider, got, test.want)
		}
	}
}

func TestTheAgentsRouteNeedsNoCatalogue(t *testing.T) {
	if got := describe(roster.Advisor{}, settings.Advisors{Model: "deepseek/flash"}, agent, nil); got != "deepseek-official flash" {
		t.Errorf("got %q", got)
	}
}
