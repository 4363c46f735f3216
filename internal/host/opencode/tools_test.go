package opencode

import (
	"testing"

	"github.com/tidwall/gjson"

	"spotter/internal/gate"
	"spotter/internal/host/hook"
	"spotter/internal/settings"
)

func TestWhatAClosedGateHolds(t *testing.T) {
	for _, c := range []struct {
		tool, input    string
		planning, held bool
	}{
		{"task", `{"subagent_type": "general"}`, false, true},
		{"task", `{"subagent_type": "explore"}`, false, false},
		{"task", `{"subagent_type": "general", "command": "review"}`, false, false},
		{"write", `{"filePath": "/p/.opencode/plans/a.md"}`, true, false},
		{"write", `{"filePath": "/p/.opencode/plans/a.md"}`, false, true},
		{"write", `{"filePath": "/p/.opencode/plans/../plugins/a.ts"}`, true, true},
		{"spotter_grill_confirm", `{}`, false, false},
		{"other_grill_confirm", `{}`, false, true},
	} {
		x := &hook.Exchange{}
		x.Info.Planning = c.planning
		call := Host{}.Call(x, hook.Tool{Name: c.tool, Input: gjson.Parse(c.input)})
		if held := gate.Classify(call, settings.Clarify{}).Change; held != c.held {
			t.Errorf("%+v: held is %v", c, held)
		}
	}
}
