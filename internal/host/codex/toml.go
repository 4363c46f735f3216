package codex

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"spotter/internal/host/hook/setup"
	"spotter/internal/text"
)

// No library rewrites TOML and keeps its comments. So the parser says where each
// value stands, and the bytes are edited there. The callers prove the result.

// tomlFile is the text of a file that parses.
type tomlFile []byte

// span is where one table, key or element of a list is written.
type span struct {
	path       []string // a list's element is named by its index
	start, end int
	lines      bool // it has whole lines; else it stands inside brackets
	inline     bool // its value is a table or a list in brackets
	members    int  // how many that has
	tail       int  // where another would go
}

// outline lists a file's spans. An outer one comes before those inside it.
type outline struct {
	file   tomlFile
	spans  []span
	counts map[string]int // the elements so far of each [[list]]
}

func (f tomlFile) spans() []span {
	o := outline{file: f, counts: map[string]int{}}
	var parser unstable.Parser
	table := -1
	for parser.Reset(f); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			table = len(o.spans)
			o.header(node)
			continue
		}
		var parent []string
		if table >= 0 {
			parent = o.spans[table].path
		}
		at := len(o.spans)
		o.keyValue(parent, node)
		s := &o.spans[at]
		s.start, s.end, s.lines = f.lineStart(s.start), f.lineEnd(s.end), true
		if table >= 0 {
			o.spans[table].end = s.end
		}
	}
	return o.spans
}

func (o *outline) header(node *unstable.Node) {
	var path []string
	at := 0
	for keys := node.Key(); keys.Next(); {
		path, at = append(path, string(keys.Node().Data)), int(keys.Node().Raw.Offset)
		name := strings.Join(path, "\x00")
		if keys.IsLast() && node.Kind == unstable.ArrayTable {
			o.counts[name]++
		}
		if count := o.counts[name]; count > 0 {
			path = append(path, strconv.Itoa(count-1))
		}
	}
	o.spans = append(o.spans, span{path: path, start: o.file.lineStart(at), end: o.file.lineEnd(at), lines: true})
}

func (o *outline) keyValue(parent []string, node *unstable.Node) (end int) {
	path := slices.Clone(parent)
	for keys := node.Key(); keys.Next(); {
		path = append(path, string(keys.Node().Data))
	}
	start, end := int(node.Raw.Offset), int(node.Raw.Offset+node.Raw.Length)
	at := len(o.spans)
	o.spans = append(o.spans, span{path: path, start: start, end: end})
	o.members(at, node.Value(), end-1)
	return end
}

// members adds what a table, or a list of tables, holds. closing is where its bracket would be if it were empty.
func (o *outline) members(at int, value *unstable.Node, closing int) {
	if value.Kind != unstable.InlineTable && value.Kind != unstable.Array {
		return
	}
	path, count, tail := o.spans[at].path, 0, closing
	for children := value.Children(); children.Next(); count++ {
		switch child := children.Node(); child.Kind {
		case unstable.KeyValue:
			tail = o.keyValue(path, child)
		case unstable.InlineTable:
			element, start := len(o.spans), int(child.Raw.Offset)
			o.spans = append(o.spans, span{path: append(slices.Clone(path), strconv.Itoa(count)), start: start})
			o.members(element, child, start+1)
			tail = o.file.skip(o.spans[element].tail, " \t\r\n,") + 1
			o.spans[element].end = tail
		}
	}
	o.spans[at].inline, o.spans[at].members, o.spans[at].tail = true, count, tail
}

func (f tomlFile) lineStart(at int) int { return bytes.LastIndexByte(f[:at], '\n') + 1 }

func (f tomlFile) lineEnd(at int) int {
	if n := bytes.IndexByte(f[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(f)
}

// skip passes over comments, and over the given characters.
func (f tomlFile) skip(at int, chars string) int {
	for at < len(f) {
		switch {
		case f[at] == '#':
			at = f.lineEnd(at)
		case strings.IndexByte(chars, f[at]) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

func (f tomlFile) replace(start, end int, with string) tomlFile {
	return slices.Concat(f[:start], tomlFile(with), f[end:])
}

func within(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// addTable adds a table with the given "key = value" members, or with asElement one
// more to a list of tables. It follows the form in which the file has what holds it.
func (f tomlFile) addTable(path []string, asElement bool, members ...string) tomlFile {
	for _, s := range slices.Backward(f.spans()) {
		if !s.inline || !within(path, s.path) {
			continue
		}
		added := "{ " + strings.Join(members, ", ") + " }"
		if rest := path[len(s.path):]; len(rest) > 0 && asElement {
			added = strings.Join(rest, ".") + " = [" + added + "]"
		} else if len(rest) > 0 {
			added = strings.Join(rest, ".") + " = " + added
		}
		if s.members > 0 {
			added = ", " + added
		}
		return f.replace(s.tail, s.tail, added)
	}
	header := "[" + strings.Join(path, ".") + "]"
	if asElement {
		header = "[" + header + "]"
	}
	lines := append([]string{header}, members...)
	if len(f) > 0 {
		lines = slices.Insert(lines, 0, "")
	}
	newline := setup.Newline(f)
	return f.replace(len(f), len(f), strings.Join(lines, newline)+newline)
}

// setString replaces the value of a key that holds a string.
func (f tomlFile) setString(path []string, value string) tomlFile {
	for _, s := range f.spans() {
		var parser unstable.Parser
		if parser.Reset(f[s.start:s.end]); slices.Equal(s.path, path) && parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue {
			raw := parser.Expression().Value().Raw
			return f.replace(s.start+int(raw.Offset), s.start+int(raw.Offset+raw.Length), quote(value))
		}
	}
	return f
}

// quote writes a string. TOML has the escapes of JSON.
func quote(s string) string { return text.JSON(s, "", "") }

// remove takes away all that is written under path, and the blank line before a table.
func (f tomlFile) remove(path ...string) tomlFile {
	doomed, end := []span(nil), 0
	for _, s := range f.spans() {
		if within(s.path, path) && s.start >= end {
			doomed, end = append(doomed, s), s.end
		}
	}
	for _, s := range slices.Backward(doomed) {
		before := bytes.TrimRight(f[:s.start], " \t\r\n")
		switch after := f.skip(s.end, " \t\r\n"); {
		case s.lines:
			if blank := f.lineStart(max(0, s.start-1)); f[f.skip(s.start, " \t")] == '[' && blank >= len(before) {
				s.start = blank
			}
		case bytes.HasSuffix(before, []byte(",")):
			s.start = len(before) - 1
		case f[after] == ',':
			s.end = len(f) - len(bytes.TrimLeft(f[after+1:], " "))
		}
		f = f.replace(s.start, s.end, "")
	}
	return f
}
