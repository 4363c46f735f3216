package dsh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"
	"github.com/creachadair/jrpc2/handler"

	"spotter/internal/engine"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

const (
	// concurrency is never reached: a held turn or an open card must not delay another session.
	concurrency = 1 << 20
	// exitWait is how long cancelled work gets to save its state.
	exitWait = time.Second
	// sweepDelay keeps the sweep of old sessions clear of the first task's start.
	sweepDelay = 500 * time.Millisecond
)

// server serves all sessions of one dsh. The plugin keeps each session's calls in order.
type server struct {
	home    store.Home
	engine  *engine.Engine
	plugin  *peer
	models  *models
	cancels cancels
	rows    atomic.Pointer[settings.Rows] // as of the latest call
	// commands maps a session's ID to its *commandsInJobs. After a restart, the outcome of those stays unknown.
	commands sync.Map

	life       context.Context // ends when the plugin goes
	background sync.WaitGroup
}

// Serve answers the plugin until its input or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newServer(ctx, version)
	s.plugin.rpc.Start(channel.Line(endOf{in, cancel}, keepOpen{out}))
	sweep := time.AfterFunc(sweepDelay, func() { s.detach(func() error { s.engine.Sweep(); return nil }) })
	defer sweep.Stop()

	<-ctx.Done()
	s.plugin.rpc.Stop()
	finished := make(chan struct{})
	go func() {
		_ = s.plugin.rpc.Wait() // It has been stopped just above.
		s.background.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(exitWait):
	}
	return nil
}

func newServer(life context.Context, version string) *server {
	s := &server{home: store.FindHome(), plugin: &peer{}, life: life}
	s.models = &models{plugin: s.plugin}
	s.rows.Store(&settings.Rows{})
	s.engine = engine.New(engine.Config{
		Home:     s.home,
		Settings: s.settings,
		Models:   func(settings.Values) model.Client { return s.models },
		Host:     s,
	})
	methods := s.connectionMethods(version)
	maps.Copy(methods, s.sessionMethods())
	maps.Copy(methods, s.webMethods())
	s.plugin.rpc = jrpc2.NewServer(methods, &jrpc2.ServerOptions{AllowPush: true, Concurrency: concurrency})
	return s
}

func (s *server) connectionMethods(version string) handler.Map {
	return handler.Map{
		"hello": func(context.Context, *jrpc2.Request) (any, error) {
			return map[string]any{"version": version, "tools": engine.Tools(), "instructions": engine.Instructions()}, nil
		},
		"ping":    func(context.Context, *jrpc2.Request) (any, error) { return true, nil },
		"refresh": method(s, func(context.Context, struct{}) (any, error) { return nil, nil }),
		"cancel": handler.New(func(_ context.Context, p struct{ Token string }) error {
			s.cancels.cancel(p.Token)
			return nil
		}),
	}
}

func (s *server) settings() settings.Resolved { return settings.Load(s.home, *s.rows.Load()) }

// Schedule implements engine.Host.
func (s *server) Schedule(info session.Info) {
	for _, job := range []func(*engine.Session, context.Context) error{(*engine.Session).Work, (*engine.Session).FollowCI} {
		s.detach(func() error {
			err := engine.Contain(func() error { return job(s.engine.Session(info), s.life) })
			if err != nil && s.life.Err() == nil {
				s.plugin.notify("fault", map[string]any{"id": info.ID, "fault": unwatched(err)})
			}
			return err
		})
	}
}

// Nudge implements engine.Host.
func (s *server) Nudge(info session.Info) { s.plugin.notify("nudge", map[string]string{"id": info.ID}) }

// detach runs work in a goroutine, for which Serve waits.
func (s *server) detach(work func() error) {
	if s.life.Err() != nil {
		return
	}
	s.background.Go(func() {
		if err := engine.Contain(work); err != nil && !errors.Is(err, context.Canceled) {
			fmt.Fprintln(os.Stderr, err) // The plugin passes this to the host's log.
		}
	})
}

// endOf calls end when its reader has no more to give.
type endOf struct {
	io.Reader
	end func()
}

func (r endOf) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil {
		r.end()
	}
	return n, err
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }
