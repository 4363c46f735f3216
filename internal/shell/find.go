package shell

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

const (
	findAlone = `( ) ! , -a -o -and -or -not -H -L -P -E -x -s -true -false -empty -readable -writable -executable -nouser
		-nogroup -depth -xdev -mount -follow -daystart -noleaf -prune -quit -print -print0 -ls -ignore_readdir_race --version --help`
	findValued = `-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -lname -ilname -type -xtype -size
		-maxdepth -mindepth -mtime -atime -ctime -mmin -amin -cmin -newer -anewer -cnewer -newermt -newerat -newerct -perm
		-user -group -uid -gid -links -inum -samefile -fstype -used -printf`
)

func (w *walker) find(args []value, at place) error {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg.operand, arg.in(findAlone):
		case !arg.exact:
			return text.ShellMayBeOption.With(excerpt(arg.text))
		case arg.in(findValued):
			if i++; i < len(args) && args[i].many {
				return text.ShellNotLiteral.With(excerpt(args[i].text))
			}
		case arg.in("-exec -execdir"):
			command, found, err := findCommand(args[i+1:])
			if err != nil {
				return err
			}
			w.start(replacing(command, literal("{}"), found), at)
			i += len(command) + 1
		default:
			return text.ShellOption.With(excerpt(arg.text))
		}
	}
	return nil
}

// findCommand returns the command of -exec, and what {} stands for in it.
func findCommand(args []value) (command []value, found value, err error) {
	found = someName()
	for i, arg := range args {
		switch {
		case !arg.exact: // It could be the semicolon.
			return nil, found, text.ShellNotLiteral.With(excerpt(arg.text))
		case arg.is(";"):
			return args[:i], found, nil
		case arg.is("+") && i > 0 && strings.Contains(args[i-1].text, "{}"):
			found.many = true
			return args[:i], found, nil
		}
	}
	return nil, found, text.ShellOption.With("-exec")
}

func findsOnlyPaths(args []value) bool {
	return !slices.ContainsFunc(args, func(v value) bool { return v.in("-printf -ls -exec -execdir --help --version") }) &&
		(len(args) == 0 || args[0].tame || !args[0].operand)
}

func (w *walker) fd(args []value, at place) error {
	const options = usage("* -deEtSjco= !-xX !--exec !--exec-batch")
	i := slices.IndexFunc(args, func(v value) bool { return v.in("-x -X --exec --exec-batch") })
	if i < 0 {
		return options.check(args)
	}
	command := args[i+1:]
	if n := len(command); n > 0 && command[n-1].is(";") {
		command = command[:n-1]
	}
	if len(command) == 0 || !all(command, func(v value) bool { return v.exact && v.text != ";" }) {
		return text.ShellOption.With(args[i].text)
	}
	w.start(append(replacing(command, literal("{"), value{many: true}), value{text: "…", many: true}), at)
	return options.check(args[:i])
}

// start reads a command that a program runs for each file that it finds.
func (w *walker) start(command []value, at place) {
	at.hidden = true
	w.subshell(func() {
		w.lost = true
		w.run(command, at)
	})
}
