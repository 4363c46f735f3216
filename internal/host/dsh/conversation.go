package dsh

import (
	"context"

	"spotter/internal/engine"
	"spotter/internal/text"
)

// prompt takes any message that enters a step, and answers whether a person wrote it.
func prompt(_ context.Context, c *caller, m message) (any, error) {
	if written, ok := m.fromPerson(); ok {
		return true, c.hear(written)
	}
	if answer, ok := m.lateAnswer(); ok {
		return true, c.AfterTool(answer)
	}
	return false, nil
}

// goal takes /goal as the user's task. An objective that the agent set itself is none.
func goal(_ context.Context, c *caller, p struct {
	Change  goalChange
	Running []string
}) (any, error) {
	if p.Change.byAgent(p.Running) {
		return nil, nil
	}
	if task, ok := p.Change.task(); ok {
		return nil, c.hear(task)
	}
	if p.Change.Operation == "resume" {
		return nil, c.Retry()
	}
	return nil, nil
}

func (c *caller) hear(m engine.UserMessage) error {
	c.lang = text.Detect(m.Text, c.lang)
	return c.Prompt(m)
}

// inherit finds the session that this one was forked from, if it was. Newer
// hosts name no parent, but the IDs of messages and goals outlast a fork.
func inherit(_ context.Context, c *caller, p struct {
	Parent  string
	History []struct {
		message
		goalChange
	}
}) (any, error) {
	origin := engine.Origin{Session: p.Parent}
	for _, entry := range p.History {
		written, ok := entry.fromPerson()
		if !ok {
			written, ok = entry.task()
		}
		if ok {
			origin.Messages = append(origin.Messages, written.ID)
		}
	}
	return true, c.Inherit(origin)
}
