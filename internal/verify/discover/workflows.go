package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

const (
	maxWorkflows = 100
	maxSteps     = 20_000 // in all of them, with each value of a matrix
	maxCallDepth = 3      // of workflows and actions that use others
)

// The ranks of GitHub's jobs, best first.
const (
	onPullRequest = iota
	onPush
	onMacOS
	ranks
)

// workflows reads GitHub Actions, and the services that share its format.
type workflows struct {
	*project
	found [ranks][]candidate
	steps int
}

// bindings holds what expressions such as "matrix.task" stand for.
type bindings map[string]string

func (p *project) workflowChecks() [ranks][]candidate {
	w := workflows{project: p}
	var files []string
	for _, folder := range []string{".github/workflows", ".forgejo/workflows", ".gitea/workflows"} {
		inFolder, _ := p.list(folder)
		files = append(files, inFolder...)
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !text.Among(path.Ext(file), ".yml .yaml") })
	// Of two commands that differ only in their options the first is kept, so the main workflow comes first.
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(sideline(a), sideline(b)) })
	for _, file := range files[:min(len(files), maxWorkflows)] {
		workflow := p.decode(file, unmarshalYAML)
		if rank, ok := rankOf(workflow, file); ok {
			w.readWorkflow(workflow, file, rank, bindings{}, 0)
		}
	}
	return w.found
}

func sideline(file string) int {
	if text.AnyAmong(text.NameWords(stem(file)), "ci test tests check checks lint build main pr ubuntu linux") {
		return 0
	}
	return 1
}

func rankOf(workflow node, file string) (rank int, ok bool) {
	on := workflow.get("on")
	events := on.texts()
	for event := range on.entries() {
		events = append(events, event)
	}
	onlyTags := on.get("push", "tags").exists() && !on.get("push", "branches").exists()
	onlyOnMerge := slices.Equal(on.get("pull_request", "types").texts(), []string{"closed"})
	switch {
	case isOffTopic(stem(file)):
		return 0, false
	case text.AnyAmong(events, "pull_request merge_group") && !onlyOnMerge:
		return onPullRequest, true
	}
	return onPush, slices.Contains(events, "push") && !onlyTags
}

// isOffTopic goes by the name of a workflow or a job.
func isOffTopic(name string) bool {
	words := text.NameWords(name)
	if text.AnyAmong(words, "codeql bench benchmark benchmarks codspeed perf fuzz nightly copilot autofix pages") {
		return true
	}
	return namedToSendOut(name) && !text.AnyAmong(words, "test tests ci check lint build")
}

func (w *workflows) readWorkflow(workflow node, file string, rank int, inputs bindings, depth int) {
	for id, definition := range workflow.get("jobs").entries() {
		runsOn := strings.ToLower(definition.get("runs-on").lines())
		if isOffTopic(id) || definition.get("environment").exists() || !runsOnChanges(definition) || strings.HasPrefix(runsOn, "windows") {
			continue
		}
		for _, known := range matrixRows(definition.get("strategy", "matrix")) {
			maps.Copy(known, inputs)
			known.add("env.", workflow.get("env"))
			known.add("env.", definition.get("env"))
			if called, local := strings.CutPrefix(definition.get("uses").text(), "./"); local && depth < maxCallDepth && w.step() {
				used := w.decode(called, unmarshalYAML)
				w.readWorkflow(used, called, rank, known.inputs(used.get("on", "workflow_call", "inputs"), definition), depth+1)
				continue
			}
			folder := cmp.Or(definition.get("defaults", "run", "working-directory").text(), workflow.get("defaults", "run", "working-directory").text())
			j := workflowJob{job{project: w.project, source: file}, w, definition, folder}
			j.readSteps(definition.get("steps"), known, depth)
			if strings.HasPrefix(runsOn, "macos") {
				w.found[onMacOS] = append(w.found[onMacOS], j.candidates...)
			} else {
				w.found[rank] = append(w.found[rank], j.candidates...)
			}
		}
	}
}

// step reports whether the limit allows one more.
func (w *workflows) step() bool {
	w.steps++
	return w.steps <= maxSteps && w.spend(0)
}

// runsOnChanges reports whether a job or step must pass for an ordinary change.
func runsOnChanges(definition node) bool {
	condition := strings.ToLower(strings.Join(strings.Fields(definition.get("if").text()), ""))
	switch {
	case definition.get("continue-on-error").text() == "true", text.Among(condition, "false ${{false}}"):
		return false
	case text.HasAny(condition, "=='pull_request'", "!='push'", "!='schedule'"):
		return true
	case strings.Contains(condition, "!") && !strings.Contains(condition, "event_name!='pull_request'"):
		return true
	}
	return !text.HasAny(condition, "refs/", "ref_name", "ref_type", "event_name", "failure()", "windows", "macos", "nightly")
}

// matrixRows returns a row for each task or folder of a matrix. Versions and systems stay unknown.
func matrixRows(matrix node) (rows []bindings) {
	const choosing = "task script command cmd run check step job dir directory path folder package project workspace module service app"
	for key, choices := range matrix.entries() {
		for _, choice := range choices.items() {
			row := bindings{}
			if key == "include" {
				row.add("matrix.", choice)
			} else if row.add("matrix."+key+".", choice); choice.text() != "" {
				row["matrix."+key] = choice.text()
			}
			maps.DeleteFunc(row, func(name, _ string) bool { return !text.AnyAmong(text.Last(text.NameWords(name), 1), choosing) })
			if len(row) > 0 && len(rows) < MaxChecks {
				rows = append(rows, row)
			}
		}
	}
	if len(rows) == 0 {
		return []bindings{{}}
	}
	return rows
}

func (b bindings) add(prefix string, mapping node) {
	for name, value := range mapping.entries() {
		b[prefix+name] = b.fill(value.text())
	}
}

// inputs returns what a called workflow or action is given.
func (b bindings) inputs(declared, caller node) bindings {
	given := maps.Clone(b)
	for name, input := range declared.entries() {
		given["inputs."+name] = b.fill(input.get("default").text())
	}
	given.add("inputs.", caller.get("with"))
	return given
}

func (b bindings) fill(s string) string {
	return replaceBetween(s, "${{", "}}", func(expression string) string {
		if value, ok := b[expression]; ok {
			return value
		} else if expression == "github.workspace" {
			return "."
		}
		return unknownValue
	})
}

// fillVariables puts in the values of the workflow's own variables.
func (b bindings) fillVariables(script string) string {
	// The longer name comes first, or $GO would be found in $GOFLAGS.
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(b))) {
		if name, ok := strings.CutPrefix(key, "env."); ok && len(script) < maxFileBytes && len(b[key]) < maxCommandChars {
			script = strings.NewReplacer("${"+name+"}", b[key], "$"+name+" ", b[key]+" ", "$"+name+"\n", b[key]+"\n").Replace(script + "\n")
		}
	}
	return script
}

type workflowJob struct {
	job
	workflows  *workflows
	definition node
	folder     string
}

func (j *workflowJob) readSteps(steps node, outer bindings, depth int) {
	for _, definition := range steps.items() {
		action, version, _ := strings.Cut(definition.get("uses").text(), "@")
		toolchain := cmp.Or(definition.get("with", "toolchain").text(), version)
		if !j.workflows.step() || strings.Contains(action, "toolchain") && text.HasAnyPrefix(toolchain, "nightly", "miri") {
			return
		}
		if action == "actions/checkout" && !j.checksOut(definition.get("with")) {
			return
		}
		if !runsOnChanges(definition) || !text.Among(append(strings.Fields(definition.get("shell").text()), "bash")[0], "bash sh") {
			continue
		}
		known := maps.Clone(outer)
		known.add("env.", definition.get("env"))
		if local, ok := strings.CutPrefix(action, "./"); ok && depth < maxCallDepth {
			used := j.decode(j.first(local, "action.yml action.yaml"), unmarshalYAML)
			j.readSteps(used.get("runs", "steps"), known.inputs(used.get("inputs"), definition), depth+1)
			continue
		}
		script, folder := definition.get("run").text(), cmp.Or(definition.get("working-directory").text(), j.folder)
		if action != "" {
			script, folder = commandOfAction(action, definition.get("with")), definition.get("with", "working-directory").text()
		}
		if folder = known.fill(folder); !strings.Contains(folder, "$") {
			script = known.fillVariables(known.fill(script))
			j.read(step{script: script, folder: path.Clean(folder), env: literalVariables(definition.get("env")), needsCI: j.needsCI(definition)})
		}
	}
}

// checksOut reports whether the steps that follow a checkout are still about this project.
func (j *workflowJob) checksOut(with node) bool {
	if other := with.get("repository").text(); other != "" && !text.HasAny(other, "github.repository", "head.repo") {
		return with.get("path").exists()
	}
	if into := strings.Trim(strings.TrimPrefix(with.get("path").text(), "./"), "/"); into != "" && into != "." && j.checkout == "" {
		j.checkout = into
	}
	return true
}

// needsCI reports whether a step is given secrets or one of the job's services.
func (j *workflowJob) needsCI(definition node) bool {
	own := definition.get("env").lines() + definition.get("run").text()
	runsTests := func() bool { return slices.Contains(j.follow(definition.get("run").text(), ".").kinds, Test) }
	if usesSecret(own) || usesSecret(j.definition.get("env").lines()) && runsTests() {
		return true
	}
	if !j.definition.get("services").exists() {
		return false
	}
	// If one step is told where the services are, the others do without them.
	isTold := func(step node) bool { return text.HasAny(step.get("env").lines(), "localhost", "127.0.0.1") }
	return isTold(definition) || !slices.ContainsFunc(j.definition.get("steps").items(), isTold) && runsTests()
}

// usesSecret overlooks the tokens that only raise a rate limit or reach a cache.
func usesSecret(s string) bool {
	return slices.ContainsFunc(strings.Split(s, "secrets.")[1:], func(name string) bool {
		return !text.HasAnyPrefix(name, "GITHUB_TOKEN", "GH_TOKEN", "TURBO_", "NX_", "CODECOV_")
	})
}

// literalVariables returns the step's own variables that change what its tools do.
func literalVariables(env node) (assignments []string) {
	for name, value := range env.entries() {
		isToolSetting := text.Among(name, "CGO_ENABLED GOOS GOARCH GOFLAGS GOEXPERIMENT RUSTDOCFLAGS NODE_OPTIONS PYTHONPATH TZ SKIP")
		if isToolSetting && !strings.Contains(value.text(), "$") {
			assignments = append(assignments, name+"="+shell.Quote(value.text()))
		}
	}
	return assignments
}

// commandOfAction returns what a well-known action runs, or "".
func commandOfAction(action string, with node) string {
	input := func(name string) string { return strings.Join(strings.Fields(with.get(name).text()), " ") }
	switch strings.ToLower(action) {
	case "golangci/golangci-lint-action":
		return "golangci-lint run " + input("args")
	case "dominikh/staticcheck-action":
		return "staticcheck ./..."
	case "astral-sh/ruff-action", "chartboost/ruff-action":
		return "ruff " + cmp.Or(input("args"), "check")
	case "psf/black":
		return "black " + cmp.Or(input("options"), "--check --diff") + " " + cmp.Or(input("src"), ".")
	case "pre-commit/action":
		return "pre-commit run " + cmp.Or(input("extra_args"), "--all-files")
	case "jakebailey/pyright-action":
		return "pyright"
	case "crate-ci/typos":
		return "typos"
	case "actions-rs/cargo":
		return "cargo " + input("command") + " " + input("args")
	case "actions-rs/clippy-check":
		return "cargo clippy " + input("args")
	case "gradle/gradle-build-action", "gradle/actions/setup-gradle", "eskatos/gradle-command-action":
		return "./gradlew " + input("arguments")
	case "nick-fields/retry", "nick-invision/retry":
		return with.get("command").text()
	}
	return ""
}
