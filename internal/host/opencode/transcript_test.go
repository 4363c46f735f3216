package opencode

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/host/transcript"
)

func sample(t *testing.T) string {
	content, err := os.ReadFile("testdata/export.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func read(export string) (events []string, log *transcript.Log, err error) {
	log = transcript.NewLog("export.json", func(e transcript.Entry) {
		targets, _ := e.Targets()
		line := fmt.Sprint(e.Type, " ", e.Text, e.Attachments, " ", e.Tool(), targets, " ", e.Output)
		if e.Exit != nil {
			line += fmt.Sprint(" exit ", *e.Exit)
		} else if e.Error {
			line += " error"
		}
		events = append(events, strings.Join(strings.Fields(strings.ReplaceAll(line, "[]", "")), " "))
	})
	err = log.Read(strings.NewReader(export), Host{}, "OpenCode")
	return events, log, err
}

func TestReadExport(t *testing.T) {
	want := []string{
		`user Fix the "sum" test[shot.png]`, "tool edit[/project/sum.js] Edited.", "tool bash 1 failing exit 1",
		"tool bash timed out error", "tool read File not found error", "assistant Looking.", "assistant All tests pass.", "end",
	}
	for _, export := range []string{sample(t), "\uFEFF" + strings.ReplaceAll(sample(t), "\n", "\r\n")} {
		got, log, err := read(export)
		if diff := cmp.Diff(want, got); diff != "" || err != nil || log.Gap() != nil || log.Folder != "/project" {
			t.Errorf("error %v, gap %v, folder %q\n%s", err, log.Gap(), log.Folder, diff)
		}
	}
}

func TestCallsNotUnderstoodLeaveAGap(t *testing.T) {
	for old, changed := range map[string]string{
		`"command": "npm test"`:         `"redacted": "tool-input"`,
		`"filePath": "/project/sum.js"`: `"path": "/project/sum.js"`,
		`"status": "error"`:             `"phase": "error"`,
		`"tool": "edit"`:                `"name": "edit"`,
		`"type": "reasoning"`:           `"type": "call"`,
		`"role": "assistant"`:           `"role": "agent"`,
	} {
		if _, log, err := read(strings.Replace(sample(t), old, changed, 1)); err != nil || log.Gap() == nil {
			t.Errorf("with %s: error %v, gap %v", changed, err, log.Gap())
		}
	}
}

func TestAnExportThatIsNotWholeIsAnError(t *testing.T) {
	export := strings.TrimSpace(sample(t))
	for size := range len(export) {
		if _, _, err := read(export[:size]); err == nil {
			t.Fatalf("the first %d bytes were accepted", size)
		}
	}
	if _, _, err := read(export + export); err == nil {
		t.Error("a second session was passed over")
	}
}

func TestUnquoteUndoesRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringMatching(`[a"\\\n]{0,4} [a"\\\n]{0,4}[a"]`).Draw(t, "words")
		piped := rapid.SampledFrom([]string{"", "\n\"piped\""}).Draw(t, "piped")
		if got := unquote(`"` + strings.ReplaceAll(words, `"`, `\"`) + `"` + piped); got != words+piped {
			t.Fatalf("got %q", got)
		}
	})
	for _, typed := range []string{`"a" or "b"`, `"open`, `plain`} {
		if got := unquote(typed); got != typed {
			t.Errorf("%s became %s", typed, got)
		}
	}
}

func TestIndexFindsRowsOfAnyLength(t *testing.T) {
	long := strings.Repeat("x", 10_000) + "\n"
	sessions, err := index(strings.NewReader("id\texport\nses_a\t" + long + "ses_b\t{}"))
	got := map[string]string{}
	for _, s := range sessions {
		content, _ := io.ReadAll(s.Content)
		got[s.ID] = string(content)
	}
	if diff := cmp.Diff(map[string]string{"ses_a": long, "ses_b": "{}"}, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}
