package session

import "strings"

// maxSedEdits bounds scripts times files. Past it, only the files are named.
const maxSedEdits = 1000

// inPlaceChanges reads sed -i and perl -pi. A pattern stands for the text that
// it matches, which is near enough to tell what kind of edit was made.
func inPlaceChanges(args []string) []Change {
	var scripts, files []string
	inPlace := false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case strings.HasPrefix(arg, "--"):
			inPlace = inPlace || strings.HasPrefix(arg, "--in-place")
		case strings.HasPrefix(arg, "-"):
			flags, _, _ := strings.Cut(arg, ".")
			inPlace = inPlace || strings.Contains(flags, "i")
			if strings.HasSuffix(arg, "e") && i+1 < len(args) {
				i++
				scripts = append(scripts, args[i])
			}
		case arg != "": // BSD's sed takes an empty suffix after -i.
			files = append(files, arg)
		}
	}
	if len(scripts) == 0 && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	if !inPlace {
		return nil
	}
	if len(scripts)*len(files) > maxSedEdits {
		scripts = []string{""}
	}
	var changes []Change
	for _, file := range files {
		for _, script := range scripts {
			change := Change{Path: file, Op: Updated, Omitted: notStated}
			if before, after, ok := sedEdit(script); ok {
				change = fragment(file, before, after)
			}
			changes = append(changes, change)
		}
	}
	return changes
}

// sedEdit returns the texts before and after the first command of a script.
func sedEdit(script string) (before, after string, ok bool) {
	anchor, rest := sedAddress(strings.TrimSpace(script))
	last := ""
	if tail, isRange := strings.CutPrefix(rest, ","); isRange {
		last, rest = sedAddress(tail)
	}
	rest = strings.TrimLeft(rest, " {")
	if rest == "" {
		return "", "", false
	}
	inserted := unescape(strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(rest[1:], " "), "\\\n"), `\ `))
	switch rest[0] {
	case 's':
		return sedSubstitution(anchor, rest[1:])
	case 'd':
		return strings.TrimSpace(anchor + "\n" + last), "", anchor != ""
	case 'c':
		return anchor, inserted, anchor != ""
	case 'i':
		return anchor, inserted + "\n" + anchor, true
	case 'a':
		return anchor, anchor + "\n" + inserted, true
	}
	return "", "", false
}

// sedAddress takes a line number, or a pattern, whose text it returns.
func sedAddress(s string) (anchor, rest string) {
	if tail, ok := strings.CutPrefix(s, "/"); ok {
		anchor, rest = cutAt(tail, '/')
		return patternText(anchor), rest
	}
	return "", strings.TrimLeft(s, "0123456789$+")
}

func sedSubstitution(anchor, s string) (before, after string, ok bool) {
	if s == "" {
		return "", "", false
	}
	pattern, rest := cutAt(s[1:], s[0])
	replacement, _ := cutAt(rest, s[0])
	if before = patternText(pattern); strings.TrimSpace(before) == "" {
		// Only the start or the end of a line is matched, as when commenting it out.
		return anchor, unescape(replacement) + anchor, anchor != ""
	}
	replacement = strings.NewReplacer(`\&`, `\&`, "&", strings.ReplaceAll(before, `\`, `\\`)).Replace(replacement)
	return before, unescape(replacement), true
}

// cutAt splits s at the first delimiter that no backslash escapes.
func cutAt(s string, delimiter byte) (before, after string) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case delimiter:
			return s[:i], s[i+1:]
		case '\\':
			i++
		}
	}
	return s, ""
}

func patternText(pattern string) string {
	pattern = strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$")
	return unescape(strings.NewReplacer(".*", "", `\s*`, "", `\s+`, " ").Replace(pattern))
}

func unescape(s string) string {
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\`, "").Replace(s)
}
