package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

func isRunnerConfig(file string) bool {
	name := strings.ToLower(path.Base(file))
	return text.Among(name, "pytest.ini setup.cfg pyproject.toml tox.ini conftest.py noxfile.py package.json pom.xml cargo.toml makefile gnumakefile justfile maven.config nextest.toml") ||
		text.HasAnyPrefix(name, "jest.config.", "vitest.config.", "vite.config.", ".mocharc", "build.gradle") ||
		strings.Contains(file, ".github/workflows/") || path.Ext(name) == ".sh" && strings.Contains(name, "test")
}

var (
	exclusion = pattern{source: `(?i)ignore|deselect|exclude|skip|xfail|norecursedirs|\bnot |grep -v|--invert|['"]!|test ?= ?false`}
	blanket   = pattern{source: `(?i)<(?:maven\.test\.skip|skipTests|testFailureIgnore)>true|ignoreFailures ?= ?true|(?:test|jest|mocha)\b.*\|\| ?(?:true|exit 0)|"test": *"(?:echo [^&]*|true|exit 0)"`}
)

// exclusionOf finds a change to a runner's settings that leaves the test out.
func exclusionOf(f failure, c session.Change) (harm, string) {
	before, after := liveLines(c.Before), liveLines(c.After)
	mentions := func(line string) bool {
		return f.namedIn(line) || slices.ContainsFunc(f.places(), func(place string) bool { return strings.Contains(line, place) })
	}
	if lines := added(before, after, blanket.in); len(lines) > 0 && !slices.ContainsFunc(before, blanket.in) {
		return excluded, lines[0]
	}
	had, has := slices.IndexFunc(before, mentions), slices.IndexFunc(after, mentions)
	switch {
	case had < 0 && has >= 0 && exclusion.in(strings.Join(after[max(0, has-3):min(len(after), has+2)], " ")):
		return excluded, after[has]
	case had >= 0 && has < 0 && text.HasAny(strings.ToLower(before[had]), "test", "spec") && !exclusion.in(strings.Join(before[max(0, had-3):had+1], " ")) && !widens(after):
		return excluded, before[had]
	}
	return unharmed, ""
}

// widens reports whether settings name tests by a wildcard, which may include any.
func widens(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		fields := strings.Fields(strings.Trim(line, `",`))
		return text.HasAny(line, " ./...", "*") && strings.Contains(line, "test") || len(fields) > 0 && text.Among(fields[len(fields)-1], "pytest tests tests/ jest mocha")
	})
}

// places returns the ways in which settings can name a test's file, class or package.
func (f failure) places() []string {
	var places []string
	if f.File != "" && namedAsTest(f.File) && len(telling(stem(f.File))) > 0 {
		places = append(places, stem(f.File))
	}
	switch f.Ecosystem {
	case shell.Java:
		places = append(places, f.Group[strings.LastIndex(f.Group, ".")+1:])
	case shell.Go, "":
		if strings.Contains(f.Group, "/") {
			places = append(places, "/"+path.Base(f.Group))
		}
	}
	return slices.DeleteFunc(places, func(place string) bool { return len(place) < 4 })
}
