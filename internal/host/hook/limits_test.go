package hook_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"spotter/internal/host/claude"
	"spotter/internal/host/hook"
	"spotter/internal/text"
)

type letters struct{}

func (letters) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = 'x'
	}
	return len(buffer), nil
}

func TestAnOversizedPayloadIsNotHeldInMemory(t *testing.T) {
	a := closedGate(t, claude.Host{})
	const start = `{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"content":"`
	rest := &io.LimitedReader{R: letters{}, N: 70 << 20}
	var before, after runtime.MemStats
	var out strings.Builder
	runtime.ReadMemStats(&before)
	err := hook.Run(t.Context(), a.host, a.home, text.English, io.MultiReader(strings.NewReader(start), rest), &out)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err != nil || taken > 16<<20 || rest.N > 0 {
		t.Errorf("%v, after taking %d bytes and leaving %d unread", err, taken, rest.N)
	}
	if !strings.Contains(out.String(), `"deny"`) {
		t.Errorf("got %s", out.String())
	}
}

func TestALargePayloadIsReadWhole(t *testing.T) {
	a := closedGate(t, claude.Host{})
	if a.denies("Bash", fields{"command": "ls", "description": strings.Repeat("x", 3<<20)}) {
		t.Error("a read is held")
	}
}
