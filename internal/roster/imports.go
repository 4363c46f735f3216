package roster

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxImportDepth = 5
	maxImports     = 50 // in one Load
)

// mention matches a code span, or else an @path that is not part of a word or
// an address.
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("``.*?``|`[^`]*`|" + `\B@[^\s"'<>()\[\]，。；：！？、（）` + "`]+")
})

// expand replaces each @path outside code with the text of that file. The stack
// holds the real paths of the files that are being expanded.
func (l *loader) expand(from origin, s string, stack []string) string {
	if from.path == FromSettings || !strings.Contains(s, "@") {
		return s
	}
	var out strings.Builder
	fence := ""
	for line := range strings.Lines(s) {
		switch marks := fenceMarks(line); {
		case fence == "" && marks != "":
			fence = marks
		case fence != "" && strings.HasPrefix(marks, fence):
			fence = ""
		case fence == "":
			line = mention().ReplaceAllStringFunc(line, func(match string) string { return l.replace(from, match, stack) })
		}
		out.WriteString(line)
	}
	return out.String()
}

// fenceMarks returns the marks of a line that opens or closes a code block.
func fenceMarks(line string) string {
	line = strings.TrimSpace(line)
	rest := strings.TrimLeft(line, "`~")
	if marks := line[:len(line)-len(rest)]; len(marks) >= 3 && !strings.Contains(rest, "`") {
		return marks
	}
	return ""
}

// replace returns what stands for one match. What names no file stays as it is.
func (l *loader) replace(from origin, match string, stack []string) string {
	if match[0] != '@' {
		return match
	}
	name := strings.TrimRight(match[1:], ".,;:!?")
	content, found, err := l.imported(from, name, stack)
	if err != nil {
		l.warn(from.path, text.NotImported.With(text.Line(name, 200), err))
	}
	if !found {
		return match
	}
	return content + match[1+len(name):]
}

func (l *loader) imported(from origin, name string, stack []string) (content string, found bool, err error) {
	path := filepath.Clean(name)
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		path = filepath.Join(l.home.User, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from.path), path)
	}
	if from.fence != "" && !store.Within(from.fence, path) { // Before any look: on Windows it could name a server.
		return "", false, text.OutsideRepository
	}
	real, found := l.locate(from.place, path)
	if info, err := os.Stat(path); !found || !l.standsIn(from.place) && (err != nil || info.IsDir()) {
		return "", false, nil
	}
	if slices.Contains(stack, real) {
		return "", false, nil
	}
	if l.imports++; l.imports > maxImports || len(stack) > maxImportDepth {
		return "", false, text.TooManyImports.With(maxImports, maxImportDepth)
	}
	if content, err = l.read(origin{path, from.place}, real); err != nil {
		return "", false, err
	}
	content = secret.Head(content, 2*maxInstructionChars) // The rest would be cut in any case.
	return strings.TrimSpace(l.expand(origin{path, from.place}, content, append(stack, real))), true, nil
}
