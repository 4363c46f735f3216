package hook

import (
	"fmt"
	"path/filepath"
	"strings"

	"spotter/internal/store"
)

// maxCommandBytes bounds the file of a slash command or a skill.
const maxCommandBytes = 256 << 10

// CommandBody returns the text of the first of these Markdown files that can be
// read, without its front matter.
func CommandBody(paths ...string) string {
	for _, path := range paths {
		content, err := store.ReadText(path, maxCommandBytes)
		if err != nil || filepath.Ext(store.RealPath(path)) != ".md" { // A link may lead to anything.
			continue
		}
		if rest, ok := strings.CutPrefix(content, "---\n"); ok {
			_, content, _ = strings.Cut("\n"+rest, "\n---")
		}
		return strings.TrimSpace(content)
	}
	return ""
}

// PastedImages names the images for which a message has placeholders such as "[Image #1]".
func PastedImages(message string) (names []string) {
	for n := range min(strings.Count(message, "[Image #"), 100) {
		names = append(names, fmt.Sprintf("image %d", n+1))
	}
	return names
}
