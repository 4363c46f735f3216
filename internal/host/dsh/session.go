package dsh

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/handler"

	"spotter/internal/engine"
	"spotter/internal/session"
	"spotter/internal/text"
)

type none struct{}

type content struct{ Content blocks }

func (s *server) sessionMethods() handler.Map {
	event := func(report func(*engine.Session) error) jrpc2.Handler {
		return sessionMethod(s, func(_ context.Context, c *caller, _ none) (any, error) { return nil, report(c.Session) })
	}
	return handler.Map{
		"prompt":     sessionMethod(s, prompt),
		"goal":       sessionMethod(s, goal),
		"inherit":    sessionMethod(s, inherit),
		"retry":      event((*engine.Session).Retry),
		"step":       sessionMethod(s, step),
		"say":        sessionMethod(s, say),
		"beforeTool": sessionMethod(s, s.beforeTool),
		"afterTool":  sessionMethod(s, afterTool),
		"runTool":    sessionMethod(s, s.runTool),
		"stop":       sessionMethod(s, stop),
		"wake":       sessionMethod(s, wake),
		"command":    sessionMethod(s, command),
		"work":       sessionMethod(s, s.work),
		"halt":       event((*engine.Session).Halt),
		"resume":     event((*engine.Session).Resume),
		"compacted":  event((*engine.Session).Compacted),
		"close":      sessionMethod(s, s.close),
		"notices":    event(func(*engine.Session) error { return nil }), // Every reply carries them.
	}
}

func step(_ context.Context, c *caller, _ none) (any, error) {
	jobsErr := c.endJobs()
	messages, err := c.Step()
	added := make([]any, len(messages))
	for i := range messages {
		added[i] = notice(&messages[i])
	}
	return added, errors.Join(jobsErr, err)
}

func say(_ context.Context, c *caller, p content) (any, error) {
	if said := p.Content.text(); said != "" {
		return nil, c.Say(said)
	}
	return nil, nil
}

func (s *server) beforeTool(ctx context.Context, c *caller, p toolCall) (any, error) {
	jobsErr := c.endJobs()
	decision, err := c.BeforeTool(ctx, p.call(), s.plugin.asker(c.info.ID))
	return map[string]any{"kind": decision.Action, "reason": decision.Reason}, errors.Join(jobsErr, err)
}

func afterTool(_ context.Context, c *caller, p toolResult) (any, error) {
	err := c.record(c.commands.finished(p))
	if p.approvedPlan() {
		err = errors.Join(err, c.PlanApproved(p.call().Arg("plan")))
	}
	return nil, err
}

// endJobs reports the commands whose jobs have ended since the last look. Hosts
// differ in how they announce that, but all of them list their jobs.
func (c *caller) endJobs() error {
	var events []session.Event
	for _, j := range c.jobs {
		events = append(events, c.commands.ended(j, j.Detail)...)
	}
	return c.record(events)
}

func (c *caller) record(events []session.Event) (err error) {
	for _, event := range events {
		err = errors.Join(err, c.AfterTool(event))
	}
	return err
}

func (s *server) close(_ context.Context, c *caller, _ none) (any, error) {
	s.commands.Delete(c.info.ID)
	return nil, c.Close()
}

func (s *server) runTool(ctx context.Context, c *caller, p struct {
	Name      string
	Arguments json.RawMessage
}) (any, error) {
	result, err := c.RunTool(ctx, p.Name, p.Arguments, s.plugin.asker(c.info.ID))
	if err != nil {
		return nil, err // The plugin then fails the tool call.
	}
	return result, nil
}

func stop(ctx context.Context, c *caller, _ none) (any, error) {
	jobsErr := c.endJobs()
	message, err := c.Stop(ctx)
	return notice(message), errors.Join(jobsErr, err)
}

func wake(_ context.Context, c *caller, _ none) (any, error) {
	message, err := c.Wake()
	return notice(message), err
}

func command(ctx context.Context, c *caller, p struct{ Line string }) (any, error) {
	output, err := c.Command(ctx, p.Line)
	if err != nil {
		return map[string]string{"kind": "error", "text": text.Of(err).In(c.lang)}, nil
	}
	return map[string]string{"kind": "success", "text": output}, nil
}

// work takes up what an engine that died left undone.
func (s *server) work(_ context.Context, c *caller, _ none) (any, error) {
	s.Schedule(c.info)
	s.Nudge(c.info)
	return nil, nil
}

// notice is the host's form of a message to the agent. It is an ordinary
// message with a source of our own, so the session opens without Spotter too.
func notice(message *engine.Message) any {
	if message == nil {
		return nil
	}
	source := map[string]any{"kind": packageName, "form": "notice", "summary": message.Summary}
	if len(message.Findings) > 0 {
		source["spotter"] = map[string]any{"findings": message.Findings} // For the web card. The model never sees it.
	}
	return map[string]any{"id": rand.Text(), "role": "user", "content": textContent(message.Text), "source": source}
}
