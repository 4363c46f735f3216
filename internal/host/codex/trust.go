package codex

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// trustRecords returns what config.toml records about a hook of the given file, by key.
func (c config) trustRecords(file string, h setup.Hook) map[string]any {
	records := map[string]any{}
	for key, record := range table(c.Hooks["state"]) {
		// The key's folder may be spelled with links resolved.
		path, ok := strings.CutSuffix(key, fmt.Sprintf(":%s:%d:%d", snakeCase(h.Event), h.Group, h.Index))
		if ok && filepath.Base(path) == filepath.Base(file) && store.RealPath(path) == store.RealPath(file) {
			records[key] = record
		}
	}
	return records
}

// untrusted lists the events whose hook Codex would skip. Spotter never writes
// such a record: to grant trust is the user's part.
func untrusted(home store.Home, c config) (events []string) {
	file, installed, _ := installedHooks(home, c) // The callers have reported a file that cannot be read.
	for _, h := range installed {
		trusted := false
		for _, record := range c.trustRecords(file, h) {
			trusted = trusted || table(record)["trusted_hash"] == trustHash(h) && table(record)["enabled"] != false
		}
		if !trusted {
			events = append(events, h.Event)
		}
	}
	return events
}

// removeTrust removes the records of Spotter's hooks.
func removeTrust(home store.Home, content []byte) ([]byte, error) {
	c, err := parseConfig(content)
	if err != nil {
		return nil, err
	}
	path, installed, _ := installedHooks(home, c) // The edit of a file that cannot be read fails.
	file, left := tomlFile(content), len(table(c.Hooks["state"]))
	for _, h := range installed {
		for key := range c.trustRecords(path, h) {
			if file, left = file.remove("hooks", "state", key), left-1; left == 0 {
				file = file.remove("hooks", "state")
			}
		}
	}
	return proven(content, file, func(c config) bool { return len(table(c.Hooks["state"])) == left })
}

// trustHash is Codex's fingerprint of a hook: that of its JSON, with sorted keys.
func trustHash(h setup.Hook) string {
	handler := map[string]any{"async": false, "command": h.Command, "timeout": h.Timeout, "type": h.Type}
	identity := text.JSON(map[string]any{"event_name": snakeCase(h.Event), "hooks": []any{handler}}, "", "")
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(identity)))
}

func snakeCase(name string) string {
	var words strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			words.WriteByte('_')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return words.String()
}
