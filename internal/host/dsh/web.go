package dsh

import (
	"context"
	"encoding/json"
	"os"
	"reflect"
	"slices"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/handler"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

//go:generate go test -run TestWireTypesAreFresh -update

// endpoint is one thing that the web page can ask for. On a host with no login a
// local process can pose as the page, so none confirms a brief, runs a command or takes a path.
type endpoint struct {
	input, output reflect.Type // from which the page's types are generated
	watched       bool         // see watch
	handler       jrpc2.Handler
}

func (s *server) endpoints() map[string]endpoint {
	return map[string]endpoint{
		"settings":   watch(s, page.settings),
		"save":       serve(s, page.save),
		"catalog":    watch(s, page.catalog),
		"roster":     watch(s, page.roster),
		"workspaces": watch(s, page.workspaces),
		"memory":     watch(s, page.memory),
		"mutate":     serve(s, page.mutate),
		"poll":       serve(s, page.poll),
		"dismiss":    serve(s, page.dismiss),
		"reopen":     serve(s, page.reopen),
		"review":     serve(s, page.review),
		"switch":     serve(s, page.switchSession),
	}
}

// webMethods names the endpoints apart, so that the page can reach no other method.
func (s *server) webMethods() handler.Map {
	methods := handler.Map{}
	for name, e := range s.endpoints() {
		methods["web."+name] = e.handler
	}
	return methods
}

// page is one call from the web page.
type page struct {
	ctx    context.Context
	server *server
	host   hostFacts
	input  json.RawMessage
}

// hostFacts is what the plugin adds to a call. The page cannot write any of it.
type hostFacts struct {
	Workspaces []hostWorkspace
	Session    *session.Info // of the input's sessionId, if the host has it open
	Failures   []failure     // of the engine, in that session
}

type hostWorkspace struct{ ID, Title, Path string }

func serve[In, Out any](s *server, run func(page, In) (Out, error)) endpoint {
	type params struct {
		Input json.RawMessage
		Host  hostFacts
	}
	return endpoint{reflect.TypeFor[In](), reflect.TypeFor[Out](), false, method(s, func(ctx context.Context, p params) (any, error) {
		s.plugin.hasPage.Store(true)
		var input In
		if err := json.Unmarshal(p.Input, &input); err != nil {
			return nil, text.WebBadRequest.Wrap(err)
		}
		output, err := run(page{ctx, s, p.Host, p.Input}, input)
		if err != nil {
			return nil, err
		}
		return output, nil
	})}
}

// watch serves what an open page asks for again and again. The value is left
// out if the page has named its version as the known one.
func watch[In, Out any](s *server, run func(page, In) (Out, error)) endpoint {
	type answer struct {
		Version string `json:"version"`
		Value   *Out   `json:"value,omitempty"`
	}
	e := serve(s, func(p page, input In) (answer, error) {
		var asked struct{ Known string }
		if err := json.Unmarshal(p.input, &asked); err != nil {
			return answer{}, text.WebBadRequest.Wrap(err)
		}
		value, err := run(p, input)
		if now := version(value); now != asked.Known {
			return answer{now, &value}, err
		}
		return answer{Version: asked.Known}, err
	})
	e.output, e.watched = reflect.TypeFor[Out](), true
	return e
}

func version(part any) string {
	data, _ := json.Marshal(part) // It is plain data.
	return store.Key(string(data))
}

// seen holds, by name, the values that the user had before them when they began a change.
type seen map[string]any

// overtakenBy reports whether somebody else has changed one of them since.
func (s seen) overtakenBy(now map[string]any) bool {
	for name, value := range s {
		if version(value) != version(now[name]) {
			return true
		}
	}
	return false
}

// saveAttempts is how often a save starts again if its file changes between the comparison and the write.
const saveAttempts = 3

type workspaceChoice struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Current bool   `json:"current"` // it is the session's
}

func (p page) workspaces(sessionRequest) ([]workspaceChoice, error) {
	choices := []workspaceChoice{}
	for _, w := range p.host.Workspaces {
		current := p.host.Session != nil && store.RealPath(p.host.Session.Workspace) == store.RealPath(w.Path)
		choices = append(choices, workspaceChoice{w.ID, w.Title, current})
	}
	return choices, nil
}

// folder returns the folder of a registered workspace, and the user's home for "".
func (p page) folder(workspaceID string) (string, error) {
	if workspaceID == "" {
		return p.server.home.User, nil
	}
	i := slices.IndexFunc(p.host.Workspaces, func(w hostWorkspace) bool { return w.ID == workspaceID })
	if i < 0 {
		return "", text.WebUnknownWorkspace
	}
	folder := p.host.Workspaces[i].Path
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "", text.WebWorkspaceGone.With(folder) // Saving would create it again.
	}
	return folder, nil
}
