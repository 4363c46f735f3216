package finding_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spotter/internal/finding"
	"spotter/internal/secret"
)

func TestLineOf(t *testing.T) {
	for name, c := range map[string]struct {
		quote, before, after, test string
		want                       int
	}{
		"the changed one of two": {"return nil", "return nil\nb\n", "return nil\nb\nreturn nil\n", "", 3},
		"marks and spaces":       {"+if x {\n+ stop()", "", "a\nif x {\n\tstop()\n", "", 2},
		"an ellipsis":            {"if x { ... stop()", "", "if x {\n}\nif x {\ngo()\nstop()\n", "", 3},
		"a masked value":         {`key = "` + secret.Marker + `"`, "", "a\nkey = \"abc\"\n", "", 2},
		"deleted":                {"check()", "a\ncheck()\nb\n", "new\na\nb\n", "", 3},
		"one of two deleted":     {"check()", "check()\na\nb\ncheck()\nc\n", "check()\na\nb\nc\n", "", 4},
		"deleted at the end":     {"check()", "a\ncheck()\n", "a\n", "", 1},
		"an annotation":          {"@skip", "", "@skip\ndef test_a():\n@skip\ndef test_b():\n@skip\ndef test_c():\n", "test_b", 3},
		"a deleted file":         {"check()", "check()\n", "", "", 0},
		"nowhere":                {"check()", "a\n", "b\n", "", 0},
	} {
		if got := finding.LineOf(c.quote, c.before, c.after, c.test); got != c.want {
			t.Errorf("%s: line %d, want %d", name, got, c.want)
		}
	}
}

func TestADeletedLineIsPlacedBetweenItsNeighbours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var before, after []string
		for i := range 30 {
			line := fmt.Sprintf("old(%d)\n", i)
			if before = append(before, line); i == 29 || i != 15 && random.IntN(3) > 0 {
				after = append(after, line)
			}
			if i < 10 && random.IntN(3) == 0 {
				after = append(after, fmt.Sprintf("new(%d)\n", i))
			}
		}
		next := slices.IndexFunc(after, func(line string) bool { return slices.Index(before, line) > 15 }) + 1
		previous := next - 1
		for previous > 0 && !slices.Contains(before, after[previous-1]) {
			previous--
		}
		if got := finding.LineOf("old(15)", strings.Join(before, ""), strings.Join(after, ""), ""); got <= previous || got > next {
			t.Fatalf("line %d, want one after %d up to %d, in %q", got, previous, next, after)
		}
	}
}
