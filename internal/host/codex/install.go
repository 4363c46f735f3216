package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"spotter/internal/host"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

func configDir(home store.Home) string {
	return cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home.User, ".codex"))
}

func configFile(home store.Home) string { return filepath.Join(configDir(home), "config.toml") }

func hooks(home store.Home) setup.Hooks {
	return setup.Hooks{Path: filepath.Join(configDir(home), "hooks.json"), For: hooksFor, Program: program}
}

func hooksFor(binary string) []setup.Hook {
	on := func(event string, seconds int) setup.Hook {
		return setup.Hook{Event: event, Handler: setup.Handler{Type: "command", Command: commandLine(runtime.GOOS, binary), Timeout: seconds}}
	}
	return []setup.Hook{
		on("SessionStart", 30), on("UserPromptSubmit", 30), on("PreToolUse", 60), on("PostToolUse", 60), on("Stop", hook.StopSeconds),
		on("Interrupt", 3), on("SessionEnd", 3), // Codex allows these no longer.
	}
}

const (
	arguments = " hook codex"
	// A quoted program does not run in PowerShell, and its & does not parse in cmd.
	windowsCall = "cmd /c call "
)

// commandLine quotes binary for whichever shell the user has.
func commandLine(goos, binary string) string {
	plain := !strings.ContainsFunc(binary, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/:._-", r) && (r != '\\' || goos != "windows")
	})
	switch {
	case plain:
		return binary + arguments
	case goos == "windows":
		return windowsCall + `"` + binary + `"` + arguments
	}
	return "'" + strings.ReplaceAll(binary, "'", `'\''`) + "'" + arguments
}

// program undoes commandLine.
func program(handler setup.Handler) string {
	word, ok := strings.CutSuffix(strings.TrimPrefix(handler.Command, windowsCall), arguments)
	switch {
	case !ok:
		return ""
	case len(word) > 1 && strings.ContainsAny(word[:1], `'"`):
		return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
	}
	return word
}

// Install points Codex's hooks and MCP server at binary.
func (Host) Install(home store.Home, binary string) (setup.Result, error) {
	server := setup.Edit{Path: configFile(home), Apply: func(content []byte) ([]byte, error) { return addServer(content, binary) }}
	changed, err := setup.Apply(server, hooks(home).Install(binary))
	result := setup.Result{Changed: changed}
	if c, unread := readConfig(home); unread == nil {
		if fault := disabled(home, c); fault != nil {
			result.Left = append(result.Left, *fault)
		}
		if len(untrusted(home, c)) > 0 {
			result.Left = append(result.Left, text.CureTrust)
		}
	}
	return result, err
}

// Uninstall removes what Install added.
func (Host) Uninstall(home store.Home) (setup.Result, error) {
	changed, err := setup.Apply(hooks(home).Uninstall(), setup.Edit{Path: configFile(home), Apply: removeServer})
	return setup.Result{Changed: changed}, err
}

// Installed reports whether any of Spotter's hooks is there.
func (Host) Installed(home store.Home) bool {
	found, _ := hooks(home).Installed() // Diagnose reports a file that cannot be read.
	return len(found) > 0
}

// Diagnose says whether Spotter can work in Codex.
func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: h.Name(), Lang: lang}
	c, err := readConfig(home)
	if err != nil {
		doctor.Fail(text.FileUnreadable.With(configFile(home), err), text.CureConfig)
	} else if doctor.Examine(hooks(home), c.server()) {
		if fault := disabled(home, c); fault != nil {
			doctor.Fail(*fault, text.CureDisabled)
		}
		if events := untrusted(home, c); len(events) > 0 {
			doctor.Fail(text.HooksUntrusted.With(strings.Join(events, ", ")), text.CureTrust)
		}
	}
	return doctor.Found
}

func readConfig(home store.Home) (config, error) {
	content, err := setup.Read(configFile(home))
	if err != nil {
		return config{}, err
	}
	return parseConfig(content)
}

func disabled(home store.Home, c config) *text.Phrase {
	switch {
	case off(c.Features.Hooks):
		return new(text.HooksDisabled.With(configFile(home), "features.hooks"))
	case off(c.Servers[setup.Server].Enabled):
		return new(text.ServerDisabled.With(configFile(home)))
	}
	return nil
}
