package codex

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
	"spotter/internal/text"
)

// request is a call as the model made it.
type request struct {
	call    session.Call
	output  string // so far, of a command that is still running
	patches int    // the reader's count as a script began
}

// response reads what went to and from the model.
func (r *reader) response(item gjson.Result) {
	switch kind := item.Get("type").Str; kind {
	case "function_call", "custom_tool_call", "local_shell_call":
		id, name := item.Get("call_id").Str, cmp.Or(item.Get("name").Str, "shell")
		if namespace := item.Get("namespace").Str; strings.HasPrefix(namespace, "mcp__") {
			name = strings.TrimSuffix(namespace, "__") + "__" + strings.TrimPrefix(name, "_")
		}
		input := firstOf(item, "arguments", "input", "action")
		r.open[id] = &request{call: r.requested(id, name, input), patches: r.patches}
	case "function_call_output", "custom_tool_call_output":
		id := item.Get("call_id").Str
		asked, ok := r.open[id]
		delete(r.open, id)
		switch {
		case r.ended[id]:
		case ok:
			r.reply(asked, item.Get("output"))
		default:
			r.log.NotUnderstood()
		}
	case "web_search_call":
		r.finish(session.Event{Call: namedCall(item.Get("id").Str, "web_search", transcript.Args(item.Get("action")))})
	case "tool_search_call", "image_generation_call": // They touch nothing.
	default:
		if strings.HasSuffix(kind, "_call") {
			r.log.NotUnderstood()
		}
	}
}

// firstOf returns the first of these fields that an object has.
func firstOf(object gjson.Result, names ...string) (field gjson.Result) {
	for _, name := range names {
		if field = object.Get(name); field.Exists() {
			break
		}
	}
	return field
}

// requested translates a call. Its input is JSON, JSON in a string, or free text.
func (r *reader) requested(id, name string, input gjson.Result) session.Call {
	args := input
	if input.Type == gjson.String && strings.HasPrefix(strings.TrimSpace(input.Str), "{") {
		args = gjson.Parse(input.Str)
	}
	switch name {
	case "exec_command", "shell_command", "shell", "container.exec":
		command := firstOf(args, "cmd", "command")
		folder := firstOf(args, "workdir", "working_directory").Str
		if command.Get("0").Str == "apply_patch" {
			return r.inFolder(folder, namedCall(id, "apply_patch", map[string]any{"patch": command.Get("1").Str}))
		}
		call := shellCall(id, command)
		if isPowerShell(args.Get("shell").Str) || !command.IsArray() && strings.Index(r.log.Folder, ":") == 1 {
			call.Kind = session.Like("pwsh")
		}
		return r.inFolder(folder, call)
	case "apply_patch":
		return r.inFolder("", namedCall(id, name, map[string]any{"patch": cmp.Or(args.Get("input").Str, input.Str)}))
	}
	if !args.IsObject() {
		return namedCall(id, name, map[string]any{"input": input.Str})
	}
	return namedCall(id, name, transcript.Args(args))
}

func (r *reader) reply(asked *request, output gjson.Result) {
	switch call := asked.call; call.Name {
	case "exec":
		r.scriptReply(asked, output)
	case "wait":
		if script := r.takeRunning("cell " + argText(call, "cell_id")); script != nil {
			r.scriptReply(script, output)
		}
	default:
		r.settle(asked, transcript.Output(output), readResult)
	}
}

// settle records a call by the text that the model got for it.
func (r *reader) settle(asked *request, reply string, read func(string) result) {
	switch call := asked.call; {
	case call.Name == "write_stdin":
		if command := r.takeRunning("process " + argText(call, "session_id")); command != nil {
			r.commandReply(command, read(reply), session.JobEnded)
		}
	case call.Name == "Bash":
		r.commandReply(asked, read(reply), "")
	case call.Name == "apply_patch":
		got := read(reply)
		failed := got.refused && !strings.HasPrefix(reply, "Success") || got.exit != nil && *got.exit != 0
		r.finish(session.Event{Call: call, Output: got.output, Error: failed})
	default:
		r.finish(session.Event{Call: call, Output: reply})
	}
}

func (r *reader) takeRunning(key string) *request {
	asked := r.running[key]
	delete(r.running, key)
	return asked
}

func argText(call session.Call, name string) string {
	if number, ok := call.Args[name].(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return call.Arg(name)
}

// maxRunningOutput is how much of the end of its output a running command keeps.
const maxRunningOutput = 1 << 20

func (r *reader) commandReply(asked *request, got result, job session.Job) {
	asked.output += got.output
	event := session.Event{Type: session.Tool, Call: asked.call, Output: asked.output, Exit: got.exit, Error: got.refused, Job: job}
	switch {
	case asked.call.Command() == "" && !got.refused:
		r.log.NotUnderstood()
	case got.process == "":
		r.finish(event)
	default:
		asked.output = text.Tail(asked.output, maxRunningOutput)
		r.running["process "+got.process] = asked
		if job == "" {
			event.Job = session.JobRunning
			r.log.Add(event)
		}
	}
}

// result is what the reply to a command says.
type result struct {
	output  string
	exit    *int
	process string // set while it runs
	refused bool   // the reply is Codex's reason for not running it
}

// readResult reads a command's output under its header, or in the JSON of older versions.
func readResult(reply string) result {
	if strings.HasPrefix(reply, "{") {
		return readJSONResult(reply)
	}
	header, output, found := strings.Cut(reply, "\nOutput:\n")
	if !found {
		header, found = strings.CutSuffix(reply, "\nOutput:")
	}
	if !found {
		return result{output: reply, refused: true}
	}
	got := result{output: output}
	for line := range strings.SplitSeq(header, "\n") {
		last := line[strings.LastIndexByte(line, ' ')+1:]
		if code, err := strconv.Atoi(last); err == nil && text.HasAnyPrefix(line, "Exit code: ", "Process exited with code ") {
			got.exit = &code
		} else if strings.HasPrefix(line, "Process running with session ID ") {
			got.process = last
		}
	}
	return got
}

// readJSONResult reads what a script printed of a command: its result, or its output alone.
func readJSONResult(reply string) result {
	fields := gjson.Parse(reply)
	isResult := strings.HasPrefix(reply, "{") && fields.Get(`[wall_time_seconds,metadata.duration_seconds,metadata.exit_code].0`).Exists()
	if !isResult {
		return result{output: reply}
	}
	got := result{output: fields.Get("output").Str}
	if code := fields.Get(`[exit_code,metadata.exit_code].0`); code.Type == gjson.Number {
		got.exit = new(int(code.Int()))
	} else {
		got.process = fields.Get("session_id").String()
	}
	return got
}
