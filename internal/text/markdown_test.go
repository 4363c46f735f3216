package text_test

import (
	"testing"

	"spotter/internal/text"
)

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for s, want := range map[string]string{
		"a\n\n# b *c*":        `a \# b \*c\*`,
		"`<b>` and <b>":       "`<b>` and \\<b\\>",
		"open `<b>":           "open &#96;\\<b\\>",
		"\\`<b>`":             "\\\\`<b>`",
		"`a``<b>`":            "`a`&#96;\\<b\\>&#96;",
		"```<b>`":             "&#96;&#96;&#96;\\<b\\>&#96;",
		"@ann #1 www.x a://b": `\@&#8203;ann \#&#8203;1 www\.&#8203;x a\:&#8203;//b`,
	} {
		if got := text.MarkdownWords(s); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
	if got := text.MarkdownCode("`a``\n<b>"); got != "``` `a`` <b> ```" {
		t.Error(got)
	}
}
