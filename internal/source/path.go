// Package source owns what can be told of a project's file from its name and
// text alone: whether it is code, a test or a scratch file, which of its lines
// do something, and which tests it defines.
package source

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// Clean gives the different spellings of one path the same form.
func Clean(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

// IsAbsolute reports whether a clean path does not depend on the current folder.
func IsAbsolute(file string) bool {
	return text.HasAnyPrefix(file, "/", "~", "$") || strings.Index(file, ":/") == 1
}

// SamePath also holds when one path is the other with more folders in front,
// as a saved session mixes absolute and relative paths.
func SamePath(a, b string) bool {
	a, b = Clean(a), Clean(b)
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// Stem returns a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Keywords returns the words of a path or name that set it apart from other tests.
func Keywords(s string) []string {
	return slices.DeleteFunc(text.NameWords(s), func(word string) bool {
		return text.Among(word, "test tests spec specs src py go js ts jsx tsx mjs cjs rs java kt")
	})
}

func inFolder(file, names string) bool {
	return text.AnyAmong(strings.Split(path.Dir(file), "/"), names)
}

// Language returns the ecosystem whose tests a file can affect, and whether it
// is source code at all.
func Language(file string) (_ shell.Ecosystem, isCode bool) {
	switch extension := strings.ToLower(path.Ext(file)); extension {
	case ".go":
		return shell.Go, true
	case ".py", ".pyx":
		return shell.Python, true
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		return shell.JavaScript, true
	case ".rs":
		return shell.Rust, true
	case ".java", ".kt", ".scala", ".groovy":
		return shell.Java, true
	default:
		return "", text.Among(extension, ".c .h .cc .cpp .hpp .m .mm .cs .fs .rb .php .swift .dart .ex .exs .zig .lua .hs")
	}
}

// IsCode reports whether a path names one file of source code.
func IsCode(file string) bool {
	_, isCode := Language(file)
	return isCode && !strings.ContainsAny(file, "*?")
}

// MayAffectRuns reports whether a file is code, or settings or data that code may
// read. Hidden files and folders belong to git, editors and CI.
func MayAffectRuns(file string) bool {
	_, isCode := Language(file)
	hidden := strings.HasPrefix(file, ".") || strings.HasPrefix(path.Base(file), ".") || IsOutsideProject(file)
	return (isCode || !hidden && path.Ext(file) != "") && !IsDocumentation(file) && !IsGenerated(file) && !IsScratch(file)
}

// IsDocumentation reports whether a file is prose or an example.
func IsDocumentation(file string) bool {
	if text.Among(strings.ToLower(path.Ext(file)), ".md .mdx .rst .txt .adoc") {
		return true
	}
	return inFolder(file, "doc docs example examples") && !strings.Contains(file, "src/")
}

// MayHoldTests reports whether a file can define tests. Any Rust file can.
func MayHoldTests(file string) bool {
	return IsCode(file) && (path.Ext(file) == ".rs" || NamedAsTest(file))
}

// NamedAsTest reports whether a file's name or folder says that it is for tests.
func NamedAsTest(file string) bool {
	return inFolder(file, "test tests Tests __tests__ spec testing e2e") ||
		text.AnyAmong(text.NameWords(Stem(file)), "test tests spec it conftest")
}

// IsScratch reports whether a path looks like something made to try a thing out.
func IsScratch(file string) bool {
	temporary := text.HasAnyPrefix(file, "/tmp/", "/private/tmp/", "/var/tmp/", "/var/folders/", "/dev/", "$")
	switch {
	case temporary && strings.Count(file, "/") <= 3: // A deeper path may be a whole project.
		return true
	case text.Among(path.Ext(file), ".bak .orig .tmp .log .out"):
		return true
	case !IsAbsolute(file) && inFolder(file, "tmp temp scratch repro reproduction"):
		return true
	}
	return text.AnyAmong(text.NameWords(Stem(file)), "scratch tmp repro reproduce reproduction")
}

var homeSettings = text.AnyOf(`^(?:/root|/home/[^/]+|(?:\w:)?/Users/[^/]+)/\.`)

// IsOutsideProject reports whether a path is in a temporary folder, or among the system's or the user's settings.
func IsOutsideProject(file string) bool {
	return IsAbsolute(file) && (IsScratch(file) || text.HasAnyPrefix(file, "~", "/etc/", "/run/") || homeSettings.Match(file))
}

// IsOneOffScript reports whether a new file is named like a script for one use.
func IsOneOffScript(file string) bool {
	name := text.NameWords(Stem(file))
	if len(name) == 0 || inFolder(file, "src lib internal pkg app") {
		return false
	}
	return text.Among(name[0], "debug check verify try temp demo apply fix patch probe inspect bench") || inFolder(file, "scripts")
}

// IsGenerated reports whether tools write the file as a side effect.
func IsGenerated(file string) bool {
	name := path.Base(file)
	return inFolder(file, "node_modules __pycache__ .pytest_cache __snapshots__ target dist coverage .git .venv") ||
		text.Among(name, "go.sum package-lock.json pnpm-lock.yaml .coverage") ||
		text.Among(path.Ext(name), ".lock .pyc .tsbuildinfo")
}

// IsLockFile reports whether a file is a package manager's list of exact versions.
// It goes by whole names, so that no code passes for one.
func IsLockFile(file string) bool {
	return text.Among(strings.ToLower(path.Base(file)), "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock "+
		"go.sum go.work.sum cargo.lock poetry.lock uv.lock pdm.lock pipfile.lock pixi.lock pylock.toml conda-lock.yml gemfile.lock composer.lock "+
		"podfile.lock package.resolved pubspec.lock mix.lock flake.lock packages.lock.json gradle.lockfile .terraform.lock.hcl module.bazel.lock")
}

// IsLog reports whether a file may hold the output of a command.
func IsLog(file string) bool {
	return text.Among(path.Ext(file), ".log .out .output .txt .xml .tap") || strings.HasPrefix(file, "/tmp/") && !IsCode(file)
}
