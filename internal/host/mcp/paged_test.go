package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/host/codex"
	"spotter/internal/host/hook"
	"spotter/internal/host/mcp"
	"spotter/internal/store"
	"spotter/internal/text"
)

// inCodex calls a tool, and fills its forms with the replies in turn. It returns
// the result, and the fields that were shown, each of which is a screen.
func inCodex(t *testing.T, tool, arguments string, replies ...map[string]any) (result string, screens []string) {
	home := store.Home{User: t.TempDir(), Dsh: t.TempDir(), Spotter: t.TempDir()}
	t.Setenv("SPOTTER_ATTENDED", "1")
	t.Setenv("DSH_GRILL_HOME", home.Dsh)
	payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"hook_event_name":"PreToolUse","tool_name":"mcp__spotter__%s","tool_use_id":"c"}`, t.TempDir(), tool)
	must(t, hook.Run(t.Context(), codex.Host{}, home, text.English, strings.NewReader(payload), io.Discard))

	fill := func(_ context.Context, r *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		fields := r.Params.RequestedSchema.(map[string]any)["properties"].(map[string]any)
		screens = append(screens, slices.Sorted(maps.Keys(fields))...)
		if len(replies) == 0 {
			return &sdk.ElicitResult{Action: "cancel"}, nil
		}
		reply := replies[0]
		replies = replies[1:]
		return &sdk.ElicitResult{Action: "accept", Content: reply}, nil
	}
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	_, err := mcp.NewServer(home, "test").Connect(t.Context(), serverEnd, nil)
	must(t, err)
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{ElicitationHandler: fill}).Connect(t.Context(), clientEnd, nil)
	must(t, err)
	defer client.Close()
	reply, err := client.CallTool(t.Context(), &sdk.CallToolParams{
		Meta: sdk.Meta{"sessionId": "s", "callId": "c"}, Name: tool, Arguments: json.RawMessage(arguments),
	})
	must(t, err)
	return strings.Join(strings.Fields(reply.Content[0].(*sdk.TextContent).Text), " "), screens
}

func TestCodexShowsNoNeedlessScreen(t *testing.T) {
	const questions = `{"task":"x","questions":[
		{"question":"One?","options":["a","b"],"recommended":"a"},{"question":"Two?","options":["c","d"],"recommended":"d"}]}`
	const proposal = `{"requirements":"Goal: x"}`
	choice := func(label string) map[string]any { return map[string]any{"q1": label} }
	words := map[string]any{"q1_words": "purple"}
	for name, c := range map[string]struct {
		tool, arguments string
		replies         []map[string]any
		screens         int
		want            string
	}{
		"two choices":       {"grill_start", questions, []map[string]any{choice("b"), choice("c")}, 2, `One? → b\nTwo? → c`},
		"take all":          {"grill_start", questions, []map[string]any{choice(text.TakeAll.EN)}, 1, `One? → a\nTwo? → d`},
		"own words":         {"grill_start", questions, []map[string]any{choice("(other)"), words, choice("c")}, 3, `One? → purple\nTwo? → c`},
		"closed after one":  {"grill_start", questions, []map[string]any{choice("b")}, 2, `"answer": "One? → b"`},
		"a yes":             {"grill_confirm", proposal, []map[string]any{choice(text.ConfirmYes.EN)}, 1, `"confirmed": true`},
		"a change":          {"grill_confirm", proposal, []map[string]any{choice(text.ConfirmChange.EN), words}, 2, `"feedback": "purple"`},
		"a change, unnamed": {"grill_confirm", proposal, []map[string]any{choice(text.ConfirmChange.EN)}, 2, "changes-requested"},
	} {
		result, screens := inCodex(t, c.tool, c.arguments, c.replies...)
		if len(screens) != c.screens || !strings.Contains(result, c.want) {
			t.Errorf("%s: %v gave %s", name, screens, result)
		}
	}
}
