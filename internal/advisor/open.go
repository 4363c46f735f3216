package advisor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"spotter/internal/finding"
	"spotter/internal/text"
)

const maxOpenShown = 10

// mostRelevant picks the unsettled findings to show an advisor: those whose code
// has changed, then the gravest, then the newest.
func mostRelevant(unsettled []finding.Finding) []finding.Finding {
	weight := func(f finding.Finding) int {
		if f.State == finding.Changed {
			return 2*f.Severity.Rank() + 1
		}
		return 2 * f.Severity.Rank()
	}
	unsettled = slices.Clone(unsettled)
	slices.Reverse(unsettled)
	slices.SortStableFunc(unsettled, func(a, b finding.Finding) int { return cmp.Compare(weight(b), weight(a)) })
	return unsettled[:min(len(unsettled), maxOpenShown)]
}

func openFindings(shown []finding.Finding, total int) string {
	if total == 0 {
		return ""
	}
	out := `# Open findings. They stay open without being repeated. If you have seen one cured, add its number to your JSON: "fixed":[3]. ` +
		"If its code was only reworded, raise it again with the new quote\n"
	for _, f := range shown {
		out += "> #" + f.ID + " " + f.Summary(300)
		if f.Evidence.Quote != "" {
			out += fmt.Sprintf(" (%s)", text.Line(f.Evidence.Path+" "+f.Evidence.Quote, 150))
		}
		if f.State == finding.Changed {
			out += " [that code has changed since]"
		}
		out += "\n"
	}
	if total > len(shown) {
		out += fmt.Sprintf("[Spotter left out %d more]\n", total-len(shown))
	}
	return out
}

var (
	// fixedList matches the field as a key of an object, so not inside a note's text, where its quotes are escaped.
	fixedList = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[{,]\s*"fixed"\s*:\s*(\[[\s\d"#,]*\]|"?#?\d+"?\s*[,}])`)
	})
	number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })
)

// readFixed returns the numbers of the findings that a verdict calls fixed. Of
// several lists, as after a draft, the last counts.
func readFixed(reply string) []string {
	lists := fixedList().FindAllStringSubmatch(text.Head(reply, maxReply), -1)
	if len(lists) == 0 {
		return nil
	}
	return number().FindAllString(lists[len(lists)-1][1], -1)
}
