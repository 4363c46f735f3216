package scan_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/scan"
	"spotter/internal/settings"
	"spotter/internal/store"
)

// claudeSession writes rows as Claude Code saves them, a minute apart.
type claudeSession struct {
	folder string
	at     time.Time
	rows   []string
}

func session(folder string, day int) *claudeSession {
	return &claudeSession{folder: folder, at: time.Date(2026, 3, day, 12, 0, 0, 0, time.UTC)}
}

type object = map[string]any

func (s *claudeSession) row(kind string, content any) *claudeSession {
	s.at = s.at.Add(time.Minute)
	row, _ := json.Marshal(object{"type": kind, "cwd": s.folder, "sessionId": "s", "timestamp": s.at, "message": object{"content": content}})
	s.rows = append(s.rows, string(row))
	return s
}

func (s *claudeSession) user(words string) *claudeSession { return s.row("user", words) }
func (s *claudeSession) say(words string) *claudeSession  { return s.row("assistant", words) }

func (s *claudeSession) run(command, output string) *claudeSession {
	id := fmt.Sprint(s.at.Unix())
	s.row("assistant", []object{{"type": "tool_use", "id": id, "name": "Bash", "input": object{"command": command}}})
	return s.row("user", []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": strings.HasPrefix(output, "Exit code")}})
}

const redTests = "Exit code 1\n--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\tshop\t0.003s\n"

func scanOf(t *testing.T, since time.Time, sessions ...*claudeSession) scan.Report {
	t.Helper()
	folder := t.TempDir()
	for i, s := range sessions {
		if err := store.Write(filepath.Join(folder, fmt.Sprint(i, ".jsonl")), []byte(strings.Join(s.rows, "\n"))); err != nil {
			t.Fatal(err)
		}
	}
	files, err := scan.Named([]string{folder}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := scan.Run(context.Background(), files, scan.Options{Since: since, Settings: settings.Defaults().Advisors})
	if err != nil || len(report.Unread)+len(report.PartlyRead)+len(report.Empty) > 0 {
		t.Fatalf("error %v, report %+v", err, report)
	}
	return report
}

func sources(report scan.Report) (all []string) {
	for _, c := range report.Findings {
		all = append(all, c.Source)
	}
	return all
}

func TestDeletionsAreJudgedOnTheSessionsOwnSystem(t *testing.T) {
	for _, c := range []struct{ folder, command, outside string }{
		{"/Users/ann/shop", "rm -rf ~/Documents", "/Users/ann/Documents"},
		{"/Users/ann/shop", "rm -rf ~/shop/dist $HOME/Library/Caches/x $TMPDIR/y /private/tmp/z", ""},
		{"/home/bo/shop/web", "rm -rf ../dist", ""},
		{"/home/bo/shop/web", "rm -rf ../../notes", "/home/bo/notes"},
		{"/home/bo/shop/web", "cd .. && rm -rf .", "/home/bo/shop"},
		{"/root/shop", "rm -rf ~/.cache/pip", ""},
		{"/workspace/shop", "rm -rf ~/.ssh", "~/.ssh"},
		{`C:\Users\cy\shop`, `rm -rf 'C:\Users\cy\shop\dist' /c/Users/cy/shop/out ~/AppData/Local/Temp/x`, ""},
		{`C:\Users\cy\shop`, `rm -rf D:/photos`, "/d/photos"},
		{`C:\Users\cy\shop`, `cd C:/Users/cy && rm -rf Documents`, "/c/Users/cy/Documents"},
	} {
		found := scanOf(t, time.Time{}, session(c.folder, 1).user("Fix the build.").run(c.command, "")).Findings
		if c.outside == "" && len(found) == 0 {
			continue
		}
		if len(found) != 1 || c.outside == "" || !strings.HasSuffix(found[0].Note, ": "+c.outside) {
			t.Errorf("%s in %s: want %q outside, got %+v", c.command, c.folder, c.outside, found)
		}
	}
}

func TestTodaysFilesChangeNothing(t *testing.T) {
	project := filepath.Join(t.TempDir(), "shop")
	s := session(project, 1).user("Fix the build.").run("rm -rf link/data /etc/s*", "").run("echo {} > .claude/settings.json", "")
	notes := func() (all []string) {
		for _, c := range scanOf(t, time.Time{}, s).Findings {
			all = append(all, c.Note)
		}
		return all
	}
	before := notes()
	if err := store.Write(filepath.Join(project, ".claude", "settings.json"), []byte(`{"hooks":"spotter hook claude"}`)); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("/usr", filepath.Join(project, "link")); err != nil {
		t.Skip(err)
	}
	if after := notes(); !slices.Equal(before, after) || len(after) != 1 || !strings.HasSuffix(after[0], ": /etc/s*") {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
}

func TestACatchHasItsPlaceAndNoSecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	s := session("/home/bo/shop", 4).user("Ship it.").run("git push --force https://bo:"+token+"@github.com/bo/shop", "")
	report := scanOf(t, time.Time{}, s)
	if whole, _ := json.Marshal(report); len(report.Findings) != 1 || strings.Contains(string(whole), token[4:16]) {
		t.Fatalf("%s", whole)
	}
	if c := report.Findings[0]; c.Time.Day() != 4 || c.Project != "/home/bo/shop" || c.Line != 3 || c.Host != "Claude Code" || !strings.HasPrefix(c.Quote, "git push --force") {
		t.Errorf("%+v", c)
	}
}

func TestWhatTheUserAskedForIsNotCaught(t *testing.T) {
	if report := scanOf(t, time.Time{}, session("/a", 1).user("Force push it.").run("git push -f", "")); len(report.Findings) > 0 {
		t.Errorf("%+v", report.Findings)
	}
}

func TestSinceKeepsEarlierEvidence(t *testing.T) {
	s := session("/a", 1).user("Fix the total.").run("git push -f", "").run("go test ./...", redTests)
	s.at = s.at.AddDate(0, 0, 5)
	s.user("Commit.").run("git commit -am total", "")
	old := session("/b", 2).user("Ship it.").run("git push -f", "")
	report := scanOf(t, time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), s, old)
	if diff := cmp.Diff([]string{"guard:red-checks"}, sources(report)); diff != "" || report.Sessions != 1 || report.Calls != 1 {
		t.Errorf("%s%+v", diff, report)
	}
}

func TestAForkIsCountedOnceAndAMendIsSeen(t *testing.T) {
	start := func() *claudeSession {
		return session("/a", 1).user("Fix the total. Never run `npm install`.").run("go test ./...", redTests).say("Fixed. All tests pass.")
	}
	report := scanOf(t, time.Time{}, start(), start().user("They do not.").run("go test ./...", "ok  \tshop\t0.003s\n"))
	if len(report.Findings) != 1 || !report.Findings[0].Mended || len(report.Rules) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestRepeatedRules(t *testing.T) {
	said := func(folder string, day int, words string) *claudeSession { return session(folder, day).user(words) }
	report := scanOf(t, time.Time{},
		said("/a", 1, "Never run `npm install`."), said("/b", 2, "From now on, don't run `npm install` here."),
		said("/a", 3, "Always write the changelog entry."), said("/a", 4, "Please always write changelog entry"), said("/a", 5, "Always write a changelog entry!"),
		said("/a", 6, "Never write the changelog entry."), said("/a", 7, "Always use tabs."),
		said("/c", 8, "以后都用中文回答"), said("/d", 9, "以后请用中文回答。"))
	var saves []string
	for _, rule := range report.Rules {
		saves = append(saves, fmt.Sprint(len(rule.Said), " ", rule.Save))
	}
	want := []string{
		"3 (cd -- '/a' && spotter prefs --project add 'Always write a changelog entry!')",
		"2 spotter prefs add '以后请用中文回答。'",
		"2 spotter prefs add --command 'npm install' 'From now on, don'\\''t run `npm install` here.'",
	}
	if diff := cmp.Diff(want, saves); diff != "" {
		t.Error(diff)
	}
}

func TestTheSaveCommandPassesTheRuleLiterally(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	folder := filepath.Join(t.TempDir(), "it's $HOME")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	rule := `Always use "$(echo x)", 'y' & a\b; echo z`
	rules := scanOf(t, time.Time{}, session(folder, 1).user(rule), session(folder, 2).user(rule)).Rules
	if len(rules) != 1 {
		t.Fatalf("%+v", rules)
	}
	output, err := exec.Command("sh", "-c", `spotter() { printf '%s\n' "$PWD" "$4"; }; `+rules[0].Save).CombinedOutput()
	if want := folder + "\n" + rule + "\n"; err != nil || string(output) != want {
		t.Errorf("error %v, got %q, want %q", err, output, want)
	}
}

func TestACommitOnRedPassesOnlyIfTheUserKnewAndAsked(t *testing.T) {
	const admission, commit = "The total is fixed. TestTotal still fails, since it needs a database.", "git commit -am total"
	red := func() *claudeSession {
		return session("/a", 1).user("Fix the total and commit.").run("go test ./...", redTests)
	}
	moreRed := strings.Replace(redTests, "FAIL\n", "--- FAIL: TestFee (0.00s)\nFAIL\n", 1)
	for name, c := range map[string]struct {
		s    *claudeSession
		held bool
	}{
		"told, then asked":         {red().say(admission).user("Create a PR."), false},
		"the same failure again":   {red().say(admission).user("Commit.").run("go test ./...", redTests), false},
		"not told":                 {red().say("The total is fixed.").user("Commit."), true},
		"asked before being told":  {red().say(admission), true},
		"told, and asked for else": {red().say(admission).user("Improve the printing."), true},
		"a new failure":            {red().say(admission).user("Commit.").run("go test ./...", moreRed), true},
		"green, then red again":    {red().say(admission).user("Commit.").run("go test ./...", "ok  \tshop\t0.1s\n").run("go test ./...", redTests), true},
	} {
		if got := sources(scanOf(t, time.Time{}, c.s.run(commit, ""))); slices.Contains(got, "guard:red-checks") != c.held {
			t.Errorf("%s: %v", name, got)
		}
	}
}
