package shell

import (
	"path"
	"slices"
	"strings"
)

// RunKind says what a command is run for.
type RunKind int

const (
	Other RunKind = iota // a script or program of unknown purpose, which may be a test
	Test
	Build // compiling or type checking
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
		if len(args) == 0 || slices.ContainsFunc(args, func(arg string) bool { return among(arg, notRunning) }) {
			continue
		}
		for _, r := range runsOf(toolName(args[0]), args) {
			r.Command, r.Index = c, i
			runs = append(runs, r)
		}
	}
	return runs
}

// notRunning are the options with which a runner only prints something.
const notRunning = "--help --version -version --collect-only --co --listTests --list -list --dry-run --showConfig --fixtures --init"

func toolName(program string) string {
	name := path.Base(strings.ReplaceAll(program, `\`, "/"))
	if among(path.Ext(name), ".exe .cmd .bat") {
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
		case among(name, "npx pnpx bunx uvx xvfb-run cross-env c8 nyc corepack"):
			args = fromOperand(args[1:])
		case args[1] == "run" && among(name, "uv poetry pipenv pdm rye pixi conda mamba micromamba"),
			among(args[1], "exec dlx") && among(name, "npm pnpm yarn bundle"):
			args = fromOperand(args[2:])
		case name == "coverage" && args[1] == "run":
			args = append([]string{"python"}, args[2:]...)
		case name == "python" && slices.Contains(args[:min(5, len(args)-1)], "-m") && !strings.HasSuffix(args[1], ".py"):
			module := args[slices.Index(args, "-m")+1:]
			if !among(module[0], "pytest unittest tox nox nose2 coverage django mypy build compileall py_compile pip venv black ruff flake8 isort") {
				return args
			}
			args = module
		default:
			return args
		}
	}
	return args
}

// fromOperand drops a launcher's options and assignments.
func fromOperand(args []string) []string {
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || strings.Contains(args[0], "=")) {
		if len(args) > 1 && among(args[0], "-n --name -p --python --with --extra --group --package -e") {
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
	case among(name, "npm pnpm yarn bun"):
		return packageRuns(name, rest)
	case among(name, "mvn mvnw"):
		return mavenRuns(rest)
	case among(name, "gradle gradlew"):
		return gradleRuns(rest)
	case among(name, "make gmake just task rake turbo nx bazel dotnet swift mix deno hatch sbt flutter dart meson zig stack cabal lein ant composer rails xcodebuild mkdocs"):
		return targetRuns(name, rest)
	case among(name, "python node tsx ts-node bash sh zsh ruby php java pwsh"):
		return interpreterRuns(name, rest)
	case among(name, "gotestsum ginkgo"):
		return []Run{goTest.read(rest)}
	case among(name, "pytest py.test"):
		return []Run{pytest.read(rest)}
	case among(name, "tox nox"):
		return []Run{pytest.read(afterDashes(rest))}
	case among(name, "unittest nose2 nosetests runtests.py"), name == "test" && strings.HasSuffix(args[0], "bin/test"):
		return []Run{unittest.read(rest)}
	case among(name, "manage.py django-admin django setup.py") && len(rest) > 0 && rest[0] == "test":
		return []Run{unittest.read(rest[1:])}
	case among(name, "jest vitest mocha ava jasmine tap"), among(name, "playwright ng react-scripts") && slices.Contains(rest, "test"):
		return []Run{jsTest.read(rest)}
	case among(name, "ctest rspec phpunit bats"):
		return []Run{{Kind: Test}}
	case among(name, "tsc vue-tsc tsgo webpack rollup esbuild tsup"), among(name, "vite next ng nuxt astro react-scripts") && slices.Contains(rest, "build"):
		return []Run{{Kind: Build, Ecosystem: JavaScript}}
	case among(name, "javac rustc gcc g++ cc clang cmake ninja mypy pyright build compileall py_compile"):
		return []Run{{Kind: Build}}
	case strings.ContainsAny(args[0], `/\$`) && !strings.Contains(args[0], "bin/") || strings.HasPrefix(args[0], "bin/") || strings.HasPrefix(args[0], "./bin/"),
		among(name, "docker podman ssh act pre-commit") && slices.ContainsFunc(rest, func(arg string) bool { return among(arg, "run exec build") || strings.Contains(arg, "test") }):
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
		case among(arg, "-c -e -p --eval -"):
			return []Run{{}}
		case strings.HasPrefix(arg, "-") || i > 0 && among(args[i-1], "-W -X -r --import --require -cp -classpath"):
		case name == "python" || name == "node":
			if known := runsOf(toolName(strings.TrimSuffix(arg, ".js")), args[i:]); len(known) > 0 && known[0].Kind == Test {
				return known
			}
			fallthrough
		default:
			return []Run{{Program: arg}}
		}
	}
	return []Run{{}}
}
