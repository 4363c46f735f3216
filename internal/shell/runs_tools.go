package shell

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

func goRuns(args []string) []Run {
	if len(args) > 2 && args[0] == "-C" {
		args = args[2:]
	}
	switch {
	case len(args) == 0:
	case args[0] == "test" && !slices.Contains(args, "-c"):
		r := goTest.read(args[1:])
		if slices.Contains(r.Places, "./...") {
			r.Places = nil
		}
		return []Run{r}
	case args[0] == "vet":
		return []Run{{Kind: Lint, Ecosystem: Go}}
	case args[0] == "fmt":
		return []Run{{Kind: Format, Ecosystem: Go}}
	case args[0] == "tool" && len(args) > 1:
		return runsOf(args[1], args[1:])
	case text.Among(args[0], "build install test"):
		return []Run{{Kind: Build, Ecosystem: Go}}
	case args[0] == "run":
		return []Run{{Kind: Build, Ecosystem: Go}, {Program: args[len(args)-1]}}
	}
	return nil
}

func cargoRuns(args []string) []Run {
	for len(args) > 0 && strings.ContainsAny(args[0][:min(1, len(args[0]))], "+-") {
		args = args[1:]
	}
	switch {
	case len(args) == 0:
	case text.Among(args[0], "test t nextest") && !slices.Contains(args, "--no-run"):
		return []Run{cargoTest.read(args[1:])}
	case args[0] == "clippy":
		return []Run{{Kind: Lint, Ecosystem: Rust}}
	case args[0] == "fmt":
		return []Run{{Kind: Format, Ecosystem: Rust}}
	case text.Among(args[0], "build b check c test"):
		return []Run{{Kind: Build, Ecosystem: Rust}}
	case text.Among(args[0], "run r"):
		return []Run{{Kind: Build, Ecosystem: Rust}, {Program: args[len(args)-1]}}
	}
	return nil
}

// packageRuns reads npm and its like, whose scripts are known by name alone.
func packageRuns(manager string, args []string) []Run {
	var member []string // of a workspace
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || text.Among(args[0], "run run-script workspace exec")) {
		if len(args) > 1 && text.Among(args[0], "--filter -F -w --workspace workspace --prefix -C --dir --cwd") && (manager != "pnpm" || args[0] != "-w") {
			member, args = append(member, args[1]), args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 || text.Among(args[0], "install i ci add remove rm uninstall update ls list view info init audit outdated why config pack publish link version") {
		return nil
	}
	if tool := runsOf(args[0], args); len(tool) > 0 && (tool[0].Ecosystem == JavaScript || text.Among(args[0], "turbo nx eslint biome prettier")) {
		tool[0].Tool = args[0]
		return tool
	}
	switch kind := kindOfTarget(args[0]); kind {
	case Test:
		r := jsTest.read(args[1:])
		if _, part, ok := strings.Cut(args[0], ":"); ok && !text.Among(part, "all ci run cov coverage") {
			r.Excluded = append(r.Excluded, "all but "+part)
		}
		if len(r.Places) == 0 {
			r.Places = member
		}
		return []Run{r}
	case Build, Types, Lint, Format:
		return []Run{{Kind: kind, Ecosystem: JavaScript}}
	}
	return []Run{{Program: args[0]}}
}

// kindOfTarget goes by the name of a script or a make target.
func kindOfTarget(name string) RunKind {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(":-_", r) })
	has := func(list string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return text.Among(part, list) })
	}
	switch {
	case has("clean docs doc watch install setup generate gen"):
	case has("lint eslint clippy vet analyze"):
		return Lint
	case has("fmt format prettier"):
		return Format
	case has("typecheck tsc types type mypy"):
		return Types
	case has("build compile"):
		return Build
	case has("test tests unittest pytest spec e2e coverage") || name == "t":
		return Test
	}
	return Other
}

// targetRuns reads make and other tools that take the names of tasks.
func targetRuns(tool string, args []string) []Run {
	var runs []Run
	for i, arg := range args {
		if arg == "--" {
			break
		}
		isValue := i > 0 && text.Among(args[i-1], "-C -f -j --filter -F")
		if isValue || strings.HasPrefix(arg, "-") || strings.Contains(arg, "=") || text.Among(arg, "run run-many :::") {
			continue
		}
		r := Run{Kind: kindOfTarget(arg)}
		switch {
		case arg == "check" && tool == "make":
			r.Kind = Test
		case arg == "all":
			r.Kind = Build
		case r.Kind == Other:
			r.Program = arg
		}
		runs = append(runs, r)
	}
	if len(runs) == 0 && tool == "make" {
		return []Run{{Kind: Build}}
	}
	return runs
}

// toolchainRuns reads a language's own tool, whose first known word says what it does.
func toolchainRuns(tool string, args []string) []Run {
	if text.Among(tool, "zig xcodebuild") && slices.Contains(args, "test") {
		return []Run{{Kind: Test}} // zig build test
	}
	for _, arg := range args {
		switch {
		case tool == "deno" && arg == "check":
			return []Run{{Kind: Types, Ecosystem: JavaScript}}
		case !strings.ContainsAny(arg, "/.") && !strings.HasPrefix(arg, "-") && kindOfTarget(arg) != Other:
			return []Run{{Kind: kindOfTarget(arg)}}
		}
	}
	if tool == "xcodebuild" {
		return []Run{{Kind: Build}}
	}
	return []Run{{Program: tool}}
}

// analyserKind knows the linters, formatters and type checkers that are programs of their own.
func analyserKind(name string, args []string) RunKind {
	switch name {
	case "ruff", "biome", "golangci-lint":
		if len(args) > 0 && text.Among(args[0], "format fmt") {
			return Format
		}
		return Lint
	case "eslint", "oxlint", "stylelint", "flake8", "pylint", "staticcheck", "rubocop", "swiftlint", "ktlint",
		"shellcheck", "actionlint", "clang-tidy", "markdownlint", "yamllint", "hadolint":
		return Lint
	case "prettier", "oxfmt", "dprint", "black", "isort", "gofmt", "gofumpt", "goimports", "rustfmt", "clang-format", "shfmt", "phpcs":
		return Format
	case "mypy", "pyright", "basedpyright", "svelte-check", "phpstan", "psalm":
		return Types
	}
	return Other
}

func mavenRuns(args []string) []Run {
	skips := slices.ContainsFunc(args, func(arg string) bool {
		return text.Among(strings.TrimSuffix(arg, "=true"), "-DskipTests -Dmaven.test.skip")
	})
	has := func(goals string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return text.Among(arg, goals) })
	}
	var runs []Run
	if has("compile test-compile package verify install") {
		runs = append(runs, Run{Kind: Build, Ecosystem: Java})
	}
	if has("test surefire:test") || has("package verify install integration-test") && !skips {
		runs = append(runs, mavenTest.read(args))
	}
	return runs
}

func gradleRuns(args []string) []Run {
	var builds, tests, skips bool
	for i, arg := range args {
		task := arg[strings.LastIndex(arg, ":")+1:]
		switch {
		case i > 0 && text.Among(args[i-1], "-x --exclude-task"):
			skips = skips || task == "test"
		case strings.HasPrefix(arg, "-") || i > 0 && args[i-1] == "--tests":
		case task == "build":
			builds, tests = true, true
		case text.Among(task, "jar classes testClasses bootJar") || strings.HasPrefix(task, "compile") || strings.HasPrefix(task, "assemble"):
			builds = true
		case text.Among(task, "test check") || strings.HasSuffix(task, "Test"):
			tests = true
		}
	}
	var runs []Run
	if builds {
		runs = append(runs, Run{Kind: Build, Ecosystem: Java})
	}
	if tests && !skips {
		runs = append(runs, gradleTest.read(args))
	}
	return runs
}
