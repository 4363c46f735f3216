package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// maxDir bounds the folder that is followed; no system has a longer path.
const maxDir = 4096

func (w *walker) changeDir(name string, args []value, at place) {
	if len(args) == 2 && args[0].in("-- -P -L") {
		args = args[1:]
	}
	from := w.dir
	switch {
	case name == "popd" && len(args) == 0 && len(w.pushed) > 0:
		last := len(w.pushed) - 1
		w.dir, w.pushed, w.lost = w.pushed[last], w.pushed[:last], true
		return
	case name == "cd" && len(args) == 1 && args[0].is("-"):
		w.dir, w.previous, w.lost = w.previous, from, true
		return
	case name == "pushd":
		w.pushed = append(slices.Clip(w.pushed), from)
	}
	w.previous = from
	// A folder known only at run time is taken for this one, unless the script has made a new one.
	if name == "popd" || len(args) != 1 || !args[0].operand && (args[0].exact || !w.madeTemporary) || len(w.dir)+len(args[0].text) > maxDir {
		w.lost = true
		return
	}
	// Where a failed cd does not stop the script, it goes on in the old folder.
	w.lost = !args[0].exact || at.hidden || w.lost && !path.IsAbs(args[0].text)
	if w.dir = resolve(w.dir, args[0].text); w.dir == "." {
		w.dir = ""
	}
}

// setOptions reads set. Options such as -a and -k change what later words mean.
func (w *walker) setOptions(args []value) error {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !arg.exact || len(arg.text) < 2 || !strings.Contains("+-", arg.text[:1]) || strings.Trim(arg.text[1:], "euxvfEo") != "" {
			return text.ShellOperand.With(excerpt(arg.text))
		}
		on := arg.text[0] == '-'
		if strings.Contains(arg.text, "e") {
			w.errexit = on
		}
		if !strings.Contains(arg.text, "o") || i+1 == len(args) {
			continue
		}
		switch i++; {
		case args[i].is("pipefail"):
			w.pipefail = on
		case args[i].is("errexit"):
			w.errexit = on
		case !args[i].in("nounset xtrace noglob"):
			return text.ShellOperand.With(excerpt(args[i].text))
		}
	}
	return nil
}

// readInto reads the builtins whose operands name variables.
func (w *walker) readInto(name string, args []value, at place) error {
	u, implied := usage("+ -t -dnsu="), "MAPFILE"
	switch name {
	case "read":
		u, implied = "+ -rs -adnNptu=", "REPLY"
	case "unset":
		u, implied = "+ -v", "_"
	}
	p, err := u.parse(args)
	for _, target := range append(append(p.operands, p.values("-a")...), literal(implied)) {
		if !target.exact {
			return text.ShellNotLiteral.With(excerpt(target.text))
		}
		w.assign(target.text, value{}, at.part)
	}
	return err
}

// test reads test and [, whose -v evaluates a subscript and so runs what is in it.
func test(args []value) error {
	for i, arg := range args {
		last := i+1 == len(args)
		mayAsk := arg.in("-v -R") || !arg.exact && !arg.operand
		if arg.many && !arg.operand || mayAsk && !last && (!args[i+1].exact || strings.Contains(args[i+1].text, "[")) {
			return text.ShellMayBeOption.With(excerpt(arg.text))
		}
	}
	return nil
}

// printf assigns a variable with -v or %n.
func printf(args []value) error {
	p, err := usage("+").parse(args)
	if err != nil || len(p.operands) == 0 {
		return err
	}
	format := p.operands[0]
	if !format.exact && len(p.operands) > 1 || format.many {
		return text.ShellNotLiteral.With(excerpt(format.text))
	}
	for _, verb := range strings.Split(format.text, "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(verb, "0123456789.*#+-' hjlLtz"), "n") {
			return text.ShellOperand.With(excerpt(format.text))
		}
	}
	return nil
}

// nestedShell reads bash -c SCRIPT, and reports whether that is what args are.
func (w *walker) nestedShell(name string, args []value, at place) bool {
	p, err := usage("+ -celux -o= --login --norc --noprofile").parse(args)
	if err != nil || !p.has("-c") || len(p.operands) == 0 || !p.operands[0].exact || strings.HasPrefix(p.operands[0].text, "+") {
		return false
	}
	src, lang, prelude := p.operands[0].text, syntax.LangBash, ""
	if name == "sh" || name == "dash" {
		lang = syntax.LangPOSIX
	}
	// The parser has no variant for a shell that may be either Bash or dash.
	if name == "zsh" || name == "sh" && text.HasAny(src, "$'", "$[", "[[", "((") {
		w.blame(at.part, text.ShellRunsCode.With(name))
		lang = syntax.LangBash
	}
	if p.has("-e") {
		prelude = "set -e; "
	}
	for _, option := range p.values("-o") {
		if !option.in("pipefail errexit nounset") {
			return false
		}
		prelude += "set -o " + option.text + "; "
	}
	w.script(prelude+src, lang, p.operands[1:], at)
	return true
}
