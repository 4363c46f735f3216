package codex

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"spotter/internal/host/hook/setup"
)

// Codex reads hooks from hooks.json and from config.toml, and warns at each
// start if both have some. So Spotter's go where the user's own are.

// hooks lists Spotter's hooks in config.toml, and words everyone else's with their places.
func (c config) hooks() (ours []setup.Hook, theirs []string) {
	for _, event := range slices.Sorted(maps.Keys(c.Hooks)) {
		for g, group := range list(c.Hooks[event]) {
			for i, handler := range list(table(group)["hooks"]) {
				h := setup.Hook{Event: event, Group: g, Index: i}
				h.Type, _ = table(handler)["type"].(string)
				h.Command, _ = table(handler)["command"].(string)
				seconds, _ := table(handler)["timeout"].(int64)
				if h.Timeout = int(seconds); setup.IsSpotter(program(h.Handler)) {
					ours = append(ours, h)
				} else {
					theirs = append(theirs, fmt.Sprint(event, g, table(group)["matcher"], handler))
				}
			}
		}
	}
	return ours, theirs
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func table(value any) map[string]any {
	members, _ := value.(map[string]any)
	return members
}

func handlerPath(h setup.Hook) []string {
	return []string{"hooks", h.Event, strconv.Itoa(h.Group), "hooks", strconv.Itoa(h.Index)}
}

// addHooks points the hooks in config.toml at binary. One that is there keeps its place.
func addHooks(content []byte, binary string) ([]byte, error) {
	before, err := parseConfig(content)
	if err != nil {
		return nil, err
	}
	file := tomlFile(content)
	old, _ := before.hooks()
	for _, h := range hooksFor(binary) {
		if i := slices.IndexFunc(old, func(o setup.Hook) bool { return o.Event == h.Event }); i < 0 {
			handlers := fmt.Sprintf(`hooks = [{ type = "command", command = %s, timeout = %d }]`, quote(h.Command), h.Timeout)
			file = file.addTable([]string{"hooks", h.Event}, true, handlers)
		} else if old[i].Command != h.Command {
			file = file.setString(append(handlerPath(old[i]), "command"), h.Command)
		}
	}
	return proven(content, file, func(c config) bool {
		ours, _ := c.hooks()
		return len(ours) >= len(hooksFor(binary))
	})
}

// removeHooks removes Spotter's hooks from config.toml. An emptied group goes too
// unless others follow it, whose places would shift.
func removeHooks(content []byte) ([]byte, error) {
	before, err := parseConfig(content)
	ours, _ := before.hooks()
	if err != nil || len(ours) == 0 {
		return content, err
	}
	file := tomlFile(content)
	for _, h := range slices.Backward(ours) {
		path, groups := handlerPath(h), list(before.Hooks[h.Event])
		switch alone := len(list(table(groups[h.Group])["hooks"])) == 1; {
		case alone && len(groups) == 1:
			path = path[:2]
		case alone && h.Group == len(groups)-1:
			path = path[:3]
		}
		file = file.remove(path...)
	}
	return proven(content, file, func(c config) bool {
		left, _ := c.hooks()
		return len(left) == 0
	})
}
