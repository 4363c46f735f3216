package finding_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/finding"
)

func TestDeliveryKeepsItsLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var l finding.Ledger
		var pace finding.Pace
		immuneTurns := rapid.IntRange(0, 4).Draw(t, "immuneTurns")
		interruptions, halted := 0, false
		sentAs := map[string]finding.Severity{}
		deliver := func(findings []finding.Finding) {
			for _, f := range findings {
				if before, sent := sentAs[f.ID]; f.State != finding.Open || sent && before.Rank() >= f.Severity.Rank() {
					t.Fatalf("delivered %+v", f)
				}
				sentAs[f.ID] = f.Severity
			}
		}
		interrupted := map[string]bool{}
		t.Repeat(map[string]func(*rapid.T){
			"note": func(t *rapid.T) {
				place := fmt.Sprintf("line(%d)", rapid.IntRange(0, 20).Draw(t, "place"))
				severity := rapid.SampledFrom([]finding.Severity{finding.Nit, finding.Concern, finding.Blocker}).Draw(t, "severity")
				note := finding.Note{Source: "A", Severity: severity, Text: "Wrong.", Evidence: finding.Evidence{Path: "a.go", Quote: place}}
				l.Add(finding.Finding{Note: note, Proof: finding.InFile, Review: rapid.IntRange(1, 3).Draw(t, "review")}, nil)
			},
			"user":   func(*rapid.T) { pace.UserWrote(); interruptions, halted = 0, false },
			"cancel": func(*rapid.T) { pace.Halted, halted = true, true },
			"dismiss": func(t *rapid.T) {
				if f := l.Find(fmt.Sprint(rapid.IntRange(1, 9).Draw(t, "id"))); f != nil {
					f.Dismiss("")
				}
			},
			"step": func(*rapid.T) { deliver(l.Aside()) },
			"idle": func(t *rapid.T) {
				findings := l.Interrupt(&pace, false, immuneTurns)
				if len(findings) == 0 {
					return
				}
				cause := findings[0]
				if interruptions++; interruptions > 2 || halted || cause.Severity == finding.Nit || interrupted[cause.ID] {
					t.Fatalf("interruption %d, halted %v, for %+v", interruptions, halted, cause)
				}
				interrupted[cause.ID] = true
				deliver(findings)
			},
		})
	})
}

func TestWordingDecidesWhereThereIsNoEvidence(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"Run the tests first.", "run  the TESTS first", true},
		{"The error from Close is still ignored (2nd reminder).", "Reminder 3: the error from Close is still ignored.", true},
		{"关闭文件时的错误被忽略了。", "关闭文件时的错误仍被忽略了", true},
		{"The error from saveCart is ignored here.", "The error from loadCart is ignored here.", false},
		{"The error is ignored in a.go.", "The error is ignored in b.go.", false},
		{"The fee is subtracted.", "The tax is rounded down.", false},
	} {
		var l finding.Ledger
		l.Add(finding.Finding{Note: finding.Note{Text: test.a}}, nil)
		if _, news := l.Add(finding.Finding{Note: finding.Note{Text: test.b}}, nil); news == test.same {
			t.Errorf("%q and %q: same should be %v", test.a, test.b, test.same)
		}
	}
}

func TestQuoteIsFoundAsAReviewerCopiesIt(t *testing.T) {
	sources := finding.Sources{Transcript: "## 3 updated a.go\n if err != nil {\n-\treturn err\n+\treturn nil\n }\n12\tconst limit = 10\n"}
	for quote, want := range map[string]finding.Proof{
		"return nil":                  finding.InTranscript,
		"+\treturn nil\n }":           finding.InTranscript,
		"`if err!=nil { ... nil }`":   finding.InTranscript,
		"12\tconst limit = 10":        finding.InTranscript,
		"const limit = 100":           finding.Invented,
		"const limit … if err != nil": finding.Invented,
		"}":                           finding.Unquoted,
		"... ... ...":                 finding.Unquoted,
	} {
		if _, got := sources.Prove(t.Context(), finding.Evidence{Quote: quote}); got != want {
			t.Errorf("%q is %q, not %q", quote, got, want)
		}
	}
}
