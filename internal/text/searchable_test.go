package text_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/text"
)

func TestSearchesAgreeWithThePlainOnes(t *testing.T) {
	patterns := text.AnyOf(`^ab`, ` (?:ba|测a)+b`)
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]rune("aabA测 \n"))
		word, s := rapid.StringOfN(letters, 0, 3, -1).Draw(t, "word"), rapid.StringOf(letters).Draw(t, "text")
		searchable := text.NewSearchable(s)
		if searchable.HasAny(word) != strings.Contains(s, word) || searchable.Matches(patterns) != patterns.Match(s) {
			t.Errorf("Searchable differs for %q in %q", word, s)
		}
		if text.Among(word, s) != slices.Contains(strings.Fields(s), word) {
			t.Errorf("Among differs for %q in %q", word, s)
		}
	})
}
