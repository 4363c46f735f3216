package session_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"spotter/internal/session"
)

func TestReadPlain(t *testing.T) {
	const (
		user = `{"type":"user","text":"修好它"}`
		tool = `{"type":"tool","name":"bash","args":{"command":"go test"},"output":"FAIL","exit":1}`
	)
	want := []session.Event{
		{Type: session.User, Text: "修好它"},
		{Type: session.Tool, Call: session.Call{Name: "bash", Args: map[string]any{"command": "go test"}}, Output: "FAIL", Exit: new(1)},
	}
	for name, content := range map[string]string{
		"clean":          user + "\n" + tool,
		"Windows":        "\ufeff" + user + "\r\n\r\n" + tool + "\r\n",
		"title":          "# Monday\n```jsonl\n" + user + "\n" + tool + "\n```",
		"unknown rows":   `{"type":"usage","text":7}` + "\n" + user + "\n" + `{"type":3}` + "\n{}\n" + tool,
		"unknown fields": `{"type":"user","text":"修好它","at":1,"exit":"never"}` + "\n" + tool,
		"other spelling": user + "\n" + `{"Type":"TOOL","Name":"bash","args":"{\"command\":\"go test\"}","output":"FAIL","exit":"1","error":null}`,
	} {
		got, err := session.ReadPlain("s.jsonl", strings.NewReader(content))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestReadPlainNamesTheFault(t *testing.T) {
	for content, want := range map[string]string{
		"":                                      "s.jsonl holds no session",
		`{"role":"user"}`:                       "s.jsonl holds no session",
		"{\"type\":\"end\"}\n\n{\"type\":\"us":  "s.jsonl, line 3: not a whole JSON object",
		`[{"type":"end"}]`:                      "line 1: each line must be one JSON object",
		`{"type":"user","text":["a"]}`:          `field "text" cannot be a JSON array`,
		`{"type":"tool"}`:                       `field "name" is missing`,
		`{"type":"tool","name":"a","args":[1]}`: "args: must hold keys",
		`{"exit":"x","type":"tool","name":"a"}`: `field "exit" cannot be x`,
		`{"a":` + strings.Repeat("[", 100_000):  "exceeded max depth",
	} {
		if _, err := session.ReadPlain("s.jsonl", strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: error = %v, want %q", content, err, want)
		}
	}
}

func TestReadPlainReadsWhatEventsWrite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.String()
		want := []session.Event{
			{Type: session.User, Text: words.Draw(t, "text"), Attachments: rapid.SliceOf(words).Draw(t, "attachments")},
			{
				Type: session.Tool, Call: session.Call{ID: words.Draw(t, "id"), Name: "write", Args: map[string]any{"content": words.Draw(t, "content")}},
				Output: words.Draw(t, "output"), Exit: rapid.Ptr(rapid.IntRange(-1, 1<<30), true).Draw(t, "exit"), Error: rapid.Bool().Draw(t, "error"),
			},
		}
		var file bytes.Buffer
		for _, event := range want {
			if err := json.NewEncoder(&file).Encode(event); err != nil {
				t.Fatal(err)
			}
		}
		got, err := session.ReadPlain("s.jsonl", &file)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func FuzzReadPlain(f *testing.F) {
	f.Add(`{"type":"tool","name":"bash","args":"{}","exit":"1","error":"denied"}`)
	f.Fuzz(func(t *testing.T, content string) {
		if events, err := session.ReadPlain("s.jsonl", strings.NewReader(content)); (err == nil) == (len(events) == 0) {
			t.Errorf("%d events and error %v", len(events), err)
		}
	})
}
