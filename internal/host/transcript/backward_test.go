package transcript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinesBackward(t *testing.T) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	rapid.Check(t, func(t *rapid.T) {
		var want, got []string
		for i, size := range rapid.SliceOfN(rapid.IntRange(1, 70_000), 1, 6).Draw(t, "sizes") {
			want = append(want, strings.Repeat(string(rune('a'+i)), size))
		}
		if err := os.WriteFile(path, []byte(strings.Join(want, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		for line := range linesBackward(path) {
			got = slices.Insert(got, 0, string(line))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %d lines, want %d", len(got), len(want))
		}
	})
}
