package login

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/text"
)

const (
	toolsIntro = `To call these tools, reply with {"tool_calls":[{"name":"...","arguments":{...}}]} and nothing else. ` +
		"The next message has the results. Use no other tool."
	toolsOff = "# Answer now, without a tool call."
)

// systemText describes the tools in words, since the programs take no tools of ours.
func systemText(r model.Request) string {
	if len(r.Tools) == 0 {
		return r.System
	}
	out := r.System + "\n\n" + toolsIntro
	for _, tool := range r.Tools {
		out += "\n" + text.JSON(tool, "", "")
	}
	return out
}

// passages turns messages into texts for one user turn, which is all that the
// programs take. Replies and results are quoted, so that none can pose as a heading.
func passages(messages []model.Message) (all []string) {
	for _, m := range messages {
		switch m.Role {
		case model.Assistant:
			all = append(all, "# You replied\n"+text.Indent(m.Text, "> "))
		case model.ToolResult:
			all = append(all, "# Result of your call "+m.CallID+"\n"+text.Indent(m.Text, "> "))
		default:
			all = append(all, m.Text)
		}
	}
	return all
}

// callsIn reads the tool calls in a reply. turn makes their ids unique in a history.
func callsIn(reply string, turn int) (calls []model.ToolCall) {
	start := strings.IndexByte(reply, '{')
	var object json.RawMessage
	if start < 0 || json.NewDecoder(strings.NewReader(reply[start:])).Decode(&object) != nil {
		return nil
	}
	for i, call := range gjson.GetBytes(object, "tool_calls").Array() {
		id := fmt.Sprintf("%d.%d", turn, i+1)
		calls = append(calls, model.ToolCall{ID: id, Name: call.Get("name").Str, Arguments: call.Get("arguments").String()})
	}
	return calls
}
