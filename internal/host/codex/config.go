package codex

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"spotter/internal/host/hook/setup"
	"spotter/internal/text"
)

// config is what Spotter reads of config.toml.
type config struct {
	Servers map[string]struct {
		Command, URL string
		Enabled      *bool
	} `toml:"mcp_servers"`
	Features struct{ Hooks *bool }
	Hooks    map[string]any // a list of groups for each event, and "state"
}

func off(setting *bool) bool { return setting != nil && !*setting }

func parseConfig(content []byte) (c config, err error) {
	err = toml.Unmarshal(content, &c)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = text.AtLine.Wrap(line, err)
	}
	return c, err
}

// server returns the program of the MCP server that has Spotter's name, or "".
func (c config) server() string { return c.Servers[setup.Server].Command + c.Servers[setup.Server].URL }

// addServer adds Spotter's table, or points the one that is there at binary.
func addServer(content []byte, binary string) ([]byte, error) {
	before, err := parseConfig(content)
	file := tomlFile(content)
	switch old := before.server(); {
	case err != nil || old == binary:
		return content, err
	case old == "":
		// Codex starts a server with next to no environment, so env_vars names what
		// leads to the hooks' files and to GitHub. Without omit_tools_from the agent would
		// have to search for the tools, and in code mode it would not wait for the user's answer.
		file = file.addTable([]string{"mcp_servers", setup.Server}, false,
			"command = "+quote(binary),
			`args = ["mcp"]`,
			`env_vars = ["SPOTTER_HOME", "DSH_HOME", "DSH_GRILL_HOME", "DSH_GRILL_WORKSPACE", `+
				`"GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"]`,
			`omit_tools_from = ["deferred", "code_mode"]`)
	case setup.IsSpotter(old):
		file = file.setString([]string{"mcp_servers", setup.Server, "command"}, binary)
	default:
		return nil, text.ServerTaken
	}
	return proven(content, file, func(c config) bool { return c.server() == binary })
}

// removeServer removes Spotter's table, and any tables inside it.
func removeServer(content []byte) ([]byte, error) {
	before, err := parseConfig(content)
	if err != nil || !setup.IsSpotter(before.server()) {
		return content, err
	}
	return proven(content, tomlFile(content).remove("mcp_servers", setup.Server), func(c config) bool { return c.server() == "" })
}

// proven returns the edited file if it says what was meant, and the same as before in all else.
func proven(before, after []byte, meant func(config) bool) ([]byte, error) {
	if parsed, err := parseConfig(after); err != nil || !meant(parsed) || others(before) != others(after) {
		return nil, text.ConfigByHand
	}
	return after, nil
}

// others words all that a file sets, aside from Spotter's entries and the record of trust.
func others(content []byte) string {
	var values map[string]any
	c, _ := parseConfig(content) // It has been accepted.
	_ = toml.Unmarshal(content, &values)
	servers, _ := values["mcp_servers"].(map[string]any)
	delete(servers, setup.Server)
	delete(values, "mcp_servers")
	delete(values, "hooks")
	_, theirs := c.hooks()
	return fmt.Sprint(values, servers, theirs)
}
