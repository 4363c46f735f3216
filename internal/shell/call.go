package shell

import (
	"path"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// call reads a simple command with the assignments before it.
func (w *walker) call(call *syntax.CallExpr, at place) {
	args := w.arguments(call.Args)
	for _, a := range call.Assigns {
		name, v := a.Name.Value, w.assignment(a)
		switch {
		case len(args) == 0:
			w.assign(name, v, at.part)
		case name == "IFS" && args[0].is("read"):
		default:
			w.export(name, v, at.part)
			w.vars.set(name, value{}) // Later assignments on this line see it.
			at.env = append(at.env, name+"="+v.text)
		}
	}
	w.output = value{}
	w.run(args, at)
}

// run reads one command, and those that it starts.
func (w *walker) run(args []value, at place) {
	if len(args) == 0 || !w.enter() {
		return
	}
	defer w.leave()
	name := programName(args[0])
	if args[0].exact && w.unwrap(name, args[1:], at) {
		return
	}
	w.madeTemporary = w.madeTemporary || name == "mktemp"
	index := len(w.commands)
	w.commands = append(w.commands, Command{
		Args: texts(args), AsTyped: inexact(args), Env: at.env, Dir: w.dir,
		ExitHidden: at.hidden, Background: at.background, Piped: at.piped, Redirected: at.redirected,
		Output: at.output, Appends: at.appends, Loop: at.loop,
	})
	writes := len(w.writes) + w.unnamedWrites
	if !args[0].exact {
		w.blame(at.part, text.ShellNotLiteral.With(excerpt(name)))
	} else if why := w.program(name, args[1:], at); why != nil {
		w.blameProgram(index, at.part, why)
	} else if len(w.writes)+w.unnamedWrites == writes {
		w.output = printed(name, args[1:], at.input)
		return
	}
	w.commands[index].Change, w.output = true, value{}
}

// programName drops the folder of a program that the system installed.
func programName(v value) string {
	if dir, name := path.Split(v.text); text.Among(dir, "/bin/ /usr/bin/ /sbin/ /usr/sbin/ /usr/local/bin/ /opt/homebrew/bin/ /usr/local/go/bin/") {
		return name
	}
	return v.text
}

// program returns why a program may change more than the writes that it records.
func (w *walker) program(name string, args []value, at place) error {
	switch name {
	case "cd", "pushd", "popd":
		w.changeDir(name, args, at)
		return nil
	case "set":
		return w.setOptions(args)
	case "read", "mapfile", "readarray", "unset":
		return w.readInto(name, args, at)
	case "tee", "rm", "unlink", "touch", "mkdir", "cp", "mv":
		return w.fileTool(name, args, at)
	case "sed", "gsed":
		return w.sed(args, at)
	case "sqlite3":
		if asksAbout(name, args) {
			return nil
		}
		return sqlite(args, at.input)
	case "find":
		return w.find(args, at)
	case "fd", "fdfind":
		return w.fd(args, at)
	}
	return reads(name, args)
}
