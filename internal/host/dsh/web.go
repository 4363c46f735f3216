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
	"spotter/internal/text"
)

//go:generate go test -run TestWireTypesAreFresh -update

// endpoint is one thing that the web page can ask for. On a host with no login a
// local process can pose as the page, so none confirms a brief, runs a command or takes a path.
type endpoint struct {
	input, output reflect.Type // from which the page's types are generated
	handler       jrpc2.Handler
}

func (s *server) endpoints() map[string]endpoint {
	return map[string]endpoint{
		"settings":   serve(s, page.settings),
		"save":       serve(s, page.save),
		"catalog":    serve(s, page.catalog),
		"roster":     serve(s, page.roster),
		"workspaces": serve(s, page.workspaces),
		"memory":     serve(s, page.memory),
		"mutate":     serve(s, page.mutate),
		"poll":       serve(s, page.poll),
		"dismiss":    serve(s, page.dismiss),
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
	return endpoint{reflect.TypeFor[In](), reflect.TypeFor[Out](), method(s, func(ctx context.Context, p params) (any, error) {
		s.plugin.hasPage.Store(true)
		var input In
		if err := json.Unmarshal(p.Input, &input); err != nil {
			return nil, text.WebBadRequest.With(err)
		}
		output, err := run(page{ctx, s, p.Host}, input)
		if err != nil {
			return nil, err
		}
		return output, nil
	})}
}

type workspaceChoice struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

func (p page) workspaces(none) ([]workspaceChoice, error) {
	choices := []workspaceChoice{}
	for _, w := range p.host.Workspaces {
		choices = append(choices, workspaceChoice{w.ID, w.Title})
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
