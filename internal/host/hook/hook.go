// Package hook owns what the hosts that run hooks share: one short process for
// each hook, which reads a payload, calls the engine and prints a reply. A
// [Host] says what its payloads mean, and how its replies are spelled.
package hook

import (
	"cmp"
	"context"
	"io"
	"os"
	"reflect"
	"strconv"
	"sync"
	"time"

	"spotter/internal/engine"
	"spotter/internal/gate"
	"spotter/internal/host/hook/setup"
	"spotter/internal/model/direct"
	"spotter/internal/model/login"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Exchange is one run of a hook: a payload, and the reply that is taking shape.
type Exchange struct {
	Payload
	Info session.Info
	Home store.Home
	Memo Memo

	host     Host
	lang     text.Lang // of the system, for a session whose own is not known
	ignored  []string  // the variables that the project set in vain
	settings func() settings.Resolved
	worker   *worker
	engine   *engine.Engine
	reply    reply

	current     *engine.Session // read it through session
	currentInfo session.Info    // what it was made with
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
	x := &Exchange{Payload: payload, Home: home, Memo: memoOf(home, payload.SessionID), host: host}
	x.Info = session.Info{ID: payload.SessionID, Host: host.Name(), Child: payload.AgentID != ""}
	x.settings, x.worker = sync.OnceValue(LiveSettings(home)), &worker{home: home}
	x.engine = NewEngine(home, x.settings, x.worker)
	return x
}

// Serve answers the hook for which this process was started. It first takes back
// what the project put into the environment, which names the home.
func Serve(ctx context.Context, host Host, lang text.Lang, in io.Reader, out io.Writer) error {
	ignored := host.HookEnvironment(store.Absolute(".")).Undo()
	return run(ctx, host, store.FindHome(), ignored, lang, in, out)
}

// Run answers one hook. Whatever goes wrong is told to the user, and never
// stops the agent; only a gate that was holding changes goes on doing so.
func Run(ctx context.Context, host Host, home store.Home, lang text.Lang, in io.Reader, out io.Writer) error {
	return run(ctx, host, home, nil, lang, in, out)
}

func run(ctx context.Context, host Host, home store.Home, ignored []string, lang text.Lang, in io.Reader, out io.Writer) error {
	payload, err := readPayload(host, in)
	if payload.Stage == Foreign || login.IsReviewer(home, payload.Cwd) {
		return nil
	}
	x := newExchange(host, home, payload)
	x.lang, x.ignored = lang, ignored
	readable := err == nil
	if readable {
		err = engine.Contain(func() error { return x.handle(ctx) })
	}
	if err != nil && x.SessionID != "" && !x.Memo.Has("unwatched") {
		_ = x.Memo.Put("unwatched", time.Now()) // The user is told either way.
	}
	if err = cmp.Or(err, x.workerFailure()); err != nil {
		x.fail(err, readable)
	}
	return x.writeReply(out)
}

func (x *Exchange) handle(ctx context.Context) error {
	x.host.Describe(x)
	x.reportUnwatched()
	if err := x.host.Handle(ctx, x); err != nil {
		return err
	}
	if x.Stage == AtPrompt && x.seenByUser() {
		x.tellOfIgnored()
		if err := setup.FollowOrigin(x.Home); err != nil {
			x.tellOnce(text.Of(err))
		}
	}
	if x.seenByUser() {
		x.reply.notices = append(x.reply.notices, x.session().Notices()...)
	}
	return nil
}

// session keeps its handle for as long as Info stays the same, since making one looks for credential files.
func (x *Exchange) session() *engine.Session {
	if x.current == nil || !reflect.DeepEqual(x.Info, x.currentInfo) {
		x.current, x.currentInfo = x.engine.Session(x.Info), x.Info
	}
	return x.current
}

// Attended returns what the host says about a user being present, unless
// SPOTTER_ATTENDED overrules it, as an application that embeds the agent may.
func Attended(byHost bool) bool {
	if attended, err := strconv.ParseBool(os.Getenv("SPOTTER_ATTENDED")); err == nil {
		return attended
	}
	return byHost
}

// reportUnwatched tells the engine, between turns, that an earlier hook did not get through.
func (x *Exchange) reportUnwatched() {
	var since time.Time
	between := x.Stage == AtPrompt || x.Stage == AtStop
	if between && x.Memo.Get("unwatched", &since) && x.session().Unwatched(since) == nil {
		x.Memo.Drop("unwatched")
	}
}

func (x *Exchange) fail(cause error, readable bool) {
	if x.Stage == BeforeCall && x.reply.decision.Action != gate.Deny && x.staysHeld(readable) {
		x.reply.decision = gate.Decision{Action: gate.Deny, Reason: x.shown(text.HookStaysShut.With(cause))}
	}
	if x.seenByUser() && x.firstFailure(cause) {
		x.Tell(text.HookFailed.With(cause))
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
		return x.Stage == AtPrompt
	}
	return first
}
