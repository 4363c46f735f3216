package copilot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

func read(t *testing.T, rows string) (events []string, log *transcript.Log) {
	log = transcript.NewLog("events.jsonl", func(e transcript.Entry) {
		line := fmt.Sprint(e.Type, " ", e.Text, e.Command(), e.Arg("file_path"), e.Arg("patch"), " ", e.Job, " ", e.Output)
		if e.Exit != nil {
			line += fmt.Sprint(" exit ", *e.Exit)
		} else if e.Error {
			line += " error"
		}
		events = append(events, strings.Join(strings.Fields(line), " "))
	})
	if err := log.Read(strings.NewReader(rows), Host{}, "Copilot CLI"); err != nil {
		t.Fatal(err)
	}
	return events, log
}

func call(name, args, result string) string {
	return `{"type":"tool.execution_start","data":{"toolCallId":"c","toolName":"` + name + `","arguments":` + args + `}}
{"type":"tool.execution_complete","data":{"toolCallId":"c","success":true,"result":{"content":"` + result + `"}}}
`
}

func TestASavedSession(t *testing.T) {
	got, log := read(t, `{"type":"session.start","data":{"sessionId":"s","context":{"cwd":"/w"}}}
{"type":"user.message","data":{"content":"/spotter status"}}
{"type":"user.message","data":{"content":"Fix it"}}
{"type":"user.message","agentId":"a","data":{"content":"a subagent's task"}}
{"type":"assistant.message","data":{"content":"a subagent's words","parentToolCallId":"t"}}
`+call("create", `{"path":"a.go","file_text":"x"}`, `Created\n\nTool \"create\" succeeded. Additional guidance from postToolUse hooks:\nA note`)+
		call("apply_patch", `"*** Begin Patch"`, "Modified")+
		call("bash", `{"command":"go test"}`, `<command started in background with shellId: 1>`)+
		call("bash", `{"command":"go vet"}`, `so far\n<command with shellId: 2 is still running after 30 seconds. Use stop_bash to stop it.>`)+
		call("bash", `{"command":"serve"}`, `<command started in detached background with shellId: 3>`)+
		`{"type":"system.notification","data":{"kind":{"shellId":"1","exitCode":1}}}
{"type":"system.notification","data":{"kind":{"shellId":"2","exitCode":0}}}
`+call("read_bash", `{}`, `FAIL\n<shellId: 1 completed with exit code 1>`)+
		call("stop_bash", `{}`, `<command with id: 3 stopped>`)+
		`{"type":"assistant.message","data":{"content":"Done."}}
{"type":"hook.end","data":{"hookType":"agentStop","output":{"decision":"block","reason":"Go on"}}}
{"type":"user.message","data":{"content":"Go on"}}
{"type":"user.message","data":{"content":"Keep at it","isAutopilotContinuation":true}}
`+call("task_complete", `{"summary":"All done."}`, ""))
	want := []string{
		"user Fix it", "tool a.go Created", "tool *** Begin Patch Modified",
		"tool go test running", "tool go vet running so far", "tool serve running",
		"tool FAIL <shellId: 1 completed with exit code 1>", "tool go test ended FAIL exit 1",
		"tool <command with id: 3 stopped>", "tool serve ended error",
		"tool go vet ended exit 0", "assistant Done.", "end", "assistant All done.", "end",
	}
	if !slices.Equal(got, want) || log.Gap() != nil || log.Folder != "/w" {
		t.Errorf("got %q, gap %v", got, log.Gap())
	}
}

func TestCallsThatAreNotUnderstoodLeaveAGap(t *testing.T) {
	for _, rows := range []string{
		`{"type":"tool.execution_complete","data":{"toolCallId":"unknown","success":true}}`,
		`{"type":"tool.execution_start","data":{"toolCallId":"c","toolName":"bash"}}` + "\n" + `{"type":"tool.execution_comp`,
		strings.ReplaceAll(call("bash", `{"command":"ls"}`, ""), "toolName", "tool"),
		call("bash", `{"script":"ls"}`, ""),
		strings.ReplaceAll(call("bash", `{"command":"ls"}`, ""), "execution_complete", "finished"),
	} {
		if _, log := read(t, `{"type":"user.message","data":{"content":"Fix it"}}`+"\n"+rows); log.Gap() == nil {
			t.Errorf("no gap for %s", rows)
		}
	}
}

func TestOnlyTheLastTagOfAResultCounts(t *testing.T) {
	for result, want := range map[string]string{
		"<shellId: 1 completed with exit code 0>\n<shellId: 1 completed with exit code 2>": "2",
		"ok\n<exited with exit code 0>":                    "0",
		"<shellId: 1 completed with exit code 0> and more": "unknown",
		"<html>": "unknown",
	} {
		got := "unknown"
		if exit := readShellReport(result).event(session.Call{}).Exit; exit != nil {
			got = fmt.Sprint(*exit)
		}
		if got != want {
			t.Errorf("%q: exit code %s", result, got)
		}
	}
}
