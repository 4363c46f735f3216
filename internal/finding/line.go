package finding

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"spotter/internal/secret"
)

// LineOf returns the line of after, from 1, at which a quote starts, or 0. Of
// several places it takes one in the named test, and else one that has changed
// since before. For deleted text it is the line that now stands in its place.
func LineOf(quote, before, after, test string) int {
	if quote == "" || after == "" {
		return 0
	}
	added, newLines := compareLines(before, after)
	if places := placesOf(quote, after); len(places) > 0 {
		if changed := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !p.touches(added) }); len(changed) > 0 {
			return inTest(changed, quote, after, test)
		} else if len(placesOf(quote, before)) <= len(places) {
			return inTest(places, quote, after, test)
		}
	}
	places := placesOf(quote, before)
	if len(places) == 0 {
		return 0
	}
	if gone := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !newLines[p.first].deleted }); len(gone) > 0 {
		places = gone
	}
	return min(newLines[inTest(places, quote, before, test)].line, strings.Count(strings.TrimSuffix(after, "\n"), "\n")+1)
}

// place is the lines that a quote takes up.
type place struct{ first, last int }

func (p place) touches(lines map[int]bool) bool {
	for n := p.first; n <= p.last; n++ {
		if lines[n] {
			return true
		}
	}
	return false
}

// placesOf matches as holds does. Masked text stands for any, like an ellipsis.
func placesOf(quote, content string) (places []place) {
	if strings.TrimSpace(quote) == secret.Marker {
		for _, match := range secret.Find(content) {
			if match.Certain {
				places = append(places, place{match.Line, match.Line})
			}
		}
		return places
	}
	var squeezed strings.Builder
	var ends []int // where each line ends in squeezed
	for line := range strings.Lines(content) {
		squeezed.WriteString(squeeze(line))
		ends = append(ends, squeezed.Len())
	}
	lineAt := func(offset int) int {
		i, _ := slices.BinarySearch(ends, offset+1)
		return i + 1
	}
	gaps := strings.NewReplacer(squeeze(secret.Marker), "\x00", "…", "\x00", "...", "\x00")
	parts := strings.FieldsFunc(gaps.Replace(squeeze(quote)), func(r rune) bool { return r == 0 })
	for from, all := 0, squeezed.String(); len(parts) > 0; {
		start, end := findInOrder(all[from:], parts)
		if start < 0 {
			break
		}
		places, from = append(places, place{lineAt(from + start), lineAt(from + end - 1)}), from+end
	}
	return places
}

// findInOrder returns the shortest span among the first that hold all parts, or -1.
func findInOrder(s string, parts []string) (start, end int) {
	for _, part := range parts {
		i := strings.Index(s[end:], part)
		if i < 0 {
			return -1, -1
		}
		end += i + len(part)
	}
	start = end
	for _, part := range slices.Backward(parts) {
		start = strings.LastIndex(s[:start], part)
	}
	return start, end
}

// inTest returns the first line of the place that belongs to a test: the next
// after its name, or for an annotation the last before. With no test it is the first place's.
func inTest(places []place, quote, content, test string) int {
	at := -1
	for _, end := range []string{"(", `"`, "'", ""} { // So that TestAdd is not found in TestAddAll.
		if at < 0 && test != "" {
			at = strings.Index(content, test+end)
		}
	}
	if at < 0 {
		return places[0].first
	}
	named := strings.Count(content[:at], "\n") + 1
	i, _ := slices.BinarySearchFunc(places, named, func(p place, line int) int { return p.first - line })
	if strings.ContainsAny(quote[:1], "@#[") && (i == len(places) || places[i].first > named) {
		i--
	}
	return places[min(max(i, 0), len(places)-1)].first
}

// fate is what became of a line: where it, or what took its place, is now.
type fate struct {
	line    int
	deleted bool
}

// compareLines returns the lines of after that are new, and the fate of each line of before, both from 1.
func compareLines(before, after string) (added map[int]bool, fates []fate) {
	diff, _ := udiff.ToUnifiedDiff("a", "b", before, udiff.Lines(before, after), 0) // Its own edits are consistent.
	added, fates = map[int]bool{}, []fate{{}}
	next := 1
	keepUpTo := func(line int) {
		for ; len(fates) < line; next++ {
			fates = append(fates, fate{line: next})
		}
	}
	for _, hunk := range diff.Hunks {
		keepUpTo(hunk.FromLine)
		for _, line := range hunk.Lines {
			switch line.Kind {
			case udiff.Insert:
				added[next] = true
				next++
			case udiff.Delete:
				fates = append(fates, fate{next, true})
			default:
				keepUpTo(len(fates) + 1)
			}
		}
	}
	keepUpTo(strings.Count(before, "\n") + 2)
	return added, fates
}
