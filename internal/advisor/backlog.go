package advisor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spotter/internal/text"
)

// Backlog is what an advisor has yet to read.
type Backlog struct {
	Entries []Entry `json:"entries,omitempty"`
	// What had to be dropped, which the next review is told.
	LostSteps    int `json:"lostSteps,omitempty"`
	LostEvidence int `json:"lostEvidence,omitempty"`
	// LostFiles names the files whose diffs are among that, since the history was read.
	LostFiles []string `json:"-"`
	Damaged   bool     `json:"-"` // some of the journal could not be read, so any file may be among them
}

// Empty reports whether there is nothing to read.
func (b *Backlog) Empty() bool { return len(b.Entries) == 0 }

// trim keeps the entries that matter most, up to limit characters.
func (b *Backlog) trim(limit int) {
	newestFirst := func(x, y Entry) int { return cmp.Or(cmp.Compare(x.Priority, y.Priority), cmp.Compare(y.Seq, x.Seq)) }
	if size(b.Entries) <= limit {
		return
	}
	kept, rest := fill(slices.SortedStableFunc(slices.Values(b.Entries), newestFirst), limit)
	for _, e := range rest {
		if e.Priority == Step {
			b.LostSteps++
		} else {
			b.LostEvidence++
		}
		if e.Path != "" && !slices.Contains(b.LostFiles, e.Path) {
			b.LostFiles = append(b.LostFiles, e.Path)
		}
	}
	b.Entries = inOrder(kept)
}

// take returns a page of as much as fits in room characters, by priority, and the rest.
// Step lines have a share of the room, so that the evidence keeps its context;
// those that do not fit are dropped and counted, not carried over.
func (b Backlog) take(room int) (page string, rest Backlog) {
	const notes = 200 // room for the remarks below
	room -= notes
	var evidence, steps []Entry
	for _, e := range b.Entries {
		if e.Priority == Step {
			steps = append(steps, e)
		} else {
			evidence = append(evidence, split(e, room*3/4)...)
		}
	}
	slices.SortStableFunc(evidence, func(x, y Entry) int { return cmp.Compare(x.Priority, y.Priority) })
	evidence, later := fill(evidence, room-min(size(steps), room/4))
	slices.Reverse(steps)
	steps, lost := fill(steps, room-size(evidence))
	slices.Reverse(steps)

	page = join(inOrder(append(evidence, steps...)))
	if n := b.LostSteps + len(lost); n > 0 {
		page += fmt.Sprintf("[Spotter left out %d earlier routine steps]\n", n)
	}
	if b.LostEvidence > 0 {
		page += fmt.Sprintf("[Spotter left out %d older diffs and outputs]\n", b.LostEvidence)
	}
	if len(later) > 0 {
		page += fmt.Sprintf("[%d more diffs and outputs of these steps follow in the next review]\n", len(later))
	}
	return page, Backlog{Entries: inOrder(later)}
}

// fill takes entries from the front for as long as they fit.
func fill(entries []Entry, room int) (fits, rest []Entry) {
	for i, e := range entries {
		if room -= e.size(); room < 0 {
			return entries[:i:i], entries[i:]
		}
	}
	return entries, nil
}

const continued = " (continued)"

// split cuts an entry into parts of at most limit characters, each under its heading.
func split(e Entry, limit int) []Entry {
	if e.size() <= limit {
		return []Entry{e}
	}
	heading, body, _ := strings.Cut(e.Text, "\n")
	heading = text.Head(heading, limit/2)
	room := limit - text.Len(heading+continued) - 4
	var parts []Entry
	for body != "" {
		chunk := text.Head(body, room)
		rest := body[len(chunk):]
		if end := strings.LastIndexByte(chunk, '\n'); rest != "" && end > 0 {
			chunk, rest = body[:end], body[end+1:]
		} else if rest = strings.TrimPrefix(rest, "\n"); rest != "" && body[len(chunk)] != '\n' {
			rest = body[:1] + rest // The rest of a long line keeps the line's mark.
		}
		parts = append(parts, Entry{Seq: e.Seq, Priority: e.Priority, Path: e.Path, Text: heading + "\n" + chunk})
		heading, body = strings.TrimSuffix(heading, continued)+continued, rest
	}
	return parts
}

func (e Entry) size() int { return text.Len(e.Text) + 1 }

func size(entries []Entry) (total int) {
	for _, e := range entries {
		total += e.size()
	}
	return total
}

func inOrder(entries []Entry) []Entry {
	return slices.SortedStableFunc(slices.Values(entries), func(x, y Entry) int { return cmp.Compare(x.Seq, y.Seq) })
}

func join(entries []Entry) string {
	var out strings.Builder
	for _, e := range entries {
		out.WriteString(e.Text + "\n")
	}
	return out.String()
}
