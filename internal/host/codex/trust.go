package codex

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// untrusted lists the events whose hook Codex would skip. Spotter only reads
// that record: to grant trust is the user's part.
func untrusted(home store.Home, c config) (events []string) {
	installed, _ := hooks(home).Installed() // The callers have reported a file that cannot be read.
	for _, h := range installed {
		place := fmt.Sprintf("hooks.json:%s:%d:%d", snakeCase(h.Event), h.Group, h.Index)
		trusted := false
		for key, state := range c.Hooks.State { // The key's folder may be spelled with links resolved.
			trusted = trusted || strings.HasSuffix(key, place) && state.TrustedHash == trustHash(h) && !off(state.Enabled)
		}
		if !trusted {
			events = append(events, h.Event)
		}
	}
	return events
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
