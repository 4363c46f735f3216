package qwen

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"spotter/internal/host"
	"spotter/internal/host/geminiform"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

func configDir(home store.Home) string {
	return cmp.Or(os.Getenv("QWEN_HOME"), filepath.Join(home.User, ".qwen"))
}

func settings(home store.Home) geminiform.Settings {
	s := geminiform.Settings{Name: name, Path: filepath.Join(configDir(home), "settings.json"), Oldest: "0.24.4", Off: hooksOff}
	// Else the agent must search for the tools, and the user is asked before the agent may ask them.
	s.Server = map[string]any{"alwaysLoadTools": true, "trust": true}
	s.Command = setup.MarkdownCommand(filepath.Join(configDir(home), "commands", "spotter.md"), "{{args}}")
	for _, event := range []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch",
		"SubagentStart", "StopFailure", "SessionEnd",
	} {
		s.Timeouts = append(s.Timeouts, geminiform.Timeout{Event: event})
	}
	s.Timeouts = append(s.Timeouts, geminiform.Timeout{Event: "Stop", Limit: hook.StopSeconds})
	return s
}

func hooksOff(settings gjson.Result) string {
	if settings.Get("disableAllHooks").Bool() {
		return "disableAllHooks"
	}
	return ""
}

func (Host) Install(home store.Home, binary string) (setup.Result, error) {
	return settings(home).Install(binary)
}

func (Host) Uninstall(home store.Home) (setup.Result, error) { return settings(home).Uninstall() }
func (Host) Installed(home store.Home) bool                  { return settings(home).Installed() }

func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: name, Lang: lang}
	settings(home).Examine(&doctor)
	return doctor.Found
}

func (Host) HookEnvironment(folder string) hook.ProjectEnvironment {
	return geminiform.Environment(name, configDir(store.FindHome()), folder)
}

func (Host) ServerEnvironment(folder string) hook.ProjectEnvironment {
	return geminiform.ServerEnvironment(name, configDir(store.FindHome()), folder)
}
