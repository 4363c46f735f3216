package hook_test

import (
	"strings"
	"testing"

	"spotter/internal/host/claude"
	"spotter/internal/host/codex"
)

func TestCursorGetsNoReply(t *testing.T) {
	a := newAgent(t, claude.Host{})
	for _, event := range []string{"sessionStart", "beforeSubmitPrompt", "preToolUse", "stop"} {
		payload := `{"conversation_id":"c","hook_event_name":"` + event + `","cursor_version":"3.2.16","workspace_roots":["/w"]}`
		if r := a.raw(payload); r != (reply{}) {
			t.Errorf("%s: got %+v", event, r)
		}
	}
}

func TestOurOwnNoteIsNotTheUsersWords(t *testing.T) {
	a := newAgent(t, codex.Host{})
	a.prompt("直接做")
	a.send("PostToolUse", tool("1", "apply_patch", fields{"command": "*** Begin Patch\n*** Add File: a.go\n+package a\n*** End Patch"}))
	note := a.send("Stop", fields{"last_assistant_message": "All tests pass."}).Reason
	if a.prompt("A hook says:\n" + note); note == "" || strings.Contains(a.stored(), "A hook says") {
		t.Errorf("the note %q was heard as a message", note)
	}
}

func TestNothingOfASessionThatIsOffIsKept(t *testing.T) {
	a := newAgent(t, claude.Host{})
	a.prompt("spotter off")
	a.send("MessageDisplay", fields{"message_id": "m", "delta": "a private remark"})
	a.send("PreToolUse", tool("c", "Bash", fields{"command": "touch private-file"}))
	if stored := a.stored(); strings.Contains(stored, "private") {
		t.Error(stored)
	}
}

func TestACommandWaitsForAForksParent(t *testing.T) {
	a := newAgent(t, claude.Host{})
	a.send("SessionStart", fields{"source": "fork"})
	if r := a.prompt("spotter off"); !strings.Contains(r.Reason, "first message") {
		t.Fatalf("got %+v", r)
	}
	a.send("UserPromptSubmit", fields{"prompt": "go on", "prompt_id": "p"})
	a.send("Interrupt", nil)
	a.send("PreToolUse", tool("c", "Bash", fields{"command": "touch private-file"}))
	if stored := a.stored(); strings.Contains(stored, "private") {
		t.Error(stored)
	}
}

func TestASecondMessageInOneTurnIsHeard(t *testing.T) {
	a := newAgent(t, codex.Host{})
	a.send("UserPromptSubmit", fields{"prompt": "Make it better", "turn_id": "t"})
	if r := a.send("UserPromptSubmit", fields{"prompt": "直接做", "turn_id": "t"}); strings.Contains(r.SystemMessage, "failed") || a.held() {
		t.Errorf("got %+v", r)
	}
}
