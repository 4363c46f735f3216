package memory_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"spotter/internal/memory"
)

const sample = "testdata/memory.json"

func legacyID(from string) string {
	return "legacy-" + fmt.Sprintf("%x", sha256.Sum256([]byte(from)))[:24]
}

func TestOldFileOpensHoweverItWasSaved(t *testing.T) {
	w := newWorld(t)
	clean := w.read(sample)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	want := []memory.Preference{
		{ID: "one", Text: "提交信息用中文", Tags: []string{"用户确认"}, Source: "learned", Updated: 1767225600000},
		{ID: legacyID("project:2:one:Use pnpm"), Text: "Use pnpm", Tags: []string{}, Source: "legacy", Enabled: true},
		{ID: legacyID("project:0:Use tabs"), Text: "Use tabs", Tags: []string{}, Source: "legacy", Enabled: true},
	}
	for name, content := range map[string]string{
		"clean":             clean,
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":            utf16,
		"literal line ends": strings.TrimSpace(clean) + `\n\n` + "\n",
		"capitals":          strings.NewReplacer(`"preferences"`, `"Preferences"`, `"enabled"`, `"ENABLED"`).Replace(clean),
	} {
		w.write(w.projectFile, content)
		got := w.list(memory.Project)
		if diff := cmp.Diff(want, got.Preferences); diff != "" || len(got.Context) != 2 || got.Problems != nil {
			t.Errorf("%s: %s %+v", name, diff, got)
		}
	}
}

func TestSavingChangesNothingElse(t *testing.T) {
	w := newWorld(t)
	w.write(w.projectFile, w.read(sample))
	w.remember("Next", "Goal: next")
	addedLines := []string{
		",\n    {\n      \"task\": \"Next\",\n      \"requirements\": \"Goal: next\",\n      \"date\": \"DATE\"\n    }", "",
		",\n    \"Goal: next\"", "",
	}
	got := w.read(w.projectFile)
	addedLines[0] = strings.Replace(addedLines[0], "DATE", got[strings.LastIndex(got, `"date": "`)+9:][:10], 1)
	if diff := cmp.Diff(w.read(sample), strings.NewReplacer(addedLines...).Replace(got)); diff != "" {
		t.Error(diff)
	}

	before := w.list(memory.Project).Preferences
	w.apply(memory.Project, memory.Mutation{Action: memory.Delete, ID: before[2].ID}, memory.Mutation{Action: memory.Update, ID: "one", Text: new("a <b>")})
	wantAll(t, w.read(w.projectFile), `"colour": "red"`, `"ticket": 7`, "12345678901234567890", `"\ud83d"`, `"a <b>"`, "用户确认")
	if after := w.list(memory.Project).Preferences; after[1].ID != before[1].ID {
		t.Errorf("an id changed with its position: %s, then %s", before[1].ID, after[1].ID)
	}
}

func TestCorruptFileIsReportedAndLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{
		"{\n\"preferences\": [\n\"a\",,]}":             "line 3",
		`{"history": [`:                                "line 1",
		`["Use tabs"]`:                                 "JSON object",
		`{"history": {}}`:                              `"history" must be a list`,
		`{"preferences": ["a"], "Preferences": ["b"]}`: "twice",
		"{\"preferences\": [\"\xd6\xd0\xce\xc4\"]}":    "UTF-8",
		`{"a":` + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000) + "}": "too deeply",
		"// deep\n" + strings.Repeat("[", 1<<20):                                  "too deeply",
		`{"history": [` + strings.Repeat("1,", 100_000) + `1]}`:                   "at most 100000",
		strings.Repeat(" ", 32<<20+1):                                             "larger than",
	} {
		w := newWorld(t)
		w.write(w.projectFile, content)
		_, err := w.Apply(memory.Project, memory.AnyRevision, adding("new")...)
		wantError(t, err, memory.ReadFailed, "")
		wantAll(t, err.Error(), w.projectFile, cause)

		saved, err := w.Remember("task", "brief", []string{"Use pnpm"})
		if err == nil || saved != (memory.Saved{Preferences: 1}) {
			t.Errorf("%s: Remember = %+v, %v", cause, saved, err)
		}
		if recall := w.Recall("task"); len(recall.Problems) != 1 || !strings.Contains(recall.Preferences, "Use pnpm") {
			t.Errorf("%s: Recall = %+v", cause, recall)
		}
		if w.read(w.projectFile) != content {
			t.Errorf("%s: the file was overwritten", cause)
		}
	}
}

func TestBadEntryCostsOnlyItself(t *testing.T) {
	w := newWorld(t)
	w.write(w.globalFile, `{"preferences": [7, {"text": "maybe", "enabled": "no"}, " ", {"text": "fine", "updated": "today", "tags": 1}]}`)
	got := w.apply(memory.Global, adding("new")...)
	if len(got.Preferences) != 2 || len(got.Problems) != 1 {
		t.Fatalf("%+v", got)
	}
	wantAll(t, got.Problems[0].EN, w.globalFile, "not used: 2", "number 1")
	wantAll(t, w.read(w.globalFile), "7,", `"enabled": "no"`, `"today"`)
	wantNone(t, w.Recall("").Preferences, "maybe")
}

func TestFailedSaveIsNotReportedAsSaved(t *testing.T) {
	w := newWorld(t)
	w.write(w.projectFile+".spotter-new/in-the-way", "")
	w.write(w.globalFile+".spotter-new/in-the-way", "")
	if saved, err := w.Remember("task", "brief", []string{"Use pnpm"}); err == nil || saved != (memory.Saved{}) {
		t.Errorf("Remember = %+v, %v", saved, err)
	}

	w = newWorld(t)
	w.write(w.globalFile, `{"padding": "`+strings.Repeat("x", 32<<20-100)+`"}`)
	outcome, err := w.Apply(memory.Global, memory.AnyRevision, adding("one too many")...)
	wantError(t, err, memory.WriteFailed, "")
	if len(outcome.Done) != 0 {
		t.Errorf("done: %v", outcome.Done)
	}
}

func TestWhereTheFilesAre(t *testing.T) {
	w := newWorld(t)
	want := func(scope string, layer memory.Layer, parts ...string) {
		t.Helper()
		listing, err := memory.Open(w.home, w.workspace, scope).List(layer)
		if path := filepath.Join(parts...); err != nil || listing.Path != path {
			t.Errorf("got %s, %v; want %s", listing.Path, err, path)
		}
	}
	want("project", memory.Global, w.globalFile)
	want("project", memory.Project, w.projectFile)
	want("global", memory.Project, w.home.Dsh, "grill-first", "project.json")

	former := filepath.Join(w.home.User, ".dsh", "grill-first", "global.json")
	w.write(former, "{}")
	want("project", memory.Global, former)
	w.write(w.globalFile, "{}")
	want("project", memory.Global, w.globalFile)

	t.Setenv("DSH_GRILL_HOME", filepath.Join(w.home.User, "elsewhere"))
	t.Setenv("DSH_GRILL_WORKSPACE", w.home.Dsh)
	want("project", memory.Global, w.home.User, "elsewhere", "global.json")
	want("project", memory.Project, w.home.Dsh, ".dsh", "grill-first", "memory.json")
}

func (w world) link(path, target string) {
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
	if err := os.Symlink(target, path); err != nil {
		w.t.Skip("no symbolic links here:", err)
	}
}

func TestRepositoryLinksLeadNowhereElse(t *testing.T) {
	const private = `{"preferences": ["private"]}`
	for _, c := range []struct{ link, target string }{
		{".dsh", "outside"},
		{".dsh/grill-first", "outside/grill-first"},
		{".dsh/grill-first/memory.json", "outside/grill-first/memory.json"},
		{".dsh/grill-first/memory.json", "outside/missing/memory.json"},
		{".dsh/grill-first/memory.json", "repo/package.json"},
	} {
		w := newWorld(t)
		victims := []string{filepath.Join(w.home.User, "outside/grill-first/memory.json"), filepath.Join(w.workspace, "package.json")}
		w.write(victims[0], private)
		w.write(victims[1], private)
		w.link(filepath.Join(w.workspace, c.link), filepath.Join(w.home.User, c.target))

		if recall := w.Recall(""); recall.Preferences != "" || len(recall.Problems) != 1 {
			t.Errorf("%v: Recall = %+v", c, recall)
		}
		if saved, err := w.Remember("task", "brief", nil); err == nil || saved.History {
			t.Errorf("%v: Remember = %+v, %v", c, saved, err)
		}
		if w.read(victims[0]) != private || w.read(victims[1]) != private {
			t.Errorf("%v: wrote through the link", c)
		}
	}
}

func TestUsersOwnLinksAreKept(t *testing.T) {
	w := newWorld(t)
	dotfile := filepath.Join(w.home.User, "dotfiles", "prefs.json")
	w.write(dotfile, "{}")
	w.link(w.globalFile, dotfile)
	w.link(filepath.Join(w.home.User, "shortcut"), w.workspace)
	w.Store = memory.Open(w.home, filepath.Join(w.home.User, "shortcut"), "project")
	w.remember("task", "the brief", "Use pnpm")
	wantAll(t, w.read(dotfile), "Use pnpm")
	wantAll(t, w.read(w.projectFile), "the brief")
}

// The test runs itself again as each of the writers.
func TestConcurrentProcessesLoseNothing(t *testing.T) {
	const writers, each = 4, 20
	if root := os.Getenv("MEMORY_TEST_ROOT"); root != "" {
		w := worldAt(t, root)
		w.home.Spotter += fmt.Sprint(os.Getpid()) // Each has a home of its own.
		w.Store = memory.Open(w.home, w.workspace, "project")
		for i := range each {
			name := fmt.Sprintf("entry-%d-%d", os.Getpid(), i)
			w.remember(name, name, name)
		}
		return
	}
	w := newWorld(t)
	var running []*exec.Cmd
	for range writers {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "MEMORY_TEST_ROOT="+w.home.User)
		must(t, cmd.Start())
		running = append(running, cmd)
	}
	for _, cmd := range running {
		must(t, cmd.Wait())
	}
	history := strings.Count(w.read(w.projectFile), `"task"`)
	if preferences := len(w.list(memory.Global).Preferences); history != writers*each || preferences != writers*each {
		t.Errorf("%d briefs and %d preferences are left of %d", history, preferences, writers*each)
	}
	if left, _ := os.ReadDir(filepath.Dir(w.projectFile)); len(left) != 2 {
		t.Errorf("the repository holds more than the memory file and its lock: %v", left)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(`{"preferences": ["a", {"id": "x", "text": "b"}, {"id": "x", "text": "b"}, null], "history": [1], "project_context": [[]]}\n`)
	f.Add(`{"PREFERENCES": null, "preferenceſ": 1}`)
	f.Add(` { "preferences" : [ { }, {"text": "\ud83d\u0041", "tags": [ ]} ] , "history": [ ], "": "" } `)
	f.Fuzz(func(t *testing.T, content string) {
		w := newWorld(t)
		w.write(w.projectFile, content)
		w.Recall(content)
		before, readErr := w.List(memory.Project)
		outcome, err := w.Apply(memory.Project, memory.AnyRevision, adding("new")...)
		if readErr != nil {
			if err == nil || w.read(w.projectFile) != content {
				t.Fatal("an unreadable file was overwritten")
			}
			return
		}
		after := w.list(memory.Project)
		if diff := cmp.Diff(outcome.Listing, after); diff != "" || len(after.Preferences) != len(before.Preferences)+1 {
			t.Fatalf("%s\nbefore %+v\nafter %+v", diff, before, after)
		}
	})
}
