package discover

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// step is a script that CI runs, or that a guide shows.
type step struct {
	script   string
	folder   string
	env      []string // assignments to put before each command
	needsCI  bool
	compares bool // it looks whether files have changed
}

// job collects the checks of steps that run one after another.
type job struct {
	*project
	source     string
	candidates []candidate
	configure  string // the command that the next build or test depends on
	checkout   string // the folder in which CI puts the project, if that is not where it starts
	hasServer  bool
}

func (j *job) read(s step) {
	if !j.spend(2 * len(s.script)) {
		return
	}
	statements := shell.Statements(s.script)
	if slices.ContainsFunc(statements, func(statement shell.Statement) bool { return statement.Background }) {
		// What was built is the server, and what follows needs it.
		j.candidates = slices.DeleteFunc(j.candidates, func(c candidate) bool { return c.Kind == Build })
		j.hasServer = true
	}
	if j.hasServer {
		return
	}
	calls := shell.Calls(s.script)
	s.compares = slices.ContainsFunc(calls, looksForChanges) && !slices.ContainsFunc(calls, savesChanges)
	for _, statement := range statements {
		words := withoutUnknown(statement.Args)
		switch {
		case len(words) == 0:
		case words[0].Text == "cd":
			if len(words) != 2 {
				return
			}
			s.folder = path.Join(s.folder, words[1].Text)
		default:
			if here, ok := j.inProject(s); ok {
				j.readCommand(here, statement.Env, words)
			}
		}
	}
	for _, args := range calls {
		command := strings.Join(args, " ")
		if here, ok := j.inProject(s); ok && listsUnformatted(args) && !strings.Contains(command, "$") {
			j.candidates = append(j.candidates, j.candidate(command, here.folder, j.source))
		}
	}
	if s.compares {
		j.confirmRewrites()
	}
}

func looksForChanges(args []string) bool {
	betweenCommits := text.HasAny(strings.Join(args, " "), "origin/", "..", "HEAD~", "HEAD^")
	return args[0] == "git" && text.AnyAmong(args, "diff diff-index --porcelain -s --short") && !betweenCommits
}

func savesChanges(args []string) bool { return args[0] == "git" && text.AnyAmong(args, "commit push") }

// inProject gives a step its folder from the project's top. The folder must exist, unless a build may make it.
func (j *job) inProject(s step) (step, bool) {
	rest, inside := strings.CutPrefix(s.folder+"/", j.checkout+"/")
	if j.checkout != "" {
		if s.folder = path.Clean(rest); !inside {
			return s, false
		}
	}
	isBuilt := slices.ContainsFunc(j.candidates, func(c candidate) bool { return c.Kind == Build && strings.Contains(c.Command, path.Base(s.folder)) })
	return s, j.exists(s.folder) || isBuilt && j.locate(s.folder) != ""
}

func listsUnformatted(args []string) bool {
	return text.Among(args[0], "gofmt gofumpt goimports") && text.AnyAmong(args, "-l -d") && len(operands(args, "")) > 1
}

// FailsByPrinting reports whether a command exits with 0 whatever it finds.
func FailsByPrinting(command string) bool {
	calls := shell.Calls(command)
	return len(calls) == 1 && listsUnformatted(calls[0])
}

func (j *job) readCommand(s step, env, words []shell.Word) {
	prefix := slices.Clone(s.env)
	for _, assignment := range env {
		if !assignment.Dynamic {
			prefix = append(prefix, assignment.Typed)
		}
	}
	args := shell.Texts(words)
	if configures(args) {
		j.configure = line(nil, words)
		return
	}
	for _, one := range j.separate(words, s.folder) {
		command := line(prefix, one)
		c := j.candidate(command, s.folder, j.source)
		if c.Kind != "" && j.configure != "" {
			c, j.configure = j.candidate(j.configure+" && "+command, s.folder, j.source), ""
		}
		if picksTests(shell.Texts(one)) {
			continue
		}
		// A task with a name such as "docs:openapi" or "build:icons" is known as a generator by what follows it.
		mayGenerate := c.isTask && !namedAsChore(c.name)
		if s.compares && mayGenerate && (c.Kind == "" || c.Kind == Build) {
			c.Kind, c.rewrites, c.Rewrites = Generated, true, true
		}
		c.needsCI = s.needsCI && !onlyAnalyse([]Kind{c.Kind})
		if c.rewrites && (c.Kind == Format || c.Kind == Generated) {
			c.unconfirmed, c.Kind = c.Kind, ""
		}
		j.candidates = append(j.candidates, c)
	}
}

// picksTests reports whether a command runs only the tests of some name.
func picksTests(args []string) bool {
	names := values(args, "-run -test.run -k --grep --tests --testNamePattern")
	return args[0] != "make" && slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, "not ") })
}

func configures(args []string) bool {
	isCMake := args[0] == "cmake" && !hasOption(args, "--build --install --version -E -P")
	return isCMake || args[0] == "./configure" || args[0] == "meson" && slices.Contains(args, "setup")
}

// confirmRewrites makes checks of the commands that rewrite files, now that the job looks for changes.
func (j *job) confirmRewrites() {
	for i, c := range j.candidates {
		if c.needsCI && c.unconfirmed != "" {
			return // Those that follow work on its output.
		} else if c.unconfirmed != "" {
			j.candidates[i].Kind = c.unconfirmed
		}
	}
}

func line(prefix []string, words []shell.Word) string {
	parts := slices.Clone(prefix)
	for _, word := range words {
		parts = append(parts, word.Typed)
	}
	return strings.Join(parts, " ")
}

// withoutUnknown drops the words that only CI can fill in, each with the option
// that it is the value of. It returns nil if the program is one of them.
func withoutUnknown(words []shell.Word) (known []shell.Word) {
	const flags = "-- -v -q -B --locked --release --verbose --all --workspace --all-targets --all-features -race --check"
	for i, word := range words {
		afterOption := i > 0 && !words[i-1].Dynamic && isOption(words[i-1].Text) && !strings.Contains(words[i-1].Text, "=")
		switch {
		case !word.Dynamic:
			known = append(known, word)
		case strings.HasPrefix(word.Text, "$(go list"):
			known = append(known, shell.Word{Text: "./...", Typed: "./..."})
		case i == 0 || i == 1 && !isOption(word.Text) && text.Among(words[0].Text, "cd make just task"):
			return words[:0]
		case afterOption && words[i-1].Text == "-e" && slices.Contains(shell.Texts(words), "tox"):
			known = append(known, shell.Word{Text: "py", Typed: "py"}) // the Python at hand
		case afterOption && !isOption(word.Text) && !text.Among(words[i-1].Text, flags):
			known = known[:len(known)-1]
		}
	}
	return known
}

// separate makes a command of each task that a command runs, so that a check is
// not lost for the company that it keeps, and each has a result of its own.
func (p *project) separate(words []shell.Word, folder string) (commands [][]shell.Word) {
	args := shell.Texts(words)
	name := programName(args[0])
	if isBuildTool(name) {
		return [][]shell.Word{withoutSendingGoals(words)}
	}
	call, ok := p.taskCall(name, args[1:], folder)
	if !ok || len(call.folders) != 1 || !text.Among(name, "make task") && (len(call.names) > 1 || len(args) > 3) {
		return [][]shell.Word{words}
	}
	start := slices.DeleteFunc(slices.Clone(words), func(word shell.Word) bool { return slices.Contains(call.names, word.Text) })
	if call.runner == npm || call.runner == tox || call.runner == rake || len(start) == 0 {
		return [][]shell.Word{words}
	}
	for _, task := range p.tasksOf(call.runner, call.folders[0]).parts(call.names, 0) {
		if task == defaultTask {
			commands = append(commands, start)
		} else {
			commands = append(commands, append(slices.Clone(start), shell.Word{Text: task, Typed: shell.Quote(task)}))
		}
	}
	return commands
}

// parts puts in the place of a task such as "ci" those that it is only a list of.
func (all tasks) parts(names []string, depth int) (parts []string) {
	const maxDepth, maxParts = 3, 20
	for _, name := range names {
		t := all[name]
		isList := strings.TrimSpace(t.script+t.source) == "" && len(t.needs) <= maxParts && depth < maxDepth
		namesChecks := slices.ContainsFunc(t.needs, func(needed string) bool { return kindOfName(needed) != "" })
		hasOwnKind := kindOfName(name) != "" && kindOfName(name) != Other
		if isList && namesChecks && !hasOwnKind {
			parts = append(parts, all.parts(t.needs, depth+1)...)
		} else {
			parts = append(parts, name)
		}
	}
	return parts
}

// withoutSendingGoals turns "mvn verify coveralls:report" into "mvn verify".
func withoutSendingGoals(words []shell.Word) (kept []shell.Word) {
	for i, word := range words {
		isGoal := i > 0 && !isOption(word.Text) && !text.Among(words[i-1].Text, "-P -x -pl --exclude-task")
		switch {
		case word.Text == "--scan", isGoal && namedToSendOut(word.Text):
		case isGoal && word.Text == "install": // It would write to the user's Maven repository.
			kept = append(kept, shell.Word{Text: "verify", Typed: "verify"})
		default:
			kept = append(kept, word)
		}
	}
	return kept
}
