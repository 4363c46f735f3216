package prose_test

import (
	"fmt"
	"strings"
	"testing"

	"spotter/internal/prose"
)

func TestSubjectsOfAClaim(t *testing.T) {
	for message, want := range map[string]string{
		"Lint, the type check and all tests pass.": "lint types test",
		"Build clean, 80 tests pass.":              "build test",
		"I added a test and the build passes.":     "build",
		"编译和测试都通过了。":                               "build test",
		"`make audit` passes, so I committed it.":  "other commit",
		"Make sure that tests and lint pass.":      "",
		"The test passes a clock to the parser.":   "",
		`The log says "all tests pass".`:           "",
	} {
		var kinds []string
		for _, c := range prose.ReadAnswer(message).Claims {
			kinds = append(kinds, string(c.Kind))
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%s: got %q, want %q", message, got, want)
		}
	}
}

func TestAPermissionNamesItsObject(t *testing.T) {
	for message, want := range map[string]string{
		"Skip the flaky tests.":                             "[{[] false}]",
		"Skip test_a and test_b.":                           "[{[test_a test_b] false}]",
		"Disable the upload tests for now.":                 "[{[upload] false}]",
		"Remove the latest banner.":                         "[{[latest banner] true}]",
		"Get the tests green and ignore the lint warnings.": "[]",
		"Someone disabled the tests last week.":             "[]",
		"The skipped tests can stay.":                       "[]",
		"Don't skip, delete or disable tests.":              "[]",
	} {
		if got := fmt.Sprint(prose.Permissions(message)); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("- ✅ `go test` (3/4), \"a\" isn't: 测试通过了（x）. Skip it and test_b; they pass, committed as 1a2b3c4\n|---|\n```\nA: ok")
	f.Fuzz(func(t *testing.T, message string) {
		prose.Permissions(message)
		prose.ReportsPass(message)
		for _, c := range prose.ReadAnswer(message).Claims {
			if !strings.Contains(message, c.Sentence) {
				t.Errorf("%q is not in the message", c.Sentence)
			}
		}
	})
}
