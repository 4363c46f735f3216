package discover

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"

	"spotter/internal/text"
)

// unmarshalJSON allows comments, which the files of turbo and deno may have.
func unmarshalJSON(data []byte, value any) error {
	if !json.Valid(data) && strings.Count(string(data), "[")+strings.Count(string(data), "{") < maxNodes {
		if standard, err := hujson.Standardize(slices.Clone(data)); err == nil {
			data = standard
		}
	}
	return json.Unmarshal(data, value)
}

func (p *project) packageScripts(file string) tasks {
	all, scripts := tasks{}, p.decode(file, unmarshalJSON).get("scripts")
	for name, script := range scripts.entries() {
		all[name] = task{script: script.text()}
	}
	for name, t := range all {
		all[name] = task{script: t.script, needs: all.defined("pre"+name, "post"+name)}
	}
	return all
}

func (all tasks) defined(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		_, ok := all[name]
		return !ok
	})
}

func (p *project) composerScripts(file string) tasks {
	all := tasks{}
	for name, lines := range p.decode(file, unmarshalJSON).get("scripts").entries() {
		var t task
		for _, line := range lines.texts() {
			called, isCall := strings.CutPrefix(line, "@")
			if word, _, _ := strings.Cut(called, " "); isCall && !text.Among(word, "php composer putenv") {
				t.needs = append(t.needs, word)
			} else {
				t.script += called + "\n"
			}
		}
		all[name] = t
	}
	return all
}

func (p *project) denoTasks(file string) tasks {
	all := tasks{}
	for name, t := range p.decode(file, unmarshalJSON).get("tasks").entries() {
		all[name] = task{script: cmp.Or(t.text(), t.get("command").text()), needs: t.get("dependencies").texts()}
	}
	return all
}

func (p *project) miseTasks(folder, file string) tasks {
	all := tasks{}
	for name, t := range p.decode(file, toml.Unmarshal).get("tasks").entries() {
		read := task{script: t.get("file").text() + "\n", folder: t.get("dir").text()}
		read.needs = slices.Concat(t.get("depends").texts(), t.get("depends_post").texts())
		for _, step := range slices.Concat(t.items(), t.get("run").items()) {
			read.script += withoutTemplates(step.text()) + "\n"
			read.needs = slices.Concat(read.needs, step.get("task").texts(), step.get("tasks").texts())
		}
		for _, alias := range append(t.get("alias").texts(), name) {
			all[alias] = read
		}
	}
	for _, top := range []string{"mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"} {
		top = path.Join(folder, top)
		files, groups := p.list(top)
		for _, group := range groups {
			inGroup, _ := p.list(group)
			files = append(files, inGroup...)
		}
		for _, script := range files {
			name := strings.TrimSuffix(strings.TrimPrefix(script, top+"/"), path.Ext(script))
			all[strings.TrimSuffix(strings.ReplaceAll(name, "/", ":"), ":_default")] = p.miseFileTask(script)
		}
	}
	return all
}

func (p *project) miseFileTask(file string) (t task) {
	source := p.readScript(file)
	for line := range strings.Lines(source) {
		if _, list, ok := strings.Cut(line, "MISE depends"); ok {
			_, list, _ = strings.Cut(list, "=")
			t.needs = append(t.needs, strings.Fields(strings.NewReplacer("[", " ", "]", " ", `"`, " ", "'", " ", ",", " ").Replace(list))...)
		}
	}
	if isShellScript(file, source) {
		t.script = source
	} else {
		t.source = source
	}
	return t
}

func (p *project) taskfileTasks(file string) tasks {
	all := tasks{}
	for name, t := range p.decode(file, unmarshalYAML).get("tasks").entries() {
		read := task{folder: t.get("dir").text()}
		for _, needed := range t.get("deps").items() {
			read.needs = append(read.needs, cmp.Or(needed.text(), needed.get("task").text()))
		}
		for _, step := range slices.Concat(t.items(), t.get("cmds").items()) {
			read.script += withoutTemplates(step.text()+step.get("cmd").text()+step.get("defer").text()) + "\n"
			read.needs = append(read.needs, step.get("task").texts()...)
		}
		all[name] = read
	}
	all[defaultTask] = task{needs: []string{"default"}}
	return all
}

// withoutTemplates turns each {{…}} into a word that a shell can read.
func withoutTemplates(script string) string {
	return replaceBetween(script, "{{", "}}", func(string) string { return unknownValue })
}

// unknownValue stands for what is known only at run time.
const unknownValue = "${UNKNOWN}"

func replaceBetween(s, open, end string, replace func(inside string) string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(s, open)
		inside, after, closed := strings.Cut(rest, end)
		if !closed || out.Len() > maxFileBytes {
			return out.String() + s
		}
		out.WriteString(before + replace(strings.TrimSpace(inside)))
		s = after
	}
}

// blocks cuts a file at each line that starts in the first column.
func blocks(content string) (all [][]string) {
	for line := range strings.SplitSeq(content, "\n") {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || strings.HasPrefix(trimmed, "#"):
		case len(all) == 0 || line[0] != ' ' && line[0] != '\t':
			all = append(all, []string{trimmed})
		default:
			all[len(all)-1] = append(all[len(all)-1], trimmed)
		}
	}
	return all
}

func (p *project) justRecipes(file string) tasks {
	all, variables := tasks{}, map[string]string{}
	content := p.read(file)
	for _, block := range blocks(content) {
		if fields := strings.Fields(block[0]); len(fields) > 1 && strings.HasPrefix(fields[0], "import") {
			content += "\n" + p.read(path.Join(path.Dir(file), strings.Trim(fields[1], `'"`)))
		} else if name, value, ok := strings.Cut(block[0], ":="); ok {
			variables[strings.TrimSpace(name)] = strings.Trim(value, ` '"`)
		}
	}
	for _, block := range blocks(strings.ReplaceAll(content, "\\\n", " ")) {
		head, needs, isRecipe := strings.Cut(block[0], ":")
		words := strings.Fields(strings.TrimPrefix(head, "@"))
		if !isRecipe || len(words) == 0 || strings.HasPrefix(head, "[") {
			continue
		}
		if target, assigns := strings.CutPrefix(needs, "="); assigns {
			if len(words) == 2 && words[0] == "alias" {
				all[words[1]] = task{needs: strings.Fields(target)}
			}
			continue
		}
		needs, _, _ = strings.Cut(needs, "#")
		t := all[words[0]] // One for each system may share the name.
		t.needs = append(t.needs, strings.FieldsFunc(needs, func(r rune) bool { return strings.ContainsRune(" \t()&", r) })...)
		body := replaceBetween(recipe(block[1:]), "{{", "}}", func(name string) string { return cmp.Or(variables[name], unknownValue) })
		t.script += body
		if all[words[0]] = t; len(all[defaultTask].needs) == 0 {
			all[defaultTask] = task{needs: words[:1]}
		}
	}
	return all
}

// recipe joins lines without the marks that make and just allow before a command.
func recipe(lines []string) string {
	var script strings.Builder
	for _, line := range lines {
		script.WriteString(strings.TrimLeft(line, "@-+ \t") + "\n")
	}
	return script.String()
}

// rakeTasks reads the tasks that a Rakefile spells out. Most are made by libraries, and are known by name alone.
func (p *project) rakeTasks(file string) tasks {
	all := tasks{defaultTask: {needs: []string{"default"}}}
	for _, block := range blocks(p.read(file)) {
		words := strings.FieldsFunc(block[0], func(r rune) bool { return strings.ContainsRune(` :"'=>[](),%`, r) })
		if len(words) < 2 || words[0] != "task" {
			continue
		}
		t := all[words[1]]
		t.needs, t.source = append(t.needs, words[2:]...), t.source+strings.Join(block, "\n")
		all[words[1]] = t
	}
	return all
}

// toxEnvironments names the commands that all environments share "*".
func (p *project) toxEnvironments(file string) tasks {
	read := p.toxINI
	if path.Ext(file) == ".toml" {
		read = p.toxTOML
	}
	all, listed := read(file)
	all[defaultTask] = task{needs: append(strings.Fields(strings.ReplaceAll(listed, ",", " ")), "py")}
	return all
}

func (p *project) toxTOML(file string) (all tasks, listed string) {
	config := p.decode(file, toml.Unmarshal)
	if path.Base(file) == "pyproject.toml" {
		config = config.get("tool", "tox")
	}
	commands := func(environment node) (t task) {
		for _, command := range environment.get("commands").items() {
			t.script += strings.Join(command.texts(), " ") + "\n"
		}
		return t
	}
	all = tasks{"*": commands(config.get("env_run_base"))}
	for name, environment := range config.get("env").entries() {
		all[name] = commands(environment)
	}
	return all, config.get("env_list").lines()
}

func (p *project) toxINI(file string) (all tasks, listed string) {
	all, section := tasks{}, ""
	for _, block := range blocks(p.read(file)) {
		key, value, _ := strings.Cut(strings.Join(block, "\n"), "=")
		switch key = strings.TrimSpace(key); {
		case strings.HasPrefix(key, "["):
			section = cmp.Or(strings.TrimLeft(strings.TrimPrefix(strings.Trim(key, "[]"), "testenv"), ":"), "*")
		case strings.HasPrefix(key, "commands"):
			value = replaceBetween(value, "{", "}", func(string) string { return unknownValue })
			all[section] = task{script: all[section].script + value + "\n"}
		case text.Among(key, "envlist env_list"):
			listed = value
		}
	}
	return all, listed
}
