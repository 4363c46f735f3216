package guard

import (
	"strings"

	"spotter/internal/text"
)

// options is a command's arguments, sorted.
type options struct {
	given    map[string][]string // values by option; "" where it has none
	operands []string
	dashes   int // how many operands come before "--"; -1 without one
}

// parse sorts a command's arguments. valued lists the options that take the
// next argument as their value.
func (c command) parse(valued string) options {
	o := options{given: map[string][]string{}, dashes: -1}
	for rest := c.args; len(rest) > 0; {
		arg := rest[0]
		rest = rest[1:]
		take := func(name, value string, joined bool) {
			if !joined && text.Among(name, valued) && len(rest) > 0 {
				value, rest = rest[0], rest[1:]
			}
			o.given[name] = append(o.given[name], value)
		}
		switch {
		case arg == "--":
			o.dashes, o.operands, rest = len(o.operands), append(o.operands, rest...), nil
		case strings.HasPrefix(arg, "--"):
			take(strings.Cut(arg, "="))
		case len(arg) > 1 && arg[0] == '-':
			for i := 1; i < len(arg); i++ {
				name := "-" + arg[i:i+1]
				if text.Among(name, valued) {
					take(name, arg[i+1:], i+1 < len(arg))
					break
				}
				take(name, "", true)
			}
		default:
			o.operands = append(o.operands, arg)
		}
	}
	return o
}

// has reports whether one of the listed options is given. Git and GNU tools
// also take the start of a long option for the whole.
func (o options) has(list string) bool {
	const shortest = len("--ha")
	for name := range strings.FieldsSeq(list) {
		for given := range o.given {
			if given == name || len(given) >= shortest && strings.HasPrefix(name, given) {
				return true
			}
		}
	}
	return false
}
