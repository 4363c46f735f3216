package geminiform

import (
	"cmp"
	"maps"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook/setup"
	"spotter/internal/text"
)

// Settings is the user's settings.json, which holds both the hooks and the MCP server.
type Settings struct {
	Name     string         // the host's, as in `spotter hook NAME`
	Path     string         // of the file
	Timeouts []Timeout      // one for each hook
	Server   map[string]any // the host's own fields of the server's entry
	Command  setup.SlashCommand
	Oldest   string // version of the host
	// Off returns the setting that turns hooks off, or "".
	Off func(settings gjson.Result) string
}

// Timeout is the time limit of an event's hook, in the host's unit.
type Timeout struct {
	Event string
	Limit int
}

// commandLine splits the quotes after each $, since the hosts replace $NAME in any string of their settings.
func commandLine(binary, arguments string) string {
	return strings.ReplaceAll(setup.CommandLine(runtime.GOOS, binary, arguments), "$", "$''")
}

func programOf(line, arguments string) string {
	return setup.ProgramOf(strings.ReplaceAll(line, "$''", "$"), arguments)
}

func (s Settings) hooks() setup.Hooks {
	arguments := "hook " + s.Name
	return setup.Hooks{
		Path:    s.Path,
		Program: func(handler setup.Handler) string { return programOf(handler.Command, arguments) },
		For: func(binary string) (hooks []setup.Hook) {
			for _, t := range s.Timeouts {
				handler := setup.Handler{Type: "command", Name: setup.Server, Command: commandLine(binary, arguments), Timeout: t.Limit}
				hooks = append(hooks, setup.Hook{Event: t.Event, Handler: handler})
			}
			return hooks
		},
	}
}

// server returns the program of the MCP server that has Spotter's name, or "".
func (s Settings) server() (string, error) {
	var config struct {
		MCPServers map[string]any
	}
	if err := setup.ReadJSON(s.Path, &config); err != nil {
		return "", err
	}
	entry := gjson.Parse(text.JSON(config.MCPServers[setup.Server], "", ""))
	inShell := programOf(entry.Get("args.1").Str, "mcp")
	return cmp.Or(inShell, entry.Get("command").Str, entry.Get("url").Str, entry.Get("httpUrl").Str), nil
}

// Install points the hooks and the MCP server at binary.
func (s Settings) Install(binary string) (setup.Result, error) {
	old, err := s.server()
	if err == nil && old != "" && !setup.IsSpotter(old) {
		err = text.ServerTaken
	}
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.With(s.Path, err)
	}
	entry := map[string]any{"command": binary, "args": []string{"mcp"}}
	if strings.Contains(binary, "$") && runtime.GOOS != "windows" {
		entry["command"], entry["args"] = "sh", []string{"-c", commandLine(binary, "mcp")}
	}
	maps.Copy(entry, s.Server)
	setServer := setup.SetEntry(s.Path, "mcpServers", setup.Server, entry, "command", "args")
	changed, err := setup.Apply(inTurn(setServer, s.hooks().Install(binary)), s.Command.Install())
	result := setup.Result{Changed: changed}
	for _, fault := range []*text.Phrase{s.disabled(s.Path), setup.TooOld(s.Name, s.Oldest)} {
		if fault != nil {
			result.Left = append(result.Left, *fault)
		}
	}
	return result, err
}

// Uninstall removes what Install added.
func (s Settings) Uninstall() (setup.Result, error) {
	old, err := s.server()
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.With(s.Path, err)
	}
	edit := s.hooks().Uninstall()
	if setup.IsSpotter(old) {
		edit = inTurn(edit, setup.RemoveEntry(s.Path, "mcpServers", setup.Server))
	}
	return s.Command.Uninstall(edit)
}

// inTurn joins two edits of one file.
func inTurn(first, second setup.Edit) setup.Edit {
	return setup.Edit{Path: first.Path, Apply: func(content []byte) ([]byte, error) {
		content, err := first.Apply(content)
		if err != nil {
			return nil, err
		}
		return second.Apply(content)
	}}
}

// Installed reports whether any of Spotter's hooks is there.
func (s Settings) Installed() bool {
	found, _ := s.hooks().Installed() // Examine reports a file that cannot be read.
	return len(found) > 0
}

func (s Settings) disabled(path string) *text.Phrase {
	if setting := s.Off(gjson.Parse(setup.ReadLoosely(path))); setting != "" {
		return new(text.HooksDisabled.With(path, setting))
	}
	return nil
}

// Examine records whether Spotter can work in the current folder, and reports whether it is installed.
func (s Settings) Examine(doctor *setup.Doctor) bool {
	program, err := s.server()
	if err != nil {
		doctor.Fail(text.FileUnreadable.With(s.Path, err), text.CureConfig)
		return false
	}
	if !doctor.Examine(s.hooks(), program) {
		return false
	}
	if fault := cmp.Or(s.disabled(s.Path), s.disabled("."+s.Name+"/settings.json")); fault != nil {
		doctor.Fail(*fault, text.CureDisabled)
	}
	doctor.CheckVersion(s.Oldest)
	return true
}
