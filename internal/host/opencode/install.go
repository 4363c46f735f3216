package opencode

import (
	"bytes"
	"cmp"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// oldestVersion is the oldest in which the conformance suite has been run.
const oldestVersion = "1.17.0"

//go:embed plugin.ts
var pluginSource string

const (
	heading = "// Spotter's plugin for OpenCode."
	// valuesLine starts the line of the plugin that install fills in.
	valuesLine = "const installed: Installed = "
)

func configDir(home store.Home) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home.User, ".config")), name)
}

// pluginPath is all that Spotter puts into OpenCode. The plugin adds the MCP server and the command as it loads.
func pluginPath(home store.Home) string {
	return filepath.Join(configDir(home), "plugins", "spotter.ts")
}

func pluginFor(binary string) []byte {
	values := text.JSON(map[string]any{
		"binary": binary, "hookSeconds": hook.StopSeconds, "wakeSeconds": hook.WakeSeconds,
		"words": map[string]text.Phrase{"command": text.OpenCodeCommand, "failed": text.HookFailed},
	}, "", "")
	return []byte(strings.Replace(pluginSource, "JSON.parse('INSTALLED')", strings.TrimSpace(values), 1))
}

// isOurs tells the plugin from another file of that name.
func isOurs(content []byte) bool { return bytes.HasPrefix(content, []byte(heading)) }

// installed returns the plugin, with the line ends that it was written with, and the binary that it runs.
func installed(home store.Home) (plugin []byte, binary string, err error) {
	content, err := setup.Read(pluginPath(home))
	if err != nil || !isOurs(content) {
		return nil, "", err
	}
	_, values, _ := bytes.Cut(content, []byte(valuesLine))
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), gjson.GetBytes(values, "binary").Str, nil
}

func writePlugin(home store.Home, binary string) (changed []string, err error) {
	return setup.Apply(setup.Edit{Path: pluginPath(home), Apply: func(old []byte) ([]byte, error) {
		if len(old) > 0 && !isOurs(old) {
			return nil, text.OpenCodePluginTaken
		}
		return pluginFor(binary), nil
	}})
}

// renewPlugin has the plugin follow an upgrade, as the binary that it runs does.
func renewPlugin(home store.Home) error {
	plugin, binary, _ := installed(home) // Diagnose reports a file that cannot be read.
	if binary != setup.CopyPath(home) || bytes.Equal(plugin, pluginFor(binary)) {
		return nil
	}
	_, err := writePlugin(home, binary)
	return err
}

// Install writes the plugin, and leaves OpenCode's config alone.
func (Host) Install(home store.Home, binary string) (result setup.Result, err error) {
	if serverTaken(home) != "" {
		return result, text.ConfigUntouched.Wrap(serverTaken(home), text.ServerTaken)
	}
	result.Changed, err = writePlugin(home, binary)
	for _, fault := range []*text.Phrase{pluginsOff(), setup.TooOld(name, oldestVersion)} {
		if fault != nil {
			result.Left = append(result.Left, *fault)
		}
	}
	return result, err
}

// serverTaken returns the user's config file that gives Spotter's name to another MCP server, or "".
func serverTaken(home store.Home) string {
	for _, file := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		path := filepath.Join(configDir(home), file)
		server := gjson.Get(setup.ReadLoosely(path), "mcp."+setup.Server)
		if program := cmp.Or(server.Get("command.0").Str, server.Get("url").Str); program != "" && !setup.IsSpotter(program) {
			return path
		}
	}
	return ""
}

func pluginsOff() *text.Phrase {
	if pure, _ := strconv.ParseBool(os.Getenv("OPENCODE_PURE")); pure {
		return new(text.OpenCodePure)
	}
	return nil
}

// Uninstall removes the plugin, and its folder if that held nothing else.
func (Host) Uninstall(home store.Home) (setup.Result, error) {
	path := pluginPath(home)
	plugin, _, err := installed(home)
	if err != nil {
		return setup.Result{}, text.ConfigUntouched.Wrap(path, err)
	} else if plugin == nil {
		return setup.Result{}, nil
	}
	if err := os.Remove(path); err != nil {
		return setup.Result{}, err
	}
	if folder, err := os.Lstat(filepath.Dir(path)); err == nil && folder.IsDir() { // A link to one is the user's.
		_ = os.Remove(filepath.Dir(path)) // It fails for a folder with more in it.
	}
	return setup.Result{Changed: []string{path}}, nil
}

func (Host) Installed(home store.Home) bool {
	plugin, _, _ := installed(home) // Diagnose reports a file that cannot be read.
	return plugin != nil
}

func (h Host) Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	doctor := setup.Doctor{Title: h.Title(), Name: name, Lang: lang}
	plugin, binary, err := installed(home)
	if err != nil {
		doctor.Fail(text.FileUnreadable.With(pluginPath(home), err), text.CureConfig)
		return doctor.Found
	} else if plugin == nil {
		doctor.Pass(text.NotInstalled.With(name))
		return doctor.Found
	}
	if !bytes.Equal(plugin, pluginFor(binary)) {
		doctor.Fail(text.OpenCodePluginDiffers.With(pluginPath(home)), text.CureInstall.With(name))
	} else if _, err := exec.LookPath(binary); err != nil {
		doctor.Fail(text.BinaryGone.With(binary), text.CureInstall.With(name))
	} else {
		doctor.Pass(text.OpenCodePluginRuns.With(binary))
	}
	if fault := pluginsOff(); fault != nil {
		doctor.Fail(*fault, text.CureDisabled)
	}
	doctor.CheckVersion(oldestVersion)
	return doctor.Found
}
