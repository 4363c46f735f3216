package codex

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Hooks    struct {
		State map[string]struct {
			TrustedHash string `toml:"trusted_hash"`
			Enabled     *bool
		}
	}
}

func off(setting *bool) bool { return setting != nil && !*setting }

func parseConfig(content []byte) (c config, err error) {
	err = toml.Unmarshal(content, &c)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = text.AtLine.With(line, err)
	}
	return c, err
}

// server returns the program of the MCP server that has Spotter's name, or "".
func (c config) server() string { return c.Servers[setup.Server].Command + c.Servers[setup.Server].URL }

// serverKeys follow the command in Spotter's table. Codex starts a server with
// next to no environment, so env_vars names what leads to the hooks' files and
// to GitHub. Without omit_tools_from the agent would have to search for the
// tools, and in code mode it would not wait for the user's answer.
const serverKeys = `args = ["mcp"]
env_vars = ["SPOTTER_HOME", "DSH_HOME", "DSH_GRILL_HOME", "DSH_GRILL_WORKSPACE", "GITHUB_TOKEN", "GH_TOKEN", "GITHUB_API_URL", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"]
omit_tools_from = ["deferred", "code_mode"]
`

// No library rewrites TOML and keeps its comments, so the file is edited by
// lines, and the result is parsed to prove that nothing else changed.

// addServer adds Spotter's table, or points the one that is there at binary.
func addServer(content []byte, binary string) ([]byte, error) {
	before, err := parseConfig(content)
	switch old := before.server(); {
	case err != nil || old == binary:
		return content, err
	case old != "" && !setup.IsSpotter(old):
		return nil, text.ServerTaken
	}
	newline := setup.Newline(content)
	quoted, _ := json.Marshal(binary) // A string always encodes, and TOML has the same escapes.
	command := "command = " + string(quoted) + newline
	lines := slices.Collect(strings.Lines(string(content)))
	if start, end := findTable(lines); start >= 0 {
		if i := slices.IndexFunc(lines[start:end], setsCommand); i >= 0 {
			lines[start+i] = command
		}
	} else {
		if len(lines) > 0 {
			lines = append(lines, newline)
		}
		lines = append(lines, "[mcp_servers."+setup.Server+"]"+newline, command, strings.ReplaceAll(serverKeys, "\n", newline))
	}
	return proven(content, lines, binary)
}

// removeServer removes Spotter's table, and any tables inside it.
func removeServer(content []byte) ([]byte, error) {
	before, err := parseConfig(content)
	if err != nil || !setup.IsSpotter(before.server()) {
		return content, err
	}
	lines := slices.Collect(strings.Lines(string(content)))
	for start, end := findTable(lines); start >= 0; start, end = findTable(lines) {
		if start > 0 && strings.TrimSpace(lines[start-1]) == "" {
			start--
		}
		lines = slices.Delete(lines, start, end)
	}
	return proven(content, lines, "")
}

func setsCommand(line string) bool {
	key, _, _ := strings.Cut(line, "=")
	return strings.TrimSpace(key) == "command"
}

// findTable finds the first table that is Spotter's or inside it. Comments and
// blank lines at its end belong to what follows.
func findTable(lines []string) (start, end int) {
	start = slices.IndexFunc(lines, func(line string) bool {
		header := strings.NewReplacer(" ", "", "\t", "", `"`, "", "'", "").Replace(line)
		rest, ok := strings.CutPrefix(header, "[mcp_servers."+setup.Server)
		return ok && (strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "."))
	})
	end = start + 1
	for i := end; start >= 0 && i < len(lines); i++ {
		if line := strings.TrimSpace(lines[i]); strings.HasPrefix(line, "[") {
			break
		} else if line != "" && line[0] != '#' {
			end = i + 1
		}
	}
	return start, end
}

// proven returns the edited file if it names program as Spotter's server, and
// means the same as before in all else.
func proven(before []byte, lines []string, program string) ([]byte, error) {
	after := []byte(strings.Join(lines, ""))
	if parsed, err := parseConfig(after); err != nil || parsed.server() != program || others(before) != others(after) {
		return nil, text.ConfigByHand
	}
	return after, nil
}

// others words all that a file sets, Spotter's server aside.
func others(content []byte) string {
	var values map[string]any
	_ = toml.Unmarshal(content, &values) // parseConfig has accepted it.
	servers, _ := values["mcp_servers"].(map[string]any)
	delete(servers, setup.Server)
	delete(values, "mcp_servers")
	return fmt.Sprint(values, servers)
}
