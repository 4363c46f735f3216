package session

import (
	"slices"
	"strings"
)

// patchReader reads a patch in Codex's format, one fragment to a hunk.
type patchReader struct {
	changes       []Change
	file          Change // what the hunks are about; no Path between files
	before, after strings.Builder
	edited        bool
}

func patchChanges(patch string) []Change {
	var r patchReader
	for line := range strings.Lines(patch) {
		r.read(strings.TrimRight(line, "\r\n"))
	}
	r.endHunk()
	return r.changes
}

// diffChanges reads the unified diffs in a script, which differ only in their headers.
func diffChanges(script string) []Change {
	var r patchReader
	lines := strings.Split(strings.ReplaceAll(script, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			i++
			r.readHeader(diffHeader(diffPath(line, "a/"), diffPath(lines[i], "b/")))
		case strings.HasPrefix(line, "@@ -0,0 "): // A new file has this one hunk.
		case strings.HasPrefix(line, "@@"):
			_, heading, _ := strings.Cut(line[2:], "@@")
			r.read("@@" + heading)
		case line == "" || strings.ContainsAny(line[:1], " +-"):
			r.read(line)
		case line[0] != '\\': // That is "\ No newline at end of file".
			r.readHeader("End Patch")
		}
	}
	r.endHunk()
	return r.changes
}

func diffPath(header, prefix string) string {
	file, _, _ := strings.Cut(header[len("--- "):], "\t")
	return strings.TrimPrefix(file, prefix)
}

func diffHeader(from, to string) string {
	switch "/dev/null" {
	case from:
		return "Add File: " + to
	case to:
		return "Delete File: " + from
	}
	return "Update File: " + to
}

// holdsPatchBack reports whether an option keeps a diff from being applied as it is written.
func holdsPatchBack(option string) bool {
	return slices.Contains([]string{"--check", "--dry-run", "--stat", "--numstat", "--cached", "-R", "--reverse"}, option)
}

func (r *patchReader) read(line string) {
	if header, ok := strings.CutPrefix(line, "*** "); ok {
		r.readHeader(header)
		return
	}
	switch mark, rest := line[:min(1, len(line))], line[min(1, len(line)):]+"\n"; {
	case r.file.Path == "":
	case strings.HasPrefix(line, "@@"):
		r.endHunk()
		// The heading is a line of the file above the hunk, such as its function's first.
		if heading := strings.TrimSpace(line[2:]); heading != "" {
			r.read(" " + heading)
		}
	case mark == "+":
		r.after.WriteString(rest)
		r.edited = true
	case mark == "-":
		r.before.WriteString(rest)
		r.edited = true
	default:
		r.before.WriteString(rest)
		r.after.WriteString(rest)
	}
}

func (r *patchReader) readHeader(header string) {
	r.endHunk()
	action, file, _ := strings.Cut(header, ":")
	file = strings.TrimSpace(file)
	switch action {
	case "Add File":
		r.file, r.edited = Change{Path: file, Op: Created}, true
	case "Update File":
		r.file = fragment(file, "", "")
	case "Delete File":
		r.file = Change{}
		r.add(Change{Path: file, Op: Deleted, Omitted: notStated})
	case "Move to":
		r.add(Change{Path: r.file.Path, Op: Deleted, Omitted: notStated})
		r.add(Change{Path: file, Op: Updated, Omitted: notStated})
		r.file.Path = file
	case "End Patch":
		r.file = Change{}
	}
}

func (r *patchReader) endHunk() {
	if r.edited {
		change := r.file
		change.Before, change.After = r.before.String(), r.after.String()
		r.add(change)
	}
	r.before.Reset()
	r.after.Reset()
	r.edited = false
}

func (r *patchReader) add(change Change) {
	if change.Path != "" {
		r.changes = append(r.changes, change)
	}
}
