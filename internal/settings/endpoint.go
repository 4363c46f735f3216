package settings

import (
	"slices"

	"github.com/tailscale/hujson"

	"spotter/internal/store"
	"spotter/internal/text"
)

// EndpointFields returns what people set like any other setting, but is kept in
// one provider's entry, so that it never passes to another provider.
func EndpointFields() []Setting { return inSection(new(Endpoint).declare(), DirectSection) }

// PerProvider reports whether the setting is one of EndpointFields.
func (s Setting) PerProvider() bool {
	_, ok := named(EndpointFields(), s.Name)
	return ok
}

// Field returns the value that the entry has for one of EndpointFields.
func (e Endpoint) Field(s Setting) string {
	own, _ := named(e.declare(), s.Name) // The caller names a field that exists.
	value, _ := own.value().(string)
	return value
}

// SaveEndpoint sets one of EndpointFields in a provider's entry. An empty value
// removes it, and the entry too if that held nothing else.
func SaveEndpoint(home store.Home, provider string, field Setting, raw any) error {
	value, err := field.parse(raw)
	if err != nil {
		return text.InField.Wrap(field.Key(), err)
	}
	return update(home, DirectSection, "", func(f *file) error {
		objects := f.objects(DirectSection)
		if len(objects) == 0 {
			objects = append(objects, f.addSection(DirectSection))
		}
		const margin = indent + indent
		providers := child(objects[len(objects)-1], "providers", sameKey, margin)
		entry := child(providers, provider, func(a, b string) bool { return a == b }, margin+indent)
		if entry == nil {
			return text.FileNotSaved.With(f.path, text.InField.With("direct.providers", text.WantObject))
		}
		if word, _ := value.(string); word != "" {
			set(entry, field.Name, hujson.String(word), margin+indent+indent)
		} else if remove(entry, field.Name); len(entry.Members) == 0 {
			providers.Members = slices.DeleteFunc(providers.Members, func(m hujson.ObjectMember) bool { return nameOf(m) == provider })
		}
		return nil
	})
}

// child returns the object under a name, which it adds if need be. It returns
// nil if something else is there, or the parent is nil.
func child(parent *hujson.Object, name string, same func(a, b string) bool, margin string) *hujson.Object {
	if parent == nil {
		return nil
	}
	for _, m := range slices.Backward(parent.Members) {
		if same(nameOf(m), name) {
			object, _ := m.Value.Value.(*hujson.Object)
			return object
		}
	}
	object := &hujson.Object{}
	appendMember(parent, name, object, margin)
	return object
}
