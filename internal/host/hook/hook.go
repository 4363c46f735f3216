// Package hook owns what Claude Code and Codex share as hosts: one short process
// for each hook, which reads a payload, calls the engine and prints a reply.
// The packages claude and codex say what their payloads mean.
package hook

import (
	"cmp"
	"context"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"spotter/internal/engine"
	"spotter/internal/gate"
	"spotter/internal/model/direct"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Host translates the payloads of one agent.
type Host interface {
	Name() string
	// Describe completes x.Info, which has the session's ID.
	Describe(x *Exchange)
	// Call translates a tool call to dsh's name and arguments.
	Call(x *Exchange, tool Tool) session.Call
	// Ticket names the call in x as the host will name it to the MCP server.
	Ticket(x *Exchange) string
	// Handle passes the event on through the methods of x.
	Handle(ctx context.Context, x *Exchange) error
}

// Exchange is one run of a hook: a payload, and the reply that is taking shape.
type Exchange struct {
	Payload
	Info session.Info
	Memo Memo

	host     Host
	home     store.Home
	settings func() settings.Resolved
	worker   *worker
	engine   *engine.Engine
	reply    reply
}

// NewEngine returns the engine as it runs outside dsh.
func NewEngine(home store.Home, load func() settings.Resolved, host engine.Host) *engine.Engine {
	return engine.New(engine.Config{Home: home, Settings: load, Models: direct.New, Host: host})
}

// LiveSettings reads the settings anew on each call.
func LiveSettings(home store.Home) func() settings.Resolved {
	return func() settings.Resolved { return settings.Load(home, settings.Rows{}) }
}

func newExchange(host Host, home store.Home, payload Payload) *Exchange {
	x := &Exchange{Payload: payload, Memo: memoOf(home, payload.SessionID), host: host, home: home, worker: &worker{home: home}}
	x.Info = session.Info{ID: payload.SessionID, Host: host.Name(), Child: payload.AgentID != ""}
	x.settings = sync.OnceValue(LiveSettings(home))
	x.engine = NewEngine(home, x.settings, x.worker)
	return x
}

// Run answers one hook. Whatever goes wrong is told to the user, in lang, and
// never stops the agent; only a gate that was holding changes goes on doing so.
func Run(ctx context.Context, host Host, home store.Home, lang text.Lang, in io.Reader, out io.Writer) error {
	payload, err := readPayload(in)
	x := newExchange(host, home, payload)
	readable := err == nil
	if readable {
		err = engine.Contain(func() error { return x.handle(ctx) })
	}
	if err = cmp.Or(err, x.workerFailure()); err != nil {
		x.fail(err, readable, lang)
	}
	return x.reply.write(out, x.Event)
}

func (x *Exchange) handle(ctx context.Context) error {
	x.host.Describe(x)
	if err := x.host.Handle(ctx, x); err != nil {
		return err
	}
	if x.seenByUser() {
		x.reply.notices = append(x.reply.notices, x.session().Notices()...)
	}
	return nil
}

func (x *Exchange) session() *engine.Session { return x.engine.Session(x.Info) }

// seenByUser reports whether the host shows this hook's message. Notices that
// it would drop wait for another.
func (x *Exchange) seenByUser() bool {
	return !x.Info.Child && x.Event != "SessionEnd" && x.Event != "Interrupt" && x.Event != "StopFailure"
}

// Attended returns what the host says about a user being present, unless
// SPOTTER_ATTENDED overrules it, as an application that embeds the agent may.
func Attended(byHost bool) bool {
	if attended, err := strconv.ParseBool(os.Getenv("SPOTTER_ATTENDED")); err == nil {
		return attended
	}
	return byHost
}

func (x *Exchange) fail(cause error, readable bool, lang text.Lang) {
	shown := func(p text.Phrase) string { return text.Line(secret.Mask(p.With(cause).In(lang)), 600) }
	if x.Event == "PreToolUse" && x.reply.decision.Action != gate.Deny && x.staysHeld(readable) {
		x.reply.decision = gate.Decision{Action: gate.Deny, Reason: shown(text.HookStaysShut)}
	}
	if x.seenByUser() && x.firstFailure(cause) {
		x.reply.notices = append(x.reply.notices, shown(text.HookFailed))
	}
}

// staysHeld decides on a call that the engine could not.
func (x *Exchange) staysHeld(readable bool) (held bool) {
	_ = engine.Contain(func() error { // If this fails too, what it has found so far stands.
		if held = x.session().Held(); held && readable {
			held = gate.Classify(x.host.Call(x, x.Tool), x.settings().Clarify).Change
		}
		return nil
	})
	return held
}

// firstFailure reports whether the user has yet to hear of a failure: in this
// session, or today if the payload named none.
func (x *Exchange) firstFailure(cause error) bool {
	// Only the start of the message counts, since its end may differ from call to call.
	name := "told " + text.Head(store.Cause(cause).Error(), 24)
	if x.SessionID == "" {
		name += time.Now().Format(time.DateOnly)
	}
	first, err := x.Memo.Once(name)
	if err != nil { // With nowhere to remember it, once a message is the next best.
		return x.Event == "UserPromptSubmit"
	}
	return first
}
