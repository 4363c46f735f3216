package shell

import (
	"strings"

	"spotter/internal/text"
)

// A usage lists the options of a program, separated by white space:
//
//	-abc --all    options that only read
//	-nk= --key=   the same, each with a value
//	-i? --color?  the same, with a value only if it is attached
//	!-o !--out    options that may change something, however abbreviated
//	*             every other option only reads
//	+             options end at the first operand
//	/2            at most two operands
type usage string

// parsed is a command's arguments, sorted by a usage.
type parsed struct {
	options  map[string][]value
	operands []value
}

// has reports whether one of the listed options was given.
func (p parsed) has(list string) bool { return len(p.values(list)) > 0 }

func (p parsed) values(list string) (values []value) {
	for name := range strings.FieldsSeq(list) {
		values = append(values, p.options[name]...)
	}
	return values
}

// arity is how an option takes its value.
type arity int

const (
	refused arity = iota
	unlisted
	alone
	attached
	valued
)

func (u usage) arity(name string) arity {
	found := refused
	for entry := range strings.FieldsSeq(string(u)) {
		spelling := strings.Trim(entry, "!=?")
		matches := spelling == name
		if len(name) == 2 && strings.HasPrefix(spelling, "-") && !strings.HasPrefix(spelling, "--") {
			matches = strings.Contains(spelling[1:], name[1:])
		}
		switch {
		case entry == "*":
			found = unlisted
		case !matches:
		case entry[0] == '!':
			return refused
		case strings.HasSuffix(entry, "="):
			return valued
		case strings.HasSuffix(entry, "?"):
			return attached
		default:
			return alone
		}
	}
	if len(name) > 2 && strings.Contains(string(u), "!"+name) {
		return refused
	}
	return found
}

// check returns why args may do more than read, or nil.
func (u usage) check(args []value) error {
	_, err := u.parse(args)
	return err
}

func (u usage) parse(args []value) (parsed, error) {
	p := parsed{options: map[string][]value{}}
	ordered, doubt := text.Among("+", string(u)), false
	for len(args) > 0 {
		arg := args[0]
		switch {
		case arg.is("--") && doubt: // It may be the value of the option before it.
			args, doubt = args[1:], false
		case arg.is("--"):
			p.operands, args = append(p.operands, args[1:]...), nil
		case (arg.operand || arg.is("-")) && ordered:
			p.operands, args = args, nil
		case arg.operand || arg.is("-"):
			p.operands, args, doubt = append(p.operands, arg), args[1:], false
		default:
			rest, last, err := u.option(&p, arg, args[1:])
			if err != nil {
				return p, err
			}
			args, doubt = rest, last == unlisted
		}
	}
	return p, u.count(p.operands)
}

// option reads one long option or a cluster of short ones, with any value.
func (u usage) option(p *parsed, arg value, rest []value) ([]value, arity, error) {
	spelled := arg.lead
	if arg.sample != "" {
		spelled = arg.sample
	}
	whole := arg.sample != ""
	names, long := []string{}, strings.HasPrefix(spelled, "--")
	name, tail, joined := strings.Cut(spelled, "=")
	if long && (joined || whole) {
		names = append(names, name)
	}
	for i := 1; !long && i < len(spelled) && i < maxPart; i++ {
		names = append(names, "-"+spelled[i:i+1])
	}
	last := refused
	for i, name := range names {
		if last = u.arity(name); last == refused {
			return nil, last, text.ShellOption.With(excerpt(name))
		}
		if !long {
			tail = spelled[i+2:]
			joined = tail != "" && last >= attached
		}
		v := literal(tail)
		switch {
		case joined && !arg.exact:
			v = value{text: arg.text}
		case !joined && last == valued && whole && len(rest) > 0:
			if v, rest = rest[0], rest[1:]; v.many {
				return nil, last, text.ShellNotLiteral.With(excerpt(v.text))
			}
			// This option may itself be the value of an unlisted one before it.
			if next, _, _ := strings.Cut(v.lead, "="); len(next) > 2 && strings.Contains(string(u), "!"+next) {
				return nil, last, text.ShellOption.With(excerpt(next))
			}
		}
		p.options[name] = append(p.options[name], v)
		if joined {
			return rest, alone, nil
		}
	}
	if !whole || len(spelled) > maxPart {
		return nil, last, text.ShellMayBeOption.With(excerpt(arg.text))
	}
	return rest, last, nil
}

func (u usage) count(operands []value) error {
	_, after, limited := strings.Cut(string(u), "/")
	for i, operand := range operands {
		if limited && (operand.many || i >= int(after[0]-'0')) {
			return text.ShellOperand.With(excerpt(operand.text))
		}
	}
	return nil
}

// needs is check for a program that only reads when given one of the listed options.
func (u usage) needs(list string, args []value) error {
	p, err := u.parse(args)
	if err == nil && !p.has(list) {
		return text.ShellForm.With(list)
	}
	return err
}
