package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"spotter/internal/host/claude"
	"spotter/internal/host/hook"
	"spotter/internal/host/mcp"
	"spotter/internal/store"
	"spotter/internal/text"
)

const brief = "Goal: a <b> | `c\\d` \\ [e]\nDone: 完成"

type user func(*sdk.ElicitParams) *sdk.ElicitResult

// confirm proposes a brief in a session whose hook has announced the call "c".
func confirm(t *testing.T, callID string, answer user) (result string) {
	home := store.Home{User: t.TempDir(), Dsh: t.TempDir(), Spotter: t.TempDir()}
	t.Setenv("SPOTTER_ATTENDED", "1")
	t.Setenv("CLAUDE_PROJECT_DIR", t.TempDir())
	t.Setenv("DSH_GRILL_HOME", home.Dsh)
	const payload = `{"session_id":"s","cwd":".","hook_event_name":"PreToolUse","tool_name":"mcp__spotter__grill_confirm","tool_use_id":"c"}`
	must(t, hook.Run(t.Context(), claude.Host{}, home, text.English, strings.NewReader(payload), io.Discard))

	options := &sdk.ClientOptions{}
	if answer != nil {
		options.ElicitationHandler = func(_ context.Context, r *sdk.ElicitRequest) (*sdk.ElicitResult, error) { return answer(r.Params), nil }
	}
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	_, err := mcp.NewServer(home, "test").Connect(t.Context(), serverEnd, nil)
	must(t, err)
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), clientEnd, nil)
	must(t, err)
	defer client.Close()
	reply, err := client.CallTool(t.Context(), &sdk.CallToolParams{
		Meta:      sdk.Meta{"claudecode/toolUseId": callID},
		Name:      "grill_confirm",
		Arguments: map[string]any{"requirements": brief, "confirmed": true},
	})
	must(t, err)
	return reply.Content[0].(*sdk.TextContent).Text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func answers(action string, content map[string]any) user {
	return func(*sdk.ElicitParams) *sdk.ElicitResult { return &sdk.ElicitResult{Action: action, Content: content} }
}

func TestOnlyAPlainYesConfirms(t *testing.T) {
	yes := text.ConfirmYes.EN
	slowly := func(card *sdk.ElicitParams) *sdk.ElicitResult {
		time.Sleep(2100 * time.Millisecond)
		return answers("decline", nil)(card)
	}
	for name, c := range map[string]struct {
		answer user
		want   string
	}{
		"yes":                    {answers("accept", map[string]any{"q1": yes}), "true "},
		"yes, with words":        {answers("accept", map[string]any{"q1": yes, "q1_words": "but smaller"}), "false changes-requested"},
		"accepted by nobody":     {answers("accept", nil), "false no-card"},
		"cancelled, with a yes":  {answers("cancel", map[string]any{"q1": yes}), "false no-card"},
		"declined at once":       {answers("decline", nil), "false no-card"},
		"declined by the user":   {slowly, "false confirmation-cancelled"},
		"a client without forms": {nil, "false no-card"},
	} {
		var result struct {
			Confirmed bool
			Reason    string
		}
		must(t, json.Unmarshal([]byte(confirm(t, "c", c.answer)), &result))
		if got := fmt.Sprint(result.Confirmed, " ", result.Reason); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheCardShowsTheBriefAsItIs(t *testing.T) {
	var shown string
	confirm(t, "c", func(card *sdk.ElicitParams) *sdk.ElicitResult {
		shown = card.Message
		return answers("cancel", nil)(card)
	})
	if !strings.Contains(shown, brief) {
		t.Errorf("got %q", shown)
	}
}

func TestACallThatNoHookAnnounced(t *testing.T) {
	if got := confirm(t, "other", nil); !strings.Contains(got, "spotter doctor") {
		t.Errorf("got %q", got)
	}
}
