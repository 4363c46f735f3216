package claude

import (
	"os"
	"slices"
	"strings"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
)

// The package is also a plugin of Claude Code, with the same hooks, server and
// command as Install writes. Its files are in plugin/claude.

// pluginServer is the name that Claude Code gives the plugin's MCP server in its tools' names.
const pluginServer = "plugin_" + setup.Server + "_" + setup.Server

// Superseded reports whether the plugin has started this process though the
// user's settings run another copy of Spotter, which then does the work alone.
func (Host) Superseded() bool {
	if os.Getenv("CLAUDE_PLUGIN_ROOT") == "" || os.Getenv("COPILOT_PLUGIN_ROOT") != "" { // Copilot sets both.
		return false
	}
	found, _ := hooks(store.FindHome()).Installed() // Claude Code runs no hook from a file that does not parse.
	return len(found) > 0 && !slices.ContainsFunc(found, func(h setup.Hook) bool {
		return setup.IsRunning(h.Command) || !store.Exists(h.Command)
	})
}

// enabledPlugin returns the plugin's ID, if the user has it on for all projects.
func enabledPlugin(home store.Home) string { return setup.PluginIn(hooks(home).Path, true) }

// commandAsTyped gives the plugin's command the short name, for which Claude Code's menu has a long one.
func commandAsTyped(prompt string) string {
	if rest, ok := strings.CutPrefix(prompt, "/spotter:spotter"); ok {
		return "/spotter" + rest
	}
	return prompt
}
