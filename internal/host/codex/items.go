package codex

import (
	"net/url"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/session"
)

func namedCall(id, name string, args map[string]any) session.Call {
	return session.Call{ID: id, Name: name, Kind: kindOf(name), Args: args}
}

// shellCall reads a script, or a command line such as ["/bin/bash", "-lc", SCRIPT].
// The transcript may come from another system than this one.
func shellCall(id string, command gjson.Result) session.Call {
	words := command.Array()
	call := session.Call{ID: id, Name: "Bash", Kind: session.Like("bash"), Args: map[string]any{}}
	switch n := len(words); {
	case n == 0:
	case !command.IsArray():
		call.Args["command"] = command.Str
	case isPowerShell(words[0].Str):
		call.Kind, call.Args["command"] = session.Like("pwsh"), words[n-1].Str
	case n == 3 && strings.HasSuffix(words[0].Str, "sh") && strings.HasPrefix(words[1].Str, "-"):
		call.Args["command"] = words[2].Str
	default:
		quoted := make([]string, n)
		for i, word := range words {
			quoted[i], _ = syntax.Quote(word.Str, syntax.LangBash) // Only a NUL fails, which no argument can hold.
		}
		call.Args["command"] = strings.Join(quoted, " ")
	}
	return call
}

func isPowerShell(program string) bool {
	program = strings.ToLower(program)
	return strings.Contains(program, "powershell") || strings.Contains(program, "pwsh")
}

// pathOf reads a folder, which newer versions give as a file URL.
func pathOf(folder string) string {
	address, err := url.Parse(folder)
	if err != nil || address.Scheme != "file" {
		return folder
	}
	if strings.Index(address.Path, ":") == 2 { // Such as /C:/work.
		return address.Path[1:]
	}
	return address.Path
}

func commandEvent(call session.Call, item gjson.Result) session.Event {
	event := session.Event{Type: session.Tool, Call: call, Output: item.Get("aggregated_output").Str, Exit: exitCode(item)}
	event.Error = event.Exit == nil
	return event
}

// exitCode is nil for a command that never ran.
func exitCode(item gjson.Result) *int {
	if code := item.Get("exit_code"); code.Type == gjson.Number && code.Int() != -1 {
		return new(int(code.Int()))
	}
	return nil
}

// patchOf turns an item's changes back into the text that apply_patch takes.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n")
			for line := range strings.Lines(change.Get("content").Str) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		default:
			patch.WriteString("*** Update File: " + path.Str + "\n")
			if moved := change.Get("move_path").Str; moved != "" {
				patch.WriteString("*** Move to: " + moved + "\n")
			}
			writeHunks(&patch, change.Get("unified_diff").Str)
		}
		return true
	})
	return patch.String() + "*** End Patch"
}

func writeHunks(patch *strings.Builder, diff string) {
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '@':
			patch.WriteString("@@\n")
		case ' ', '+', '-':
			patch.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
}
