package login

import (
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"spotter/internal/text"
)

// dropped lists the variables that a program does not inherit: keys, which
// outrank the login; the agent's own session; and ways to load code.
const dropped = "ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CODEX_API_KEY " +
	"CLAUDECODE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SESSION_ID CLAUDE_CODE_SSE_PORT CLAUDE_CODE_SIMPLE CLAUDE_CODE_EFFORT_LEVEL " +
	"CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE CODEX_THREAD_ID " +
	"NODE_OPTIONS NODE_PATH BUN_OPTIONS BASH_ENV LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES"

// environment is what a program starts with.
func (p *Program) environment() []string {
	gateway := keyedGateway()
	kept := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return text.Among(name, dropped) || gateway && strings.HasPrefix(name, "ANTHROPIC_")
	})
	// A program that is a script looks for its interpreter on the PATH.
	return append(kept, "PATH="+strings.Join(trustedPath(p.projects()), string(os.PathListSeparator)))
}

// keyedGateway reports whether the environment names another machine's address
// together with a key for it. Without the key, that address would get the login's token.
func keyedGateway() bool {
	address := os.Getenv("ANTHROPIC_BASE_URL")
	if address == "" || os.Getenv("ANTHROPIC_API_KEY")+os.Getenv("ANTHROPIC_AUTH_TOKEN") == "" {
		return false
	}
	u, err := url.Parse(address)
	return err != nil || u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}
