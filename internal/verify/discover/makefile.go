package discover

import (
	"cmp"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/text"
)

const (
	maxIncludes     = 50
	maxExpansions   = 200_000 // of variables, in one makefile
	maxVariableNest = 10
)

// makefile reads rules and variables. Both sides of a conditional count, so it
// may see more than make would run, and never less.
type makefile struct {
	*project
	folder     string
	targets    tasks
	variables  map[string]string
	first      string
	includes   int
	expansions int
}

func (p *project) makeTargets(file string) tasks {
	m := makefile{project: p, folder: path.Dir(file), targets: tasks{}, variables: map[string]string{"MAKE": "make"}}
	m.readFile(file)
	expanded := tasks{defaultTask: {needs: strings.Fields(cmp.Or(m.variables[".DEFAULT_GOAL"], m.first))}}
	for names, t := range m.targets {
		t.needs = strings.Fields(m.expand(strings.Join(t.needs, " "), 0))
		t.script = recipe(strings.Split(m.expand(t.script, 0), "\n"))
		for name := range strings.FieldsSeq(m.expand(names, 0)) {
			expanded[name] = task{script: expanded[name].script + t.script, needs: append(expanded[name].needs, t.needs...)}
		}
	}
	return expanded
}

func (m *makefile) readFile(file string) {
	rule, defining := "", ""
	for line := range strings.SplitSeq(strings.ReplaceAll(m.read(file), "\\\n", " "), "\n") {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case words[0] == "endef":
			defining = ""
		case defining != "":
			m.variables[defining] += line + "\n"
		case line[0] == '\t' && rule != "":
			m.addToRule(rule, nil, line)
		case words[0] == "define" && len(words) > 1:
			defining = words[1]
		case text.Among(words[0], "include -include sinclude"):
			m.include(line[strings.Index(line, words[0])+len(words[0]):])
		case !text.Among(words[0], "ifeq ifneq ifdef ifndef else endif"):
			rule = m.readLine(line)
		}
	}
}

func (m *makefile) include(names string) {
	names = m.expand(names, 0)
	for pattern := range strings.FieldsSeq(names) {
		pattern = path.Join(m.folder, pattern)
		files, _ := m.list(path.Dir(pattern))
		for _, file := range files {
			if doublestar.MatchUnvalidated(pattern, file) && m.includes < maxIncludes {
				m.includes++
				m.readFile(file)
			}
		}
	}
}

// readLine takes an assignment, or the head of a rule, whose targets it returns.
func (m *makefile) readLine(line string) (rule string) {
	line, _, _ = strings.Cut(line, "#")
	if left, value, assigns := strings.Cut(line, "="); assigns && !strings.Contains(strings.TrimRight(left, ":"), ":") {
		if words := strings.Fields(strings.TrimRight(left, ":?+!")); len(words) > 0 {
			name := words[len(words)-1]
			m.variables[name] = strings.TrimSpace(m.variables[name] + " " + value)
		}
		return ""
	}
	targets, rest, isRule := strings.Cut(line, ":")
	needs, command, _ := strings.Cut(strings.TrimLeft(rest, ":"), ";")
	if targets = strings.TrimSpace(targets); !isRule || targets == "" || strings.Contains(needs, "=") {
		return ""
	}
	if m.first == "" && !strings.HasPrefix(targets, ".") && !strings.Contains(targets, "%") {
		m.first = strings.Fields(targets)[0]
	}
	m.addToRule(targets, []string{strings.ReplaceAll(needs, "|", " ")}, command)
	return targets
}

func (m *makefile) addToRule(targets string, needs []string, command string) {
	t := m.targets[targets]
	m.targets[targets] = task{script: t.script + command + "\n", needs: append(t.needs, needs...)}
}

// expand fills in variables. What make would ask a shell stays, as a command substitution.
func (m *makefile) expand(s string, nest int) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, "$")
		out.WriteString(before)
		if m.expansions++; !found || rest == "" || out.Len() > maxFileBytes {
			return out.String()
		}
		end := closing(rest)
		switch {
		case rest[0] == '$':
			out.WriteByte('$')
		case end == 0 || nest > maxVariableNest || m.expansions > maxExpansions:
			out.WriteString(unknownValue)
		default:
			out.WriteString(m.reference(rest[1:end], nest+1))
		}
		s = rest[end+1:]
	}
}

func (m *makefile) reference(inside string, nest int) string {
	function, arguments, isCall := strings.Cut(inside, " ")
	switch {
	case !isCall:
		return m.expand(m.variables[inside], nest)
	case function == "shell":
		return "$(" + m.expand(arguments, nest) + ")"
	case function == "call":
		name, given, _ := strings.Cut(arguments, ",")
		return m.expand(m.variables[strings.TrimSpace(name)]+" "+strings.ReplaceAll(given, ",", " "), nest)
	case text.Among(function, "if or and foreach"):
		return m.expand(strings.ReplaceAll(arguments, ",", "\n"), nest)
	case text.Among(function, "strip wildcard"):
		return m.expand(arguments, nest)
	}
	return ""
}

// closing returns where the bracket that s starts with is closed, or 0.
func closing(s string) int {
	depth := 0
	for i, r := range s {
		if r == '(' || r == '{' {
			depth++
		} else if r == ')' || r == '}' {
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return 0
}
