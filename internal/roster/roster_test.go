package roster_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// world is a user's home with one repository, repo, whose workspace is repo/app.
type world struct {
	testing.TB
	home     store.Home
	settings settings.Advisors
}

type files = map[string]string

func newWorld(t testing.TB, contents files) *world {
	user, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &world{t, store.Home{User: user, Dsh: filepath.Join(user, ".dsh"), Spotter: filepath.Join(user, ".dsh", "spotter")}, settings.Defaults().Advisors}
	w.write(files{"repo/.git/config": "CANARY", "repo/app/main.go": ""})
	w.write(contents)
	return w
}

// write creates files. Content that starts with "-> " makes a link.
func (w *world) write(contents files) {
	for name, content := range contents {
		path := filepath.Join(w.home.User, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			w.Fatal(err)
		}
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			if err := os.Symlink(target, path); err != nil {
				w.Skip(err)
			}
		} else if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			w.Fatal(err)
		}
	}
}

func (w *world) load() roster.Roster {
	return roster.Load(w.home, filepath.Join(w.home.User, "repo", "app"), w.settings)
}

// outline gives each advisor as "name[tools]instructions", after a "-" if it is off.
func outline(r roster.Roster) string {
	var parts []string
	for _, a := range r.Advisors {
		part := fmt.Sprintf("%s%v%s", a.Name, a.Tools, a.Instructions)
		if !a.Enabled {
			part = "-" + a.Name
		}
		parts = append(parts, strings.ReplaceAll(part, "[read grep glob]", "[all]"))
	}
	return strings.Join(parts, " ")
}

func expectWarning(t *testing.T, r roster.Roster, want string) {
	t.Helper()
	found := slices.ContainsFunc(r.Warnings, func(p text.Phrase) bool { return strings.Contains(p.EN, want) })
	if found != (want != "") {
		t.Errorf("warnings = %q, want %q", r.Warnings, want)
	}
}

func TestARosterMeansWhatItsWriterMeant(t *testing.T) {
	for _, test := range []struct{ yaml, want, warning string }{
		{"", "Advisor[all]", ""},
		{"# nothing yet\n---\n", "Advisor[all]", ""},
		{"instructions: Be brief.", "Advisor[all]Be brief.", ""},
		{"advisors: [{name: A, enabled: false}]", "-A", ""},
		{"advisors: [{name: A, enabled: no}, {name: B, enabled: 'Off'}, {name: C, disabled: true}, {name: D, enabled: yes}]", "-A -B -C D[all]", ""},
		{"advisors: [{name: A, enabled: flase}]", "-A", "the advisor is off"},
		{"advisors: [{name: A, enable: false}]", "A[all]", "did you mean enabled?"},
		{"Advisors: [{Name: A, TOOLS: [Read]}]", "A[read]", ""},
		{"advisors: [{name: A, tools: read}, {name: B, tools: 'glob, grep'}]", "A[read] B[grep glob]", ""},
		{"advisors: [{name: A, tools: []}, {name: B, tools: false}, {name: C, tools: none}]", "A[] B[] C[]", ""},
		{"advisors: [{name: A, tools: [search, find, bash, write]}]", "A[grep glob]", "dropped: bash, write"},
		{"advisors: [{name: A, tools: [lsp]}]", "A[]", "dropped: lsp"},
		{"advisors: [{name: A, tools: {read: true}}]", "A[]", "tools must be a list"},
		{"advisors: [{name: C++}, {name: 'C#'}, {name: Тесты}, {name: セキュリティ}, {name: 🔒}, {name: 🧪}]", "C++[all] C#[all] Тесты[all] セキュリティ[all] 🔒[all] 🧪[all]", ""},
		{"advisors: [{name: API Design}, {name: B}, {name: api_design, tools: []}]", "api_design[] B[all]", "listed twice"},
		{"advisors: [{name: A, model: 4}, {name: B}]", "A[all] B[all]", `advisor "A": model must be text`},
		{"advisors: [{model: m}, B, ~, {name: 7}]", "B[all] 7[all]", "entry 1 is skipped"},
		{"advisors: [{name: A, agents: [task]}, {name: B, agents: [main, task]}, {name: C, agents: []}]", "-A B[all] -C", ""},
		{"maxNotesPerUpdate: 2\nadvisors: [{name: A}]", "A[all]", "ignored keys: maxNotesPerUpdate"},
		{"advisors: [{name: A, baseURL: 'http://x', debugLog: y}]", "A[all]", "ignored keys: baseURL, debugLog"},
		{"advisors:\n  - name: A\n    instructions: |2\n        one\n      two\n", "A[all]one\ntwo", ""},
		{"advisors:\n  - &a {name: A, tools: [read]}\n  - <<: *a\n    name: B\n", "A[read] B[read]", ""},
		{"advisors:\n  - name: B\n    <<: {name: A, tools: [read]}\n", "B[read]", ""},
		{"\ufeffadvisors:\r\n  - name: A\r\n    instructions: |\r\n      one\r\n      two\r\n", "A[all]one\ntwo", ""},
		{"\xff\xfea\x00d\x00v\x00i\x00s\x00o\x00r\x00s\x00:\x00 \x00[\x00A\x00]\x00", "A[all]", ""},
		{"instructions: \xb0\xb2", "Advisor[all]\ufffd\ufffd", "save it as UTF-8"},
		{"instructions: kept\nadvisors: A", "Advisor[all]kept", "must be a list"},
		{"```yaml\nadvisors:\n\u00a0\u00a0- name:\u00a0A\n```\n", "A[all]", ""},
		{"advisors:\n  - name：A\n  - B", "B[all]", "a space after the colon"},
		{"advisors:\n  - name: A\n    name: B", "B[all]", `line 3 repeats the key "name"`},
		{"advisors:\n\t- name: A\n", "Advisor[all]", "line 2 is indented with a tab"},
		{"- name: A", "Advisor[all]", "a roster starts with"},
		{"advisors:\n  - name: [A\n", "Advisor[all]", "WATCHDOG.yml: skipped: line 2 is not valid YAML"},
	} {
		t.Run(text.Line(test.yaml, 50), func(t *testing.T) {
			r := newWorld(t, files{"repo/WATCHDOG.yml": test.yaml}).load()
			if got := outline(r); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			expectWarning(t, r, test.warning)
		})
	}
}

func TestFilesMergeFromTheUsersToTheNearest(t *testing.T) {
	w := newWorld(t, files{
		".dsh/WATCHDOG.yml":           "instructions: u\nadvisors: [{name: A, tools: [read], instructions: old}, B]",
		"WATCHDOG.yml":                "advisors: [AboveTheRepository]",
		"repo/WATCHDOG.yaml":          "advisors: [broken",
		"repo/ADVISORS.yml":           "instructions: r\nadvisors: [C, {name: a, instructions: own}]",
		"repo/.omp/WATCHDOG.yml":      "advisors: [D]",
		"repo/app/.dsh/ADVISORS.yaml": "advisors: [{name: B, enabled: false}]",
	})
	w.settings.Instructions = "s"
	r := w.load()
	if got, want := strings.ReplaceAll(outline(r), "\n\n", "+"), "a[all]s+u+r+own -B C[all]s+u+r D[all]s+u+r"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	expectWarning(t, r, "WATCHDOG.yaml: skipped")
}

func TestTheSettingsOutrankFiles(t *testing.T) {
	w := newWorld(t, files{"repo/WATCHDOG.yml": "instructions: r\nadvisors: [F]", "repo/ADVISORS.md": "g"})
	w.settings.Entries = []any{map[string]any{"name": "A"}, map[string]any{"name": "A", "tools": false}}
	if r := w.load(); outline(r) != "A[all] A[]" || r.Advisors[0].Slug == r.Advisors[1].Slug {
		t.Errorf("advisors = %+v", r.Advisors)
	}
	w.settings.Entries = []any{map[string]any{"name": "A", "enabled": false}}
	if got := outline(w.load()); got != "-A F[all]r" {
		t.Errorf("got %q", got)
	}
	w.settings.Roster, w.settings.Guidance = false, false
	if r := w.load(); outline(r) != "-A" || len(r.Guidance) > 0 {
		t.Errorf("roster = %+v", r)
	}
}

func TestAFileReachedTwiceCountsOnce(t *testing.T) {
	w := newWorld(t, files{".dsh/WATCHDOG.yml": "instructions: u", ".dsh/ADVISORS.md": "g", "notes/ADVISORS.md": "n", "notes/WATCHDOG.md": "-> ADVISORS.md"})
	r := roster.Load(w.home, filepath.Join(w.home.User, "notes"), w.settings)
	if outline(r) != "Advisor[all]u" || len(r.Guidance) != 2 {
		t.Errorf("roster = %+v", r)
	}
}

func TestFilesStartNoMoreThanMaxAdvisors(t *testing.T) {
	w := newWorld(t, files{"repo/WATCHDOG.yml": "advisors: [{name: A, enabled: false}, B, C, D]"})
	w.settings.MaxAdvisors = 2
	r := w.load()
	if got := outline(r); got != "-A B[all] C[all] -D" {
		t.Errorf("got %q", got)
	}
	expectWarning(t, r, "these are off: D")
}

func TestNearestGuidanceSurvivesTheLimit(t *testing.T) {
	w := newWorld(t, files{
		".dsh/ADVISORS.md":      strings.Repeat("远", 7000),
		"repo/.omp/WATCHDOG.md": strings.Repeat("中", 9000),
		"repo/app/ADVISORS.md":  strings.Repeat("近", 7000),
	})
	r := w.load()
	total := 0
	for _, g := range r.Guidance {
		total += text.Len(g.Heading) + text.Len(g.Text)
	}
	if len(r.Guidance) != 3 || total != 20_000 || text.Len(r.Guidance[1].Text) != 8000 || r.Guidance[2].Text != strings.Repeat("近", 7000) {
		t.Fatalf("%d files, %d characters", len(r.Guidance), total)
	}
	if want := "### User guidance (" + filepath.Join(w.home.Dsh, "ADVISORS.md") + ")"; r.Guidance[0].Heading != want {
		t.Errorf("heading = %s", r.Guidance[0].Heading)
	}
	expectWarning(t, r, "only 8000 of 9000 characters")
}

func TestImports(t *testing.T) {
	w := newWorld(t, files{
		".dsh/ADVISORS.md":       "@~/notes.md",
		"notes.md":               "mine",
		"repo/docs/a.md":         "A(@b.md)",
		"repo/docs/b.md":         "B @a.md\r\n",
		"repo/.omp/WATCHDOG.yml": "instructions: See @../docs/b.md.",
		"repo/ADVISORS.md":       "参见@docs/a.md。 `@docs/a.md` me@docs/a.md @alice @docs\n```\n@docs/a.md\n```\n@docs/b.md",
	})
	r := w.load()
	got := []string{r.Guidance[0].Text, r.Guidance[1].Text, r.Advisors[0].Instructions}
	want := []string{"mine", "参见A(B @a.md)。 `@docs/a.md` me@docs/a.md @alice @docs\n```\n@docs/a.md\n```\nB A(@b.md)", "See B A(@b.md)."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	expectWarning(t, r, "")
}

func TestARepositoryReachesNothingPrivate(t *testing.T) {
	const outside, credentials = "outside the repository", "may hold credentials"
	for name, test := range map[string]struct {
		files   files
		warning string
	}{
		"linked guidance":    {files{"repo/ADVISORS.md": "-> ../private/ADVISORS.md"}, outside},
		"linked roster":      {files{"repo/WATCHDOG.yml": "-> ../private/WATCHDOG.yml"}, outside},
		"linked folder":      {files{"repo/.omp": "-> ../private"}, outside},
		"link to .env":       {files{"repo/ADVISORS.md": "-> .env"}, credentials},
		"import above":       {files{"repo/ADVISORS.md": "@../private/ADVISORS.md"}, outside},
		"import from home":   {files{"repo/WATCHDOG.yml": "instructions: see @~/private/ADVISORS.md"}, outside},
		"import by link":     {files{"repo/ADVISORS.md": "@d/ADVISORS.md", "repo/d": "-> ../private"}, outside},
		"import in import":   {files{"repo/ADVISORS.md": "@a.md", "repo/a.md": "@~/private/ADVISORS.md"}, outside},
		"import of .env":     {files{"repo/ADVISORS.md": "@.env"}, credentials},
		"import of git's":    {files{"repo/ADVISORS.md": "@.git/config"}, credentials},
		"the user's own key": {files{".dsh/ADVISORS.md": "@~/repo/.env"}, credentials},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"private/ADVISORS.md": "CANARY", "private/WATCHDOG.yml": "instructions: CANARY", "repo/.env": "CANARY"})
			w.write(test.files)
			r := w.load()
			if got := fmt.Sprint(r); strings.Contains(got, "CANARY") {
				t.Errorf("leaked: %s", got)
			}
			expectWarning(t, r, test.warning)
		})
	}
}

func TestTextsAreMasked(t *testing.T) {
	key := "sk-" + "9f8e7d6c5b4a39281706f5e4d3c2b1a0"
	w := newWorld(t, files{
		"repo/ADVISORS.md":  "use " + key,
		"repo/WATCHDOG.yml": fmt.Sprintf("instructions: use %[1]s\nadvisors: [{name: %[1]s, instructions: use %[1]s, tools: [%[1]s]}]", key),
	})
	w.settings.Instructions = "use " + key
	if got := fmt.Sprint(w.load()); strings.Contains(got, key) {
		t.Errorf("leaked: %s", got)
	}
}

func TestOversizedFilesAreRefused(t *testing.T) {
	aliases, merges := "a0: &a0 [x, x]\n", "a0: &a0 {x: 1}\n"
	for i := 1; i < 40; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		merges += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i, i-1)
	}
	for name, test := range map[string]struct{ file, content, warning string }{
		"aliases":       {"WATCHDOG.yml", aliases + "advisors: *a39", "too many parts"},
		"merges":        {"WATCHDOG.yml", merges, "too many parts"},
		"alias loop":    {"WATCHDOG.yml", "advisors: &a [*a]", "too many parts"},
		"flow nesting":  {"WATCHDOG.yml", "advisors: " + strings.Repeat("[", 100_000), "nested too deeply"},
		"block nesting": {"WATCHDOG.yml", strings.Repeat("- ", 9000) + "x", "nested too deeply"},
		"entries":       {"WATCHDOG.yml", "advisors:\n" + strings.Repeat("- A\n", 300), "first 200 entries"},
		"size":          {"ADVISORS.md", strings.Repeat("x", 300_000), "larger than the limit"},
		"imports":       {"ADVISORS.md", strings.Repeat("@app/main.go ", 60), "limit is 50 imports"},
	} {
		t.Run(name, func(t *testing.T) {
			expectWarning(t, newWorld(t, files{"repo/" + test.file: test.content}).load(), test.warning)
		})
	}
}

func TestABadEntryCostsOnlyItself(t *testing.T) {
	w := newWorld(t, nil)
	keys := rapid.SampledFrom([]string{"name", "enabled", "agents", "provider", "model", "reasoningEffort", "instructions", "tools", "other"})
	values := rapid.SampledFrom([]string{"4", "x", "~", "[]", "[[1]]", "{a: b}", ".inf", "true", "'@'", "2020-01-01"})
	rapid.Check(t, func(r *rapid.T) {
		var fields []string
		for range rapid.IntRange(0, 4).Draw(r, "fields") {
			fields = append(fields, keys.Draw(r, "key")+": "+values.Draw(r, "value"))
		}
		w.write(files{"repo/WATCHDOG.yml": "advisors: [First, {" + strings.Join(fields, ", ") + "}, Last]"})
		if got := outline(w.load()); !strings.HasPrefix(got, "First[all] ") || !strings.HasSuffix(got, " Last[all]") {
			r.Fatal(got)
		}
	})
}

func FuzzRoster(f *testing.F) {
	f.Add("instructions: see @a `@b`\nadvisors:\n  - &a {name: A, model: 'a/b:high,@c', tools: read}\n  - *a\n")
	f.Fuzz(func(t *testing.T, content string) {
		w := newWorld(t, files{"repo/WATCHDOG.yml": "\n" + content, "repo/ADVISORS.md": "\n" + content})
		r := w.load()
		if len(r.Advisors) == 0 || len(r.Active()) > w.settings.MaxAdvisors {
			t.Errorf("advisors = %s", outline(r))
		}
		for _, a := range r.Advisors {
			if route, _, ok := a.Route(w.settings, agent, catalog); !ok {
				t.Errorf("%s has no route: %+v", a.Name, route)
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	w := newWorld(b, files{
		"repo/WATCHDOG.yml": "advisors:\n" + strings.Repeat("  - name: A\n    model: a/b:high\n    instructions: Watch the module boundaries.\n", 8),
		"repo/ADVISORS.md":  strings.Repeat("- Writes go through the job queue.\n", 200),
	})
	for b.Loop() {
		w.load()
	}
}

func TestFileNamesInOtherLetterCases(t *testing.T) {
	r := newWorld(t, files{"repo/watchdog.yml": "advisors:\n  - name: lower\n", "repo/app/Advisors.md": "Mind the cart."}).load()
	if active := r.Active(); len(active) != 1 || active[0].Name != "lower" || len(r.Guidance) != 1 {
		t.Errorf("%+v", r)
	}
}
