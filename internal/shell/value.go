package shell

import (
	"strings"

	"spotter/internal/text"
)

// value is what is known of a word before the script runs. The zero value is
// one argument that can hold any text.
type value struct {
	text    string // the text if exact, else the word as typed
	exact   bool
	lead    string // how it is known to start
	sample  string // its text with 1 for each number, if only numbers are unknown
	operand bool   // it does not start with a dash
	tame    bool   // nor does any field that it can be split into
	many    bool   // it can be any number of arguments
}

func literal(s string) value {
	operand := !strings.HasPrefix(s, "-")
	return value{text: s, exact: true, lead: s, sample: s, operand: operand, tame: operand && !strings.ContainsAny(s, " \t\n*?[")}
}

// someNumber counts as an operand: no program here writes because of an option like -1.
func someNumber() value { return value{sample: "1", operand: true, tame: true} }

// someName is a path or revision that the system supplies.
func someName() value { return value{operand: true, tame: true} }

func (v value) is(s string) bool { return v.exact && v.text == s }

func (v value) number() bool { return digits(v.sample) }

// in reports whether v is one of the listed words.
func (v value) in(list string) bool { return v.exact && text.Among(v.text, list) }

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// either is what holds for both a and b.
func either(a, b value) value {
	if a == b {
		return a
	}
	v := value{operand: a.operand && b.operand, tame: a.tame && b.tame, many: a.many || b.many}
	if a.number() && b.number() {
		v.sample = "1"
	}
	return v
}

// concat is the value of pieces written side by side.
func concat(pieces []value) value {
	v := value{exact: true, operand: true, tame: true}
	var lead, sample strings.Builder
	started, sampled, loose := false, true, false
	for _, p := range pieces {
		if v.exact {
			lead.WriteString(p.lead)
		}
		sample.WriteString(p.sample)
		sampled = sampled && (p.exact || p.sample != "")
		v.exact = v.exact && p.exact
		v.many = v.many || p.many
		// A piece that may be empty leaves the first character to the next one.
		v.operand = v.operand && (started || p.operand)
		started = started || p.lead != ""
		v.tame = v.tame && (p.tame || p.exact && !strings.ContainsAny(p.text, " \t\n"))
		loose = loose || p.many && !p.operand
	}
	switch {
	case v.exact:
		return literal(lead.String())
	case loose:
		return value{many: true}
	case sampled:
		v.sample = sample.String()
	}
	v.lead, v.tame = lead.String(), v.tame && v.operand
	return v
}

// split is what v becomes when it is expanded outside quotes.
func (v value) split() value {
	if v.exact && v.text != "" && !strings.ContainsAny(v.text, " \t\n*?[") || v.number() {
		return v
	}
	return value{operand: v.tame, tame: v.tame, many: true}
}

func texts(values []value) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.text
	}
	return out
}
