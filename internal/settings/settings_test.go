package settings_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	advisors = settings.AdvisorsSection
	clarify  = settings.ClarifySection
	direct   = settings.DirectSection
)

func newHome(t testing.TB) store.Home {
	user := t.TempDir()
	return store.Home{User: user, Dsh: filepath.Join(user, ".dsh"), Spotter: filepath.Join(user, ".dsh", "spotter")}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func homeWith(t testing.TB, section settings.Section, content string) store.Home {
	home := newHome(t)
	write(t, settings.Path(home, section), content)
	return home
}

func utf16File(s string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(s)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

// expectProblem wants one problem that has the given text, or none for "".
func expectProblem(t *testing.T, problems []text.Phrase, want string) {
	t.Helper()
	if want == "" && len(problems) == 0 || want != "" && len(problems) == 1 && strings.Contains(problems[0].EN, want) {
		return
	}
	t.Errorf("problems = %q, want %q", problems, want)
}

func TestEveryDeclarationIsWhole(t *testing.T) {
	for _, group := range settings.Declarations() {
		for _, s := range group.Settings {
			if s.Label.EN == "" || s.Label.ZH == "" || s.Help.EN == "" || s.Help.ZH == "" {
				t.Errorf("%s lacks a label or help", s.Key())
			}
			home := newHome(t)
			value, _ := literal(s.Default)
			var edit settings.Edit
			if err := json.Unmarshal([]byte(`{"set":{"`+s.Name+`":`+value+`}}`), &edit); err != nil {
				t.Fatal(err)
			}
			if err := settings.Save(home, s.Section, edit); err != nil {
				t.Errorf("%s refuses its own default: %v", s.Key(), err)
			}
			if diff := cmp.Diff(settings.Defaults(), settings.Load(home, settings.Rows{}).Values); diff != "" {
				t.Errorf("saving the default of %s changed something:\n%s", s.Key(), diff)
			}
		}
	}
}

func TestLayers(t *testing.T) {
	home := homeWith(t, advisors, `{"model": "", "toolRounds": 5, "enabled": true, "immuneTurns": "soon"}`)
	row := settings.Row{Config: map[string]any{"model": "m", "provider": "p", "toolRounds": 1.0, "immuneTurns": 7.0}}
	view := settings.Load(home, settings.Rows{Advisors: row}).View(advisors)
	for name, want := range map[string][2]any{
		"model":       {"", settings.FromFile},
		"toolRounds":  {5, settings.FromFile},
		"provider":    {"p", settings.FromRow},
		"immuneTurns": {7, settings.FromRow},
		"checks":      {true, settings.FromDefault},
	} {
		if got := [2]any{view.Values[name], view.Origins[name]}; got != want {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
	if r := settings.Load(home, settings.Rows{Advisors: settings.Row{Disabled: true}}); r.Advisors.Enabled || !r.Clarify.Enabled {
		t.Errorf("a disabled row must turn off its own section alone: %+v", r.Values)
	}
}

func TestValuesAreReadAsMeant(t *testing.T) {
	for _, test := range []struct {
		section       settings.Section
		member, name  string
		want, problem any
	}{
		{advisors, `"enabled": "false"`, "enabled", false, ""},
		{advisors, `"Enabled": " No "`, "enabled", false, ""},
		{advisors, `"enabled": 0`, "enabled", false, ""},
		{advisors, `"enabled": null`, "enabled", true, ""},
		{advisors, `"enabled": "maybe"`, "enabled", true, `config.json: enabled must be true or false, not "maybe"`},
		{advisors, `"tool_rounds": "3"`, "toolRounds", 3, ""},
		{advisors, `"toolRounds": "３"`, "toolRounds", 3, ""},
		{advisors, `"toolRounds": 0`, "toolRounds", 0, ""},
		{advisors, `"toolRounds": ""`, "toolRounds", 2, ""},
		{advisors, `"toolRounds": "NaN"`, "toolRounds", 2, "must be a number"},
		{advisors, `"toolRounds": "1,5"`, "toolRounds", 2, "must be a number"},
		{advisors, `"toolRounds": 1e30`, "toolRounds", 1<<31 - 1, ""},
		{advisors, `"maxTranscriptChars": "24,000"`, "maxTranscriptChars", 24000, ""},
		{advisors, `"maxTranscriptChars": 10`, "maxTranscriptChars", 2000, "at least 2000, not 10; 2000 is used"},
		{advisors, `"model": 4`, "model", "", "model must be text, not 4"},
		{advisors, `"instructions": ["a", "b"]`, "instructions", "a\nb", ""},
		{advisors, `"imuneTurns": 1`, "immuneTurns", 3, "did you mean advisors.immuneTurns?"},
		{advisors, `"gateMode": "strict"`, "enabled", true, "spotter config set clarify.gateMode"},
		{clarify, `"gateMode": "STRICT"`, "gateMode", "strict", ""},
		{clarify, `"gateMode": false`, "gateMode", "off", ""},
		{clarify, `"gateMode": "hard"`, "gateMode", "warn", "one of off, warn, ask, strict"},
		{clarify, `"maxRounds": 99`, "maxRounds", 10, "from 1 to 10"},
		{clarify, `"bypassKeywords": "go，just do it\nnow"`, "bypassKeywords", []string{"go", "just do it", "now"}, ""},
		{clarify, `"bypassKeywords": []`, "bypassKeywords", settings.Defaults().Clarify.BypassKeywords, ""},
		{clarify, `"changeTools": ["` + strings.Repeat("x", 201) + `"]`, "changeTools", []string{}, "at most 200"},
	} {
		t.Run(text.Head(test.member, 40), func(t *testing.T) {
			content := "{" + test.member + "}"
			if test.section != advisors {
				content = `{"clarify": ` + content + "}"
			}
			r := settings.Load(homeWith(t, test.section, content), settings.Rows{})
			if diff := cmp.Diff(test.want, r.View(test.section).Values[test.name]); diff != "" {
				t.Error(diff)
			}
			expectProblem(t, r.Problems, test.problem.(string))
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const content = "{\n  \"enabled\": false,\n  \"instructions\": \"安全\"\n}\n"
	for name, content := range map[string]string{
		"BOM":      "\ufeff" + content,
		"CRLF":     strings.ReplaceAll(content, "\n", "\r\n"),
		"UTF-16":   utf16File(content),
		"comments": "// mine\n{\"enabled\": false, /* for now */ \"instructions\": \"安全\",} // end",
	} {
		r := settings.Load(homeWith(t, advisors, content), settings.Rows{})
		if r.Advisors.Enabled || r.Advisors.Instructions != "安全" || len(r.Problems) > 0 {
			t.Errorf("%s: %+v, %v", name, r.Advisors, r.Problems)
		}
	}
}

func TestUnreadableFileIsReportedAndKept(t *testing.T) {
	for _, test := range []struct {
		section       settings.Section
		content, want string
	}{
		{advisors, "{\n\"enabled\": false,", "config.json is corrupt and was left as it is: line 3"},
		{advisors, `[]`, "must hold keys"},
		{advisors, strings.Repeat("[", 500_000), "nested too deeply"},
		{advisors, strings.Repeat(" ", 2<<20), "larger than the limit"},
		{clarify, `{"version": 2}`, "needs a newer Spotter"},
		{clarify, `{"clarify": "strict"}`, "clarify: must hold keys"},
	} {
		home := homeWith(t, test.section, test.content)
		r := settings.Load(home, settings.Rows{})
		expectProblem(t, r.Problems, test.want)
		if (r.AdvisorsErr != nil) != (test.section == advisors) || (r.ClarifyErr != nil) != (test.section == clarify) {
			t.Errorf("%s: errors are %v and %v", test.want, r.AdvisorsErr, r.ClarifyErr)
		}
		err := settings.Save(home, test.section, settings.Edit{Set: map[string]any{"enabled": true}})
		if err == nil || saved(t, home, test.section) != test.content {
			t.Errorf("%s: the file was rewritten", test.want)
		}
	}
}

func TestAnyFaultInDirectStopsItsUse(t *testing.T) {
	key := "sk-" + strings.Repeat("a1", 16)
	for _, content := range []string{
		`{"direct": {"baseURL": "http://localhost"}}`,
		`{"direct": {"providers": {"local": {"baseURL": "localhost:11434"}}}}`,
		`{"direct": {"endpoint": "http://localhost"}}`,
		`{"direct": {"providers": {"local": {"apiKeyEnv": "` + key + `"}}}}`,
		`{"direct": {"providers": {"openai": {"baseURI": "http://localhost"}}}}`,
		`{"direkt": {"baseURL": "http://localhost"}}`,
		`{"baseURL": "http://localhost"}`,
		`{"direct": {"baseURL": "http://localhost"`,
	} {
		err := settings.Load(homeWith(t, direct, content), settings.Rows{}).Direct.Err
		if err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("%s: error = %v", content, err)
		}
	}
	got := settings.Load(homeWith(t, direct, `{"direct": {"providers": {"local": {"base_url": "http://localhost"}}}}`), settings.Rows{}).Direct
	if want := (settings.Endpoint{BaseURL: "http://localhost"}); got.Err != nil || got.Providers["local"] != want {
		t.Errorf("direct = %+v", got)
	}
}

func TestReadRows(t *testing.T) {
	home := newHome(t)
	write(t, filepath.Join(home.Dsh, "profiles", "web", "cordis.patch.yml"), `
- id: advisors
  config: {toolRounds: 9}
- id: dsh-grill-first
  name: dsh-grill-first
  config:
    gateMode: strict
    intensity: !!js process.env.INTENSITY
`)
	write(t, filepath.Join(home.Dsh, "cordis.patch.yml"), "- {id: advisors, disabled: true, config: {model: m}}\n- id: other\n  config: [1]\n")
	rows, problems, err := settings.ReadRows(home, "web")
	if err != nil || len(problems) > 0 {
		t.Fatal(problems, err)
	}
	r := settings.Load(home, rows)
	want := settings.Defaults()
	want.Advisors.Enabled, want.Advisors.Model, want.Clarify.GateMode = false, "m", "strict"
	if diff := cmp.Diff(want, r.Values); diff != "" {
		t.Error(diff)
	}
	expectProblem(t, r.Problems, "")

	if _, _, err := settings.ReadRows(home, "wbe"); err == nil {
		t.Error("a missing profile must be an error")
	}
	write(t, filepath.Join(home.Dsh, "cordis.patch.yml"), "- id: [\n")
	_, problems, _ = settings.ReadRows(home, "")
	expectProblem(t, problems, "is not valid YAML")
}

func BenchmarkLoad(b *testing.B) {
	home := homeWith(b, advisors, `{"enabled": true, "provider": "deepseek", "toolRounds": 1}`)
	write(b, settings.Path(home, clarify), `{"version": 1, "clarify": {"gateMode": "strict"}}`)
	for b.Loop() {
		settings.Load(home, settings.Rows{})
	}
}

func TestEveryUnknownKeyInAFileIsReported(t *testing.T) {
	for _, c := range []struct {
		section       settings.Section
		content, want string
	}{
		{advisors, `{"disabled": true}`, "advisors.enabled false"},
		{advisors, `{"$schema": "x", "_comment": "mine", "banana": 1}`, `no setting "banana"`},
		{clarify, `{"version": 1, "disabled": true}`, "turns nothing off"},
		{clarify, `{"clarify": {"banana": 1}}`, `no setting "banana"`},
		{clarify, `{"advisors": {"enabled": false}}`, "their own file"},
	} {
		home := homeWith(t, c.section, c.content)
		r := settings.Load(home, settings.Rows{})
		if len(r.Problems) != 1 || !strings.Contains(r.Problems[0].EN, c.want) || !strings.Contains(r.Problems[0].EN, settings.Path(home, c.section)) {
			t.Errorf("%s: %v", c.content, r.Problems)
		}
		if r.Direct.Err != nil {
			t.Errorf("%s stops reviews: %v", c.content, r.Direct.Err)
		}
	}
}
