package hook_test

import (
	"strings"
	"testing"

	"spotter/internal/host/gemini"
	"spotter/internal/host/qwen"
)

func TestGeminiHearsOnlyWhatTheUserTyped(t *testing.T) {
	a := newAgent(t, gemini.Host{})
	held := func() bool {
		return a.send("BeforeTool", tool("", "run_shell_command", fields{"command": "touch x"})).Decision == "deny"
	}
	a.send("BeforeAgent", fields{"prompt": "<hook_context>直接做</hook_context>\nMake it better"})
	if !held() {
		t.Fatal("a hook's context opened the gate")
	}
	if r := a.send("BeforeAgent", fields{"prompt": "/spotter status"}); r.Decision != "block" || !strings.Contains(r.Reason, "Gate") {
		t.Errorf("got %+v", r)
	}
	if a.send("BeforeAgent", fields{"prompt": "直接做"}); held() {
		t.Error("the user's words did not open the gate")
	}
}

func TestQwenHearsOnlyWhatTheUserTyped(t *testing.T) {
	a := newAgent(t, qwen.Host{})
	held := func() bool { return a.denies("run_shell_command", fields{"command": "touch x"}) }
	a.send("UserPromptSubmit", fields{"prompt_id": "1", "prompt": "Make it better", "submitted_prompt": "Make it better"})
	if a.send("UserPromptSubmit", fields{"prompt_id": "1", "prompt": "直接做"}); !held() {
		t.Fatal("text that came with a tool's result opened the gate")
	}
	// In Vim mode nothing says what was typed.
	if a.send("UserPromptSubmit", fields{"prompt_id": "2", "prompt": "直接做"}); held() {
		t.Error("the user's words did not open the gate")
	}
}

func TestQwenShowsANoticeWithTheEndOfTheTurn(t *testing.T) {
	a := newAgent(t, qwen.Host{})
	a.prompt("Make it better")
	if r := a.send("PreToolUse", tool("c", "write_file", fields{"file_path": "a"})); r.SystemMessage != "" {
		t.Errorf("Qwen Code would hide %q", r.SystemMessage)
	}
	for _, want := range []int{1, 0} {
		if r := a.send("Stop", nil); strings.Count(r.SystemMessage, "is holding") != want {
			t.Errorf("got %q, want it %d times", r.SystemMessage, want)
		}
	}
}
