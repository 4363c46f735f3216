package text_test

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/text"
)

// The test on literal words must never change what an expression matches.
func TestPatternsMatchAsTheirExpressionsDo(t *testing.T) {
	part := rapid.SampledFrom([]string{"a", "ab", "b?", "(?:ab|c)", "(ba|)", "(?:ca)+", "(?:bc)*", "[ab]", "(?i:A)", "|", "^", "$", "(?m:^)"})
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(part, 1, 5).Draw(t, "parts"), "")
		s := rapid.StringOfN(rapid.SampledFrom([]rune("abcA\n")), 0, 6, -1).Draw(t, "text")
		if got, want := text.AnyOf(source).Match(s), regexp.MustCompile(source).MatchString(s); got != want {
			t.Fatalf("%q on %q: got %v", source, s, got)
		}
	})
}
