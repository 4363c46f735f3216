package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxFollowed bounds the commands that are read behind one candidate.
const maxFollowed = 5000

// effects is what a command does, with all the tasks and scripts that it starts.
type effects struct {
	name     string // of the task or script that it starts, if any
	isTask   bool
	named    Kind   // what that name says
	kinds    []Kind // of the tools that it reaches
	sendsOut bool   // it deploys, publishes or uploads, or is too large to tell
	notLocal bool
	rewrites bool
	opaque   bool // it reaches a program that is not known
}

// kind returns "" for a command that is no check.
func (e effects) kind() Kind {
	switch {
	case e.named == Test && onlyAnalyse(e.kinds) && !e.opaque: // Some "test" scripts only lint.
	case e.named == Build && strings.HasPrefix(e.name, "test") && slices.Contains(e.kinds, Test):
		return Test
	case e.named == Other && slices.Equal(slices.Compact(slices.Clone(e.kinds)), []Kind{Build}) && e.opaque:
		return Other // It builds the program that does the checking.
	case e.named != "" && e.named != Other:
		return e.named
	case namedAsChore(e.name) && !namedToGenerate(e.name):
		return ""
	case namedToGenerate(e.name):
		return Generated
	case e.named == "" && !text.Among(cmp.Or(e.name, "all"), "all "+defaultTask):
		// What an oddly named task builds may be for anything.
		if !slices.Contains(e.kinds, Test) && !onlyAnalyse(e.kinds) {
			return ""
		}
	}
	for _, kind := range []Kind{Test, Lint, Types, Format, Build, Generated, Other} {
		if slices.Contains(e.kinds, kind) {
			return kind
		}
	}
	return e.named
}

func (e effects) readsOnly() bool { return onlyAnalyse(e.kinds) && !e.opaque && !e.rewrites }

// follower reads a command through to the programs that it ends in.
type follower struct {
	*project
	effects
	seen  map[string]bool
	steps int
	depth int // 0 in the command itself

	scriptFolder string // of the script file that is being read
}

func (p *project) follow(command, folder string) effects {
	f := follower{project: p, seen: map[string]bool{}, depth: -1}
	f.script(command, folder)
	f.sendsOut = f.sendsOut || !p.spend(0) // Some file was not read.
	return f.effects
}

func (f *follower) script(src, folder string) {
	if !f.spend(len(src)) {
		f.sendsOut = true
		return
	}
	f.depth++
	defer func() { f.depth-- }()
	// After a cd, it is not worked out which of the folders a command runs in.
	folders := []string{folder}
	for _, args := range shell.Calls(src) {
		for len(args) > 1 && strings.Contains(args[0], "=") {
			args = args[1:]
		}
		if text.Among(args[0], "cd pushd") && len(args) > 1 {
			folders = text.Last(append(folders, folder, path.Join(folder, args[1]), path.Join(folders[len(folders)-1], args[1])), 4)
		}
		for _, in := range slices.Compact(slices.Sorted(slices.Values(folders))) {
			f.command(args, in)
		}
	}
}

func (f *follower) command(args []string, folder string) {
	if f.steps++; f.steps > maxFollowed || !f.spend(commandWork) {
		f.sendsOut = true
		return
	}
	args = withoutWrapper(args)
	name, rest := programName(args[0]), args[1:]
	if isPlumbing(name) && (!strings.Contains(args[0], "/") || path.IsAbs(args[0])) {
		return
	}
	f.notLocal = f.notLocal || isNotLocal(name, rest)
	if call, ok := f.taskCall(name, rest, folder); ok {
		f.rewrites = f.rewrites || hasOption(rest, "--fix --write")
		f.sendsOut = f.sendsOut || hasOption(rest, "--publish --upload --push --deploy")
		for _, file := range values(rest, "-f --file --justfile --taskfile") { // Its tasks are not told apart.
			f.sendsOut = f.sendsOut || mentionsSendingOut(f.readScript(path.Join(folder, file)))
		}
		f.call(call)
		return
	}
	var kinds []Kind
	switch {
	case isBuildTool(name):
		kinds = append(kindsOfGoals(rest), kindsOfProgram(name, rest)...)
	case strings.Contains(args[0], "/") && !strings.Contains(args[0], "bin/") && !strings.Contains(args[0], "$"):
		// A script of the project's is not the tool whose name it may have.
	default:
		kinds = kindsOfProgram(name, rest)
	}
	f.kinds = append(f.kinds, kinds...)
	f.sendsOut = f.sendsOut || sendsOut(name, rest, kinds)
	f.rewrites = f.rewrites || rewritesFiles(name, rest, kinds)
	f.opaque = f.opaque || len(kinds) == 0 || writesBuildFiles(name, rest)
	if file := scriptOf(args); file != "" {
		if f.depth == 0 && len(kinds) == 0 {
			verb := append(operands(args[slices.Index(args, file)+1:], ""), "")[0]
			f.takeName(stem(file) + " " + stem(verb))
		}
		f.scriptFile(file, folder)
	}
	if len(kinds) == 0 {
		f.commandsIn(name, rest, folder)
	}
}

// kindsOfGoals reads the goals of Maven and Gradle that only check.
func kindsOfGoals(args []string) (kinds []Kind) {
	for _, goal := range operands(args, "-x --exclude-task -P -pl --tests") {
		if kind := kindOfName(goal); onlyAnalyse([]Kind{kind}) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// scriptOf returns the file that a command runs, if that may be one of the project's.
func scriptOf(args []string) string {
	const interpreters = "sh bash zsh dash . source node bun tsx ts-node deno python python3 ruby php perl"
	switch name := programName(args[0]); {
	case text.Among(name, interpreters), name == "go" && slices.Contains(args, "run"):
		given := slices.DeleteFunc(operands(args[1:], "-c -e -r --import --require"), func(arg string) bool { return arg == "run" })
		return append(given, "")[0]
	case isBuildTool(name), !strings.Contains(args[0], "/"), text.HasAny(args[0], "node_modules/", "vendor/", "venv/"):
		return ""
	}
	return args[0]
}

// commandsIn follows the commands that a program is given as arguments.
func (f *follower) commandsIn(name string, args []string, folder string) {
	for _, arg := range args {
		if task, ok := strings.CutPrefix(arg, "npm:"); ok { // as concurrently spells it
			f.script("run-s "+shell.Quote(task), folder)
		} else if strings.Contains(arg, " ") && f.firstVisit(folder, arg) {
			f.sendsOut = f.sendsOut || mentionsSendingOut(arg)
			if text.Among(name, "sh bash zsh dash eval concurrently") {
				f.script(arg, folder)
			}
		}
	}
}

func (f *follower) scriptFile(file, folder string) {
	// As in "$ROOT/scripts/x.sh" and "$(dirname "$0")/x.sh".
	tail := strings.TrimLeft(file[strings.LastIndexAny(file, ")}")+1:], "/")
	if strings.HasPrefix(tail, "$") {
		_, tail, _ = strings.Cut(tail, "/")
	}
	f.sendsOut = f.sendsOut || namedToSendOut(stem(file))
	for _, base := range []string{folder, ".", f.scriptFolder} {
		name := path.Join(base, tail)
		if !f.isFile(name) || !f.firstVisit(folder, name) {
			continue
		}
		source := f.readScript(name)
		if !isShellScript(name, source) {
			f.sendsOut = f.sendsOut || mentionsSendingOut(source)
			continue
		}
		outer := f.scriptFolder
		f.scriptFolder = path.Dir(name)
		f.script(source, folder)
		f.scriptFolder = outer
	}
}

// readScript returns "" for a compiled program.
func (p *project) readScript(name string) string {
	source, _ := store.ReadText(p.locate(name), maxFileBytes) // No script is so large.
	if p.spend(len(source)); strings.Contains(source, "\x00") {
		return ""
	}
	return source
}

func isShellScript(name, source string) bool {
	shebang, _, _ := strings.Cut(source, "\n")
	if !strings.HasPrefix(shebang, "#!") {
		return text.Among(cmp.Or(path.Ext(name), ".sh"), ".sh .bash")
	}
	return text.AnyAmong(text.NameWords(shebang), "sh bash zsh dash")
}

func (f *follower) call(call taskCall) {
	for _, name := range call.names {
		if f.depth == 0 {
			f.isTask = true
			f.takeName(name)
		}
		for _, folder := range call.folders {
			f.task(call.runner, folder, name)
		}
	}
}

// takeName reads the name of the task or script that the command itself starts.
func (f *follower) takeName(name string) {
	if f.named == "" {
		f.name, f.named = name, kindOfName(name)
	}
	f.rewrites = f.rewrites || namedToGenerate(name)
	f.notLocal = f.notLocal || namedToKeepRunning(name)
}

func (f *follower) task(r runner, folder, name string) {
	if !f.firstVisit(folder, string(r)+" "+name) {
		return
	}
	found := f.tasksOf(r, folder).matching(name)
	if len(found) == 0 && f.isFile(path.Join(folder, name)) {
		return // It is a file that a make target depends on.
	}
	f.sendsOut = f.sendsOut || namedToSendOut(name) && !strings.Contains(name, "/")
	f.opaque = f.opaque || len(found) == 0
	if kind := kindOfName(name); r == rake && kind != "" {
		f.kinds = append(f.kinds, kind)
	}
	for _, t := range found {
		f.sendsOut = f.sendsOut || mentionsSendingOut(t.source)
		f.opaque = f.opaque || t.source != ""
		for _, needed := range t.needs {
			f.task(r, folder, needed)
		}
		f.script(t.script, path.Join(folder, t.folder))
	}
}

func (f *follower) firstVisit(folder, what string) bool {
	key := folder + "\x00" + what
	first := !f.seen[key]
	f.seen[key] = true
	return first
}
