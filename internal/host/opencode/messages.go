package opencode

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/store"
)

// open handles a conversation that this process meets for the first time, or that was rewound.
// Nothing marks a fork, but it holds its parent's messages.
func open(x *hook.Exchange) (err error) {
	if x.Info.Child {
		return nil
	}
	var origin engine.Origin
	instructed := false
	for _, saved := range x.Field("messages").Array() {
		if message, byUser := userMessage(saved); byUser {
			origin.Messages = append(origin.Messages, message.ID)
		}
		for _, added := range saved.Get("parts.#(metadata.spotter==true)#.text").Array() {
			instructed = instructed || strings.Contains(added.Str, engine.Instructions())
		}
	}
	if x.Field("rewound").Bool() {
		origin.Session = x.SessionID
		err = x.Inherit(origin)
	} else if origin.Messages != nil {
		err = errors.Join(x.Inherit(origin), x.Resume())
	}
	if !instructed {
		err = errors.Join(err, x.Start())
	}
	return errors.Join(err, renewPlugin(x.Home))
}

func prompt(ctx context.Context, x *hook.Exchange) error {
	message, byUser := userMessage(x.Field("message"))
	switch typed := x.Field("typed").Str; {
	case x.Info.Child:
		return x.StartChild()
	case !byUser:
		return x.Step()
	case typed != "": // The message has the text of a slash command, which a repository may have written.
		command, arguments, _ := strings.Cut(typed, " ")
		message.Text, message.Body = strings.TrimSpace(command+" "+unquote(arguments)), message.Text
	}
	return x.Prompt(ctx, message, "")
}

// userMessage reads the user's own parts of a message. OpenCode and plugins add
// others, such as the content of a file, and write whole messages of them.
func userMessage(saved gjson.Result) (message engine.UserMessage, byUser bool) {
	var words []string
	for _, part := range saved.Get("parts").Array() {
		if part.Get("synthetic").Bool() || part.Get("ignored").Bool() || part.Get("metadata.spotter").Exists() {
			continue
		}
		switch part.Get("type").Str {
		case "text":
			words = append(words, unquote(part.Get("text").Str))
		case "subtask":
			words = append(words, part.Get("prompt").Str)
		case "file":
			message.Attachments = append(message.Attachments, cmp.Or(part.Get("filename").Str, "file"))
		}
	}
	message.Text = strings.Join(words, "\n")
	// A fork gives each message a new ID, but keeps its time.
	message.ID = store.Key(saved.Get("info.time.created").Raw + message.Text)
	return message, words != nil || message.Attachments != nil
}

// unquote takes off the quotes that `opencode run` puts around an argument with a
// space in it. What was piped in follows on the next line.
func unquote(words string) string {
	rest, quoted := strings.CutPrefix(words, `"`)
	end := strings.IndexByte(strings.ReplaceAll(rest, `\"`, "  "), '"')
	if !quoted || end < 0 || end+1 < len(rest) && rest[end+1] != '\n' {
		return words
	}
	return strings.ReplaceAll(rest[:end], `\"`, `"`) + rest[end+1:]
}
