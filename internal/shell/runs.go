package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"spotter/internal/text"
)

// RunKind says what a command is run for.
type RunKind int

const (
	Other RunKind = iota // a script or program of unknown purpose, which may be a test
	Test
	Build
	Types
	Lint
	Format
)

// Ecosystem is a language with its tools. It is empty for make and the like.
type Ecosystem string

const (
	Go         Ecosystem = "go"
	Python     Ecosystem = "python"
	JavaScript Ecosystem = "javascript"
	Rust       Ecosystem = "rust"
	Java       Ecosystem = "java"
)

// Run is a command that runs the project's code or builds it.
type Run struct {
	Command
	Index     int // of the command, in Commands
	Kind      RunKind
	Ecosystem Ecosystem
	Tool      string // the program's name, without its launcher and folder
	Program   string // for Other: the file or target that runs, or "" for code given inline

	Places   []string // the files, folders, packages or labels that it is limited to
	Filters  []string // patterns that a test's name must match
	Excluded []string // names, places and marks that it leaves out
}

// Line returns the command as one line.
func (r Run) Line() string { return strings.Join(r.Args, " ") }

// Selective reports whether the run asks for less than all the tests.
func (r Run) Selective() bool { return len(r.Places)+len(r.Filters)+len(r.Excluded) > 0 }

// Runs returns the commands that run tests, builds or scripts, in order. One
// that both builds and tests, such as mvn package, is there twice.
func (s *Script) Runs() []Run {
	var runs []Run
	for i, c := range s.commands {
		args := withoutLauncher(c.Args)
		if len(args) == 0 || c.OnlyLists() {
			continue
		}
		for _, r := range runsOf(toolName(args[0]), args) {
			r.Command, r.Index, r.Tool = c, i, cmp.Or(r.Tool, toolName(args[0]))
			runs = append(runs, r)
		}
	}
	return runs
}

// OnlyLists reports whether a command has an option with which a runner only prints something.
func (c Command) OnlyLists() bool {
	return text.AnyAmong(c.Args, "--help --version -version --collect-only --co --listTests --list -list --dry-run --showConfig --fixtures --init")
}

func toolName(program string) string {
	name := path.Base(strings.ReplaceAll(program, `\`, "/"))
	if text.Among(path.Ext(name), ".exe .cmd .bat") {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pypy") || name == "py" {
		return "python"
	}
	return name
}

// withoutLauncher drops what only finds a tool or sets up its surroundings.
func withoutLauncher(args []string) []string {
	for len(args) > 1 {
		name := toolName(args[0])
		switch {
		case name == "rtk" && len(args) > 2 && text.Among(args[1], "test err proxy summary"):
			args = args[2:]
		case text.Among(name, "doppler dotenv dotenvx op infisical mise fnm direnv nix aws-vault envchain") && len(afterDashes(args)) > 0 && !runsTask(args):
			args = afterDashes(args)
		case text.Among(name, "npx pnpx bunx uvx xvfb-run cross-env c8 nyc corepack rtk fvm xcrun"):
			args = fromOperand(args[1:])
		case args[1] == "run" && text.Among(name, "uv poetry pipenv pdm rye pixi conda mamba micromamba"),
			text.Among(args[1], "exec dlx") && text.Among(name, "npm pnpm yarn bundle asdf rbenv pyenv"):
			args = fromOperand(args[2:])
		case text.Among(name, "pnpm yarn") && args[1] == "node":
			args = args[1:]
		case name == "coverage" && args[1] == "run":
			args = append([]string{"python"}, args[2:]...)
		case name == "python" && slices.Contains(args[:min(5, len(args)-1)], "-m") && !strings.HasSuffix(args[1], ".py"):
			module := args[slices.Index(args, "-m")+1:]
			if !text.Among(module[0], "pytest unittest tox nox nose2 coverage django mypy build compileall py_compile pip venv black ruff flake8 isort pylint") {
				return args
			}
			args = module
		default:
			return args
		}
	}
	return args
}

// runsTask tells "mise run test -- -v" from "mise exec -- go test".
func runsTask(args []string) bool {
	return toolName(args[0]) == "mise" && !text.Among(args[1], "exec x")
}

// fromOperand drops a launcher's options and assignments.
func fromOperand(args []string) []string {
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || strings.Contains(args[0], "=")) {
		if len(args) > 1 && text.Among(args[0], "-n --name -p --python --with --extra --group --package -e") {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

func runsOf(name string, args []string) []Run {
	rest := args[1:]
	switch {
	case name == "go":
		return goRuns(rest)
	case name == "cargo":
		return cargoRuns(rest)
	case text.Among(name, "npm pnpm yarn bun"):
		return packageRuns(name, rest)
	case text.Among(name, "mvn mvnw"):
		return mavenRuns(rest)
	case text.Among(name, "gradle gradlew"):
		return gradleRuns(rest)
	case name == "node" && len(rest) > 1 && rest[0] == "--run":
		return packageRuns(name, rest[1:])
	case text.Among(name, "make gmake just task rake turbo nx mise moon lerna hatch composer sbt lein ant"):
		return targetRuns(name, rest)
	case text.Among(name, "bazel bazelisk dotnet swift mix deno flutter dart meson zig stack cabal rails xcodebuild mkdocs"):
		return toolchainRuns(name, rest)
	case text.Among(name, "python node tsx ts-node bash sh zsh ruby php java pwsh"):
		return interpreterRuns(name, rest)
	case text.Among(name, "gotestsum ginkgo"):
		return []Run{goTest.read(rest)}
	case text.Among(name, "pytest py.test"):
		return []Run{pytest.read(rest)}
	case text.Among(name, "tox nox"):
		return []Run{pytest.read(afterDashes(rest))}
	case text.Among(name, "unittest nose2 nosetests runtests.py"), name == "test" && strings.HasSuffix(args[0], "bin/test"):
		return []Run{unittest.read(rest)}
	case text.Among(name, "manage.py django-admin django setup.py") && len(rest) > 0 && rest[0] == "test":
		return []Run{unittest.read(rest[1:])}
	case text.Among(name, "artisan cmake ninja") && slices.Contains(rest, "test"):
		return []Run{{Kind: Test}}
	case text.Among(name, "jest vitest mocha ava jasmine tap"), text.Among(name, "playwright ng react-scripts") && slices.Contains(rest, "test"):
		return []Run{jsTest.read(rest)}
	case text.Among(name, "ctest rspec phpunit pest paratest bats"):
		return []Run{{Kind: Test}}
	case analyserKind(name, rest) != Other:
		return []Run{{Kind: analyserKind(name, rest)}}
	case text.Among(name, "tsc vue-tsc tsgo"):
		return []Run{{Kind: Types, Ecosystem: JavaScript}}
	case text.Among(name, "webpack rollup esbuild tsup"), text.Among(name, "vite next ng nuxt astro react-scripts") && slices.Contains(rest, "build"):
		return []Run{{Kind: Build, Ecosystem: JavaScript}}
	case text.Among(name, "javac rustc gcc g++ cc clang cmake ninja build compileall py_compile"):
		return []Run{{Kind: Build}}
	case strings.ContainsAny(args[0], `/\$`) && !strings.Contains(args[0], "bin/") || strings.HasPrefix(args[0], "bin/") || strings.HasPrefix(args[0], "./bin/"),
		text.Among(name, "docker podman ssh act pre-commit") && slices.ContainsFunc(rest, func(arg string) bool { return text.Among(arg, "run exec build") || strings.Contains(arg, "test") }):
		return []Run{{Program: args[0]}}
	case name != "test" && strings.Contains(name, "test") || name == "trial" || name == "prove":
		return []Run{{Program: args[0]}}
	case strings.HasSuffix(name, "build"):
		return []Run{{Kind: Build}}
	}
	return nil
}

func afterDashes(args []string) []string {
	if i := slices.Index(args, "--"); i >= 0 {
		return args[i+1:]
	}
	return nil
}

func interpreterRuns(name string, args []string) []Run {
	if name == "node" || name == "tsx" {
		if slices.Contains(args, "--test") {
			return []Run{jsTest.read(args)}
		}
	}
	for i, arg := range args {
		switch {
		case text.Among(arg, "-c -e -p --eval -"):
			return []Run{{}}
		case strings.HasPrefix(arg, "-") || i > 0 && text.Among(args[i-1], "-W -X -r --import --require -cp -classpath"):
		case text.Among(name, "python node php"):
			if known := runsOf(toolName(strings.TrimSuffix(arg, ".js")), args[i:]); len(known) > 0 && known[0].Kind == Test {
				known[0].Tool = toolName(arg)
				return known
			}
			fallthrough
		default:
			return []Run{{Program: arg}}
		}
	}
	return []Run{{}}
}
