package claude

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/transcript"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

// No payload names a fork's parent or tells of a rewind. Both show in the
// transcript, where each row names the one before it. But a message is saved
// only after its hook has run, so the next hook looks.

const (
	// saveWait is how long that hook waits for the message. Rows are saved about ten times a second.
	saveWait = 2 * time.Second
	// maxAncestors is how many earlier messages are passed on.
	maxAncestors = 50
)

// unplaced is a message whose place in the conversation is not known yet.
type unplaced struct {
	ID       string
	Previous string // the message that was heard before it
	ByUser   bool
}

// fork is kept while a fork's parent is not known. Until then the engine hears nothing.
type fork struct {
	Commands []string // that the user has given Spotter
}

func awaitsParent(x *hook.Exchange) bool { return x.Memo.Has("fork") }

func startFork(x *hook.Exchange) error {
	if saved := lineOf(x.Transcript, "", ""); len(saved.ancestors) > 0 { // As after /branch.
		return errors.Join(x.Inherit(engine.Origin{Messages: saved.ancestors}), x.Memo.Put("prompt", saved.ancestors[len(saved.ancestors)-1]))
	}
	return x.Memo.Put("fork", fork{})
}

// deferCommand keeps a command for Spotter until the fork's parent is known.
func deferCommand(x *hook.Exchange, line string) error {
	var f fork
	x.Memo.Get("fork", &f)
	f.Commands = append(f.Commands, secret.Mask(line))
	x.Answer(text.ForkDefersCommand)
	return x.Memo.Put("fork", f)
}

// expectPrompt has the next hook look for the place of the message in x.
func expectPrompt(x *hook.Exchange, byUser bool) error {
	message := unplaced{ID: x.Field("prompt_id").Str, ByUser: byUser}
	x.Memo.Get("prompt", &message.Previous)
	if !awaitsParent(x) && (!byUser || message.ID == message.Previous) {
		return nil
	}
	var err error
	if awaitsParent(x) || message.Previous != "" && store.Exists(x.Transcript) {
		err = x.Memo.Put("unplaced", message)
	}
	return errors.Join(err, x.Memo.Put("prompt", message.ID))
}

// placePrompt carries the gate, the brief and the switch into a fork, or takes
// them back after a rewind. The message is then heard in its true place.
func placePrompt(ctx context.Context, x *hook.Exchange) error {
	if x.Info.Child || !x.Memo.Has("unplaced") {
		return nil
	}
	return x.Memo.Locked(func() error { // Calls that begin together all wait for it.
		var message unplaced
		if !x.Memo.Get("unplaced", &message) {
			return nil
		}
		defer x.Memo.Drop("unplaced")
		saved := awaitLine(x, message)
		var f fork
		switch {
		case x.Memo.Get("fork", &f):
			return enterFork(ctx, x, f, message, saved)
		case saved.rewound:
			return errors.Join(x.Inherit(engine.Origin{Session: x.SessionID, Messages: saved.ancestors}), x.Hear(saved.message))
		}
		return nil
	})
}

func enterFork(ctx context.Context, x *hook.Exchange, f fork, message unplaced, saved line) error {
	x.Memo.Drop("fork")
	if !saved.found {
		x.Tell(text.ForkUnplaced)
	}
	err := x.Inherit(engine.Origin{Messages: saved.ancestors})
	for _, command := range f.Commands {
		x.RunCommand(ctx, command)
	}
	if saved.found && message.ByUser {
		err = errors.Join(err, x.Hear(saved.message))
	}
	return err
}

func awaitLine(x *hook.Exchange, message unplaced) line {
	deadline := time.Now().Add(saveWait)
	// A hook that ends the turn or the session is given little time.
	for x.Stage != hook.Unseen && !isSaved(x.Transcript, message.ID) && time.Now().Before(deadline) {
		time.Sleep(saveWait / 100)
	}
	saved := lineOf(x.Transcript, message.ID, message.Previous)
	saved.message.Body = commandBody(x, saved.message.Text)
	return saved
}

func isSaved(path, id string) bool {
	for range transcript.Recent(path, id) {
		return true
	}
	return false
}

// line is a message, and the messages that lead to it.
type line struct {
	found     bool
	message   engine.UserMessage
	ancestors []string // oldest first
	rewound   bool     // the previous message is not among them
}

// link is a row's place in the conversation.
type link struct {
	id, parent string
	prompt     string // the prompt_id of the message that it is, which a fork keeps
	first      bool
	sidechain  bool
}

func parseLink(raw gjson.Result) link {
	fields := gjson.GetMany(raw.Raw, "uuid", "parentUuid", "logicalParentUuid", "turnPromptId", "isSidechain", "subtype")
	row := link{id: fields[0].Str, parent: cmp.Or(fields[1].Str, fields[2].Str), prompt: fields[3].Str, sidechain: fields[4].Bool()}
	row.first = row.parent == "" && fields[5].Str != "compact_boundary"
	return row
}

// lineOf follows the rows back from the message with that ID, or from the last
// row if id is "". It stops early at previous.
func lineOf(path, id, previous string) (l line) {
	parent, skipped, whole := "", false, false
	for raw := range transcript.Recent(path, `"parentUuid"`) {
		row := parseLink(raw)
		switch {
		case row.sidechain:
			continue
		case !l.found && id != "" && row.prompt != id:
			continue
		case !l.found && id != "":
			words, images := transcript.Message(raw.Get("message.content"))
			l.message = engine.UserMessage{ID: id, Text: typed(words), Attachments: images}
		case l.found && row.id != parent:
			skipped = skipped || previous != "" && row.prompt == previous
			continue
		case row.prompt != "":
			l.ancestors = append(l.ancestors, row.prompt)
		}
		l.found, parent, whole = true, row.parent, row.first
		reached := row.prompt != "" && row.prompt == previous
		if reached || len(l.ancestors) == maxAncestors {
			break
		}
	}
	slices.Reverse(l.ancestors)
	l.rewound = skipped && (whole || len(l.ancestors) > 0) // A line that merely breaks off proves nothing.
	return l
}
