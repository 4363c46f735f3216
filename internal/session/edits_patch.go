package session

import "strings"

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
