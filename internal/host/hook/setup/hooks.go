package setup

import (
	"slices"

	"github.com/tailscale/hujson"

	"spotter/internal/text"
)

// Handler is one hook command, as a host's file holds it.
type Handler struct {
	Type    string   `json:"type"`
	Name    string   `json:"name,omitempty"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Timeout int      `json:"timeout,omitempty"` // seconds in most hosts

	// A hook that runs in the background, and can wake an idle agent.
	AsyncRewake   bool   `json:"asyncRewake,omitempty"`
	RewakeMessage string `json:"rewakeMessage,omitempty"`
	RewakeSummary string `json:"rewakeSummary,omitempty"`
}

// Hook is a handler and its place in the file.
type Hook struct {
	Event        string
	Group, Index int // set by Installed
	Handler
}

// Hooks describes Spotter's hooks in one host's file.
type Hooks struct {
	Path string
	// For lists the hooks that run the given binary.
	For func(binary string) []Hook
	// Program returns the binary that a handler runs as Spotter's hook, or "".
	Program func(Handler) string
}

type group struct {
	Hooks []Handler `json:"hooks"`
}

// Install is the Edit that points the hooks at binary. A hook that is there
// already keeps its place, by which Codex remembers that it is trusted.
func (h Hooks) Install(binary string) Edit {
	return editJSON(h.Path, func(d *document) error {
		events, ok := d.member(d.object(), "hooks", struct{}{}, 1).Value.(*hujson.Object)
		if !ok {
			return text.InField.With("hooks", text.WantObject)
		}
		missing, surplus := h.For(binary), []Hook(nil)
		for _, old := range h.find(d) {
			i := slices.IndexFunc(missing, old.sameJob)
			if i < 0 {
				surplus = append(surplus, old)
				continue
			}
			if old.Command != missing[i].Command {
				handlersOf(events, old).Elements[old.Index].Value = d.render(missing[i].Handler, 5)
			}
			missing = slices.Delete(missing, i, i+1)
		}
		removeAll(events, surplus)
		for _, hook := range missing {
			groups, ok := d.member(events, hook.Event, []any{}, 2).Value.(*hujson.Array)
			if !ok {
				return text.InField.With("hooks."+hook.Event, text.ConfigWantsList)
			}
			d.add(groups, group{[]Handler{hook.Handler}}, 3)
		}
		return nil
	})
}

// Uninstall is the Edit that removes the hooks of any copy of Spotter.
func (h Hooks) Uninstall() Edit {
	return editJSON(h.Path, func(d *document) error {
		if found := h.find(d); len(found) > 0 {
			events := child[*hujson.Object](d.object(), "hooks")
			removeAll(events, found)
			d.prune("hooks", events)
		}
		return nil
	})
}

// Installed lists Spotter's hooks as the file has them.
func (h Hooks) Installed() ([]Hook, error) {
	doc, err := load(h.Path)
	if err != nil {
		return nil, err
	}
	return h.find(doc), nil
}

func (h Hook) sameJob(other Hook) bool {
	return h.Event == other.Event && slices.Equal(h.Args, other.Args)
}

func (h Hooks) find(d *document) (found []Hook) {
	events := child[*hujson.Object](d.object(), "hooks")
	if events == nil {
		return nil
	}
	for i, event := range events.Members {
		groups, ok := event.Value.Value.(*hujson.Array)
		if !ok || index(events, nameOf(event)) != i {
			continue
		}
		for place, group := range groups.Elements {
			found = append(found, h.findInGroup(group, Hook{Event: nameOf(event), Group: place})...)
		}
	}
	return found
}

func (h Hooks) findInGroup(group hujson.Value, place Hook) (found []Hook) {
	handlers := child[*hujson.Array](group.Value, "hooks")
	if handlers == nil {
		return nil
	}
	for i, handler := range handlers.Elements {
		hook := place
		hook.Index = i
		if decode(handler, &hook.Handler) == nil && IsSpotter(h.Program(hook.Handler)) {
			found = append(found, hook)
		}
	}
	return found
}

func handlersOf(events *hujson.Object, hook Hook) *hujson.Array {
	return child[*hujson.Array](child[*hujson.Array](events, hook.Event).Elements[hook.Group].Value, "hooks")
}

// removeAll removes hooks, given in the file's order. An emptied group goes too
// unless others follow it, whose places would shift.
func removeAll(events *hujson.Object, hooks []Hook) {
	for _, hook := range slices.Backward(hooks) {
		groups, handlers := child[*hujson.Array](events, hook.Event), handlersOf(events, hook)
		handlers.Elements = slices.Delete(handlers.Elements, hook.Index, hook.Index+1)
		if len(handlers.Elements) > 0 || hook.Group < len(groups.Elements)-1 {
			continue
		}
		comment := groups.Elements[hook.Group].BeforeExtra
		groups.Elements = groups.Elements[:hook.Group]
		if !comment.IsStandard() {
			groups.AfterExtra = slices.Concat(comment, groups.AfterExtra)
		}
		if len(groups.Elements) == 0 && groups.AfterExtra.IsStandard() {
			remove(events, hook.Event)
		}
	}
}
