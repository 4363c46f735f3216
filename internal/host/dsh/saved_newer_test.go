package dsh_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/host/dsh"
	"spotter/internal/session"
)

func row(kind, data string, args ...any) string {
	return fmt.Sprintf(`{"type":%q,"data":%s}`+"\n", kind, fmt.Sprintf(data, args...))
}

func callRow(id, name, arguments string) string {
	return row("tool/call", `{"callId":%q,"name":%q,"arguments":%q}`, id, name, arguments)
}

func resultRow(id, output string) string {
	return row("tool/result", `{"message":{"toolCallId":%q,"content":[{"type":"text","text":%q}]}}`, id, output)
}

func inputRow(kind, words string) string {
	return row("user/message", `{"source":{"kind":%q},"content":[{"type":"text","text":%q}]}`, kind, words)
}

func testRun(output string) string {
	return callRow("1", "bash", `{"command":"go test"}`) + resultRow("1", output)
}

func outcome(e session.Event) string {
	switch {
	case e.Error:
		return "stopped"
	case e.Job == session.JobRunning && e.Exit == nil:
		return "running"
	case e.Exit == nil:
		return "unknown"
	}
	return fmt.Sprint("exit ", *e.Exit)
}

func outcomes(t *testing.T, rows string) (all []string) {
	events, _, err := readSession([]byte(rows))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range events {
		if e.Command() != "" {
			all = append(all, outcome(e))
		}
	}
	return all
}

const promoted = "[still running after 60000ms; moved to background job bash-7f]"

func TestHowACommandEndedIsReadInEachHostsWording(t *testing.T) {
	const reset = "\nThe persistent bash shell was reset; the next bash call starts from the workspace."
	for output, want := range map[string]string{
		"ok": "exit 0",
		"ok\n[Command finished with exit code 0]":                   "exit 0",
		"panic\n[Command finished with exit code 2]":                "exit 2",
		"[Command finished with exit code 2]\nthe end":              "exit 0",
		"panic\n[shell exited: code 3]" + reset:                     "exit 3",
		"[shell killed by signal: SIGKILL]" + reset:                 "stopped",
		"Your command timed out after 9 seconds" + reset:            "stopped",
		"[Command timed out or OOM]" + reset:                        "stopped",
		"half\n[stopped: by the user]":                              "stopped",
		"half\n" + promoted:                                         "running",
		promoted + "\nThe command keeps running in the background.": "running",
		promoted + "\nis what the log says\n[exit code: 1]":         "exit 1",
	} {
		if got := outcomes(t, testRun(output))[0]; got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

func TestAJobEndsItsCommandOnce(t *testing.T) {
	settled := row("job/settled", `{"jobId":"bash-7f","status":"completed","detail":"exit code: 1"}`)
	read := func(status string) string {
		return callRow("2", "job_output", `{"job_id":"bash-7f"}`) + resultRow("2", "FAIL\n[status: "+status+"]")
	}
	notice := inputRow("tool-jobs", "background job bash-7f (bash: go test) finished [status: completed, exit code: 0]. Read its output.")
	for name, c := range map[string]struct{ rows, want string }{
		"logged":          {settled, "running, exit 1"},
		"read":            {read("running") + read("completed, exit code: 1"), "running, exit 1"},
		"announced":       {notice, "running, exit 0"},
		"killed":          {read("killed, signal: SIGTERM"), "running, stopped"},
		"logged and read": {settled + read("completed, exit code: 1"), "running, exit 1"},
		"another job":     {strings.Replace(settled, "7f", "80", 1), "running"},
	} {
		if got := strings.Join(outcomes(t, testRun(promoted)+c.rows), ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyAPersonsWordsAreTasks(t *testing.T) {
	goal := func(objective string) string {
		return row("goal/change", `{"operation":"create","goal":{"objective":%q}}`, objective)
	}
	rows := inputRow("im", "From a chat.") + goal("From /goal.") + inputRow("goal", "<goal_round>") +
		callRow("1", "create_goal", `{}`) + goal("The agent's own.") + resultRow("1", "") +
		callRow("2", "run_code", `{}`) + goal("A program's.") + resultRow("2", "") +
		inputRow("user-question-reply", `{"questions":[],"answers":[]}`)
	events, _, err := readSession([]byte(rows))
	var tasks []string
	for _, e := range events {
		if e.Type == session.User {
			tasks = append(tasks, e.Text)
		}
	}
	if diff := cmp.Diff([]string{"From a chat.", "From /goal."}, tasks); err != nil || diff != "" {
		t.Errorf("error %v, tasks (-want +got):\n%s", err, diff)
	}
}

func TestAPatchIsReadWhereTheAgentHadMoved(t *testing.T) {
	rows := `{"type":"session","version":4,"cwd":"/shop"}` + "\n" + row("working-directory/change", `{"cwd":"/shop/src"}`) +
		callRow("1", "apply_patch", `{"input":"*** Begin Patch\n*** Add File: a.js\n+new\n*** End Patch"}`) + resultRow("1", "Done")
	events, _, err := readSession([]byte(rows))
	if err != nil {
		t.Fatal(err)
	}
	want := []session.Change{{Path: "/shop/src/a.js", Op: session.Created, After: "new\n"}}
	if diff := cmp.Diff(want, events[0].StatedChanges()); diff != "" {
		t.Errorf("changes (-want +got):\n%s", diff)
	}
}

func TestASessionWhoseCallsWereNotUnderstoodHasAGap(t *testing.T) {
	made := row("assistant/message", `{"message":{"content":[{"type":"tool-call","id":"1","name":"bash","arguments":"{}"}]}}`)
	end := func(reason string) string { return row("turn/end", `{"reason":{"kind":%q}}`, reason) }
	for name, c := range map[string]struct {
		rows string
		gap  bool
	}{
		"whole":                  {testRun("ok") + end("completed"), false},
		"cancelled":              {made + end("aborted"), false},
		"a result with no call":  {resultRow("9", "ok"), true},
		"a result of a new type": {made + row("tool/outcome", `{}`) + end("completed"), true},
		"a damaged result":       {made + resultRow("1", "ok")[:30] + "\n", true},
	} {
		_, log, err := readSession([]byte(inputRow("user", "Fix it.") + c.rows))
		if err != nil || (log.Gap() != nil) != c.gap {
			t.Errorf("%s: error %v, gap %v", name, err, log.Gap())
		}
	}
}

func TestTheNewestGenerationOfASessionIsRead(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"session.jsonl.zstd", "session.v4.jsonl.zstd", "session.v10.jsonl.zstd", "session.v11.jsonl.tmp", "copy.jsonl"} {
		writeFile(t, filepath.Join(folder, name), nil)
	}
	const newest = "session.v10.jsonl.zstd"
	for given, want := range map[string]string{"": newest, "session.jsonl.zstd": newest, newest: newest, "copy.jsonl": "copy.jsonl"} {
		if got := dsh.CurrentFile(filepath.Join(folder, given)); got != filepath.Join(folder, want) {
			t.Errorf("%q: got %s, want %s", given, got, want)
		}
	}
}
