package advisor

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"spotter/internal/text"
)

const (
	// Of a function longer than this many bytes, only the first line is added to a change.
	maxFunctionBytes = 3000
	// maxFunctionLines is how far from a change its function's ends are looked for.
	maxFunctionLines = 400
)

// lineRange counts from 0, and does not include its end.
type lineRange struct{ start, end int }

// hunksInFunctions returns the hunks of a unified diff, each widened to the
// functions that its changes are in. It goes by indentation, and so needs no parser.
func hunksInFunctions(path, before, after string) string {
	diff, _ := udiff.ToUnifiedDiff("a", "b", before, udiff.Lines(before, after), udiff.DefaultContextLines) // Its own edits are consistent.
	lines := slices.Collect(strings.Lines(before))
	if text.Among(strings.ToLower(filepath.Ext(path)), ".md .mdx .txt .rst .json .yml .yaml .toml .csv .lock") {
		lines = nil
	}
	var hunks []*udiff.Hunk
	var signatures []string
	shownTo := 0
	for i, h := range diff.Hunks {
		covered, changed := rangesOf(h)
		limit := len(lines)
		if i+1 < len(diff.Hunks) {
			limit = min(limit, diff.Hunks[i+1].FromLine-1)
		}
		start, end, signature := covered.start, covered.end, ""
		if f, found := enclosingFunction(lines, changed[0]); found && fits(lines, f) {
			start = min(start, max(f.start, shownTo))
		} else if found && f.start < start {
			signature = " " + text.Line(lines[f.start], 160)
		}
		if f, found := enclosingFunction(lines, changed[len(changed)-1]); found && fits(lines, f) {
			end = max(end, min(f.end, limit))
		}
		h.Lines = slices.Concat(unchanged(lines, start, covered.start), h.Lines, unchanged(lines, covered.end, end))
		h.FromLine, h.ToLine = start+1, h.ToLine-(covered.start-start)
		if len(hunks) > 0 && start == shownTo {
			hunks[len(hunks)-1].Lines = append(hunks[len(hunks)-1].Lines, h.Lines...)
		} else {
			hunks, signatures = append(hunks, h), append(signatures, signature)
		}
		shownTo = end
	}
	var out strings.Builder
	for i, h := range hunks {
		printed := udiff.UnifiedDiff{From: "a", To: "b", Hunks: []*udiff.Hunk{h}}.String()
		out.WriteString(strings.Replace(strings.TrimPrefix(printed, "--- a\n+++ b\n"), "\n", signatures[i]+"\n", 1))
	}
	return out.String()
}

// changedLine is a line that was added or removed, and its place in the old text.
type changedLine struct {
	at   int
	text string
}

func rangesOf(h *udiff.Hunk) (covered lineRange, changed []changedLine) {
	covered = lineRange{h.FromLine - 1, h.FromLine - 1}
	for _, l := range h.Lines {
		if l.Kind != udiff.Equal && strings.TrimSpace(l.Content) != "" {
			changed = append(changed, changedLine{covered.end, l.Content})
		}
		if l.Kind != udiff.Insert {
			covered.end++
		}
	}
	if changed == nil {
		changed = []changedLine{{}}
	}
	return covered, changed
}

func unchanged(lines []string, start, end int) (out []udiff.Line) {
	for i := start; i < end; i++ {
		out = append(out, udiff.Line{Kind: udiff.Equal, Content: lines[i]})
	}
	return out
}

func fits(lines []string, f lineRange) bool {
	size := 0
	for _, l := range lines[f.start:f.end] {
		size += len(l)
	}
	return size <= maxFunctionBytes
}

// enclosingFunction walks outwards through the blocks around a line, to the
// first that is a function's. A changed first line is in its own function.
func enclosingFunction(lines []string, c changedLine) (lineRange, bool) {
	depth := indentation(c.text)
	for i := min(c.at, len(lines)-1); i >= max(0, c.at-maxFunctionLines); i-- {
		code := strings.TrimSpace(lines[i])
		outer := i < c.at && indentation(lines[i]) < depth
		if i == c.at && lines[i] == c.text || outer && !continuesBlock(code) {
			if startsFunction(code) {
				return lineRange{i, blockEnd(lines, i)}, true
			}
			depth = indentation(lines[i])
		}
	}
	return lineRange{}, false
}

// blockEnd returns the line after the block that starts at a line.
func blockEnd(lines []string, start int) int {
	depth, end := indentation(lines[start]), start+1
	for i := end; i < min(len(lines), start+maxFunctionLines); i++ {
		code := strings.TrimSpace(lines[i])
		switch {
		case code == "":
		case indentation(lines[i]) > depth:
			end = i + 1
		case code[0] == '}' || code == "end":
			if !strings.HasSuffix(code, "{") { // As after a parameter that is an object.
				return i + 1
			}
		case !continuesBlock(code):
			return end
		}
	}
	return end
}

// continuesBlock reports whether a line's indentation says nothing about where it is.
func continuesBlock(code string) bool {
	return code == "" || text.HasAnyPrefix(code, "{", "}", ")", "]", "#", "//", "/*", "*")
}

func startsFunction(code string) bool {
	words := strings.FieldsFunc(text.Head(code, 300), func(r rune) bool { return strings.ContainsRune(" \t(*", r) })
	if len(words) == 0 || text.Among(words[0], "if else elif for foreach while switch match case try catch except with using lock return await class go defer") {
		return false
	}
	if text.Among(words[0], "func def fn fun sub function") {
		return true
	}
	signature, _, hasParameters := strings.Cut(code, "(")
	switch {
	case text.HasAny(code, " function ", " fn ", " def ", " fun "):
		return true
	case strings.HasSuffix(code, "=> {") || strings.HasSuffix(code, "=> ("):
		return !strings.Contains(signature, ".") // A callback is a part of the function that passes it.
	case !hasParameters || strings.ContainsAny(signature, "=."):
		return false
	}
	// A method, or a function in C and its kin, whose brace may be on the next line.
	return strings.HasSuffix(code, "{") || strings.Contains(strings.TrimSpace(signature), " ") && !strings.HasSuffix(code, ";")
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
