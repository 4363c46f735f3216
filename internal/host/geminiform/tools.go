// Package geminiform holds what Qwen Code has kept from Gemini CLI, from which it
// was forked: the tools, the parts of a message, the settings file and .env files.
package geminiform

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/session"
	"spotter/internal/text"
)

// Call gives a call of a tool that both hosts have its kind, and names its folder as dsh does.
// own is the kind of each further tool, or the zero kind.
func Call(tool hook.Tool, own session.ToolKind) session.Call {
	call := session.Call{ID: tool.CallID, Name: tool.Name, Kind: cmp.Or(own, kindOf(tool.Name)), Args: tool.Args()}
	folder := "path"
	if call.Command() != "" {
		folder = "workdir"
	}
	for from, to := range map[string]string{"dir_path": folder, "directory": folder, "absolute_path": "file_path"} {
		if value := call.Arg(from); value != "" {
			call.Args[to] = value
		}
		delete(call.Args, from)
	}
	return call
}

func kindOf(name string) session.ToolKind {
	switch name {
	case "run_shell_command":
		return session.Like("bash")
	case "write_file":
		return session.Like("write")
	case "replace", "edit":
		return session.Like("edit")
	case "read_file":
		return session.Like("read")
	case "grep_search", "search_file_content":
		return session.Like("grep")
	case "glob", "web_fetch", "exit_plan_mode", "read_mcp_resource", "list_mcp_resources":
		return session.Like(name)
	case "list_directory", "read_many_files":
		return session.ToolKind{Class: session.Read}
	case "enter_plan_mode":
		return session.ToolKind{Class: session.Bookkeeping}
	}
	return session.ToolKind{Class: session.Opaque}
}

// Ended is the event of a call, from the text that the model is given of it.
func Ended(call session.Call, result string, failed bool) session.Event {
	event := session.Event{Type: session.Tool, Call: call, Output: unwrapped(result), Error: failed}
	if call.Command() == "" {
		return event
	}
	output, exit, finished := commandResult(event.Output)
	switch {
	case finished:
		event.Output, event.Exit, event.Error = output, exit, exit == nil
	case text.HasAnyPrefix(event.Output, "Command was cancelled", "Command was automatically cancelled", "Command timed out"):
		event.Error = true
	case !failed && (call.Args["is_background"] == true || strings.HasPrefix(event.Output, "Command moved to background")):
		event.Job = session.JobRunning
	}
	return event
}

// unwrapped takes away the tag with which Gemini CLI marks a result as untrusted.
func unwrapped(result string) string {
	if !strings.HasPrefix(result, "<untrusted_context") {
		return result
	}
	_, inside, _ := strings.Cut(result, ">")
	if end := strings.LastIndex(inside, "</untrusted_context>"); end >= 0 {
		inside = inside[:end]
	}
	return strings.TrimSpace(inside)
}

// commandResult reads the report on a command: its output, and then labelled lines.
// They are read from the end, since the output may have such lines too. A command
// that a signal ended has no exit code.
func commandResult(report string) (output string, exit *int, finished bool) {
	_, output, finished = strings.Cut("\n"+report, "\nOutput: ")
	if !finished || !text.HasAnyPrefix(report, "Output: ", "Command: ", "Directory: ") {
		return "", nil, false
	}
	if at := strings.LastIndex(output, "\nProcess Group PGID: "); at >= 0 {
		output = output[:at]
	}
	lastLine := func(label string) string {
		at := strings.LastIndexByte(output, '\n')
		value, ok := strings.CutPrefix(output[at+1:], label+": ")
		if at < 0 || !ok {
			return ""
		}
		output = output[:at]
		return value
	}
	lastLine("Background PIDs")
	signal, code := lastLine("Signal"), lastLine("Exit Code")
	output = strings.TrimSuffix(output, "\nError: (none)")
	if output == "(empty)" {
		output = ""
	}
	number, err := strconv.Atoi(cmp.Or(code, "0")) // Gemini CLI leaves out a zero.
	if killed := signal != "" && signal != "(none)" && signal != "0"; killed || err != nil {
		return output, nil, true
	}
	return output, &number, true
}

// Text returns the words of a message or a result, which is a string, a part or a
// list of parts. Thoughts are left out, and images are named.
func Text(content gjson.Result) (words string, images []string) {
	var texts []string
	for _, part := range content.Array() {
		switch {
		case part.Type == gjson.String:
			texts = append(texts, part.Str)
		case part.Get("thought").Bool():
		case part.Get("text").Exists():
			texts = append(texts, part.Get("text").Str)
		case part.Get("inlineData").Exists():
			images = append(images, "image")
		}
	}
	return strings.Join(texts, "\n"), images
}

// Responded is the event of a call, from the parts that answer it.
func Responded(call session.Call, parts gjson.Result) session.Event {
	for _, part := range parts.Array() {
		if response := part.Get("functionResponse.response"); response.Exists() {
			failure := response.Get("error")
			return Ended(call, cmp.Or(response.Get("output").Str, failure.String()), failure.Exists())
		}
	}
	return Ended(call, "", true)
}
