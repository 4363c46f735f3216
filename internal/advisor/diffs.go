package advisor

import (
	"fmt"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

// Sizes in characters. What passes the first two is read last, so that one long
// file cannot push the other changes out of a budget. What passes the others is cut.
const (
	firstOfFile = 30_000
	firstOfCall = 100_000
	maxFileDiff = 200_000
	maxCallDiff = 1_000_000
)

// Diffs describes changes to files.
func Diffs(step int, changes []session.Change) (entries []Entry) {
	used, unsure := 0, 0
	for _, change := range changes {
		entry := Entry{Priority: Diff, Path: change.Path, Text: fmt.Sprintf("## %d %s %s", step, change.Op, line(change.Path, maxArgs))}
		omitted := change.Omitted
		switch {
		case change.Unsure:
			unsure++
			continue // What may be someone else's edit is not held against the agent.
		case secret.CredentialFile(change.Path):
			omitted = "a credential file"
		case omitted == "" && used >= maxCallDiff:
			omitted, entry.Cut = "this call changed too much to show", true
		}
		if change.Ignored || change.Op == session.Deleted {
			entry.Path = "" // None of it is code that could go unreviewed.
		}
		if omitted != "" {
			entry.Text += " [content not shown: " + omitted + "]"
			entries = append(entries, entry)
			continue
		}
		if used >= firstOfCall {
			entry.Priority = Remainder
		}
		parts := diffParts(entry, change)
		used += size(parts)
		entries = append(entries, parts...)
	}
	if unsure > 0 {
		entries = append(entries, Entry{Priority: Step, Text: fmt.Sprintf("## %d [Spotter leaves out %d files that changed meanwhile, perhaps not by the agent]", step, unsure)})
	}
	return entries
}

// diffParts returns a change under the given heading: its start, and its remainder if it is long.
func diffParts(heading Entry, change session.Change) []Entry {
	body, limit := unified(change), maxFileDiff
	if heading.Path == "" || source.IsLockFile(change.Path) { // More than the start is not worth its tokens.
		limit = firstOfFile
	}
	if size := text.Len(body); size > limit {
		body, heading.Cut = text.Head(body, limit)+"\n"+cutNote("the first", limit, size), true
	}
	first, rest := heading, heading
	end := strings.LastIndexByte(text.Head(body, firstOfFile), '\n')
	if limit == firstOfFile || text.Len(body) <= firstOfFile || end < 0 {
		first.Text += "\n" + body
		return []Entry{first}
	}
	first.Text += "\n" + body[:end]
	rest.Text, rest.Priority = rest.Text+continued+body[end:], Remainder
	return []Entry{first, rest}
}

// unified returns a change's hunks. Whole files are masked, because a hunk can
// hold too little of a secret to recognise it.
func unified(change session.Change) string {
	ended := func(s string) string {
		if s = secret.Mask(s); s == "" || strings.HasSuffix(s, "\n") {
			return s
		}
		return s + "\n"
	}
	diff := hunksInFunctions(change.Path, ended(change.Before), ended(change.After))
	if change.Op == session.Created {
		_, diff, _ = strings.Cut(diff, "\n") // One hunk from line 1 needs no header.
	}
	if diff == "" && change.Before != change.After {
		return "[only masked text or the final line end changed]"
	}
	return strings.TrimRight(text.Plain(diff), "\n")
}
