package dsh

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/creachadair/jrpc2"

	"spotter/internal/engine"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// envelope is what every call carries beside its own parameters.
type envelope struct {
	Rows    struct{ Advisors, Clarify row }
	Token   string
	Session session.Info
	Jobs    []job
	Lang    text.Lang
	// DownSince is set on the first call that reaches the engine after others could not.
	DownSince time.Time
}

// row is a settings.Row whose config is whatever the user wrote.
type row struct {
	Disabled bool
	Config   any
}

// reply answers every call. A failure is a Fault and no RPC error, since the rest still holds.
type reply struct {
	Value      any          `json:"value,omitempty"`
	Fault      *text.Phrase `json:"fault,omitempty"` // the plugin tells the user of each once
	Clarifying bool         `json:"clarifying"`      // whether the agent's prompt has our section

	// Of a session.
	Notices []string  `json:"notices,omitempty"`
	Held    *bool     `json:"held,omitempty"`
	Lang    text.Lang `json:"lang,omitempty"`
}

// caller is the session that a call is about.
type caller struct {
	*engine.Session
	info     session.Info
	lang     text.Lang
	jobs     []job // as the host listed them at the time of the call
	commands *commandsInJobs
}

// method makes the handler of a call that concerns no session.
func method[P any](s *server, run func(context.Context, P) (any, error)) jrpc2.Handler {
	return handle(s, func(ctx context.Context, _ envelope, params P, r *reply) (err error) {
		r.Value, err = run(ctx, params)
		return err
	}, text.Of)
}

// sessionMethod makes the handler of a call about one session, which the plugin may cancel.
func sessionMethod[P any](s *server, run func(context.Context, *caller, P) (any, error)) jrpc2.Handler {
	return handle(s, func(ctx context.Context, e envelope, params P, r *reply) (err error) {
		ctx, done := s.cancels.bind(ctx, e.Token)
		defer done()
		info := withJobs(e.Session, e.Jobs)
		commands, _ := s.commands.LoadOrStore(info.ID, new(commandsInJobs))
		c := &caller{s.engine.Session(info), info, e.Lang, e.Jobs, commands.(*commandsInJobs)}
		var missedErr error
		if !e.DownSince.IsZero() {
			missedErr = c.Unwatched(e.DownSince)
		}
		r.Value, err = run(ctx, c, params)
		err = cmp.Or(err, missedErr)
		for _, notice := range c.Notices() {
			r.Notices = append(r.Notices, text.Plain(notice))
		}
		r.Held = new(c.Held())
		if c.lang != e.Lang {
			r.Lang = c.lang
		}
		return err
	}, unwatched)
}

func handle[P any](s *server, run func(context.Context, envelope, P, *reply) error, explain func(error) text.Phrase) jrpc2.Handler {
	return func(ctx context.Context, request *jrpc2.Request) (any, error) {
		var r reply
		err := engine.Contain(func() error {
			var e envelope
			var params P
			if err := cmp.Or(request.UnmarshalParams(&e), request.UnmarshalParams(&params)); err != nil {
				return err
			}
			r.Fault = s.setRows(e)
			err := run(ctx, e, params, &r)
			r.Clarifying = s.settings().Clarify.Enabled
			return err
		})
		if err != nil && !errors.Is(err, context.Canceled) {
			r.Fault = new(explain(err))
		}
		return r, nil
	}
}

// setRows returns what is wrong with the rows, if anything.
func (s *server) setRows(e envelope) (problem *text.Phrase) {
	read := func(id string, r row) settings.Row {
		config, isMapping := r.Config.(map[string]any)
		if !isMapping && r.Config != nil {
			problem = new(text.DshRowConfig.With(id))
		}
		return settings.Row{Disabled: r.Disabled, Config: config}
	}
	s.rows.Store(&settings.Rows{Advisors: read(settings.AdvisorsRow, e.Rows.Advisors), Clarify: read(settings.ClarifyRow, e.Rows.Clarify)})
	return problem
}

// unwatched words a failure of the engine for the user's terminal or page.
func unwatched(err error) text.Phrase {
	return text.DshUnwatched.With(err).Map(secret.Mask).Map(text.Plain)
}
