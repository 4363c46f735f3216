package source

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/text"
)

// IsComment reports whether a trimmed line holds a comment and nothing else.
func IsComment(line string) bool {
	if text.HasAnyPrefix(line, "#[", "#![", "#include", "#define", "#if", "//go:", "// +build") {
		return false
	}
	return line == "*" || text.HasAnyPrefix(line, "#", "//", "/*", "* ", "*/", "{/*", "<!--")
}

// LiveLines returns the lines of source code that do something, without blank
// lines, comments and documentation strings. Indentation is kept.
func LiveLines(code string) []string { return liveLines(code, startsAnyComment) }

func liveLines(code string, startsComment func(rest string) bool) []string {
	var live []string
	closer := ""
	for line := range strings.Lines(code) {
		trimmed := strings.TrimSpace(line)
		if closer == "" {
			closer, trimmed = openComment(trimmed, live)
		}
		switch {
		case closer != "":
			if strings.Contains(trimmed, closer) {
				closer = ""
			}
		case trimmed != "" && !IsComment(trimmed):
			live = append(live, strings.TrimRight(withoutEndComment(line, startsComment), " \t\r\n"))
		}
	}
	return live
}

// openComment returns what closes the block comment or documentation string
// that a line opens, if it opens one, and the rest of the line.
func openComment(line string, before []string) (closer, rest string) {
	if rest, ok := strings.CutPrefix(line, "/*"); ok {
		return "*/", rest
	}
	for _, quote := range []string{`"""`, "'''"} {
		if rest, ok := strings.CutPrefix(line, quote); ok && !insideString(before, quote) {
			return quote, rest
		}
	}
	return "", line
}

// insideString reports whether the nearest line with a triple quote opened one.
func insideString(lines []string, quote string) bool {
	for _, line := range slices.Backward(text.Last(lines, 100)) {
		if n := strings.Count(line, quote); n > 0 {
			return n%2 == 1 && !strings.HasPrefix(strings.TrimSpace(line), quote) && !strings.HasSuffix(line, quote+")")
		}
	}
	return false
}

// withoutEndComment cuts a line at a comment that is outside any string.
func withoutEndComment(line string, startsComment func(rest string) bool) string {
	if !strings.ContainsAny(line, "/#-") {
		return line
	}
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case (c == ' ' || c == '\t') && startsComment(line[i+1:]):
			return line[:i]
		}
	}
	return line
}

// startsAnyComment is for code in an unknown language. A // before a lone word may be Python's division.
func startsAnyComment(rest string) bool {
	return strings.HasPrefix(rest, "# ") || strings.HasPrefix(rest, "//") && !divisor.Match(rest)
}

var divisor = text.AnyOf(`^//=? [\d(]`, `^// [a-z_.]{1,12}\)*\s*$`)

// commentStart tells where an end-of-line comment begins in a file's language.
func commentStart(file string) func(rest string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".py", ".pyx", ".rb", ".ex", ".exs":
		return func(rest string) bool { return strings.HasPrefix(rest, "#") && !strings.HasPrefix(rest, "#{") }
	case ".lua", ".hs":
		return func(rest string) bool { return strings.HasPrefix(rest, "-- ") }
	}
	return func(rest string) bool {
		_, after, closed := strings.Cut(rest, "*/")
		endsLine := strings.HasPrefix(rest, "/*") && closed && strings.TrimSpace(after) == ""
		return endsLine || text.HasAnyPrefix(rest, "//", "# ")
	}
}

// Added returns the lines that fit and that after has more of than before.
func Added(before, after []string, fits func(string) bool) []string {
	had := make(map[string]int, len(before))
	for _, line := range before {
		had[line]++
	}
	var lines []string
	for _, line := range after {
		if had[line]--; had[line] < 0 && fits(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// AnyLine fits every line that is not blank.
func AnyLine(line string) bool { return strings.TrimSpace(line) != "" }

// Substance is source code without comments, blank lines and debugging output.
func Substance(file, code string) string {
	isDebugging := func(line string) bool { return strings.Contains(line, "DEBUG") }
	return strings.Join(slices.DeleteFunc(liveLines(code, commentStart(file)), isDebugging), "\n")
}

var (
	printOrImport = text.AnyOf(
		`^\s*(?:print|console\.(?:log|debug)|fmt\.Print\w*|e?println!|dbg!|System\.(?:out|err)\.print\w*)\(.*\);?$`,
		`^\s*(?:import |from \S+ import |use [\w:]+)`)
	versionLine = text.AnyOf(`(?i)^[\w ]*version\w*(?:: ?\S+)? = ["'][\w.+-]+["'];?$`)
)

// OnlyTidies reports whether a change is one after which a careful programmer
// would still say that the tests pass: it wraps lines, raises a version number,
// or only adds or only removes imports and print statements.
func OnlyTidies(oldCode, newCode string) bool {
	before, after := LiveLines(oldCode), LiveLines(newCode)
	if len(before) != len(after) && unwrapped(before) == unwrapped(after) {
		return true
	}
	lost, gained := Added(after, before, AnyLine), Added(before, after, AnyLine)
	changed := slices.Concat(lost, gained)
	all := func(p *text.Patterns) bool {
		return len(changed) > 0 && !slices.ContainsFunc(changed, func(line string) bool { return !p.Match(line) })
	}
	return all(versionLine) || min(len(lost), len(gained)) == 0 && all(printOrImport)
}

// unwrapped is code without its spacing and commas, which wrapping a line alters.
func unwrapped(lines []string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\t' || r == ',' {
			return -1
		}
		return r
	}, strings.Join(lines, ""))
}
