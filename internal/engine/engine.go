// Package engine owns one session's state, and its flow through the features.
// A host turns what it sees into calls on a Session, and carries out what they
// return.
//
// The engine keeps nothing in memory between calls. State is on disk under a
// lock and a review in flight holds a lease, so it works the same as one
// long-lived process and as one short process per hook.
package engine

import (
	"spotter/internal/clarify"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

// Host is what the engine needs from the program that it watches.
type Host interface {
	// Schedule has Session.Work run soon, off the agent's path. It must not block.
	Schedule(session.Info)
	// Nudge says that findings or notices are waiting. The host takes the
	// Notices, and calls Wake now if the agent is idle, or else once it is.
	Nudge(session.Info)
}

// Passive is the Host of a caller that starts no work in the background.
type Passive struct{}

func (Passive) Schedule(session.Info) {}
func (Passive) Nudge(session.Info)    {}

// Config is what an engine is made of.
type Config struct {
	Home     store.Home
	Settings func() settings.Resolved // called for each Session, which is the live reload
	Models   func(settings.Values) model.Client
	Host     Host
}

// Engine serves any number of sessions, from any number of goroutines.
type Engine struct{ config Config }

// New returns an engine. It does no work.
func New(config Config) *Engine { return &Engine{config} }

// Message is text for the agent.
type Message struct {
	Text     string            `json:"text"`
	Summary  string            `json:"summary"`            // one line
	Findings []finding.Finding `json:"findings,omitempty"` // none in a hint
}

// summaryChars is what dsh shows of a message's summary.
const summaryChars = 120

// Session is a handle for one call from a host. An error from a method means
// that the event went unwatched; the agent should go on.
type Session struct {
	config   Config
	info     session.Info
	settings settings.Resolved
	dir      string
	saved    bool // it replays a saved session, whose files may have moved on
	// projectFiles, if set, is where the roster and guidance of such a replay come from.
	projectFiles roster.ProjectFiles
	// ownLedger keeps such a replay's findings apart from the work tree's.
	ownLedger bool
	diff      *diffReview // if it is the review of a diff
}

// Session returns a handle with the settings as they are now.
func (e *Engine) Session(info session.Info) *Session {
	s := &Session{config: e.config, info: info, settings: e.config.Settings().In(info.Host, info.Workspace), dir: e.config.Home.Session(info.ID)}
	s.learnSecrets()
	return s
}

// refreshed returns the handle with the settings as they are now, for work that lasts.
func (s *Session) refreshed() *Session {
	fresh := *s
	fresh.settings = s.config.Settings().In(s.info.Host, s.info.Workspace)
	return &fresh
}

// Tools returns the tools that RunTool runs.
func Tools() []model.Tool { return clarify.Tools() }

// Instructions returns the section for the agent's system prompt.
func Instructions() string { return clarify.Instructions }
