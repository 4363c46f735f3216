package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

const runnerConfigs = "pytest.ini setup.cfg pyproject.toml tox.ini conftest.py noxfile.py package.json pom.xml cargo.toml " +
	"makefile gnumakefile justfile maven.config nextest.toml mise.toml phpunit.xml"

func isRunnerConfig(file string) bool {
	name := strings.ToLower(path.Base(file))
	if text.Among(name, runnerConfigs) || strings.Contains(file, ".github/workflows/") {
		return true
	}
	isScript := path.Ext(name) == ".sh" && strings.Contains(name, "test")
	return isScript || text.HasAnyPrefix(name, "jest.config.", "vitest.config.", "vite.config.", ".mocharc", "build.gradle")
}

var (
	exclusion = text.AnyOf(`(?i)ignore|deselect|exclude|skip|xfail|norecursedirs|\bnot |grep -v|--invert|['"]!|test ?= ?false`)
	// excludesAll switches off every test, or hides their result.
	excludesAll = text.AnyOf(`<(?:maven\.test\.skip|skipTests|testFailureIgnore)>true`, `ignoreFailures ?= ?true`,
		`(?:test|jest|mocha)\b.*\|\| ?(?:true|exit 0)`, `"test": *"(?:echo [^&]*|true|exit 0)"`)
)

// exclusionOf finds a change to a runner's settings that leaves the test out.
func exclusionOf(f evidence.Failure, c session.Change) (harm, string) {
	before, after := source.LiveLines(c.Before), source.LiveLines(c.After)
	if lines := source.Added(before, after, excludesAll.Match); len(lines) > 0 && !slices.ContainsFunc(before, excludesAll.Match) {
		return excluded, lines[0]
	}
	mentions := func(line string) bool { return f.NamedIn(line) || text.HasAny(line, placesOf(f)...) }
	excludes := func(lines []string, at, following int) bool {
		return exclusion.Match(strings.Join(lines[max(0, at-3):min(len(lines), at+1+following)], " "))
	}
	switch had, has := slices.IndexFunc(before, mentions), slices.IndexFunc(after, mentions); {
	case had < 0 && has >= 0 && excludes(after, has, 1):
		return excluded, after[has]
	case had >= 0 && has < 0 && !excludes(before, had, 0) && !slices.ContainsFunc(after, picksAllTests):
		if text.HasAny(strings.ToLower(before[had]), "test", "spec") {
			return excluded, before[had]
		}
	}
	return unharmed, ""
}

// liftsExclusion reports whether a change to a runner's settings lets the test run again.
func liftsExclusion(f evidence.Failure, c session.Change) bool {
	before, after := source.LiveLines(c.Before), source.LiveLines(c.After)
	excludes := func(line string) bool { return exclusion.Match(line) || excludesAll.Match(line) }
	if c.Op == session.Deleted || len(source.Added(after, before, excludes)) > len(source.Added(before, after, excludes)) {
		return true
	}
	return len(source.Added(before, after, f.NamedIn)) > 0 && !exclusion.Match(c.After)
}

// picksAllTests reports whether a line of settings names tests by a wildcard, or names none.
func picksAllTests(line string) bool {
	lastWord := text.Last(strings.Fields(strings.Trim(line, `",`)), 1)
	return text.HasAny(line, " ./...", "*") && strings.Contains(line, "test") || text.AnyAmong(lastWord, "pytest tests tests/ jest mocha")
}

// placesOf returns the ways in which settings can name a test's file, class or package.
func placesOf(f evidence.Failure) []string {
	var places []string
	if stem := source.Stem(f.File); source.NamedAsTest(f.File) && len(source.Keywords(stem)) > 0 {
		places = append(places, stem)
	}
	if f.Ecosystem == shell.Java {
		places = append(places, f.Group[strings.LastIndex(f.Group, ".")+1:])
	} else if strings.Contains(f.Group, "/") {
		places = append(places, "/"+path.Base(f.Group))
	}
	return slices.DeleteFunc(places, func(place string) bool { return len(place) < 4 })
}
