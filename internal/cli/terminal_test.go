package cli

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"spotter/internal/finding"
)

func TestTextFromOutsideForgesNoLine(t *testing.T) {
	for _, forged := range []string{"a\n::error::forged", "a\r\n\t::error::forged", "a\u2028No findings.", "a\nNo findings.", "::error::forged", "a ##[error]forged"} {
		var out strings.Builder
		p := newPrinter(&out)
		p.say(forged)
		p.warn(errors.New(forged))
		p.line("  %s", paint(bold, forged))
		printFindings(p, []finding.Finding{{ID: "1", Note: finding.Note{Text: forged, Evidence: finding.Evidence{Path: forged, Quote: forged}}}})
		for line := range strings.Lines(strings.ReplaceAll(out.String(), "\u2028", "\n")) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.HasPrefix(line, "No findings") {
				t.Errorf("%q printed the line %q", forged, line)
			}
		}
	}
}

func TestJSONHoldsNoCommandForCI(t *testing.T) {
	var out strings.Builder
	cmd := new(cobra.Command)
	cmd.SetOut(&out)
	const note = "a ##[error]b ###vso[task.complete]"
	var read string
	if err := errors.Join(printJSON(cmd, note), json.Unmarshal([]byte(out.String()), &read)); err != nil || read != note {
		t.Fatal(read, err)
	}
	if strings.Contains(out.String(), "##[") || strings.Contains(out.String(), "##vso[") {
		t.Error(out.String())
	}
}
