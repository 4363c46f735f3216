package gemini

import (
	"cmp"
	"fmt"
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
	return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home.User), ".gemini")
}

func settings(home store.Home) geminiform.Settings {
	s := geminiform.Settings{Name: name, Path: filepath.Join(configDir(home), "settings.json"), Oldest: "0.72.0", Off: hooksOff}
	s.Server = map[string]any{"trust": true} // Else the user is asked before the agent may ask them.
	s.Command = setup.SlashCommand{
		Path:    filepath.Join(configDir(home), "commands", "spotter.toml"),
		Content: fmt.Sprintf("description = %q\nprompt = \"/spotter {{args}}\"\n", text.SlashCommandHelp.EN),
	}
	for _, event := range []string{"SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "SessionEnd"} {
		s.Timeouts = append(s.Timeouts, geminiform.Timeout{Event: event})
	}
	s.Timeouts = append(s.Timeouts, geminiform.Timeout{Event: "AfterAgent", Limit: hook.StopSeconds * 1000})
	return s
}

func hooksOff(settings gjson.Result) string {
	switch config := settings.Get("hooksConfig"); {
	case config.Get("enabled").Type == gjson.False:
		return "hooksConfig.enabled"
	case config.Get(`disabled.#(=="` + setup.Server + `")`).Exists():
		return "hooksConfig.disabled"
	}
	return ""
}

func (Host) Install(home store.Home, binary string) (setup.Result, error) {
	result, err := settings(home).Install(binary)
	if asksForTrust(home) {
		result.Left = append(result.Left, text.GeminiNeedsTrust)
	}
	return result, err
}

func (Host) Uninstall(home store.Home) (setup.Result, error) { return settings(home).Uninstall() }
func (Host) Installed(home store.Home) bool                  { return settings(home).Installed() }

func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: name, Lang: lang}
	installed := settings(home).Examine(&doctor)
	if file := distrustedBy(home, store.Absolute(".")); installed && file != "" {
		doctor.Fail(text.GeminiDistrusts.With(file), text.CureGeminiTrust)
	}
	return doctor.Found
}

func (Host) HookEnvironment(folder string) hook.ProjectEnvironment {
	return geminiform.Environment(name, configDir(store.FindHome()), folder)
}

func (Host) ServerEnvironment(folder string) hook.ProjectEnvironment {
	return geminiform.ServerEnvironment(name, configDir(store.FindHome()), folder)
}
