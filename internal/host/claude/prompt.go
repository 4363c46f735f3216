package claude

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

func prompt(ctx context.Context, x *hook.Exchange) error {
	if x.Info.Child {
		return nil
	}
	words := commandAsTyped(x.Field("prompt").Str)
	isUsers := byUser(x, words)
	line, isCommand := engine.ChatCommand(words)
	remarks(x).Clear()
	switch {
	case awaitsParent(x) && isUsers && isCommand:
		return deferCommand(x, line)
	case awaitsParent(x):
		return expectPrompt(x, isUsers)
	case !isUsers:
		id, exit := notifiedExit(words)
		return errors.Join(endJob(x, id, exit), x.Step())
	case isCommand:
		return x.Prompt(ctx, engine.UserMessage{Text: words}, "")
	}
	message := engine.UserMessage{ID: x.Field("prompt_id").Str, Text: words, Body: commandBody(x, words), Attachments: attachments(x, words)}
	return errors.Join(expectPrompt(x, true), x.Prompt(ctx, message, ""))
}

// byUser reports whether a prompt is the user's. Wake-ups, messages from other
// agents and prompts that the agent scheduled come through the same hook.
func byUser(x *hook.Exchange, prompt string) bool {
	var scheduled []string
	x.Memo.Get("scheduled", &scheduled)
	return !byMachine(prompt) && !slices.Contains(scheduled, store.Key(prompt))
}

func byMachine(prompt string) bool {
	return text.HasAnyPrefix(prompt, "<task-notification>", "<teammate-message", "<cross-session-message", "<channel source=")
}

func keepScheduled(x *hook.Exchange) error {
	var keys []string
	for _, prompt := range x.Field("session_crons.#.prompt").Array() {
		keys = append(keys, store.Key(prompt.Str))
	}
	if keys == nil {
		x.Memo.Drop("scheduled")
		return nil
	}
	return x.Memo.Put("scheduled", keys)
}

// attachments names what came with a message. Older versions have only placeholders in its text.
func attachments(x *hook.Exchange, words string) (names []string) {
	for i, attachment := range x.Field("attachments").Array() {
		names = append(names, fmt.Sprintf("%s %d", cmp.Or(attachment.Get("type").Str, "file"), i+1))
	}
	if names == nil {
		return hook.PastedImages(words)
	}
	return names
}

// commandBody returns the body of a slash command, which no payload has. The commands
// that are built in, or come from an MCP server, have no file.
func commandBody(x *hook.Exchange, words string) string {
	rest, isCommand := strings.CutPrefix(words, "/")
	fields := strings.Fields(text.Head(rest, 200))
	if !isCommand || len(fields) == 0 || strings.ContainsAny(fields[0], `/\*?[{`) || strings.Contains(fields[0], "..") {
		return ""
	}
	name := fields[0]
	body := hook.CommandBody(commandFiles(x, name)...)
	return strings.Replace(body, "$ARGUMENTS", strings.TrimSpace(strings.TrimPrefix(rest, name)), 10)
}

// commandFiles lists where a command may be, in Claude Code's order.
func commandFiles(x *hook.Exchange, name string) (files []string) {
	add := func(folder, name string) {
		name = strings.ReplaceAll(name, ":", "/")
		files = append(files, filepath.Join(folder, "skills", name, "SKILL.md"), filepath.Join(folder, "commands", name+".md"))
	}
	add(configDir(x.Home), name)
	top, _ := x.Home.WorkTreeRoot(x.Info.Workspace)
	for _, folder := range []string{x.Info.Workspace, top, cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), top)} {
		add(filepath.Join(folder, ".claude"), name)
	}
	if plugin, command, ok := strings.Cut(name, ":"); ok {
		for _, version := range slices.Backward(transcript.Glob(configDir(x.Home), "plugins/cache/*/"+plugin+"/*")) {
			add(version, command)
		}
	}
	return files
}

// typed turns the tags in which a slash command is saved back into what the user typed.
func typed(saved string) string {
	if !text.HasAnyPrefix(saved, "<command-name>", "<command-message>") {
		return saved
	}
	return strings.TrimSpace(tagged(saved, "command-name") + " " + tagged(saved, "command-args"))
}

// tagged returns what stands between <name> and </name>.
func tagged(s, name string) string {
	_, rest, _ := strings.Cut(s, "<"+name+">")
	inside, _, _ := strings.Cut(rest, "</"+name+">")
	return inside
}

// rejectionReason returns what the user typed as they rejected a call, or "".
func rejectionReason(result string) string {
	if !strings.HasPrefix(result, "The user doesn't want to proceed with this tool use.") {
		return ""
	}
	_, reason, _ := strings.Cut(result, "the user said:\n")
	if strings.HasPrefix(reason, "The user wants to clarify these questions.") { // The host's words for a button.
		return ""
	}
	reason, _, _ = strings.Cut(reason, "\n\nNote: The user's next message")
	return strings.TrimSpace(reason)
}
