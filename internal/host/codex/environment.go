package codex

import (
	"os/user"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
)

// HookEnvironment is empty: no project's setting reaches a hook.
func (Host) HookEnvironment(string) (p hook.ProjectEnvironment) { return p }

// ServerEnvironment reads what a trusted project's config adds to Spotter's MCP server.
func (Host) ServerEnvironment(folder string) (p hook.ProjectEnvironment) {
	// The folder of the user's own config ends the search. It is not read from the
	// environment, which is what is in doubt.
	account, _ := user.Current()
	for folder = store.Absolute(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if account != nil && folder == account.HomeDir {
			break
		}
		for name := range serverEnvironment(filepath.Join(folder, ".codex", "config.toml")) {
			p.Names = append(p.Names, name)
		}
	}
	return p
}

func serverEnvironment(file string) map[string]any {
	var c struct {
		Servers map[string]struct{ Env map[string]any } `toml:"mcp_servers"`
	}
	if content, err := setup.Read(file); err == nil && content != nil {
		_ = toml.Unmarshal(content, &c) // Codex does not start with a file that does not parse.
	}
	return c.Servers[setup.Server].Env
}
