package shell

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

// unwrap reads a program that only starts another, and reports whether it is one.
func (w *walker) unwrap(name string, args []value, at place) bool {
	if text.Among(name, "bash sh dash zsh") {
		defer func() { w.output = value{} }()
		return w.nestedShell(name, args, at)
	}
	if inner := behindRTK(name, args); inner != nil {
		w.subshell(func() { w.run(inner, at) })
		w.output = value{} // It rewrites what the program prints.
		return true
	}
	u, ok := wrapperUsage(name)
	if !ok {
		return false
	}
	p, err := u.parse(args)
	inner := p.operands
	if name == "timeout" && len(inner) > 0 && !inner[0].many {
		inner = inner[1:]
	}
	if name == "env" || name == "sudo" {
		inner, at.env = w.environment(inner, at)
	}
	if err != nil || len(inner) == 0 {
		return false
	}
	switch name {
	case "sudo", "nohup", "exec": // They gain rights, write nohup.out or replace the shell.
		w.blame(at.part, text.ShellUnknown.With(name))
	case "xargs":
		inner = withInput(inner, p, at.names && !p.has("-a -d --arg-file --delimiter"))
	}
	if name == "command" || name == "builtin" {
		w.run(inner, at)
	} else {
		w.subshell(func() { w.run(inner, at) })
	}
	w.output = value{}
	return true
}

// behindRTK returns the command that rtk, which shortens output, passes on as it is.
func behindRTK(name string, args []value) []value {
	if name != "rtk" || len(args) == 0 {
		return nil
	}
	if args[0].is("proxy") && len(args) > 1 {
		return args[1:]
	}
	if args[0].in("git gh ls tree grep rg find wc diff cat head tail sed jq curl docker kubectl rm") {
		return args
	}
	return nil
}

func wrapperUsage(name string) (usage, bool) {
	switch name {
	case "command", "builtin", "exec", "nohup", "time":
		return "+ -p", true
	case "env":
		return "+ -i -u= --unset= --ignore-environment", true
	case "timeout", "gtimeout":
		return "+ -v -ks= --kill-after= --signal= --foreground --preserve-status", true
	case "nice":
		return "+ -n= -0123456789 --adjustment=", true
	case "stdbuf":
		return "+ -ioe=", true
	case "sudo":
		return "+ -EHn -ug=", true
	case "xargs":
		return "+ -0rtx -adnsEILP= --null --no-run-if-empty --verbose --max-args= --max-procs= --delimiter= --arg-file=", true
	}
	return "", false
}

// environment takes the NAME=value operands of env.
func (w *walker) environment(args []value, at place) (rest []value, env []string) {
	env = slices.Clip(at.env)
	for ; len(args) > 0 && !args[0].many; args = args[1:] {
		name, setting, ok := strings.Cut(args[0].lead, "=")
		if !ok {
			break
		}
		v := value{}
		if args[0].exact {
			v = literal(setting)
		}
		w.export(name, v, at.part)
		env = append(env, args[0].text)
	}
	return args, env
}

// withInput returns the command of xargs with what it reads from its input.
func withInput(command []value, p parsed, names bool) []value {
	item := value{operand: names, tame: names}
	marks := p.values("-I")
	for _, mark := range marks {
		command = replacing(command, mark, item)
	}
	if len(marks) > 0 && !p.has("-n -L --max-args") { // These turn -I off again.
		return command
	}
	item.text, item.many = "…", true
	return append(slices.Clip(command), item)
}

// replacing returns args with each mark in them standing for v.
func replacing(args []value, mark, v value) []value {
	out := slices.Clone(args)
	for i, arg := range args {
		before, _, found := strings.Cut(arg.lead, mark.text)
		switch {
		case !mark.exact || !arg.exact:
			out[i] = value{many: arg.many}
		case arg.text == mark.text:
			out[i] = v
		case found:
			out[i] = concat([]value{literal(before), v, {}})
		}
		out[i].text = arg.text
	}
	return out
}
