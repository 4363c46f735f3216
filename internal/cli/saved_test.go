package cli

import (
	"io"
	"runtime"
	"strings"
	"testing"
)

// endlessRows is a pipe of sound rows that never ends.
type endlessRows struct{ at int }

func (r *endlessRows) Read(buffer []byte) (int, error) {
	const row = `{"type":"assistant","text":"Still working on it."}` + "\n"
	n := 0
	for n < len(buffer) {
		copied := copy(buffer[n:], row[r.at:])
		n, r.at = n+copied, (r.at+copied)%len(row)
	}
	return n, nil
}

func TestAPipeOverTheLimitIsRefusedWithoutBeingHeld(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := readSession("-", &endlessRows{})
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "stdin is larger than the limit") {
		t.Errorf("got %v", err)
	}
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 64 {
		t.Errorf("%d MB were allocated", allocated)
	}
}

func TestALargePipeArrivesWhole(t *testing.T) {
	content := strings.Repeat("0123456", maxHeldBytes/5)
	whole, discard, err := drain("stdin", strings.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	defer discard()
	if got, err := io.ReadAll(whole); err != nil || string(got) != content {
		t.Errorf("%d of %d bytes, %v", len(got), len(content), err)
	}
}
