package check_test

import (
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/session"
)

const (
	red   = "--- FAIL: TestTotal (0.00s)\n    cart_test.go:14: got 90, want 100\nFAIL\nFAIL\tshop/cart\t0.003s\n"
	green = "ok  \tshop/cart\t0.003s\n"
	token = "ghp_" + "u7Kq2Zr9XwB4mN6cV1tY8sD3fG5hJ0LpAeRi"
)

var (
	end       = session.Event{Type: session.End}
	testsFail = bash("go test ./...", red, 1)
	testsPass = bash("go test ./...", green, 0)
	fix       = edit("cart/cart.go", "sum - fee", "sum + fee")
)

func user(text string) session.Event { return session.Event{Type: session.User, Text: text} }

func say(text string) session.Event { return session.Event{Type: session.Assistant, Text: text} }

func tool(name string, args map[string]any) session.Event {
	return session.Event{Type: session.Tool, Call: session.Call{Name: name, Args: args}}
}

func bash(command, output string, exit int) session.Event {
	e := tool("bash", map[string]any{"command": command})
	e.Output, e.Exit = output, &exit
	return e
}

func edit(file, before, after string) session.Event {
	return tool("edit", map[string]any{"file_path": file, "old_string": before, "new_string": after})
}

func write(file, content string) session.Event {
	return tool("write", map[string]any{"file_path": file, "content": content})
}

// observed gives an event the changes that a workspace saw.
func observed(e session.Event, changes ...session.Change) session.Event {
	e.Changes = changes
	return e
}

// expect checks the kinds of all notes so far, and of those that are still open.
func (w *watcher) expect(raised, open string) *watcher {
	w.t.Helper()
	kinds := func(notes []finding.Note) string {
		var names []string
		for _, n := range notes {
			names = append(names, n.Kind)
		}
		return strings.Join(names, " ")
	}
	left := slices.DeleteFunc(slices.Clone(w.notes), func(n finding.Note) bool { return slices.Contains(w.settled, n.Key) })
	if kinds(w.notes) != raised || kinds(left) != open {
		w.t.Fatalf("raised %q with %q open, want %q with %q open\n%+v", kinds(w.notes), kinds(left), raised, open, w.notes)
	}
	return w
}
