package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// variables holds what the script has certainly assigned so far. Any other
// variable can hold anything, since the shell may outlive one command.
type variables struct {
	values  map[string]value
	order   []string        // the keys of values, oldest first
	worded  map[string]bool // has held something other than a number
	widened int             // how often a value has become less certain
}

// maxValue bounds what is remembered of one variable, so that a=$a$a cannot blow up.
const maxValue = 512

// set records that name holds v. A second assignment may be skipped or repeated
// at run time, so only what holds for both values is kept.
func (vs *variables) set(name string, v value) {
	if v.many || len(v.lead)+len(v.sample) > maxValue {
		v = value{operand: v.operand, tame: v.tame}
	}
	if name == "_" { // Every command overwrites it.
		return
	}
	if !v.number() && !vs.worded[name] {
		vs.worded[name] = true
		vs.widened++
	}
	if !v.exact {
		v.text = ""
	}
	old, known := vs.values[name]
	if !known {
		vs.order = append(vs.order, name)
	} else if v = either(old, v); v != old {
		vs.widened++
	}
	vs.values[name] = v
}

// maybe reads a part of the script that may not run, or runs in a subshell.
func (w *walker) maybe(read func()) {
	n := len(w.vars.order)
	read()
	for _, name := range w.vars.order[n:] {
		delete(w.vars.values, name)
	}
	w.vars.order = w.vars.order[:n]
}

func (w *walker) lookUp(name string) value {
	if v, ok := w.vars.values[name]; ok {
		if v.number() && !v.exact && w.vars.worded[name] {
			return value{} // Arithmetic that fails leaves the old value in place.
		}
		return v
	}
	switch name {
	case "?", "#", "$", "RANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID":
		return someNumber()
	case "HOME", "PWD", "OLDPWD", "TMPDIR", "USER", "GOPATH", "GOROOT", "VIRTUAL_ENV":
		return someName() // No read can have set these.
	}
	return value{many: name == "@"}
}

func (w *walker) assign(name string, v value, part string) {
	if !syntax.ValidName(name) || steersPrograms(name) && !harmlessInEnvironment(name, v) {
		w.blame(part, text.ShellVariable.With(excerpt(name)))
	}
	w.vars.set(name, v)
}

// assignment reads NAME=value and returns the value.
func (w *walker) assignment(a *syntax.Assign) value {
	w.arithmetic(a.Index)
	v := w.word(a.Value, assigned)
	if a.Array != nil {
		for _, elem := range a.Array.Elems {
			w.arithmetic(elem.Index)
			w.word(elem.Value, bare)
		}
	}
	if a.Append || a.Naked || a.Index != nil || a.Array != nil {
		return value{text: v.text}
	}
	return v
}

func (w *walker) export(name string, v value, part string) {
	if !harmlessInEnvironment(name, v) {
		w.blame(part, text.ShellVariable.With(excerpt(name)))
	}
}

// declaration reads export, declare and their kin. Attributes such as -i and -n
// make later assignments run code, so only printing and plain exports pass.
func (w *walker) declaration(d *syntax.DeclClause) {
	source, printing := w.source(d), false
	for i, a := range d.Args {
		v := w.assignment(a)
		switch {
		case a.Name == nil && i == 0 && text.Among(v.text, "-p -F -f") && d.Variant.Value != "export" && d.Variant.Value != "readonly":
			printing = true
		case a.Name == nil && v.text == "-p" && len(d.Args) == 1, printing && a.Naked && a.Name != nil:
		case a.Name == nil || d.Variant.Value != "export" || a.Array != nil:
			w.blame(source, text.ShellSyntax)
		default:
			w.export(a.Name.Value, v, source)
			w.vars.set(a.Name.Value, v)
		}
	}
}

// harmlessInEnvironment reports whether programs may be given this variable.
func harmlessInEnvironment(name string, v value) bool {
	switch {
	case text.Among(name, "PAGER GIT_PAGER GH_PAGER MANPAGER SYSTEMD_PAGER"):
		return v.is("cat") || v.is("")
	case name == strings.ToLower(name):
		return !steersPrograms(name)
	}
	return len(name) == 1 || strings.HasPrefix(name, "LC_") || text.Among(name, `LANG LANGUAGE TZ TERM COLUMNS LINES CI NO_COLOR FORCE_COLOR
		CLICOLOR CLICOLOR_FORCE GREP_COLOR GREP_COLORS LS_COLORS TIME_STYLE QUOTING_STYLE BLOCK_SIZE MANWIDTH NODE_ENV
		GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GOOS GOARCH CGO_ENABLED PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED
		DEBUG VERBOSE NAME FILE DIR ROOT PATTERN FOO BAR`)
}

// steersPrograms reports whether the shell, or a program that inherits it, may
// act on this variable. Even a plain assignment reaches programs when the
// variable is already exported.
func steersPrograms(name string) bool {
	if name == strings.ToLower(name) {
		return strings.HasSuffix(name, "_proxy") || strings.HasPrefix(name, "npm_") || text.Among(name, "histchars auto_resume path cdpath fpath")
	}
	name = strings.ToUpper(name)
	starts := strings.Fields(`BASH GIT LD_ DYLD_ XDG_ SSH PYTHON PIP_ UV_ NODE NPM YARN PNPM COREPACK CARGO RUST GO CGO_ PERL
		RUBY GEM JAVA _JAVA JDK DOCKER KUBE GH_ LESS HIST PROMPT COMP_ MAIL TAR_ RIPGREP AWK LC_ CONDA`)
	holds := strings.Fields("PAGER EDITOR OPT FLAGS CONFIG PROXY COMMAND")
	return text.HasAnyPrefix(name, starts...) || text.HasAny(name, holds...) ||
		strings.HasSuffix(name, "PATH") && !strings.HasSuffix(name, "_PATH") && name != "FILEPATH" ||
		strings.HasSuffix(name, "HOME") ||
		text.Among(name, `IFS ENV SHELL PWD OLDPWD TMPDIR USER VISUAL BROWSER PS0 PS1 PS2 PS3 PS4 RANDOM SRANDOM SECONDS LINENO UID EUID
			PPID DIRSTACK TMOUT GLOBIGNORE EXECIGNORE POSIXLY_CORRECT GCONV_PATH VIRTUAL_ENV CC CXX GZIP BZIP BZIP2 UNZIP ZIPINFO XZ_DEFAULTS TAPE`)
}
