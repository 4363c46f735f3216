// Package login owns model requests that go through the user's own Claude Code
// or Codex, and so through the login that the program has. It never reads that
// login, and gives the program no way to read files: tool calls come back as
// text, and Spotter runs them.
package login

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"spotter/internal/model"
	"spotter/internal/text"
)

// statusWait bounds a question to a program that needs no model.
const statusWait = 20 * time.Second

// Program is an agent's command line, used as a model.
type Program struct {
	Name         string   // of the command and of the provider
	Title        string   // such as "Claude Code"
	Models       []string // the first is the default
	Efforts      []string
	LoginCommand string

	statusArgs []string // they exit with 0 if there is a login
	complete   func(context.Context, *process, model.Request) (model.Reply, *model.Error)

	recorded  string // the path in the user's settings, if any
	workspace string
}

// Names lists the providers of this package.
func Names() []string { return []string{"claude", "codex"} }

// Named returns the program that a provider stands for, or nil. recorded is its
// path in the user's settings and workspace the folder under review; each may be empty.
func Named(provider, recorded, workspace string) *Program {
	var p Program
	switch strings.ToLower(provider) {
	case "claude":
		p = claudeCode()
	case "codex":
		p = codex()
	default:
		return nil
	}
	p.recorded, p.workspace = recorded, workspace
	return &p
}

// Complete makes one request, in a process of its own.
func (p *Program) Complete(ctx context.Context, request model.Request) (model.Reply, *model.Error) {
	if !plainName(request.Model) { // A repository's roster can name the model.
		return model.Reply{}, &model.Error{Code: model.InvalidRequest, Message: fmt.Sprintf("%q is no name of a model", request.Model)}
	}
	process, err := p.prepare(request.Silence)
	if err != nil {
		return model.Reply{}, &model.Error{Code: model.InvalidRequest, Message: err.Error()}
	}
	defer process.close()
	reply, failure := p.complete(ctx, process, request)
	if failure == nil && len(request.Tools) > 0 {
		reply.Message.Calls = callsIn(reply.Message.Text, len(request.Messages))
	}
	return reply, failure
}

// plainName reports whether a name is safe as an argument, also of a batch file on Windows.
func plainName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_.:/@[]"
	return !strings.HasPrefix(name, "-") && strings.Trim(strings.ToLower(name), allowed) == ""
}

// Check says why the program cannot review, or returns nil. It asks no model.
func (p *Program) Check(ctx context.Context) error {
	process, err := p.prepare(statusWait)
	if err != nil {
		return err
	}
	defer process.close()
	if _, failure := process.output(ctx, p.statusArgs...); failure == nil {
		return nil
	}
	if _, failure := process.output(ctx, "--version"); failure != nil {
		return text.ProgramBroken.With(p.Title, text.Line(failure.Message, 400))
	}
	return text.NotLoggedIn.With(p.Title, p.LoginCommand)
}

// output runs the program for what it prints.
func (p *process) output(ctx context.Context, args ...string) ([]byte, *model.Error) {
	var out bytes.Buffer
	failure := p.run(ctx, args, "", func(line []byte) bool {
		out.Write(line)
		return false
	})
	return out.Bytes(), failure
}

// refusal is a failure that a program reported in words.
func refusal(status int, message string) *model.Error {
	words := strings.ToLower(message)
	code := model.CodeOf(status, words)
	switch {
	case text.HasAny(words, "hit your") && strings.Contains(words, "limit"): // The plan's limit, which lasts for hours.
		code = model.Quota
	case text.HasAny(words, "not logged in", "/login", "log in again", "sign in again", "unauthorized"):
		code = model.Auth
	}
	return &model.Error{Code: code, Status: status, Message: cmp.Or(message, "the program reported a failure")}
}
