package settings

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"

	"spotter/internal/text"
)

const indent = "  "

// put sets one key of a section, or removes it if the value is nil.
func (f *file) put(section Section, change member) {
	objects := f.objects(section)
	margin := indent
	if section != AdvisorsSection {
		margin += indent
	}
	if change.value == nil {
		for _, object := range objects {
			remove(object, change.name)
		}
		return
	}
	if len(objects) == 0 {
		objects = append(objects, f.addSection(section))
	}
	set(objects[len(objects)-1], change.name, hujson.Literal(text.JSON(change.value, margin, indent)), margin)
}

func (f *file) addSection(section Section) *hujson.Object {
	object := &hujson.Object{}
	set(f.root(), "version", hujson.Int(fileVersion), indent)
	set(f.root(), string(section), object, indent)
	return object
}

// set replaces a key's value in place, or adds the key on a line of its own.
func set(object *hujson.Object, name string, value hujson.ValueTrimmed, margin string) {
	found := false
	for i, m := range object.Members {
		if sameKey(nameOf(m), name) {
			object.Members[i].Value.Value, found = value, true
		}
	}
	if !found {
		appendMember(object, name, value, margin)
	}
}

func appendMember(object *hujson.Object, name string, value hujson.ValueTrimmed, margin string) {
	// What stood before the closing brace comments on the previous key.
	comments := bytes.TrimRight(object.AfterExtra, " \t\n")
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: slices.Concat(comments, []byte("\n"+margin)), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	})
	object.AfterExtra = hujson.Extra("\n" + margin[len(indent):])
}

// remove drops a key, and keeps the comments around it.
func remove(object *hujson.Object, name string) {
	for i := len(object.Members) - 1; i >= 0; i-- {
		m := object.Members[i]
		if !sameKey(nameOf(m), name) {
			continue
		}
		object.Members = slices.Delete(object.Members, i, i+1)
		next := &object.AfterExtra
		if i < len(object.Members) {
			next = &object.Members[i].Name.BeforeExtra
		} else if i > 0 && len(object.Members[i-1].Value.AfterExtra) > 0 { // Else it would gain a trailing comma.
			m.Name.BeforeExtra = slices.Concat(object.Members[i-1].Value.AfterExtra, m.Name.BeforeExtra)
			object.Members[i-1].Value.AfterExtra = nil
		}
		if comments := bytes.TrimRight(m.Name.BeforeExtra, " \t\n"); len(comments) > 0 {
			*next = slices.Concat(comments, []byte("\n"), bytes.TrimPrefix(*next, []byte("\n")))
		}
	}
}
