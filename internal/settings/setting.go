package settings

import (
	"reflect"
	"slices"

	"spotter/internal/text"
)

// Type says which values a setting takes, and so which control edits it.
type Type string

const (
	Boolean   Type = "boolean"
	Integer   Type = "integer"
	String    Type = "string"
	Prose     Type = "prose" // text of several lines
	Choice    Type = "choice"
	List      Type = "list" // of strings
	Provider  Type = "provider"
	Model     Type = "model"
	Effort    Type = "effort"
	Entries   Type = "entries"   // of a roster
	Endpoints Type = "endpoints" // by provider name
	Reviewers Type = "reviewers" // by host
)

// Setting is the declaration of one setting.
type Setting struct {
	Section  Section     `json:"section"`
	Name     string      `json:"name"`
	Type     Type        `json:"type"`
	Default  any         `json:"default"`
	Min      int         `json:"min"`           // of an integer
	Max      int         `json:"max,omitempty"` // of an integer; 0 means no ceiling
	Choices  []Option    `json:"choices,omitempty"`
	Label    text.Phrase `json:"label"`
	Help     text.Phrase `json:"help"`
	FileOnly bool        `json:"fileOnly"` // the web page may not set it
	Common   bool        `json:"common"`   // many people change it, so the web page shows it first

	field any                // points to the setting's place in a Values
	check func(string) error // a further demand on text
}

// Option is one value of a choice.
type Option struct {
	Value string      `json:"value"`
	Label text.Phrase `json:"label"`
	Help  text.Phrase `json:"help,omitzero"` // where the label does not say enough
}

// Group is the settings that share a card on the web page and a table in the docs.
type Group struct {
	Section  Section     `json:"section"`
	Label    text.Phrase `json:"label"`
	Settings []Setting   `json:"settings"`
}

// Declarations returns every setting, in the order in which people see them.
func Declarations() []Group { return declare(new(Values)) }

// Key is the setting's full name, such as "advisors.enabled".
func (s Setting) Key() string { return string(s.Section) + "." + s.Name }

func (s Setting) assign(value any) { reflect.ValueOf(s.field).Elem().Set(reflect.ValueOf(value)) }

func (s Setting) value() any { return reflect.ValueOf(s.field).Elem().Interface() }

func declare(v *Values) []Group {
	return slices.Concat(v.Advisors.declare(), v.Clarify.declare(), v.Direct.declare())
}

// bind returns every setting, tied to its field of v.
func bind(v *Values) []Setting {
	all := make([]Setting, 0, 48)
	for _, g := range declare(v) {
		all = append(all, g.Settings...)
	}
	return all
}

func group(section Section, label text.Phrase, members ...Setting) Group {
	for i := range members {
		members[i].Section = section
	}
	return Group{section, label, members}
}

func option(value, en, zh string) Option { return Option{Value: value, Label: both(en, zh)} }

func both(en, zh string) text.Phrase { return text.Phrase{EN: en, ZH: zh} }
