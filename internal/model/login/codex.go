package login

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/text"
)

// configuredModel stands for the model that the user's Codex is set to.
const configuredModel = "default"

const codexFeaturesOff = "hooks plugins apps shell_tool unified_exec multi_agent goals view_image image_generation " +
	"browser_use computer_use sleep_tool tool_suggest shell_snapshot unbounded_connection_retries"

func codex() Program {
	return Program{
		Name: "codex", Title: "Codex", LoginCommand: "codex login",
		Models: []string{configuredModel}, Efforts: []string{"low", "medium", "high", "xhigh"},
		statusArgs: []string{"login", "status"}, complete: askCodex,
	}
}

// thread is a session that Codex has saved. Codex keys the provider's cache by
// its session, so a history goes on in the one that it began in.
type thread struct {
	ID    string      `json:"id"`
	Total model.Usage `json:"total"` // Codex reports a thread's total
}

// threadOf returns the thread of the last reply, if it has one, and the messages that it lacks.
func threadOf(messages []model.Message) (t thread, unsent []model.Message) {
	for i, m := range slices.Backward(messages) {
		if m.Role == model.Assistant && json.Unmarshal(m.Native, &t) == nil && t.ID != "" && plainName(t.ID) {
			return t, messages[i+1:]
		}
	}
	return thread{}, messages
}

func askCodex(ctx context.Context, p *process, request model.Request) (model.Reply, *model.Error) {
	args, failure := codexArgs(ctx, p, request)
	if failure != nil {
		return model.Reply{}, failure
	}
	earlier, unsent := threadOf(request.Messages)
	if earlier.ID != "" {
		args = append(args, "resume", earlier.ID)
	} else if request.CacheKey == "" {
		args = append(args, "--ephemeral")
	}
	input := passages(unsent)
	if request.ToolsOff {
		input = append(input, toolsOff)
	}
	var turn codexTurn
	failure = p.run(ctx, append(args, "-"), strings.Join(input, "\n\n"), turn.read)
	switch {
	case turn.failure != nil:
		return model.Reply{}, turn.failure
	case !turn.completed:
		return model.Reply{}, cmp.Or(failure, &model.Error{Code: model.StreamClosed, Message: "codex ended with no result"})
	}
	native := text.JSON(turn.thread, "", "")
	return model.Reply{Message: model.Message{Text: turn.answer, Native: []byte(native)}, Usage: since(earlier.Total, turn.thread.Total)}, nil
}

func since(before, total model.Usage) model.Usage {
	return model.Usage{
		Uncached: max(total.Uncached-before.Uncached, 0),
		Cached:   max(total.Cached-before.Cached, 0),
		Output:   max(total.Output-before.Output, 0),
	}
}

// codexArgs leaves Codex as little of an agent as it can be. The patch tool
// cannot be removed, but the sandbox refuses it and nobody may approve it.
func codexArgs(ctx context.Context, p *process, request model.Request) ([]string, *model.Error) {
	system, failure := p.file(systemText(request))
	if failure != nil {
		return nil, failure
	}
	var off []string
	for feature := range strings.FieldsSeq(codexFeaturesOff) {
		off = append(off, "--disable", feature)
	}
	servers, failure := serversOff(ctx, p, off)
	if failure != nil {
		return nil, failure
	}
	config := []string{
		"model_instructions_file=" + text.JSON(system, "", ""), servers, `approval_policy="never"`, `web_search="disabled"`,
		"notify=[]", "project_doc_max_bytes=0", "include_permissions_instructions=false", "include_environment_context=false",
		"skills.include_instructions=false", "agents.enabled=false",
	}
	if request.Effort != "" {
		config = append(config, "model_reasoning_effort="+text.JSON(request.Effort, "", ""))
	}
	args := append([]string{"exec", "--skip-git-repo-check", "--sandbox", "read-only", "--json"}, off...)
	for _, setting := range config {
		args = append(args, "-c", setting)
	}
	if request.Model != configuredModel {
		args = append(args, "--model", request.Model)
	}
	return args, nil
}

// serversOff returns the setting that turns off each of the user's MCP servers.
// There is no switch for all, and naming one that is not configured is an error.
func serversOff(ctx context.Context, p *process, featuresOff []string) (string, *model.Error) {
	listed, failure := p.output(ctx, append([]string{"mcp", "list", "--json"}, featuresOff...)...)
	if failure != nil {
		return "", failure
	}
	var servers []struct{ Name string }
	if err := json.Unmarshal(listed, &servers); err != nil {
		return "", &model.Error{Code: model.InvalidRequest, Message: "codex did not list its MCP servers: " + err.Error()}
	}
	var entries []string
	for _, server := range servers {
		entries = append(entries, text.JSON(server.Name, "", "")+"={enabled=false}")
	}
	return "mcp_servers={" + strings.Join(entries, ",") + "}", nil
}

// codexTurn is what the events of one `codex exec` say.
type codexTurn struct {
	thread    thread
	answer    string
	completed bool
	failure   *model.Error
}

func (t *codexTurn) read(line []byte) (progress bool) {
	event := gjson.ParseBytes(line)
	switch event.Get("type").Str {
	case "thread.started":
		t.thread.ID = event.Get("thread_id").Str
	case "item.completed":
		if event.Get("item.type").Str == "agent_message" {
			t.answer = event.Get("item.text").Str
		}
		return true
	case "turn.completed":
		count := func(name string) int { return int(event.Get("usage." + name).Int()) }
		cached := count("cached_input_tokens")
		t.completed, t.thread.Total = true, model.Usage{Uncached: count("input_tokens") - cached, Cached: cached, Output: count("output_tokens")}
	case "turn.failed":
		// Codex has retried what may pass, so whatever else it is, it counts as a refusal.
		if t.failure = refusal(0, event.Get("error.message").Str); t.failure.Code == model.Server {
			t.failure.Code = model.InvalidRequest
		}
	}
	return false
}
