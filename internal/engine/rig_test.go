package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/gate"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

const (
	clearTask = "fix the typo in README.md"
	vagueTask = "make it better"
	clean     = `{"notes":[]}`
)

// rig is a host with a scripted model, on real files and a fake clock.
type rig struct {
	*testing.T
	home     store.Home
	info     session.Info
	advisors map[string]any // the rows' settings
	clarify  map[string]any
	review   func(context.Context, model.Request) (model.Reply, error)
	opinion  func(context.Context, model.Request) (model.Reply, error)
	engine   *engine.Engine
	ctx      context.Context
	stop     func()
	work     sync.WaitGroup

	noProviders bool

	mu       sync.Mutex // guards the rest
	requests []model.Request
	opinions []model.Request
	nudges   []time.Time
	calls    int
}

// scenario runs a test of an attended session in which only the advisors are on.
func scenario(t *testing.T, test func(*rig)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, advisors: map[string]any{}, clarify: map[string]any{"enabled": false}, review: says(clean), opinion: says(`{"verdict":"go"}`)}
		r.home = store.Home{User: dir, Dsh: filepath.Join(dir, "dsh"), Spotter: filepath.Join(dir, "dsh", "spotter")}
		r.info = session.Info{ID: "s1", Host: "dsh", Workspace: filepath.Join(dir, "work"), Run: "1", Attended: true, CanWake: true, Provider: "p", Model: "m"}
		r.put("README.md", "# Shop\n")
		r.restart()
		defer func() { r.stop(); r.work.Wait() }()
		test(r)
	})
}

// restart replaces the engine, as if its process had ended.
func (r *rig) restart() {
	if r.stop != nil {
		r.stop()
		r.work.Wait()
	}
	r.ctx, r.stop = context.WithCancel(context.Background())
	r.engine = engine.New(engine.Config{
		Home: r.home,
		Settings: func() settings.Resolved {
			return settings.Load(r.home, settings.Rows{Advisors: settings.Row{Config: r.advisors}, Clarify: settings.Row{Config: r.clarify}})
		},
		Models: func(settings.Values) model.Client { return r },
		Host:   r,
	})
}

func (r *rig) Schedule(info session.Info) {
	s, ctx := r.engine.Session(info), r.ctx
	r.work.Go(func() {
		if err := s.Work(ctx); err != nil {
			r.Error(err)
		}
	})
}

func (r *rig) Nudge(session.Info) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.nudges = append(r.nudges, time.Now())
}

func (r *rig) Catalog(context.Context) ([]model.Provider, error) {
	if r.noProviders {
		return nil, nil
	}
	efforts := []string{"off", "low", "high"}
	return []model.Provider{{ID: "p", Models: []model.Info{{ID: "m", Efforts: efforts}, {ID: "m2", Efforts: efforts}}}}, nil
}

func (r *rig) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	r.mu.Lock()
	answer := r.review
	if strings.HasPrefix(request.System, "You decide whether") {
		answer, r.opinions = r.opinion, append(r.opinions, request)
	} else {
		r.requests = append(r.requests, request)
	}
	r.mu.Unlock()
	return answer(ctx, request)
}

type script = func(context.Context, model.Request) (model.Reply, error)

func says(text string) script {
	return func(context.Context, model.Request) (model.Reply, error) {
		return model.Reply{Message: model.Message{Text: text}, Usage: model.Usage{Uncached: 100, Cached: 30, Output: 10}}, nil
	}
}

func fails(code model.Code) script {
	return func(context.Context, model.Request) (model.Reply, error) {
		return model.Reply{}, &model.Error{Code: code, Message: "at " + time.Now().String()}
	}
}

func after(delay time.Duration, then script) script {
	return func(ctx context.Context, request model.Request) (model.Reply, error) {
		select {
		case <-time.After(delay):
			return then(ctx, request)
		case <-ctx.Done():
			return model.Reply{}, ctx.Err()
		}
	}
}

// inTurn plays one script per request, and repeats the last.
func inTurn(scripts ...script) script {
	var mu sync.Mutex
	return func(ctx context.Context, request model.Request) (model.Reply, error) {
		mu.Lock()
		next := scripts[0]
		if len(scripts) > 1 {
			scripts = scripts[1:]
		}
		mu.Unlock()
		return next(ctx, request)
	}
}

// byAdvisor puts one advisor per script on the roster.
func (r *rig) byAdvisor(scripts ...script) {
	var entries []any
	for i := range scripts {
		entries = append(entries, map[string]any{"name": fmt.Sprint("A", i)})
	}
	r.advisors["advisors"] = entries
	r.review = func(ctx context.Context, request model.Request) (model.Reply, error) {
		return scripts[request.System[len(request.System)-2]-'0'](ctx, request)
	}
}

// flags is a verdict of one note, with an optional path and quote.
func flags(severity finding.Severity, text string, evidence ...string) script {
	note := finding.Note{Severity: severity, Text: text, Kind: "bug"}
	if len(evidence) == 2 {
		note.Evidence = finding.Evidence{Path: evidence[0], Quote: evidence[1]}
	}
	verdict, _ := json.Marshal(map[string]any{"notes": []finding.Note{note}})
	return says(string(verdict))
}

func calls(tool, arguments string) script {
	return func(_ context.Context, request model.Request) (model.Reply, error) {
		return model.Reply{Message: model.Message{Calls: []model.ToolCall{{ID: fmt.Sprint("c", len(request.Messages)), Name: tool, Arguments: arguments}}}}, nil
	}
}

func (r *rig) session() *engine.Session { return r.engine.Session(r.info) }

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) want(ok bool, format string, args ...any) {
	r.Helper()
	if !ok {
		r.Fatalf(format, args...)
	}
}

// put writes a file as the user would, outside any call.
func (r *rig) put(path, content string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.info.Workspace, path)
	}
	r.must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.must(os.WriteFile(path, []byte(content), 0o644))
}

func (r *rig) user(message string) { r.must(r.session().Prompt(engine.UserMessage{Text: message})) }

// call runs a tool through the gate. effect is what the tool does if it may run.
func (r *rig) call(e session.Event, ask clarify.Asker, effect func()) gate.Decision {
	r.Helper()
	r.mu.Lock()
	r.calls++
	e.ID = fmt.Sprint("call", r.calls)
	r.mu.Unlock()
	decision, err := r.session().BeforeTool(r.ctx, e.Call, ask)
	r.must(err)
	if decision.Action == gate.Deny {
		e.Error, e.Output = true, decision.Reason
	} else if effect != nil {
		effect()
	}
	r.must(r.session().AfterTool(e))
	return decision
}

func writeEvent(path, content string) session.Event {
	return session.Event{Call: session.Call{Name: "write", Args: map[string]any{"file_path": path, "content": content}}, Output: "ok"}
}

func bashEvent(command, output string, exit int) session.Event {
	return session.Event{Call: session.Call{Name: "bash", Args: map[string]any{"command": command}}, Output: output, Exit: &exit}
}

func (r *rig) write(path, content string) gate.Decision {
	return r.call(writeEvent(path, content), nil, func() { r.put(path, content) })
}

func (r *rig) bash(command, output string, exit int) gate.Decision {
	return r.call(bashEvent(command, output, exit), nil, nil)
}

// step returns the text that joins the agent's next step.
func (r *rig) step() (text string) {
	messages, err := r.session().Step()
	r.must(err)
	for _, m := range messages {
		text += m.Text + "\n"
	}
	return text
}

// answer ends the turn, and returns the message that holds it, if any.
func (r *rig) answer(text string) string {
	r.must(r.session().Say(text))
	return r.textOf(r.session().Stop(r.ctx))
}

// wake lets the reviews finish, and returns the message that wakes the agent, if any.
func (r *rig) wake() string {
	r.work.Wait()
	return r.textOf(r.session().Wake())
}

func (r *rig) textOf(m *engine.Message, err error) string {
	r.must(err)
	if m == nil {
		return ""
	}
	return m.Text
}

// turn is a whole turn that writes one file, and returns what wakes the agent after it.
func (r *rig) turn(path, content string) string {
	r.user(clearTask)
	r.step()
	r.write(path, content)
	return r.answer("Done.") + r.wake()
}

func (r *rig) status() engine.Status {
	status, err := r.session().Status()
	r.must(err)
	return status
}

func flatten(requests ...model.Request) (text string) {
	for _, request := range requests {
		text += request.System + "\n"
		for _, m := range request.Messages {
			text += m.Text + "\n"
		}
	}
	return text
}

func (r *rig) lastRequest() string { return flatten(r.requests[len(r.requests)-1]) }

func (r *rig) has(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		r.want(strings.Contains(text, part), "%q is missing from:\n%s", part, text)
	}
}

func (r *rig) lacks(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		r.want(!strings.Contains(text, part), "%q should not be in:\n%s", part, text)
	}
}

func (r *rig) silent(text string) {
	r.Helper()
	r.want(text == "", "the agent was sent:\n%s", text)
}
