package codex

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
	"github.com/tidwall/gjson"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// In code mode the model writes JavaScript that calls its tools. Older versions
// save only that script and what it printed, so the calls are read from its text.

func (r *reader) scriptReply(script *request, output gjson.Result) {
	if r.itemised {
		return
	}
	header, printed := splitScriptOutput(output)
	if rest, ok := strings.CutPrefix(header, "Script running with cell ID "); ok {
		cell, _, _ := strings.Cut(rest, "\n")
		r.running["cell "+cell] = script
		return
	}
	calls, err := scriptCalls(script.call.Arg("input"))
	if !strings.HasPrefix(header, "Script completed") || err != nil {
		// Nothing tells which of its calls ran.
		r.finish(session.Event{Call: script.call, Output: transcript.Output(output), Error: err == nil})
		if len(calls) > 1 || err != nil && strings.HasPrefix(header, "Script completed") {
			r.log.NotUnderstood()
		}
		return
	}
	if len(printed) != len(calls) && len(calls) > 0 { // All that it printed goes with the last call.
		printed = append(make([]string, len(calls)-1), strings.Join(printed, "\n"))
	}
	for i, inner := range calls {
		if inner.name == "apply_patch" && r.patches > script.patches {
			continue // It has had an event of its own.
		}
		call := r.requested(script.call.ID+"."+strconv.Itoa(i), inner.name, inner.input)
		if call.Name == "apply_patch" && call.Arg("patch") == "" {
			r.log.NotUnderstood()
		} else {
			r.settle(&request{call: call}, printed[i], readJSONResult)
		}
	}
}

func splitScriptOutput(output gjson.Result) (header string, printed []string) {
	if !output.IsArray() {
		header, rest, _ := strings.Cut(output.Str, "\nOutput:\n")
		return header, []string{rest}
	}
	for _, part := range output.Array() {
		printed = append(printed, part.Get("text").Str)
	}
	if len(printed) == 0 {
		return "", nil
	}
	return printed[0], printed[1:]
}

// scriptCall is a call such as tools.NAME(INPUT). What is computed is left out of its input.
type scriptCall struct {
	name  string
	input gjson.Result
}

// callFinder walks a script.
type callFinder struct {
	calls     []scriptCall
	constants map[string]any
}

func scriptCalls(script string) ([]scriptCall, error) {
	tree, err := js.Parse(parse.NewInputString(script), js.Options{Inline: true})
	if err != nil {
		return nil, err
	}
	finder := &callFinder{constants: map[string]any{}}
	js.Walk(finder, tree)
	return finder.calls, nil
}

func (f *callFinder) Exit(js.INode) {}

func (f *callFinder) Enter(node js.INode) js.IVisitor {
	switch node := node.(type) {
	case *js.BindingElement:
		if name, ok := node.Binding.(*js.Var); ok && node.Default != nil {
			f.constants[string(name.Data)] = f.value(node.Default)
		}
	case *js.CallExpr:
		if dot, ok := node.X.(*js.DotExpr); ok && isTools(dot.X) {
			var input any
			if len(node.Args.List) > 0 {
				input = f.value(node.Args.List[0].Value)
			}
			data, _ := json.Marshal(input) // It holds only strings, numbers and maps.
			f.calls = append(f.calls, scriptCall{dot.Y.String(), gjson.ParseBytes(data)})
		}
	}
	return f
}

func isTools(expr js.IExpr) bool {
	name, ok := expr.(*js.Var)
	return ok && string(name.Data) == "tools"
}

// value returns a literal's value, or nil. An object keeps its strings and numbers.
func (f *callFinder) value(expr js.IExpr) any {
	switch expr := expr.(type) {
	case *js.Var:
		return f.constants[string(expr.Data)]
	case *js.TemplateExpr:
		if len(expr.List) == 0 && expr.Tag == nil {
			return unquote(expr.Tail)
		}
	case *js.LiteralExpr:
		if expr.TokenType == js.StringToken {
			return unquote(expr.Data)
		} else if number, err := strconv.Atoi(string(expr.Data)); err == nil {
			return number
		}
	case *js.ObjectExpr:
		object := map[string]any{}
		for _, property := range expr.List {
			value := f.value(property.Value)
			if _, nested := value.(map[string]any); property.Name != nil && value != nil && !nested {
				object[strings.Trim(string(property.Name.Literal.Data), `"'`)] = value
			}
		}
		return object
	}
	return nil
}

// unquote reads a JavaScript string in any of its three quotes.
func unquote(literal []byte) string {
	var value strings.Builder
	for rest := string(literal[1 : len(literal)-1]); rest != ""; {
		plain, escape, found := strings.Cut(rest, `\`)
		value.WriteString(plain)
		if !found || escape == "" {
			break
		}
		char, _, tail, err := strconv.UnquoteChar(rest[len(plain):], 0)
		if err != nil || escape[0] == 'a' { // Any other character stands for itself.
			char, tail = rune(escape[0]), escape[1:]
		}
		value.WriteRune(char)
		rest = tail
	}
	return value.String()
}
