package discover

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/text"
)

// kindOfName goes by the name of a task or a script. It returns "" for one that is no check.
func kindOfName(name string) Kind {
	words := text.NameWords(name)
	has := func(list string) bool { return text.AnyAmong(words, list) }
	switch {
	case namedAsChore(name):
		return ""
	case has("phpstan stan psalm"):
		return Types
	case has("lint linter linters eslint clippy vet rubocop flake8 ruff checkstyle analyse analyze analysis style"):
		return Lint
	case has("fmt format formatting prettier spotless phpcs cs sniff"):
		return Format
	case has("typecheck tsc types type typing mypy pyright"):
		return Types
	case has("build compile assemble"):
		return Build
	case has("test tests unittest unit pytest spec specs rspec e2e phpunit vitest jest"):
		return Test
	case has("check checks verify validate ci coverage qa"):
		return Other
	}
	return ""
}

func namedAsChore(name string) bool {
	const chores = "clean install setup prepare deps init bootstrap download update upgrade bump seed migrate fix write bench benchmark fuzz"
	return text.AnyAmong(text.NameWords(name), chores) || namedToGenerate(name)
}

func namedToGenerate(name string) bool {
	words := text.NameWords(name)
	return text.AnyAmong(words, "generate gen codegen tidy") && !text.AnyAmong(words, "check verify test")
}

// namedToSendOut reports whether a task's or a subcommand's name says that it deploys, publishes or uploads.
func namedToSendOut(name string) bool {
	words := text.NameWords(name)
	const sending = "deploy deployment publish upload push submit codecov coveralls goveralls sonar sonarqube chromatic percy"
	isBuildProfile := text.AnyAmong(words, "build assemble compile test lint")
	return text.AnyAmong(words, sending) || slices.Contains(words, "release") && !isBuildProfile
}

// namedToKeepRunning reports whether a task's name says that it waits for a person.
func namedToKeepRunning(name string) bool {
	return text.AnyAmong(text.NameWords(name), "watch serve start headed interactive open")
}

// needsMoreThanTheCode reports whether a task's name says that it needs services. Only CI can show otherwise.
func needsMoreThanTheCode(name string) bool {
	return text.AnyAmong(text.NameWords(name), "e2e integration live smoke docker staging prod production")
}

// programName drops a program's folder, its version and a variable before it.
func programName(word string) string {
	name := path.Base(word[strings.LastIndexAny(word, `})\`)+1:])
	name, _, _ = strings.Cut(name, "@")
	if text.Among(path.Ext(name), ".exe .cmd .bat .phar") {
		return stem(name)
	}
	return name
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func isOption(arg string) bool { return strings.HasPrefix(arg, "-") }

// operands drops options, the values of those that are listed, assignments, and all after "--".
func operands(args []string, valued string) (kept []string) {
	for i, arg := range args {
		isValue := i > 0 && text.Among(args[i-1], valued)
		if arg == "--" {
			break
		} else if !isValue && !isOption(arg) && !strings.Contains(arg, "=") {
			kept = append(kept, arg)
		}
	}
	return kept
}

// values returns what the listed options are given.
func values(args []string, options string) (given []string) {
	for i, arg := range args {
		if name, value, joined := strings.Cut(arg, "="); joined && text.Among(name, options) {
			given = append(given, value)
		} else if text.Among(arg, options) && i+1 < len(args) {
			given = append(given, args[i+1])
		}
	}
	return given
}

// hasOption reports whether one of the listed options is given, with or without a value.
func hasOption(args []string, options string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, value, _ := strings.Cut(arg, "=")
		return text.Among(name, options) && !text.Among(value, "false never")
	})
}
