package advisor_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/advisor"
	"spotter/internal/finding"
)

const (
	note    = `{"severity":"blocker","note":"The fee is subtracted."}`
	verdict = `{"notes":[` + note + `]}`
)

func TestBlockerIsReadInAnyWrapping(t *testing.T) {
	for _, reply := range []string{
		verdict,
		"```json\n" + verdict + "\n```",
		"Here is my view: " + verdict + " I hope that helps.",
		"It calls f({a}) twice. " + verdict,
		"```js\nconst a = {b: 1}\n```\n" + verdict,
		`I would have said {"notes":[]}, but: ` + verdict,
		`{"notes":[{"severity":"blocker","note":"The fee is subtracted:\n` + "```go\\nf() {}\\n```" + `"}]}`,
		`{"notes":[` + note + `,]}`,
		`{"notes":[{"severity":"blocker","note":"The fee is subtracted.",}]}`,
		"{notes: [{severity: 'blocker', note: 'The fee is subtracted.'}]} That is all.",
		"{\"notes\":[{\"severity\":\"blocker\",\"note\":\"The fee is subtracted\nhere.\"}]}",
		`{"Notes":[{"Severity":"Blocker","Note":"The fee is subtracted."}]}`,
		`{"notes":[{"severity":"critical","message":"The fee is subtracted."}]}`,
		`{"review":` + verdict + `}`,
		`[` + note + `]`,
		`{"notes":[],"findings":[` + note + `]}`,
		`{"notes":[` + strings.Repeat(`{"severity":"nit","note":"LGTM"},`, 9) + note + `]}`,
	} {
		notes, ok := advisor.ReadVerdict(reply, false)
		if !ok || len(notes) != 1 || notes[0].Severity != finding.Blocker || !strings.HasPrefix(notes[0].Text, "The fee is subtracted") {
			t.Errorf("%s\ngave %+v, %v", reply, notes, ok)
		}
	}
}

func TestOnlyAnExplicitVerdictIsClean(t *testing.T) {
	for reply, want := range map[string]bool{
		`{"notes":[]}`: true, "All fine.\n```json\n{\"notes\": []}\n```": true, `{notes: []}`: true,
		`{"notes":[{"severity":"concern","note":"No issues found."}]}`: true, `{"notes":["没有问题"]}`: true,
		`I found nothing. {"notes":[]}`: true, "`{\"notes\":[]}`": true, `{"review": {"notes":[]}}`: true,
		`I cannot reply {"notes":[]}, since the fee is subtracted.`: false, `The fee is wrong, so not {"notes":[]}`: false,
		"{\"notes\":[]}\nBut the fee is subtracted.": false,
		"": false, "Looks good.": false, `{}`: false, `{"notes":"none"}`: false, `{"notes":[`: false,
		`{"notes":[{"severity":"blocker","no`: false, `{"notes":[{"what":"The fee is subtracted."}]}`: false,
		`Not {"notes":[]} but {"notes":[{"severity":"blocker","no`: false,
	} {
		if notes, ok := advisor.ReadVerdict(reply, false); ok != want || len(notes) > 0 {
			t.Errorf("%s\ngave %+v, %v", reply, notes, ok)
		}
	}
}

func TestCutOffReplyKeepsItsWholeNotes(t *testing.T) {
	notes, ok := advisor.ReadVerdict(`{"notes":[`+note+`,{"severity":"blocker","note":"And the tax is`, true)
	if !ok || len(notes) != 1 {
		t.Errorf("%+v, %v", notes, ok)
	}
}

func TestFloodKeepsTheGravestFew(t *testing.T) {
	var flood string
	for i := range 300 {
		flood += fmt.Sprintf(`{"severity":"nit","note":"Rename variable %d."},`, i)
	}
	notes, _ := advisor.ReadVerdict(`{"notes":[`+flood+note+`]}`, false)
	if len(notes) != 5 || notes[0].Severity != finding.Blocker {
		t.Errorf("%+v", notes)
	}
}

func TestAnyNoteSurvivesAnyProse(t *testing.T) {
	prose := rapid.StringOf(rapid.RuneFrom([]rune("ab {}[]\"':,`\n中\\")))
	rapid.Check(t, func(t *rapid.T) {
		text := "Wrong " + prose.Draw(t, "note") + " here"
		encoded, _ := json.Marshal(map[string]any{"notes": []any{map[string]string{"severity": "concern", "note": text}}})
		notes, ok := advisor.ReadVerdict(prose.Draw(t, "before")+string(encoded)+prose.Draw(t, "after"), false)
		if !ok || len(notes) != 1 || notes[0].Text != text {
			t.Fatalf("%+v, %v", notes, ok)
		}
	})
}

func FuzzReadVerdict(f *testing.F) {
	f.Add(verdict, false)
	f.Add("{notes: [{note: 'a b c d e f',}", true)
	f.Fuzz(func(t *testing.T, reply string, cutOff bool) {
		if notes, ok := advisor.ReadVerdict(reply, cutOff); len(notes) > 5 || len(notes) > 0 && !ok || ok && cutOff && len(notes) == 0 {
			t.Errorf("%+v, %v", notes, ok)
		}
	})
}
