package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"spotter/internal/host"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// oldestVersion is the oldest that Spotter was run with. Up to 0.144 at least,
// a transcript lacks the rows from which hooks learn exit codes and attendance.
const oldestVersion = "0.177.0"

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

// installedHooks returns Spotter's hooks, and the file that has them.
func installedHooks(home store.Home, c config) (file string, found []setup.Hook, err error) {
	if ours, _ := c.hooks(); len(ours) > 0 {
		return configFile(home), ours, nil
	}
	found, err = hooks(home).Installed()
	return hooks(home).Path, found, err
}

// editConfig is the Edit that makes several changes to config.toml.
func editConfig(home store.Home, changes ...func([]byte) ([]byte, error)) setup.Edit {
	return setup.Edit{Path: configFile(home), Apply: func(content []byte) (_ []byte, err error) {
		for _, change := range changes {
			if content, err = change(content); err != nil {
				return nil, err
			}
		}
		return content, nil
	}}
}

func (h Host) Install(home store.Home, binary string) (setup.Result, error) {
	server := func(content []byte) ([]byte, error) { return addServer(content, binary) }
	edits := []setup.Edit{editConfig(home, server), hooks(home).Install(binary)}
	c, _ := readConfig(home) // The edit fails on a file that does not parse.
	if ours, theirs := c.hooks(); len(ours)+len(theirs) > 0 {
		inConfig := func(content []byte) ([]byte, error) { return addHooks(content, binary) }
		edits = []setup.Edit{editConfig(home, server, inConfig), hooks(home).Uninstall()}
	}
	changed, err := setup.Apply(edits...)
	result := setup.Result{Changed: changed}
	if c, unread := readConfig(home); unread == nil {
		for _, fault := range []*text.Phrase{disabled(home, c), setup.TooOld(h.Name(), oldestVersion)} {
			if fault != nil {
				result.Left = append(result.Left, *fault)
			}
		}
		if len(untrusted(home, c)) > 0 {
			result.Left = append(result.Left, text.CureTrust)
		}
	}
	return result, err
}

func (Host) Uninstall(home store.Home) (setup.Result, error) {
	trust := func(content []byte) ([]byte, error) { return removeTrust(home, content) }
	changed, err := setup.Apply(hooks(home).Uninstall(), editConfig(home, trust, removeHooks, removeServer))
	return setup.Result{Changed: changed}, err
}

func (Host) Installed(home store.Home) bool {
	c, _ := readConfig(home) // Diagnose reports a file that cannot be read.
	_, found, _ := installedHooks(home, c)
	return len(found) > 0
}

func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: h.Name(), Lang: lang}
	c, err := readConfig(home)
	if err != nil {
		doctor.Fail(text.FileUnreadable.With(configFile(home), err), text.CureConfig)
		return doctor.Found
	}
	where := hooks(home)
	file, found, err := installedHooks(home, c)
	if where.Path = file; !doctor.ExamineFound(where, found, err, c.server()) {
		return doctor.Found
	}
	if fault := disabled(home, c); fault != nil {
		doctor.Fail(*fault, text.CureDisabled)
	}
	if events := untrusted(home, c); len(events) > 0 {
		doctor.Fail(text.HooksUntrusted.With(strings.Join(events, ", ")), text.CureTrust)
	}
	doctor.CheckVersion(oldestVersion)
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
