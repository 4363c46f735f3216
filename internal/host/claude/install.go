package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"spotter/internal/host"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// oldestVersion is the first that tells hooks whether a user is present.
const oldestVersion = "2.1.290"

func configDir(home store.Home) string {
	return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home.User, ".claude"))
}

// serversFile holds the user's MCP servers, among much else.
func serversFile(home store.Home) string {
	return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home.User), ".claude.json")
}

func hooks(home store.Home) setup.Hooks {
	return setup.Hooks{Path: filepath.Join(configDir(home), "settings.json"), For: hooksFor, Program: program}
}

func slashCommand(home store.Home) setup.SlashCommand {
	return setup.MarkdownCommand(filepath.Join(configDir(home), "commands", "spotter.md"), "$ARGUMENTS")
}

// serverEntry has alwaysLoad, without which the agent would have to search for the tools first.
func serverEntry(binary string) map[string]any {
	return map[string]any{"type": "stdio", "command": binary, "args": []string{"mcp"}, "alwaysLoad": true}
}

// hooksFor uses the form with args, which needs no shell and so no quoting.
func hooksFor(binary string) (hooks []setup.Hook) {
	handler := setup.Handler{Type: "command", Command: binary, Args: []string{"hook", "claude"}}
	for _, event := range []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch",
		"PreSkillShellCommand", "SubagentStart", "MessageDisplay", "StopFailure", "Interrupt", "SessionEnd",
	} {
		hooks = append(hooks, setup.Hook{Event: event, Handler: handler})
	}
	stop, wake := handler, handler
	stop.Timeout = hook.StopSeconds
	wake.Args, wake.Timeout, wake.AsyncRewake = []string{"hook", "claude", "--" + hook.WakeFlag}, hook.WakeSeconds, true
	wake.RewakeSummary, wake.RewakeMessage = "Spotter has a note", "From Spotter:"
	return append(hooks, setup.Hook{Event: "Stop", Handler: stop}, setup.Hook{Event: "Stop", Handler: wake})
}

func program(handler setup.Handler) string {
	if len(handler.Args) >= 2 && slices.Equal(handler.Args[:2], []string{"hook", "claude"}) {
		return handler.Command
	}
	return ""
}

// server returns the program of the MCP server that has Spotter's name, or "".
func server(home store.Home) (string, error) {
	var config struct {
		MCPServers map[string]struct{ Command, URL string }
	}
	if err := setup.ReadJSON(serversFile(home), &config); err != nil {
		return "", err
	}
	entry := config.MCPServers[setup.Server]
	return cmp.Or(entry.Command, entry.URL), nil
}

// Install points Claude Code's hooks and MCP server at binary.
func (h Host) Install(home store.Home, binary string) (setup.Result, error) {
	old, err := server(home)
	if err == nil && old != "" && !setup.IsSpotter(old) {
		err = text.ServerTaken
	}
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.Wrap(serversFile(home), err)
	}
	setServer := setup.SetEntry(serversFile(home), "mcpServers", setup.Server, serverEntry(binary), "command")
	changed, err := setup.Apply(setServer, hooks(home).Install(binary), slashCommand(home).Install())
	result := setup.Result{Changed: changed}
	for _, fault := range []*text.Phrase{disabled(hooks(home).Path), setup.TooOld(h.Name(), oldestVersion)} {
		if fault != nil {
			result.Left = append(result.Left, *fault)
		}
	}
	return result, err
}

// Uninstall removes what Install added.
func (Host) Uninstall(home store.Home) (setup.Result, error) {
	old, err := server(home)
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.Wrap(serversFile(home), err)
	}
	edits := []setup.Edit{hooks(home).Uninstall()}
	if setup.IsSpotter(old) {
		edits = append(edits, setup.RemoveEntry(serversFile(home), "mcpServers", setup.Server))
	}
	result, err := slashCommand(home).Uninstall(edits...)
	if id := enabledPlugin(home); id != "" {
		result.Left = append(result.Left, text.PluginStillThere.With(id))
	}
	return result, err
}

func disabled(path string) *text.Phrase {
	var settings struct{ DisableAllHooks bool }
	if setup.ReadJSON(path, &settings) == nil && settings.DisableAllHooks {
		return new(text.HooksDisabled.With(path, "disableAllHooks"))
	}
	return nil
}

// Installed reports whether any of Spotter's hooks is there, or its plugin.
func (Host) Installed(home store.Home) bool { return hasHooks(home) || enabledPlugin(home) != "" }

func hasHooks(home store.Home) bool {
	found, _ := hooks(home).Installed() // Diagnose reports a file that cannot be read.
	return len(found) > 0
}

// Diagnose says whether Spotter can work in Claude Code.
func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: h.Name(), Lang: lang}
	if !examine(&doctor, home) {
		return doctor.Found
	}
	files := append(projectSettings(home, store.Absolute(".")), hooks(home).Path)
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		if fault := disabled(file); fault != nil {
			doctor.Fail(*fault, text.CureDisabled)
		}
	}
	doctor.CheckVersion(oldestVersion)
	return doctor.Found
}

// examine records how Spotter is installed, and reports whether it is.
func examine(doctor *setup.Doctor, home store.Home) bool {
	program, err := server(home)
	plugin := enabledPlugin(home)
	switch {
	case err != nil:
		doctor.Fail(text.FileUnreadable.With(serversFile(home), err), text.CureConfig)
		return false
	case plugin != "" && !hasHooks(home):
		doctor.ExaminePlugin(plugin, projectSettings(home, store.Absolute(".")))
		return true
	case plugin != "":
		defer doctor.Pass(text.PluginStandsBy.With(plugin))
	}
	return doctor.Examine(hooks(home), program)
}
