// Package mcp owns the MCP server that gives the hosts that run hooks the three
// grill tools, and shows their cards as elicitation forms.
package mcp

import (
	"context"
	"errors"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/registry"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// NewServer returns the server, which holds no state between calls.
func NewServer(home store.Home, version string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: setup.Server, Version: version}, nil)
	// It starts no worker, which under Codex would lack the providers' keys. The hook after each call does.
	tools := tools{home, hook.NewEngine(home, hook.LiveSettings(home), engine.Passive{})}
	for _, tool := range engine.Tools() {
		research := tool.Name == clarify.ResearchTool
		server.AddTool(&sdk.Tool{
			Name:        tool.Name,
			Description: tool.Description,
			InputSchema: tool.Parameters,
			// Without these, Codex asks the user before each call.
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: research, DestructiveHint: new(false), OpenWorldHint: &research},
		}, tools.call)
	}
	return server
}

// Serve speaks MCP on standard input and output, until the input ends.
func Serve(ctx context.Context, home store.Home, version string) error {
	server := NewServer(home, version)
	for _, host := range registry.All() {
		if h, ok := host.(hook.Pluggable); ok && h.Superseded() { // A server that exits would be shown as broken.
			server = sdk.NewServer(&sdk.Implementation{Name: setup.Server, Version: version}, nil)
		}
	}
	return server.Run(ctx, &sdk.StdioTransport{})
}

type tools struct {
	home   store.Home
	engine *engine.Engine
}

func (t tools) call(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var card *card
	var result any
	err := engine.Contain(func() error {
		info, err := t.caller(request.Params)
		if err == nil {
			_, paged := registry.Named(info.Host).(hook.FormPager)
			card = newCard(request, paged)
			result, err = t.engine.Session(info).RunTool(ctx, request.Params.Name, request.Params.Arguments, card.asker())
		}
		return err
	})
	if errors.Is(err, errNeedsAnswer) {
		return card.pending, nil
	}
	return resultOf(result, err), nil
}

func (t tools) caller(params *sdk.CallToolParamsRaw) (session.Info, error) {
	call := hook.MCPCall{Tool: params.Name, Input: gjson.ParseBytes(params.Arguments), Meta: params.Meta}
	for _, host := range registry.All() {
		if info, ok := hook.Ticket(t.home, host.TicketOf(call)); ok && info.Host == host.Name() {
			return info, nil
		}
	}
	return session.Info{}, text.HooksNotRunning
}

func resultOf(value any, err error) *sdk.CallToolResult {
	var rendered strings.Builder
	if err == nil {
		encoder := text.JSONEncoder(&rendered)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(value)
	}
	result := &sdk.CallToolResult{}
	if err != nil {
		result.SetError(err)
	} else {
		result.Content = []sdk.Content{&sdk.TextContent{Text: rendered.String()}}
	}
	return result
}
