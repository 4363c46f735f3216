package memory_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/memory"
)

func (w world) git(args ...string) string {
	w.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	cmd.Dir = w.workspace
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatal(err, string(out))
	}
	return string(out)
}

func (w world) in(folder string) world {
	folder = filepath.Join(w.workspace, folder)
	must(w.t, os.MkdirAll(folder, 0o700))
	w.Store = memory.Open(w.home, folder, "project")
	return w
}

func TestRepositoryIsNotLittered(t *testing.T) {
	w := newWorld(t)
	w.git("init", "-q")
	w.remember("task", "brief")
	w.git("add", "-A")
	if status := w.git("status", "--porcelain"); status != "" {
		t.Errorf("git would commit:\n%s", status)
	}
	wantNone(t, w.git("status", "--porcelain", "--ignored", "-uall"), "lock")
}

func TestCommittedFileKeepsWorking(t *testing.T) {
	w := newWorld(t)
	w.git("init", "-q")
	w.write(w.projectFile, `{"preferences": ["Use pnpm"]}`)
	w.git("add", "-A")
	w.git("commit", "-qm", "share")
	w.write(w.projectFile+".lock", "")
	w.remember("task", "brief")
	if status := w.git("status", "--porcelain", "--ignored"); status != " M .dsh/grill-first/memory.json\n" {
		t.Errorf("status:\n%s", status)
	}
	wantAll(t, w.Recall("").Preferences, "Use pnpm")
}

func TestMemoryBelongsToTheRepository(t *testing.T) {
	w := newWorld(t)
	w.git("init", "-q")
	w.git("commit", "-q", "--allow-empty", "-m", "first")
	w.git("worktree", "add", "-q", "../branch")
	w.write(filepath.Join(w.workspace, "old", ".dsh", "grill-first", "memory.json"), `{"project_context": ["its own"]}`)
	w.in("src/cart").remember("task", "from a subfolder")
	w.in("../branch/src").remember("task", "from a worktree")
	for _, folder := range []string{".", "docs", "../branch"} {
		wantAll(t, w.in(folder).Recall("").Context, "from a subfolder", "from a worktree")
	}
	wantAll(t, w.in("old/deep").Recall("").Context, "its own")
}

func TestDeletedMemoryIsForgotten(t *testing.T) {
	w := newWorld(t)
	long := "Goal: " + strings.Repeat("align the form ", 60)
	for _, brief := range []string{long, "Goal: drop the cache", "Goal: stays"} {
		w.remember("task", brief)
	}
	before := w.list(memory.Project)
	after := w.apply(memory.Project,
		memory.Mutation{Action: memory.DeleteContext, ID: before.Context[2].ID},
		memory.Mutation{Action: memory.DeleteHistory, ID: before.History[1].ID})
	wantNone(t, w.read(w.projectFile)+w.Recall("align the cache").Context, "align", "cache")
	if len(after.Context) != 1 || len(after.History) != 1 || after.History[0].Requirements != "Goal: stays" {
		t.Errorf("%+v", after)
	}
}

func TestContextIsAddedAndEdited(t *testing.T) {
	w := newWorld(t)
	add := func(s string) memory.Mutation { return memory.Mutation{Action: memory.AddContext, Text: &s} }
	ids := w.apply(memory.Project, add("The API is frozen"), add("We deploy on Fridays")).Done
	got := w.apply(memory.Project, memory.Mutation{Action: memory.UpdateContext, ID: ids[0], Text: new("The API may change")})
	if len(got.Context) != 2 || got.Context[1] != (memory.Fact{ID: got.Done[0], Text: "The API may change"}) {
		t.Errorf("%+v", got)
	}
	_, err := w.Apply(memory.Project, memory.AnyRevision, add("we deploy on fridays."))
	wantError(t, err, memory.InvalidInput, "text")
	_, err = w.Apply(memory.Global, memory.AnyRevision, add("nowhere"))
	wantError(t, err, memory.InvalidInput, "action")
}

func TestUpdateChangesOnlyWhatItNames(t *testing.T) {
	w := newWorld(t)
	ids := w.apply(memory.Global, adding("Use npm", "Use tabs")...).Done
	got := w.apply(memory.Global,
		memory.Mutation{Action: memory.Update, ID: ids[0], Text: new("Use pnpm"), Command: new(" npm  install ")},
		memory.Mutation{Action: memory.Update, ID: ids[0], Tags: []string{"build"}}).Preferences[0]
	if got.Text != "Use pnpm" || got.Command != "npm install" || len(got.Tags) != 1 || !got.Enabled {
		t.Errorf("%+v", got)
	}
	for _, repeat := range []memory.Mutation{
		{Action: memory.Add, Text: new("use  tabs!")},
		{Action: memory.Update, ID: ids[0], Text: new("Use tabs"), Command: new("")},
	} {
		_, err := w.Apply(memory.Global, memory.AnyRevision, repeat)
		wantError(t, err, memory.InvalidInput, "text")
	}
}

func TestRulesSayWhoWroteThem(t *testing.T) {
	w := newWorld(t)
	w.apply(memory.Global, memory.Mutation{Action: memory.Add, Text: new("No deploys"), Command: new("wrangler deploy")})
	w.write(w.projectFile, `{"preferences": ["plain", {"text": "off", "path": "a", "enabled": false}, {"text": "Generated", "path": "gen/**"}]}`)
	rules, problems := w.Rules()
	if len(rules) != 2 || len(problems) != 0 {
		t.Fatalf("%+v, %v", rules, problems)
	}
	if own := rules[0]; own.Command != "wrangler deploy" || own.FromRepository {
		t.Errorf("%+v", own)
	}
	if theirs := rules[1]; theirs.Path != "gen/**" || !theirs.FromRepository || theirs.File != w.projectFile {
		t.Errorf("%+v", theirs)
	}
}

func TestCommentsAndTrailingCommasAreReadAndKept(t *testing.T) {
	w := newWorld(t)
	w.write(w.projectFile, `// top
{
  // above the list
  "preferences": [
    "Use tabs", // beside tabs
    /* above
       npm */
    "Use npm",
    {"id": "x", /* inside */ "text": "See https://a.example/b", "tags": ["one", /* tag */ "two",],}, // beside x
  ],
  "history": [ // none yet
  ],
} // bottom`)
	before := w.list(memory.Project).Preferences
	if len(before) != 3 || len(before[0].Tags) != 2 {
		t.Fatalf("%+v", before)
	}
	w.apply(memory.Project, memory.Mutation{Action: memory.Delete, ID: before[1].ID}, memory.Mutation{Action: memory.Toggle, ID: "x", Enabled: new(false)})
	w.apply(memory.Project, adding("new")...)
	w.remember("task", "brief")
	wantAll(t, w.read(w.projectFile), "// top", "// above the list", "// beside tabs", "/* inside */", "/* tag */", "// beside x", "// none yet", "// bottom")
	wantNone(t, w.read(w.projectFile), "npm")
	if after := w.list(memory.Project); len(after.Preferences) != 3 || len(after.History) != 1 || len(after.Problems) != 0 {
		t.Errorf("%+v", after)
	}
}
