package login

import (
	"cmp"
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/model"
	"spotter/internal/text"
)

func claudeCode() Program {
	return Program{
		Name: "claude", Title: "Claude Code", LoginCommand: "claude auth login",
		Models: []string{"sonnet", "opus", "haiku"}, Efforts: []string{"low", "medium", "high", "xhigh", "max"},
		statusArgs: []string{"auth", "status"}, complete: askClaude,
	}
}

func askClaude(ctx context.Context, p *process, request model.Request) (model.Reply, *model.Error) {
	system, failure := p.file(systemText(request))
	if failure != nil {
		return model.Reply{}, failure
	}
	// Safe mode turns off hooks, plugins and CLAUDE.md. --bare would also ignore the login.
	args := []string{
		"-p", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands", "--setting-sources", "user",
		"--permission-prompts", "none", "--no-session-persistence", "--tools", "",
		"--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-partial-messages",
		"--system-prompt-file", system, "--model", request.Model,
	}
	if request.Effort != "" {
		args = append(args, "--effort", request.Effort)
	}
	// Without the first, "@path" anywhere in a prompt attaches that file, unmasked. Retries are ours.
	p.env = append(p.env, "CLAUDE_CODE_DISABLE_ATTACHMENTS=1", "CLAUDE_CODE_MAX_RETRIES=0")

	reply, failure := runClaude(ctx, p, args, claudeInput(request, request.CacheKey != ""))
	// The program's own marks vary with its version and the plan, and ours may not fit in with them.
	if failure != nil && strings.Contains(failure.Message, "cache_control") {
		return runClaude(ctx, p, args, claudeInput(request, false))
	}
	return reply, failure
}

// claudeInput makes each message a block of one user turn, so that a request
// starts with the blocks of the one before. The program's own cache mark comes
// after text that it appends, where no later request can use it.
func claudeInput(request model.Request, marked bool) string {
	type object = map[string]any
	var blocks []object
	for _, passage := range passages(request.Messages) {
		blocks = append(blocks, object{"type": "text", "text": passage})
	}
	if marked && len(blocks) > 0 {
		blocks[len(blocks)-1]["cache_control"] = object{"type": "ephemeral", "ttl": "1h"}
	}
	if request.ToolsOff {
		blocks = append(blocks, object{"type": "text", "text": toolsOff})
	}
	return text.JSON(object{"type": "user", "message": object{"role": "user", "content": blocks}}, "", "") + "\n"
}

func runClaude(ctx context.Context, p *process, args []string, input string) (model.Reply, *model.Error) {
	var result gjson.Result
	failure := p.run(ctx, args, input, func(line []byte) bool {
		kind := gjson.GetBytes(line, "type").Str
		if kind == "result" {
			result = gjson.ParseBytes(line)
		}
		return kind == "stream_event"
	})
	count := func(name string) int { return int(result.Get("usage." + name).Int()) }
	reply := model.Reply{
		Message: model.Message{Text: result.Get("result").Str},
		CutOff:  result.Get("stop_reason").Str == "max_tokens",
		Usage: model.Usage{
			Uncached: count("input_tokens") + count("cache_creation_input_tokens"),
			Cached:   count("cache_read_input_tokens"), Output: count("output_tokens"),
		},
	}
	switch {
	case !result.Exists():
		return reply, cmp.Or(failure, &model.Error{Code: model.StreamClosed, Message: "claude ended with no result"})
	case result.Get("is_error").Bool():
		return reply, refusal(int(result.Get("api_error_status").Int()), cmp.Or(reply.Message.Text, result.Get("errors").Raw))
	}
	return reply, nil
}
