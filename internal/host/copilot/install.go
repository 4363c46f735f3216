package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// oldestVersion is the one that was run. Older ones do not say which subagent makes a call.
const oldestVersion = "1.0.102"

func configDir(home store.Home) string {
	return store.Absolute(cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home.User, ".copilot")))
}

func sessionFile(home store.Home, id, name string) string {
	return filepath.Join(configDir(home), "session-state", filepath.Base(id), name)
}

func serversFile(home store.Home) string { return filepath.Join(configDir(home), "mcp-config.json") }

// slashCommand is a skill, which is Copilot's only kind of command.
func slashCommand(home store.Home) setup.SlashCommand {
	return setup.MarkdownCommand(filepath.Join(configDir(home), "skills", "spotter", "SKILL.md"), "$ARGUMENTS")
}

func hooks(home store.Home) setup.Hooks {
	return setup.Hooks{Path: filepath.Join(configDir(home), "hooks", "spotter.json"), For: hooksFor, Program: program}
}

const arguments = "hook " + name

func hooksFor(binary string) []setup.Hook {
	return hooksRunning(setup.CommandLine(runtime.GOOS, binary, arguments), runtime.GOOS)
}

func hooksRunning(line, goos string) (hooks []setup.Hook) {
	for _, event := range events {
		handler := setup.Handler{Type: "command", Command: neverFailing(goos, line, event.stage)}
		if event.stage == hook.AtStop || event.stage == hook.BeforeCall { // task_complete ends a turn too.
			handler.Timeout = hook.StopSeconds
		}
		hooks = append(hooks, setup.Hook{Event: event.name, Handler: handler})
	}
	return hooks
}

// neverFailing is needed because Copilot denies every call whose hook fails, and shows no other hook's failure.
func neverFailing(goos, line string, stage hook.Stage) string {
	notice := `echo '{"type":"progress","message":"` + text.HookDidNotRun.EN + `"}'`
	switch {
	case stage != hook.AtPrompt:
		return line + "; exit 0"
	case goos == "windows":
		return line + "; if (-not $?) { " + notice + " }"
	}
	return line + " || " + notice
}

func program(handler setup.Handler) string {
	end := strings.LastIndex(handler.Command, "; exit 0")
	for _, tail := range []string{"; if (-not $?) { echo ", " || echo "} {
		end = max(end, strings.LastIndex(handler.Command, tail))
	}
	return setup.ProgramOf(handler.Command[:max(end, 0)], arguments)
}

// serverEntry hides a $ in the path behind a shell's quotes, since Copilot would replace $NAME.
func serverEntry(binary string) map[string]any {
	command, args := binary, []string{"mcp"}
	if strings.Contains(binary, "$") && runtime.GOOS != "windows" {
		command, args = "sh", []string{"-c", strings.ReplaceAll(setup.CommandLine(runtime.GOOS, binary, "mcp"), "$", "$''")}
	}
	return map[string]any{"type": "local", "command": command, "args": args, "tools": []string{"*"}}
}

// server returns the program of the MCP server that has Spotter's name, or "".
func server(home store.Home) (string, error) {
	var config struct{ MCPServers map[string]any }
	err := setup.ReadJSON(serversFile(home), &config)
	entry := gjson.Parse(text.JSON(config.MCPServers[setup.Server], "", ""))
	inShell := setup.ProgramOf(strings.ReplaceAll(entry.Get("args.1").Str, "$''", "$"), "mcp")
	return cmp.Or(inShell, entry.Get("command").Str, entry.Get("url").Str), err
}

// Install points Copilot's hooks and MCP server at binary, and adds /spotter.
func (Host) Install(home store.Home, binary string) (result setup.Result, err error) {
	old, err := server(home)
	if err == nil && old != "" && !setup.IsSpotter(old) {
		err = text.ServerTaken
	}
	if err != nil {
		return result, text.ConfigUntouched.Wrap(serversFile(home), err)
	}
	setServer := setup.SetEntry(serversFile(home), "mcpServers", setup.Server, serverEntry(binary), "command", "args")
	result.Changed, err = setup.Apply(setServer, hooks(home).Install(binary), slashCommand(home).Install())
	result.Left = switchedOff(userSettings(home))
	if fault := setup.TooOld(name, oldestVersion); fault != nil {
		result.Left = append(result.Left, *fault)
	}
	return result, err
}

// Uninstall removes what Install added. It leaves mcpServers, without which Copilot refuses the file.
func (Host) Uninstall(home store.Home) (setup.Result, error) {
	old, err := server(home)
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.Wrap(serversFile(home), err)
	}
	edits := []setup.Edit{hooks(home).Uninstall()}
	if setup.IsSpotter(old) {
		edits = append(edits, setup.RemoveEntryOnly(serversFile(home), "mcpServers", setup.Server))
	}
	result, err := slashCommand(home).Uninstall(edits...)
	if id := enabledPlugin(home); id != "" {
		result.Left = append(result.Left, text.CopilotPluginStays.With(id))
	}
	return result, err
}

// Installed reports whether any of Spotter's hooks is there, or its plugin.
func (Host) Installed(home store.Home) bool { return hasHooks(home) || enabledPlugin(home) != "" }

func hasHooks(home store.Home) bool {
	found, _ := hooks(home).Installed() // Diagnose reports a file that cannot be read.
	return len(found) > 0
}

// The package is also a plugin of Copilot, with the same hooks, server and command. See plugin/copilot.
func enabledPlugin(home store.Home) string {
	return setup.PluginIn(filepath.Join(configDir(home), "settings.json"), true)
}

func pluginRoot() string { return os.Getenv("COPILOT_PLUGIN_ROOT") }

func userSettings(home store.Home) []string {
	return []string{hooks(home).Path, filepath.Join(configDir(home), "settings.json"), filepath.Join(configDir(home), "config.json")}
}

func projectSettings(home store.Home) (files []string) {
	top, _ := home.WorkTreeRoot(store.Absolute("."))
	for _, folder := range []string{".github/copilot", ".claude"} {
		files = append(files, filepath.Join(top, folder, "settings.json"), filepath.Join(top, folder, "settings.local.json"))
	}
	return files
}

// switchedOff says which of these settings files turn off the hooks or the server.
func switchedOff(files []string) (faults []text.Phrase) {
	for _, file := range files {
		config := gjson.Parse(setup.ReadLoosely(file))
		if config.Get("disableAllHooks").Bool() {
			faults = append(faults, text.HooksDisabled.With(file, "disableAllHooks"))
		}
		if config.Get(`disabledMcpServers.#(=="` + setup.Server + `")`).Exists() {
			faults = append(faults, text.ServerDisabled.With(file))
		}
	}
	return faults
}

// Diagnose says whether Spotter can work in Copilot CLI.
func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: name, Lang: lang}
	if !examine(&doctor, home) {
		return doctor.Found
	}
	for _, fault := range switchedOff(append(userSettings(home), projectSettings(home)...)) {
		doctor.Fail(fault, text.CureDisabled)
	}
	for _, variable := range direct.KeyVariables(settings.Load(home, settings.Rows{}).In(name, "").Values) {
		if text.Among(variable, withheldKeys) {
			doctor.Fail(text.KeyWithheld.With(variable), text.CureKeyWithheld)
		}
	}
	doctor.CheckVersion(oldestVersion)
	return doctor.Found
}

// examine records how Spotter is installed, and reports whether it is.
func examine(doctor *setup.Doctor, home store.Home) bool {
	program, err := server(home)
	switch plugin := enabledPlugin(home); {
	case err != nil:
		doctor.Fail(text.FileUnreadable.With(serversFile(home), err), text.CureConfig)
		return false
	case plugin != "" && !hasHooks(home):
		doctor.ExaminePlugin(plugin, projectSettings(home))
		return true
	}
	return doctor.Examine(hooks(home), program)
}

// withheldKeys are the variables that Copilot takes out of a hook's environment.
const withheldKeys = "ANTHROPIC_API_KEY OPENAI_API_KEY"
