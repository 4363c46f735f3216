package settings_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/settings"
	"spotter/internal/store"
)

type values = map[string]any

func saved(t testing.TB, home store.Home, section settings.Section) string {
	t.Helper()
	data, err := os.ReadFile(settings.Path(home, section))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSaveTouchesOnlyItsKeys(t *testing.T) {
	for _, test := range []struct {
		name    string
		section settings.Section
		before  string
		edit    settings.Edit
		after   string
	}{
		{"new file", advisors, "", settings.Edit{Set: values{"enabled": "no", "toolRounds": "3"}},
			"{\n  \"enabled\": false,\n  \"toolRounds\": 3\n}\n"},
		{"new versioned file", clarify, "", settings.Edit{Set: values{"gateMode": "ASK"}},
			"{\n  \"version\": 1,\n  \"clarify\": {\n    \"gateMode\": \"ask\"\n  }\n}\n"},
		{"unknown keys and comments", advisors, "{\n  \"z\": 12345678901234567890, // why\n  \"Model\": \"a\" // cheap\n}\n", settings.Edit{Set: values{"model": "b", "checks": false}},
			"{\n  \"z\": 12345678901234567890, // why\n  \"Model\": \"b\", // cheap\n  \"checks\": false\n}\n"},
		{"reset", advisors, "{\n  \"z\": 1, // why\n  \"model\": \"a\",\n  \"y\": 2,\n  \"MODEL\": \"b\"\n}\n", settings.Edit{Reset: []string{"model"}},
			"{\n  \"z\": 1, // why\n  \"y\": 2\n}\n"},
	} {
		home := homeWith(t, test.section, test.before)
		if err := settings.Save(home, test.section, test.edit); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(test.after, saved(t, home, test.section)); diff != "" {
			t.Errorf("%s:\n%s", test.name, diff)
		}
	}
}

func TestSaveRefusesTheWholeEdit(t *testing.T) {
	home := homeWith(t, clarify, "{}")
	err := settings.Save(home, clarify, settings.Edit{Set: values{"gateMode": "ask", "maxRounds": 11, "intensity": "x", "nothing": 1}})
	faults, _ := errors.AsType[settings.FieldErrors](err)
	if got := slices.Sorted(maps.Keys(faults)); !slices.Equal(got, []string{"intensity", "maxRounds", "nothing"}) {
		t.Errorf("faults = %v", err)
	}
	if got := saved(t, home, clarify); got != "{}" {
		t.Errorf("file = %s", got)
	}
}

func TestSaveKeepsAFileInAnotherEncoding(t *testing.T) {
	const gbk = "{\"instructions\": \"\xb0\xb2\xc8\xab\"}"
	home := homeWith(t, advisors, gbk)
	expectProblem(t, settings.Load(home, settings.Rows{}).Problems, "UTF-8")
	if err := settings.Save(home, advisors, settings.Edit{Set: values{"model": "m"}}); err == nil || saved(t, home, advisors) != gbk {
		t.Errorf("the text was lost: %v", err)
	}
}

func TestTwoPagesConflict(t *testing.T) {
	home := newHome(t)
	r := settings.Load(home, settings.Rows{})
	save := func(section settings.Section) error {
		return settings.Save(home, section, settings.Edit{Set: values{"enabled": false}, Revision: r.View(section).Revision})
	}
	if err := errors.Join(save(advisors), save(clarify)); err != nil {
		t.Fatal(err)
	}
	if err := save(advisors); !errors.Is(err, settings.ErrConflict) {
		t.Errorf("error = %v", err)
	}
}

func TestThePageTakesNoPathOrEndpoint(t *testing.T) {
	home := newHome(t)
	fromPage := func(section settings.Section, name string, value any) error {
		return settings.Save(home, section, settings.Edit{Set: values{name: value}, FromPage: true})
	}
	logs := filepath.Join(home.Spotter, "logs")
	for _, path := range []string{"../settings.json", filepath.Join(home.User, ".bashrc"), "a/b", `a\b`, "..", ".", "~/x", "a\nb", logs + "/../x"} {
		if fromPage(advisors, "DebugLog", path) == nil {
			t.Errorf("%q was accepted", path)
		}
	}
	if fromPage(direct, "providers", values{}) == nil || fromPage(advisors, "advisors", []any{}) == nil {
		t.Error("a setting that is for files only was accepted")
	}
	want := filepath.Join(logs, "debug.jsonl")
	for _, name := range []string{"debug.jsonl", want} {
		if err := fromPage(advisors, "debugLog", name); err != nil {
			t.Fatal(err)
		}
		if got := settings.Load(home, settings.Rows{}).Advisors.DebugLog; got != want {
			t.Errorf("debugLog = %s", got)
		}
	}
}

func TestSaveFollowsALink(t *testing.T) {
	home := newHome(t)
	link := settings.Path(home, advisors)
	if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink("../../dotfiles.json", link)); err != nil {
		t.Skip(err)
	}
	for _, model := range []string{"first", "second"} { // The first save finds the link dangling.
		if err := settings.Save(home, advisors, settings.Edit{Set: values{"model": model}}); err != nil {
			t.Fatal(err)
		}
		if data, _ := os.ReadFile(filepath.Join(home.User, "dotfiles.json")); !strings.Contains(string(data), model) {
			t.Errorf("the link's target holds %q", data)
		}
	}
}

func TestConcurrentSavesLoseNothing(t *testing.T) {
	home := newHome(t)
	names := []string{"immuneTurns", "toolRounds", "maxAdvisors", "maxSessionTokens", "maxReviewsPerMessage", "reviewTimeoutSeconds"}
	var savers sync.WaitGroup
	for _, name := range names {
		savers.Go(func() {
			if err := settings.Save(home, advisors, settings.Edit{Set: values{name: 42}}); err != nil {
				t.Error(err)
			}
		})
	}
	savers.Wait()
	if got := strings.Count(saved(t, home, advisors), "42"); got != len(names) {
		t.Errorf("%d of %d values were kept", got, len(names))
	}
}

// Other programs read these files too, so plain JSON has to stay plain.
func TestAnyEditsLeavePlainJSONWithTheLastValues(t *testing.T) {
	home := newHome(t)
	rapid.Check(t, func(r *rapid.T) {
		start := rapid.SampledFrom([]string{"", "{}", "{ }", `{"x":1}`, "{\"x\" : 1 ,\n\"model\":\"\" }", `{"model":"","x":1}`}).Draw(r, "start")
		write(t, settings.Path(home, advisors), start)
		want := values{"model": "", "provider": "", "instructions": ""}
		for range rapid.IntRange(1, 3).Draw(r, "edits") {
			name := rapid.SampledFrom([]string{"model", "provider", "instructions"}).Draw(r, "name")
			want[name] = rapid.SampledFrom([]string{"", "a", `"}, //`, "中\n文"}).Draw(r, "value")
			edit := settings.Edit{Set: values{name: want[name]}}
			if want[name] == "" {
				edit = settings.Edit{Reset: []string{name}}
			}
			if err := settings.Save(home, advisors, edit); err != nil {
				r.Fatal(err)
			}
		}
		a, content := settings.Load(home, settings.Rows{}).Advisors, saved(t, home, advisors)
		if !maps.Equal(want, values{"model": a.Model, "provider": a.Provider, "instructions": a.Instructions}) || content != "" && !json.Valid([]byte(content)) {
			r.Fatalf("want %v in\n%s", want, content)
		}
	})
}

func FuzzFile(f *testing.F) {
	f.Add(`{"clarify": {"maxRounds": "2", /* c */ "gateMode": 1,}, "Clarify": null} // end`)
	f.Add(`{"direct": {"providers": {"a": {"api": "x"}}}}`)
	f.Fuzz(func(t *testing.T, content string) {
		home := homeWith(t, clarify, content)
		err := settings.Save(home, clarify, settings.Edit{Set: values{"maxRounds": 7}, Reset: []string{"gateMode"}})
		c := settings.Load(home, settings.Rows{}).Clarify
		if err == nil && (c.MaxRounds != 7 || c.GateMode != "warn") || err != nil && saved(t, home, clarify) != content {
			t.Errorf("error %v, settings %+v", err, c)
		}
	})
}

func TestANumberIsSavedWithAnySeparatorOfThousands(t *testing.T) {
	for _, typed := range []string{"500.000", "500,000", "500 000", "500'000", "500_000", "５００．０００", "500000.0"} {
		home := newHome(t)
		if err := settings.Save(home, advisors, settings.Edit{Set: values{"maxSessionTokens": typed}}); err != nil {
			t.Fatal(err)
		}
		if got := settings.Load(home, settings.Rows{}).Advisors.MaxSessionTokens; got != 500_000 {
			t.Errorf("%q was saved as %d", typed, got)
		}
	}
}
