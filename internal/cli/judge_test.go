package cli

import (
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	home := t.TempDir()
	for name, value := range map[string]string{"DSH_HOME": home, "SPOTTER_HOME": "", "DSH_GRILL_HOME": home, "LC_ALL": "C"} {
		t.Setenv(name, value)
	}
	const lines = "\ufeff" + `{"id":"a","text":"make it better"}` + "\r\n\n{oops\n" + `{"id":4}` + "\n" + `{"id":5,"text":"run the tests"}`
	for _, step := range []struct {
		line string
		want []string
	}{
		{"judge make it better", []string{"ask  score", "should be different afterwards", "missing: goal, scope"}},
		{"judge --json run the tests", []string{`"verdict": "go"`, `"sure": true`, `"kind": "task"`}},
		{"judge --intensity Grill set the port to 8080 in app.yml", []string{"ask  score", "missing: acceptance"}},
		{"judge --intensity harsh x", []string{`error: --intensity is "harsh"`}},
		{"judge", []string{"error: give a message"}},
		{"judge --jsonl x", []string{"error: give a message"}},
		{"judge --jsonl", []string{`{"id":"a","verdict":"ask"`, "line 3:", `line 4: the field "text"`, `{"id":5,"verdict":"go"`, "exit code 2"}},
		{"config set bypassKeywords yolo", nil},
		{"judge --json yolo", []string{`"kind": "skip"`}},
	} {
		var out strings.Builder
		cmd := rootCommand()
		cmd.SetIn(strings.NewReader(lines))
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		cmd.SetArgs(strings.Fields(step.line))
		if err := cmd.Execute(); err != nil {
			out.WriteString("error: " + err.Error())
		}
		for _, want := range step.want {
			if !strings.Contains(out.String(), want) {
				t.Errorf("spotter %s: want %q in\n%s", step.line, want, out.String())
			}
		}
	}
}
