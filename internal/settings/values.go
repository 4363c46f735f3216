// Package settings owns every setting: its one declaration, the layers that
// give it a value, and saving. The reference page, the web form and the
// TypeScript types all come from the declarations.
package settings

//go:generate go test -run TestGeneratedFilesAreFresh -update

// Section is the part of a key before the dot.
type Section string

const (
	AdvisorsSection Section = "advisors"
	ClarifySection  Section = "clarify"
	DirectSection   Section = "direct"
)

// Values holds a valid value for every setting. Each field is described where
// it is declared, in the file named after its section.
type Values struct {
	Advisors Advisors
	Clarify  Clarify
	Direct   Direct
}

// Defaults returns the values of a user who has set nothing.
func Defaults() Values {
	var v Values
	for _, s := range bind(&v) {
		s.assign(s.Default)
	}
	return v
}
