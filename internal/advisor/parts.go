package advisor

import (
	"fmt"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/settings"
)

// The size of a part, in multiples of maxTranscriptChars. A part has no history
// beside it, so it can be larger than a session's page.
const (
	usualPart   = 2
	largestPart = 5
)

// maxOtherFiles is how many characters a part spends on naming the files of the others.
const maxOtherFiles = 1500

// Part is as much of a diff as one request shows.
type Part struct {
	Files   []string // those that it shows, wholly unless one is larger than any part
	entries []Entry
}

// Parts is a diff, divided so that its parts can be reviewed side by side.
type Parts struct {
	List    []Part
	Cut     []string // files that are too large to show whole
	LeftOut []string // files that the budget had no room for, or not for all of
}

// Divide keeps files whole and in order, so that neighbours are read together.
// Parts grow as far as that keeps their number within maxReviewsPerMessage.
func Divide(task string, changes []session.Change, limits settings.Advisors) (p Parts) {
	largest, most := largestPart*limits.MaxTranscriptChars, limits.MaxReviewsPerMessage
	var files []Part
	total := 0
	for i, change := range changes {
		if total/most > largest {
			p.LeftOut = append(p.LeftOut, change.Path)
			continue
		}
		entries := Diffs(i+1, []session.Change{change})
		if slices.ContainsFunc(entries, func(e Entry) bool { return e.Cut && e.Path != "" }) {
			p.Cut = append(p.Cut, change.Path)
		}
		files, total = append(files, pieces(change.Path, entries, largest)...), total+size(entries)
	}
	for scale := usualPart; scale == usualPart || scale <= largestPart && len(p.List) > most; scale++ {
		p.List = pack(files, scale*limits.MaxTranscriptChars)
	}
	for _, part := range p.List[min(len(p.List), most):] {
		p.LeftOut = append(p.LeftOut, part.Files...)
	}
	p.List = p.List[:min(len(p.List), most)]
	for i := range p.List {
		p.List[i].introduce(task, changes)
	}
	return p
}

// pieces returns one file's change as one part, or as several if it passes limit.
func pieces(path string, entries []Entry, limit int) (parts []Part) {
	if size(entries) <= limit {
		return []Part{{[]string{path}, entries}}
	}
	for _, e := range entries {
		for _, piece := range split(e, limit) {
			parts = append(parts, Part{[]string{path}, []Entry{piece}})
		}
	}
	return parts
}

func pack(files []Part, limit int) (parts []Part) {
	room := 0
	for _, file := range files {
		need := size(file.entries)
		if need > room || len(parts) == 0 {
			parts, room = append(parts, Part{}), limit
		}
		last := &parts[len(parts)-1]
		last.Files, last.entries = append(last.Files, file.Files...), append(last.entries, file.entries...)
		room -= need
	}
	return parts
}

// introduce puts the task first, and says what else has changed: a reviewer would
// otherwise report as missing what another part holds.
func (p *Part) introduce(task string, changes []session.Change) {
	var others []string
	for _, change := range changes {
		if !slices.Contains(p.Files, change.Path) {
			others = append(others, change.Path)
		}
	}
	opening := []Entry{UserWords(task, nil)}
	if len(others) > 0 {
		note := fmt.Sprintf("## [Spotter: this is one part of the changes. Those to %d more files are not shown here: %s]",
			len(others), line(strings.Join(others, ", "), maxOtherFiles))
		opening = append(opening, Entry{Priority: Diff, Text: note})
	}
	p.entries = append(opening, p.entries...)
	for i := range p.entries {
		p.entries[i].Seq = i + 1
	}
}

// History returns a new conversation that has the part to read.
func (p Part) History() History { return History{Backlog: Backlog{Entries: p.entries}} }

// PageChars is a value of maxTranscriptChars with which one request holds the
// part. A page is sure of two thirds of that, and an entry of three quarters of a page.
func (p Part) PageChars() int { return 2*size(p.entries) + 1000 }
