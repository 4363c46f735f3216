package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"spotter/internal/text"
)

// runner is a program that runs a project's tasks by name.
type runner string

const (
	npm      runner = "npm" // and the other package managers of JavaScript
	makeTool runner = "make"
	just     runner = "just"
	mise     runner = "mise"
	taskTool runner = "task"
	composer runner = "composer"
	deno     runner = "deno"
	rake     runner = "rake"
	tox      runner = "tox"
)

// defaultTask is the name of what a runner does when it is given none.
const defaultTask = "(default)"

type task struct {
	script string   // for a shell
	source string   // in another language
	needs  []string // the tasks that run with it
	folder string   // from that of its file
}

type tasks map[string]task

// matching returns the task of this name, or else those that a wildcard on either side takes in.
func (all tasks) matching(name string) (found []task) {
	if t, ok := all[name]; ok {
		return []task{t}
	}
	for _, other := range slices.Sorted(maps.Keys(all)) {
		wanted, _ := path.Match(name, other) // A bad pattern matches nothing.
		offered, _ := path.Match(strings.ReplaceAll(other, "%", "*"), name)
		if wanted || offered {
			found = append(found, all[other])
		}
	}
	return found
}

type taskFile struct {
	runner runner
	folder string
}

// fileOf returns the file in which a folder defines a runner's tasks, or "".
func (p *project) fileOf(r runner, folder string) string {
	return p.first(folder, map[runner]string{
		npm: "package.json", makeTool: "Makefile GNUmakefile makefile", just: "justfile Justfile .justfile JUSTFILE",
		mise:     "mise.toml .mise.toml .config/mise.toml .config/mise/config.toml mise/config.toml .mise/config.toml",
		taskTool: "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml", composer: "composer.json", deno: "deno.json deno.jsonc",
		rake: "Rakefile rakefile", tox: "tox.ini tox.toml pyproject.toml",
	}[r])
}

func (p *project) tasksOf(r runner, folder string) tasks {
	key := taskFile{r, folder}
	if all, ok := p.tasks[key]; ok {
		return all
	}
	all := tasks{}
	switch file := p.fileOf(r, folder); {
	case r == mise:
		all = p.miseTasks(folder, file)
	case file == "":
	case r == npm:
		all = p.packageScripts(file)
	case r == makeTool:
		all = p.makeTargets(file)
	case r == just:
		all = p.justRecipes(file)
	case r == taskTool:
		all = p.taskfileTasks(file)
	case r == composer:
		all = p.composerScripts(file)
	case r == deno:
		all = p.denoTasks(file)
	case r == rake:
		all = p.rakeTasks(file)
	case r == tox:
		all = p.toxEnvironments(file)
	}
	p.tasks[key] = all
	return all
}

// taskCall is a command that runs tasks.
type taskCall struct {
	runner  runner
	folders []string
	names   []string
}

const (
	makeValued    = "-C --directory -f --file -I"
	managerValued = "--filter -F -w --workspace --prefix -C --dir --cwd --scope --concurrency -p --projects"
)

func (p *project) taskCall(program string, args []string, folder string) (call taskCall, ok bool) {
	in := func(r runner, options string, names []string) (taskCall, bool) {
		if len(names) == 0 {
			names = []string{defaultTask}
		}
		return taskCall{r, []string{path.Join(folder, strings.Join(values(args, options), "/"))}, names}, true
	}
	names := operands(args, "-d --dir --working-dir -C --cd -f --justfile")
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return p.packageCall(program, args, folder)
	case "turbo", "lerna", "nx":
		names = slices.Concat(operands(args, managerValued), strings.Split(strings.Join(values(args, "--target --targets"), ","), ","))
		names = slices.DeleteFunc(names, func(name string) bool { return name == "" || text.Among(name, "run run-many affected") })
		return taskCall{npm, p.packages(), p.withTurboDependencies(names)}, true
	case "run-s", "run-p", "npm-run-all", "npm-run-all2":
		return in(npm, "", names)
	case "make", "gmake":
		isJobCount := func(arg string) bool { return strings.Trim(arg, "0123456789") == "" || strings.HasPrefix(arg, "$") }
		return in(makeTool, "-C --directory", slices.DeleteFunc(operands(args, makeValued), isJobCount))
	case "just", "task", "rake":
		return in(runner(program), "-d --dir", names)
	case "tox":
		return in(tox, "", strings.FieldsFunc(strings.Join(values(args, "-e"), ","), func(r rune) bool { return r == ',' }))
	case "mise", "composer", "deno":
		if len(names) > 0 && text.Among(names[0], "r run run-script task") && (program != "deno" || names[0] == "task") {
			return in(runner(program), "-C --cd -d --working-dir", names[1:])
		}
		if len(names) > 0 && program != "deno" && len(p.tasksOf(runner(program), folder).matching(names[0])) > 0 {
			return in(runner(program), "", names[:1])
		}
	}
	return call, false
}

// packageCall reads npm and its like. Which members of a workspace a filter
// takes in is not worked out, unless it names them.
func (p *project) packageCall(manager string, args []string, folder string) (call taskCall, ok bool) {
	if manager == "pnpm" && slices.Contains(args, "-w") { // There it means the workspace's top.
		folder, args = ".", slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-w" })
	}
	names := operands(args, managerValued)
	filters := values(args, "--filter -F -w --workspace")
	everywhere := hasOption(args, "-r --recursive -ws --workspaces workspaces")
	if len(names) > 2 && names[0] == "workspace" {
		filters, names = names[1:2], names[2:]
	}
	explicit := false
	for len(names) > 0 && text.Among(names[0], "run run-script workspaces foreach") {
		explicit, names = true, names[1:]
	}
	builtIn := "install i add publish pack"
	if manager == "npm" {
		builtIn += " ci"
	} else if manager == "bun" && len(filters) == 0 {
		builtIn += " test build"
	}
	if len(names) == 0 || !explicit && text.Among(names[0], builtIn) {
		return call, false
	}
	folders := []string{path.Join(folder, strings.Join(values(args, "--prefix -C --dir --cwd"), "/"))}
	if len(filters) > 0 || everywhere {
		folders = p.packagesNamed(filters)
	}
	name := names[0]
	if name == "t" && !explicit {
		name = "test"
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool { return len(p.tasksOf(npm, folder).matching(name)) == 0 })
	return taskCall{npm, folders, []string{name}}, len(folders) > 0
}

func (p *project) packagesNamed(filters []string) (folders []string) {
	for _, folder := range p.packages() {
		if _, known := p.names[folder]; !known {
			p.names[folder] = p.decode(path.Join(folder, "package.json"), unmarshalJSON).get("name").text()
		}
		if slices.Contains(filters, p.names[folder]) || slices.Contains(filters, folder) {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 || len(folders) < len(filters) {
		return slices.Clone(p.packages())
	}
	return folders
}

func (p *project) withTurboDependencies(names []string) []string {
	config := p.decode(p.first(".", "turbo.json turbo.jsonc"), unmarshalJSON)
	for i := 0; i < len(names); i++ {
		for _, needed := range slices.Concat(config.get("tasks", names[i], "dependsOn").texts(), config.get("pipeline", names[i], "dependsOn").texts()) {
			if needed = needed[strings.LastIndexAny(needed, "^#")+1:]; !slices.Contains(names, needed) {
				names = append(names, needed)
			}
		}
	}
	return names
}

// packageManager returns the program that a folder's scripts are run with.
func (p *project) packageManager(folder string) string {
	for _, in := range []string{folder, "."} {
		declared, _, _ := strings.Cut(p.decode(p.first(in, "package.json"), unmarshalJSON).get("packageManager").text(), "@")
		lock := p.first(in, "pnpm-lock.yaml yarn.lock bun.lock bun.lockb package-lock.json")
		if manager := cmp.Or(declared, append(text.NameWords(path.Base(lock)), "")[0]); text.Among(manager, "npm pnpm yarn bun") {
			return manager
		}
	}
	return "npm"
}
