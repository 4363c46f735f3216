// Package registry lists the hosts that run hooks. Nothing else chooses between
// them: to add one, write its folder and name it in All.
package registry

import (
	"strings"

	"spotter/internal/host"
	"spotter/internal/host/claude"
	"spotter/internal/host/codex"
	"spotter/internal/host/copilot"
	"spotter/internal/host/gemini"
	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/opencode"
	"spotter/internal/host/qwen"
	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Host is all that Spotter knows of one agent.
type Host interface {
	hook.Host
	transcript.Format

	// Title is the host's name for people.
	Title() string
	// SavedSessions lists the files that the host has saved for this user.
	SavedSessions(home store.Home) []string

	// Install points the host's hooks and MCP server at binary.
	Install(home store.Home, binary string) (setup.Result, error)
	// Uninstall removes what Install added.
	Uninstall(home store.Home) (setup.Result, error)
	// Installed reports whether any of Spotter's hooks is there.
	Installed(home store.Home) bool
	// Diagnose says whether Spotter can work in the host.
	Diagnose(home store.Home, lang text.Lang) []host.Diagnosis
}

// All returns the hosts, in the order in which they are shown.
func All() []Host {
	return []Host{claude.Host{}, codex.Host{}, copilot.Host{}, gemini.Host{}, qwen.Host{}, opencode.Host{}}
}

// Named returns the host of that name in any letter case, or nil.
func Named(name string) Host {
	for _, h := range All() {
		if strings.EqualFold(h.Name(), name) {
			return h
		}
	}
	return nil
}

// Names returns the names of all hosts.
func Names() (names []string) {
	for _, h := range All() {
		names = append(names, h.Name())
	}
	return names
}

// Installed returns the hosts in which Spotter is set up.
func Installed(home store.Home) (hosts []Host) {
	for _, h := range All() {
		if h.Installed(home) {
			hosts = append(hosts, h)
		}
	}
	return hosts
}
