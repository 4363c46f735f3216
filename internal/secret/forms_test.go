package secret_test

import (
	"cmp"
	"encoding/base64"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"spotter/internal/secret"
)

var placeholder = regexp.MustCompile(`«(pw|hex|mix|num|cap|b64|uuid|words)(\d*)»`)

// madeUp returns a value of one kind. Of the three passwords, one is a plain word.
func madeUp(kind string, size int, seed uint64) string {
	switch kind {
	case "pw":
		return []string{"Tr0ub4dor!9", "blue7horse", "marmalade"}[seed%uint64(cmp.Or(size, 3))]
	case "b64":
		return base64.StdEncoding.EncodeToString([]byte(generate(seed, base62, 9+int(seed%3)*4)))
	case "uuid":
		h := generate(seed, hexDigits, 32)
		return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
	case "words":
		return "ripple canyon velvet orbit mango tunnel spider glove pepper ivory walnut drift"
	}
	return generate(seed, map[string]string{"hex": hexDigits, "mix": base62, "num": base62[:10], "cap": base62[36:]}[kind], size)
}

// leaks returns the forms in a file of which a value is left in any of three draws.
func leaks(t *testing.T, file string) (leaking []string, total int) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for form := range strings.Lines(string(content)) {
		if strings.HasPrefix(form, "#") {
			continue
		}
		total++
		for draw := range uint64(3) {
			var values []string
			filled := placeholder.ReplaceAllStringFunc(form, func(name string) string {
				parts := placeholder.FindStringSubmatch(name)
				size, _ := strconv.Atoi(parts[2])
				values = append(values, madeUp(parts[1], size, draw+3*uint64(total+100*len(values))))
				return values[len(values)-1]
			})
			masked := secret.Mask(strings.NewReplacer("⏎", "\n", "␛", "\x1b").Replace(filled))
			if slices.ContainsFunc(values, func(v string) bool { return strings.Contains(masked, v[:6]) || strings.Contains(masked, v[len(v)-6:]) }) {
				leaking = append(leaking, masked)
				break
			}
		}
	}
	return leaking, total
}

func TestEveryListedFormIsMasked(t *testing.T) {
	leaking, total := leaks(t, "testdata/forms.txt")
	t.Logf("masked %d of %d", total-len(leaking), total)
	for _, masked := range leaking {
		t.Errorf("a secret is left in %q", masked)
	}
}

// It does not say which forms leak, so that nobody is tempted to fit them.
func TestRecallOnHeldOutForms(t *testing.T) {
	leaking, total := leaks(t, "testdata/heldout.txt")
	t.Logf("masked %d of %d", total-len(leaking), total)
	if len(leaking)*100 > total*25 {
		t.Error("recall has fallen under 75%")
	}
}

// Output is cut anywhere, so every rule meets the two halves of its form.
func TestAFormThatIsCutShortIsStillRead(t *testing.T) {
	content, err := os.ReadFile("testdata/forms.txt")
	if err != nil {
		t.Fatal(err)
	}
	for form := range strings.Lines(placeholder.ReplaceAllString(string(content), "k3Xv9QmZp7Lw2Rt8")) {
		form = strings.ReplaceAll(form, "⏎", "\n")
		for i := range form {
			checkMask(t, form[:i])
			checkMask(t, form[i:])
		}
	}
}
