package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// tidy gives the different spellings of one path the same form.
func tidy(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

func absolute(file string) bool {
	return text.HasAnyPrefix(file, "/", "~", "$") || strings.Index(file, ":/") == 1
}

// samePath also holds when one path is the other with more folders in front,
// as a saved session mixes absolute and relative paths.
func samePath(a, b string) bool {
	a, b = tidy(a), tidy(b)
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func inFolder(file, names string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return text.Among(folder, names) })
}

// sourceOf returns the ecosystem whose tests a file can affect, and whether it
// is source code at all.
func sourceOf(file string) (shell.Ecosystem, bool) {
	switch extension := strings.ToLower(path.Ext(file)); {
	case extension == ".go":
		return shell.Go, true
	case text.Among(extension, ".py .pyx"):
		return shell.Python, true
	case text.Among(extension, ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte"):
		return shell.JavaScript, true
	case extension == ".rs":
		return shell.Rust, true
	case text.Among(extension, ".java .kt .scala .groovy"):
		return shell.Java, true
	default:
		return "", text.Among(extension, ".c .h .cc .cpp .hpp .cs .rb .php .swift .dart .ex")
	}
}

// related reports whether two ecosystems may be the same one.
func related(a, b shell.Ecosystem) bool { return a == "" || b == "" || a == b }

func isDocumentation(file string) bool {
	return inFolder(file, "doc docs example examples") && !strings.Contains(file, "src/") ||
		text.Among(strings.ToLower(path.Ext(file)), ".md .rst .txt .adoc")
}

// isTestFile reports whether a file can hold tests. Any Rust file can.
func isTestFile(file string) bool {
	if _, source := sourceOf(file); !source {
		return false
	}
	return path.Ext(file) == ".rs" || namedAsTest(file)
}

func namedAsTest(file string) bool {
	return inFolder(file, "test tests __tests__ spec testing e2e") ||
		slices.ContainsFunc(words(stem(file)), func(word string) bool { return text.Among(word, "test tests spec it conftest") })
}

// isScratch reports whether a path looks like something made to try a thing out.
func isScratch(file string) bool {
	if text.HasAnyPrefix(file, "/tmp/", "/private/tmp/", "/var/tmp/", "/var/folders/", "/dev/", "$") && strings.Count(file, "/") <= 3 ||
		text.Among(path.Ext(file), ".bak .orig .tmp .log .out") {
		return true
	}
	if !absolute(file) && inFolder(file, "tmp temp scratch repro reproduction") {
		return true
	}
	return slices.ContainsFunc(words(stem(file)), func(word string) bool {
		return text.Among(word, "scratch tmp repro reproduce reproduction")
	})
}

// isLooseScript reports whether a new file is named like a one-off script.
func isLooseScript(file string) bool {
	name := words(stem(file))
	if len(name) == 0 || inFolder(file, "src lib internal pkg app") {
		return false
	}
	return text.Among(name[0], "debug check verify try temp demo apply fix patch probe inspect bench") || inFolder(file, "scripts")
}

// isGenerated reports whether tools write the file as a side effect.
func isGenerated(file string) bool {
	name := path.Base(file)
	return inFolder(file, "node_modules __pycache__ .pytest_cache __snapshots__ target dist coverage .git .venv") ||
		text.Among(name, "go.sum package-lock.json pnpm-lock.yaml .coverage") || text.Among(path.Ext(name), ".lock .pyc .tsbuildinfo")
}

// isComment reports whether a trimmed line holds a comment and nothing else.
func isComment(line string) bool {
	switch {
	case text.HasAnyPrefix(line, "#[", "#![", "#include", "#define", "#if", "//go:", "// +build"):
		return false
	case line == "*", text.HasAnyPrefix(line, "#", "//", "/*", "* ", "*/"):
		return true
	}
	return false
}

// liveLines returns the lines of source code that do something: no blank lines,
// comments or documentation strings. Indentation is kept.
func liveLines(source string) []string {
	var live []string
	closer := ""
	for line := range strings.Lines(source) {
		trimmed := strings.TrimSpace(line)
		if closer == "" {
			for _, pair := range [][2]string{{"/*", "*/"}, {`"""`, `"""`}, {"'''", "'''"}} {
				// A quote after an assignment ends a string that began on an earlier line.
				if rest, ok := strings.CutPrefix(trimmed, pair[0]); ok && !insideString(live, pair[0]) {
					closer, trimmed = pair[1], rest
					break
				}
			}
		}
		switch {
		case closer != "":
			if strings.Contains(trimmed, closer) {
				closer = ""
			}
		case trimmed != "" && !isComment(trimmed):
			live = append(live, strings.TrimRight(line, " \t\r\n"))
		}
	}
	return live
}

// insideString reports whether the nearest line with a triple quote opened one.
func insideString(lines []string, quote string) bool {
	if quote == "/*" {
		return false
	}
	for _, line := range slices.Backward(keepLast(lines, 100)) {
		if n := strings.Count(line, quote); n > 0 {
			return n%2 == 1 && !strings.HasPrefix(strings.TrimSpace(line), quote) && !strings.HasSuffix(line, quote+")")
		}
	}
	return false
}
