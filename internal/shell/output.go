package shell

import (
	"strings"

	"spotter/internal/text"
)

// printed returns what is known of a reader's output.
func printed(name string, args []value, input string) value {
	line := name + " " + strings.Join(texts(args), " ")
	switch {
	case name == "cat" && len(args) == 0 && input != "":
		return literal(input)
	case name == "echo":
		return echoed(args)
	case name == "printf":
		return formatted(args)
	case name == "wc" && len(args) == 1 && args[0].in("-l -c -w -m"), name == "nproc" && len(args) == 0, line == "date +%s",
		name == "grep" && len(args) > 1 && len(args) < 4 && args[0].is("-c") && plainOperands(args[1:]),
		line == "git rev-list --count HEAD":
		return someNumber()
	case name == "seq" && all(args, value.number):
		v := someNumber()
		v.many = true
		return v
	case text.Among(name, "pwd which realpath") && plainOperands(args), name == "dirname" && len(args) == 1 && args[0].tame,
		name == "find" && findsOnlyPaths(args), name == "go" && len(args) == 2 && args[0].is("env") && args[1].in("GOROOT GOPATH GOMODCACHE"),
		name == "git" && gitPrintsName(args):
		return someName()
	}
	return value{}
}

func plainOperands(args []value) bool {
	return all(args, func(v value) bool { return v.operand && !v.many })
}

func all(args []value, holds func(value) bool) bool {
	for _, arg := range args {
		if !holds(arg) {
			return false
		}
	}
	return true
}

func exact(v value) bool { return v.exact }

func echoed(args []value) value {
	end, escaped := "\n", false
	for ; len(args) > 0 && args[0].in("-n -e -ne -en"); args = args[1:] {
		if strings.Contains(args[0].text, "n") {
			end = ""
		}
		escaped = escaped || strings.Contains(args[0].text, "e")
	}
	if !all(args, exact) || len(args) > 0 && !args[0].operand {
		return value{}
	}
	line := strings.Join(texts(args), " ") + end
	if escaped {
		return ansiQuoted(line)
	}
	return literal(line)
}

// formatted follows printf as far as its format only has %s.
func formatted(args []value) value {
	if len(args) == 0 || !all(args, exact) {
		return value{}
	}
	format := ansiQuoted(args[0].text)
	pieces := strings.Split(format.text, "%s")
	if !format.exact || strings.Count(format.text, "%") >= len(pieces) || len(format.text)*len(args) > maxBytes {
		return value{}
	}
	var out strings.Builder
	for args = args[1:]; ; {
		out.WriteString(pieces[0])
		for _, piece := range pieces[1:] {
			if len(args) > 0 {
				out.WriteString(args[0].text)
				args = args[1:]
			}
			out.WriteString(piece)
		}
		if len(args) == 0 || len(pieces) == 1 {
			return literal(out.String())
		}
	}
}
