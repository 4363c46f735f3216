package setup

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"spotter/internal/store"
	"spotter/internal/text"
)

// document is a JSON file as its author laid it out. New values follow that layout.
type document struct {
	root            hujson.Value
	newline, indent string // both empty in a file of one line
}

func parse(content []byte) (*document, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		content = []byte("{}\n")
	}
	root, err := hujson.Parse(content)
	if err != nil {
		return nil, err
	}
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, text.WantObject
	}
	doc := &document{root, Newline(content), "  "}
	if len(object.Members) > 0 {
		space := string(object.Members[0].Name.BeforeExtra)
		if at := strings.LastIndexByte(space, '\n'); at < 0 {
			doc.newline, doc.indent = "", ""
		} else if indent := space[at+1:]; strings.Trim(indent, " \t") == "" {
			doc.indent = indent
		}
	}
	return doc, nil
}

// editJSON is the Edit that applies change to the file's document.
func editJSON(path string, change func(*document) error) Edit {
	return Edit{path, func(content []byte) ([]byte, error) {
		doc, err := parse(content)
		if err != nil {
			return nil, err
		}
		before := doc.root.Pack()
		if err := change(doc); err != nil {
			return nil, err
		}
		if after := doc.root.Pack(); !bytes.Equal(before, after) {
			return after, nil
		}
		return content, nil
	}}
}

func load(path string) (*document, error) {
	content, err := Read(path)
	if err != nil {
		return nil, err
	}
	return parse(content)
}

// ReadJSON reads a config file into the value that v points to.
func ReadJSON(path string, v any) error {
	doc, err := load(path)
	if err != nil {
		return err
	}
	return decode(doc.root, v)
}

func decode(value hujson.Value, v any) error {
	standard := value.Clone()
	standard.Standardize()
	return json.Unmarshal(standard.Pack(), v)
}

func (d *document) object() *hujson.Object { return d.root.Value.(*hujson.Object) }

func (d *document) margin(depth int) string { return d.newline + strings.Repeat(d.indent, depth) }

// render lays v out for a place that is depth levels deep.
func (d *document) render(v any, depth int) hujson.ValueTrimmed {
	encoded := text.JSON(v, strings.Repeat(d.indent, depth), d.indent)
	value, _ := hujson.Parse([]byte(strings.ReplaceAll(encoded, "\n", d.newline))) // It has just been encoded.
	return value.Value
}

// member returns the value of name, which is added as initial if it is missing.
func (d *document) member(object *hujson.Object, name string, initial any, depth int) *hujson.Value {
	if i := index(object, name); i >= 0 {
		return &object.Members[i].Value
	}
	added := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: d.open(&object.AfterExtra, len(object.Members), depth), Value: hujson.String(name)},
		Value: hujson.Value{Value: d.render(initial, depth)},
	}
	if d.newline != "" {
		added.Value.BeforeExtra = hujson.Extra(" ")
	}
	object.Members = append(object.Members, added)
	return &object.Members[len(object.Members)-1].Value
}

func (d *document) add(array *hujson.Array, v any, depth int) {
	before := d.open(&array.AfterExtra, len(array.Elements), depth)
	array.Elements = append(array.Elements, hujson.Value{BeforeExtra: before, Value: d.render(v, depth)})
}

// open makes room at the end of an object or array, and returns the space
// that goes before the new entry.
func (d *document) open(end *hujson.Extra, entries, depth int) hujson.Extra {
	if entries == 0 && len(*end) == 0 {
		*end = hujson.Extra(d.margin(depth - 1))
	}
	return hujson.Extra(d.margin(depth))
}

// index finds the member that counts: of two with one name, the last.
func index(object *hujson.Object, name string) int {
	for i, member := range slices.Backward(object.Members) {
		if nameOf(member) == name {
			return i
		}
	}
	return -1
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// child returns the object or array that a member holds, or nil.
func child[T *hujson.Object | *hujson.Array](parent hujson.ValueTrimmed, name string) T {
	if object, ok := parent.(*hujson.Object); ok {
		if i := index(object, name); i >= 0 {
			found, _ := object.Members[i].Value.Value.(T)
			return found
		}
	}
	return nil
}

// remove takes a member away, but not a comment that stands before it.
func remove(object *hujson.Object, name string) {
	i := index(object, name)
	comment := object.Members[i].Name.BeforeExtra
	object.Members = slices.Delete(object.Members, i, i+1)
	if !comment.IsStandard() {
		object.AfterExtra = slices.Concat(comment, object.AfterExtra)
	} else if len(object.Members) == 0 && object.AfterExtra.IsStandard() {
		object.AfterExtra = nil
	}
}

// SetEntry is the Edit that adds section.name to a JSON file. If the entry is
// there already, only the fields named by renew are set.
func SetEntry(path, section, name string, entry map[string]any, renew ...string) Edit {
	return editJSON(path, func(d *document) error {
		entries, ok := d.member(d.object(), section, struct{}{}, 1).Value.(*hujson.Object)
		if !ok {
			return text.InField.With(section, text.WantObject)
		}
		fields, ok := d.member(entries, name, entry, 2).Value.(*hujson.Object)
		if !ok {
			return text.InField.With(section+"."+name, text.WantObject)
		}
		for _, field := range renew {
			d.member(fields, field, entry[field], 3).Value = d.render(entry[field], 3)
		}
		return nil
	})
}

// RemoveEntry is the Edit that undoes SetEntry.
func RemoveEntry(path, section, name string) Edit { return removeEntry(path, section, name, true) }

// RemoveEntryOnly is RemoveEntry for a host that needs the section, even with nothing in it.
func RemoveEntryOnly(path, section, name string) Edit { return removeEntry(path, section, name, false) }

func removeEntry(path, section, name string, prune bool) Edit {
	return editJSON(path, func(d *document) error {
		if entries := child[*hujson.Object](d.object(), section); entries != nil && index(entries, name) >= 0 {
			if remove(entries, name); prune {
				d.prune(section, entries)
			}
		}
		return nil
	})
}

// prune removes a section that a removal has left with nothing in it.
func (d *document) prune(name string, section *hujson.Object) {
	if len(section.Members) == 0 && section.AfterExtra.IsStandard() {
		remove(d.object(), name)
	}
}

// ReadLoosely returns a config file as its host might understand it: in any
// encoding, and without comments. It is "" for a file that cannot be read.
func ReadLoosely(path string) string {
	content, err := store.ReadText(path, maxConfigBytes)
	if err != nil {
		return ""
	}
	if strings.Contains(content, "//") || strings.Contains(content, "/*") {
		if standard, err := hujson.Standardize([]byte(content)); err == nil {
			return string(standard)
		}
	}
	return content
}
