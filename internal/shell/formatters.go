package shell

import (
	"slices"

	"spotter/internal/text"
)

// formatters only report when they are given one of some options. A colon joins
// a program and its subcommand.
var formatters = []struct {
	names, needs string
	usage        usage
}{
	{"prettier", "-c -l --check --list-different", "-clu --check --list-different --ignore-unknown --no-color --log-level= --ignore-path="},
	{"black", "--check --diff", "-qv -lt= --check --diff --quiet --color --line-length= --target-version= --exclude="},
	{"ruff:format", "--check --diff", "-qn --check --diff --quiet --no-cache --line-length= --exclude="},
	{"ruff:check", "--diff --no-fix", "-qn --diff --no-fix --quiet --no-cache --statistics --select= --ignore= --output-format="},
	{"isort", "-c --check --check-only --diff", "-cq --check --check-only --diff --profile="},
	{"rustfmt", "--check", "-lq --check --edition="},
	{"stylua deno:fmt zig:fmt", "--check", "--check"},
	{"mix:format", "--check-formatted", "--check-formatted"},
	{"clang-format", "-n --dry-run", "-n --dry-run --Werror --style="},
	{"shfmt gofumpt goimports", "-l -d", "-lds -i="},
}

// checksFormat reports whether a command is a formatter's that changes nothing.
func checksFormat(name string, args []value) bool {
	for _, f := range formatters {
		if rest, ok := subcommand(append([]value{literal(name)}, args...), f.names); ok {
			// Some take an option after one that needs a value for an option still.
			return f.usage.needs(f.needs, rest) == nil && !slices.ContainsFunc(rest, func(v value) bool { return v.in("-w --write") })
		}
	}
	has := func(option string) bool { return !all(args, func(v value) bool { return !v.is(option) }) }
	switch {
	case len(args) == 0:
		return false
	case name == "cargo" && args[0].is("fmt"):
		return has("--check") && all(args[1:], func(v value) bool { return v.in("--check --all -- -q --quiet") })
	case text.Among(name, "terraform tofu") && args[0].is("fmt"):
		// Its options end at the first operand.
		return len(args) > 1 && (args[1].is("-check") || len(args) > 2 && args[1].in("-recursive -diff") && args[2].is("-check")) &&
			all(args[1:], func(v value) bool { return v.operand || v.in("-check -recursive -diff") })
	case name == "biome" && args[0].in("check format lint ci"):
		return usage("--error-on-warnings --changed --staged --verbose --colors= --max-diagnostics= --diagnostic-level=").check(args[1:]) == nil
	case text.Among(name, "npx bunx") && args[0].in("prettier biome"):
		return checksFormat(args[0].text, args[1:])
	case len(args) > 1 && (name == "pnpm" && args[0].is("exec") || name == "python" && args[0].is("-m")) && args[1].in("prettier biome black ruff isort"):
		return checksFormat(args[1].text, args[2:])
	}
	return false
}
