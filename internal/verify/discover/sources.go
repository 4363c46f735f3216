package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"spotter/internal/text"
)

// pipelineChecks reads the jobs of GitLab CI and CircleCI.
func (p *project) pipelineChecks() (candidates []candidate) {
	const gitlab, circle = ".gitlab-ci.yml", ".circleci/config.yml"
	for name, definition := range p.decode(gitlab, unmarshalYAML).entries() {
		optional := definition.get("when").text() == "manual" || definition.get("allow_failure").text() == "true"
		deploys := isOffTopic(name) || isOffTopic(definition.get("stage").text()) || definition.get("environment").exists()
		if !optional && !deploys && !strings.HasPrefix(name, ".") {
			j := job{project: p, source: gitlab}
			j.read(step{script: definition.get("script").lines(), folder: ".", needsCI: definition.get("services").exists()})
			candidates = append(candidates, j.candidates...)
		}
	}
	for name, definition := range p.decode(circle, unmarshalYAML).get("jobs").entries() {
		j := job{project: p, source: circle}
		for _, s := range definition.get("steps").items() {
			if script := cmp.Or(s.get("run").text(), s.get("run", "command").text()); !isOffTopic(name) {
				j.read(step{script: script, folder: ".", needsCI: len(definition.get("docker").items()) > 1})
			}
		}
		candidates = append(candidates, j.candidates...)
	}
	return candidates
}

// guideChecks reads the commands that a project's guide for agents shows. A guide
// also shows variants, such as how to run one test, so the first of each kind counts.
func (p *project) guideChecks() (candidates []candidate) {
	for _, file := range []string{"AGENTS.md", "CLAUDE.md"} {
		for _, script := range shownCommands(p.read(file)) {
			j := job{project: p, source: file}
			j.read(step{script: script, folder: "."})
			candidates = append(candidates, j.candidates...)
		}
	}
	return firstOfEachKind(slices.DeleteFunc(candidates, func(c candidate) bool { return !p.standsAlone(c) }))
}

// shownCommands returns the lines of a Markdown file's shell blocks and its code
// spans, but none that comes with a warning.
func shownCommands(markdown string) (commands []string) {
	const maxCommands = 500
	inBlock, isShell, warned := false, false, false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		words := text.NameWords(line)
		warns := text.AnyAmong(words, "never not don avoid instead deprecated") || text.HasAny(line, "不要", "禁止", "请勿")
		language, isFence := strings.CutPrefix(line, "```")
		switch {
		case isFence:
			inBlock, isShell = !inBlock, text.Among(cmp.Or(language, "sh"), "sh bash shell zsh console")
		case inBlock && isShell && !warns && !warned:
			commands = append(commands, strings.TrimPrefix(line, "$ "))
		case !inBlock && line != "":
			warned = warns && strings.HasSuffix(line, ":")
			for i, span := range strings.Split(line, "`") {
				if i%2 == 1 && !warns && strings.Contains(span, " ") {
					commands = append(commands, span)
				}
			}
		}
	}
	return commands[:min(len(commands), maxCommands)]
}

// standsAlone reports whether a command from a guide is a whole check, and not an example.
func (p *project) standsAlone(c candidate) bool {
	words := strings.Fields(c.Command)
	if needsMoreThanTheCode(c.Command) || strings.ContainsAny(c.Command, "[]…") || hasOption(words, "-k -t") {
		return false
	}
	args := withoutWrapper(words)
	name := programName(args[0])
	if call, ok := p.taskCall(name, args[1:], c.Folder); ok {
		isDefined := func(folder string) bool { return len(p.tasksOf(call.runner, folder).matching(call.names[0])) > 0 }
		if len(call.names) == 0 || !slices.ContainsFunc(call.folders, isDefined) {
			return false
		}
	} else if text.Among(name, "npm pnpm yarn") || name == "bun" && !slices.Contains(args, "test") {
		return false // It names a script that is gone.
	} else if !strings.Contains(args[0], "/") && !p.uses(name, c.Folder) {
		return false // Guides also hold advice that is the same for every project.
	}
	namesOneFile := func(arg string) bool { return len(path.Ext(arg)) > 1 || strings.Contains(arg, "::") }
	return !slices.ContainsFunc(operands(args[1:], ""), namesOneFile) && (!strings.Contains(args[0], "/") || p.exists(path.Join(c.Folder, args[0])))
}

// uses reports whether a folder's files give a sign of a tool.
func (p *project) uses(tool, folder string) bool {
	manifests := map[string]string{
		"go": "go.mod go.work", "gofmt": "go.mod go.work", "golangci-lint": "go.mod go.work", "cargo": "Cargo.toml", "bun": "package.json",
		"mvn": "pom.xml", "gradle": "build.gradle build.gradle.kts", "swift": "Package.swift", "mix": "mix.exs", "deno": "deno.json deno.jsonc",
		"flutter": "pubspec.yaml", "dart": "pubspec.yaml", "cmake": "CMakeLists.txt", "ctest": "CMakeLists.txt", "tsc": "tsconfig.json",
		"zig": "build.zig", "pytest": "conftest.py tests/conftest.py", "dotnet": "global.json Directory.Build.props",
	}
	files, _ := p.list(folder)
	return p.first(folder, manifests[tool]) != "" || slices.ContainsFunc(files, func(file string) bool {
		name := path.Base(file)
		listsTools := text.Among(name, "package.json pyproject.toml setup.cfg setup.py Gemfile composer.json") || strings.HasPrefix(name, "requirements")
		return strings.Contains(name, tool) || tool == "dotnet" && strings.Contains(name, ".sln") || listsTools && strings.Contains(p.read(file), tool)
	})
}

// firstOfEachKind leaves out what rewrites files, too: only CI can show that such a command is a check.
func firstOfEachKind(candidates []candidate) (kept []candidate) {
	for _, c := range candidates {
		sameKind := func(other candidate) bool { return other.Kind == c.Kind && other.Folder == c.Folder }
		if c.isCheck() && !c.rewrites && c.Kind != Other && !slices.ContainsFunc(kept, sameKind) {
			kept = append(kept, c)
		}
	}
	return kept
}

// taskChecks looks for tasks with the usual names.
func (p *project) taskChecks(folder string) (candidates []candidate) {
	const usual = `test tests test:unit test-unit spec lint lint:check lint-check vet format:check format-check fmt:check fmt-check
		check:format check-format check-fmt prettier:check format fmt typecheck type-check check-types check:types types test:types build check`
	for _, r := range []runner{npm, makeTool, just, mise, taskTool, composer, deno} {
		for name := range strings.FieldsSeq(usual) {
			t, ok := p.tasksOf(r, folder)[name]
			if ok && !strings.Contains(t.script, "no test specified") { // which is what npm init writes
				source := cmp.Or(p.fileOf(r, folder), string(r))
				candidates = append(candidates, p.candidate(p.commandFor(r, folder)+name, folder, source))
			}
		}
	}
	return firstOfEachKind(candidates)
}

func (p *project) commandFor(r runner, folder string) string {
	switch r {
	case npm:
		return p.packageManager(folder) + " run "
	case mise, composer:
		return string(r) + " run "
	case deno:
		return "deno task "
	}
	return string(r) + " "
}

// defaultChecks returns what any project of an ecosystem can run.
func (p *project) defaultChecks(folder string) (candidates []candidate) {
	add := func(files string, commands ...string) {
		for _, command := range commands {
			if file := p.first(folder, files); file != "" {
				candidates = append(candidates, p.candidate(command, folder, file))
			}
		}
	}
	add("go.mod", "go test ./...", "go vet ./...")
	add("Cargo.toml", "cargo test")
	add("mvnw", "./mvnw test")
	add("pom.xml", "mvn test")
	add("gradlew", "./gradlew test")
	add("mix.exs", "mix test")
	add("Package.swift", "swift test")
	add(".rspec", "bundle exec rspec")
	add("phpunit.xml phpunit.xml.dist", "vendor/bin/phpunit")
	launcher := map[string]string{"uv.lock": "uv run ", "poetry.lock": "poetry run "}[path.Base(p.first(folder, "uv.lock poetry.lock"))]
	add("pytest.ini conftest.py tests/conftest.py", launcher+"pytest")
	pyproject := p.read(path.Join(folder, "pyproject.toml"))
	for _, tool := range [][2]string{{"pytest", "pytest"}, {"[tool.ruff", "ruff check"}, {"[tool.mypy", "mypy ."}} {
		if strings.Contains(pyproject, tool[0]) {
			add("pyproject.toml", launcher+tool[1])
		}
	}
	return firstOfEachKind(candidates)
}

// subprojectChecks serves a repository whose parts, such as a frontend and a backend, each have a folder.
func (p *project) subprojectChecks() (candidates []candidate) {
	const maxSubprojects = 50
	if !p.exists(".git") {
		return nil // It may be a folder of unrelated projects.
	}
	folders := p.subfolders(".")
	for _, folder := range folders[:min(len(folders), maxSubprojects)] {
		candidates = append(candidates, firstOfEachKind(append(p.taskChecks(folder), p.defaultChecks(folder)...))...)
	}
	return candidates
}
