package claude_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"spotter/internal/host/claude"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

const saved = `{"type":"queue-operation"}
{"type":"user","message":{"content":[{"type":"text","text":"Fix it"},{"type":"image","source":{"data":"AAAA"}}]}}
{"type":"assistant","message":{"stop_reason":"tool_use","content":[{"type":"text","text":"Looking."}]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"go test"}},{"type":"tool_use","id":"2","name":"Edit","input":{"file_path":"a"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"2","is_error":true,"content":"Exit code 1"}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":"Exit code 3\nFAIL"}]}}
{"type":"attachment","attachment":{"type":"queued_command","prompt":"and be quick"}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"3","name":"Bash","input":{"command":"go test"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"3","content":[{"type":"text","text":"started"}]}]},"toolUseResult":{"backgroundTaskId":"b"}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"Waiting."}]}}
{"type":"user","promptSource":"system","message":{"content":"<task-notification>done"}}
{"type":"user","isMeta":true,"message":{"content":"Stop hook feedback"}}
{"type":"user","isCompactSummary":true,"message":{"content":"This session is being continued"}}
{"type":"user","message":{"content":"<command-name>/compact</command-name>"}}
{"type":"user","message":{"content":"<local-command-stdout>Compacted</local-command-stdout>"}}
{"type":"assistant","message":{"content":[{"type":"text","text":"All te"}]}}
{"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]}}
{"type":"user","message":{"content":"Go on"}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Done."}]}}
`

func read(content string) (entries []transcript.Entry, log *transcript.Log, err error) {
	log = transcript.NewLog("s.jsonl", func(entry transcript.Entry) { entries = append(entries, entry) })
	err = log.Read(strings.NewReader(content), claude.Host{}, "Claude Code")
	return entries, log, err
}

func check(t *testing.T, content string, want ...session.Event) *transcript.Log {
	t.Helper()
	entries, log, err := read(content)
	var got []session.Event
	for _, entry := range entries {
		got = append(got, entry.Event)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(session.Call{})); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	return log
}

func goTest(id string) session.Call {
	return session.Call{ID: id, Name: "Bash", Kind: session.Like("bash"), Args: map[string]any{"command": "go test"}}
}

func said(words string) session.Event { return session.Event{Type: session.User, Text: words} }

func TestReadTranscript(t *testing.T) {
	edit := session.Call{ID: "2", Name: "Edit", Kind: session.Like("edit"), Args: map[string]any{"file_path": "a"}}
	want := []session.Event{
		{Type: session.User, Text: "Fix it", Attachments: []string{"image"}},
		{Type: session.Assistant, Text: "Looking."},
		{Type: session.Tool, Call: edit, Output: "Exit code 1", Error: true},
		{Type: session.Tool, Call: goTest("1"), Output: "FAIL", Exit: new(3)},
		said("and be quick"),
		{Type: session.Tool, Call: goTest("3"), Output: "started", Job: session.JobRunning},
		{Type: session.Assistant, Text: "Waiting."},
		{Type: session.End},
		{Type: session.Assistant, Text: "All te"},
		said("Go on"),
		{Type: session.Assistant, Text: "Done."},
		{Type: session.End},
	}
	for _, c := range []struct{ name, content, warnings string }{
		{"as written", saved, "[]"},
		{"saved on Windows", "\uFEFF" + strings.ReplaceAll(saved, "\n", "\r\n\r\n"), "[]"},
		{"still being written", saved + `{"type":"user","mess`, "line 20: damaged"},
		{"two rows on a line", strings.Replace(saved, "\n", "", 2), "line 1: damaged"},
		{"nested without end", strings.Repeat(`{"a":`, 1<<20) + "\n" + saved, "line 1: damaged"},
		{"much damage", strings.Repeat("oops\n", 9) + saved, "6 more damaged lines"},
	} {
		t.Run(c.name, func(t *testing.T) {
			log := check(t, c.content, want...)
			if got := fmt.Sprint(log.Warnings()); !strings.Contains(got, c.warnings) || log.Gap() != nil {
				t.Errorf("warnings %s, gap %v", got, log.Gap())
			}
		})
	}
}

const (
	callRow   = `{"type":"assistant","uuid":"u","cwd":"/w/api","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"go test"}}]}}` + "\n"
	resultRow = `{"type":"user","timestamp":"2026-03-01T10:00:00.5Z","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"ok"}]}}` + "\n"
	promptRow = `{"type":"user","cwd":"/w","sessionId":"s","message":{"content":"Fix it"}}` + "\n"
)

func TestFolderAndTime(t *testing.T) {
	for _, rows := range []string{callRow + resultRow, resultRow + callRow, callRow + resultRow + callRow} {
		entries, log, err := read(promptRow + rows)
		if err != nil || len(entries) != 2 || log.Folder != "/w" || log.ID != "s" || log.Gap() != nil {
			t.Fatalf("%v, %+v, %+v", err, entries, log)
		}
		if entries[1].Arg("workdir") != "/w/api" {
			t.Errorf("got %+v", entries[1])
		}
	}
	entries, _, _ := read(callRow + resultRow)
	if want := time.Date(2026, 3, 1, 10, 0, 0, 5e8, time.UTC); !entries[0].Time.Equal(want) || entries[0].Line != 2 {
		t.Errorf("got %+v", entries[0])
	}
}

func TestALostCallIsAGap(t *testing.T) {
	for _, rows := range []string{callRow[:60] + "\n" + resultRow, callRow + resultRow[:60] + "\n"} {
		if log := check(t, promptRow+rows, said("Fix it")); log.Gap() == nil {
			t.Errorf("no gap in %s", rows)
		}
	}
}

func TestTheUsersWords(t *testing.T) {
	const rejected = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse make"
	check(t, `{"type":"user","message":{"content":"<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>minor</command-args>"}}
{"type":"user","isMeta":true,"message":{"content":[{"type":"text","text":"Tag a release."}]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"go test"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":`+fmt.Sprintf("%q", rejected)+`}]}}`,
		said("/ship minor\n\nTag a release."),
		session.Event{Type: session.Tool, Call: goTest("1"), Output: rejected, Error: true},
		said("use make"))
}

func FuzzReadTranscript(f *testing.F) {
	f.Add(saved)
	f.Fuzz(func(t *testing.T, content string) {
		if entries, _, err := read(content); (err == nil) == (len(entries) == 0) {
			t.Errorf("%d events, and error %v", len(entries), err)
		}
	})
}
