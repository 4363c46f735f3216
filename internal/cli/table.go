package cli

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"spotter/internal/text"
)

// table prints rows under a heading whose columns are divided by tabs.
func (p printer) table(heading text.Phrase, rows [][]any) {
	lines := [][]string{strings.Split(heading.In(p.lang), "\t")}
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, text.Line(p.show(cell), 200))
		}
		lines = append(lines, cells)
	}
	widths := make([]int, len(lines[0]))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], columnsOf(cell))
		}
	}
	for n, cells := range lines {
		var line strings.Builder
		for i, cell := range cells {
			fmt.Fprintf(&line, "%s%*s", cell, widths[i]-columnsOf(cell)+2, "")
		}
		if shown := strings.TrimRight(line.String(), " "); n == 0 {
			p.say(paint(dim, shown))
		} else {
			p.say(shown)
		}
	}
}

// columnsOf is how wide a terminal shows s. text/tabwriter would take a Chinese character for one column.
func columnsOf(s string) (columns int) {
	for _, r := range s {
		if columns++; width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			columns++
		}
	}
	return columns
}
