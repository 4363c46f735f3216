package workspace

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	mostLines      = 400
	longestLine    = 2000   // characters
	longestResult  = 20_000 // characters
	mostMatches    = 50
	mostPaths      = 100
	mostAlternates = 4 // brace groups in a glob: their cost multiplies
)

//go:embed tools.json
var toolSpecs []byte

// ToolSpec describes a tool to a model.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Tools describes those of read, grep and glob that are granted.
func Tools(granted []string) []ToolSpec {
	var specs []ToolSpec
	_ = json.Unmarshal(toolSpecs, &specs) // The tests read the same embedded file.
	return slices.DeleteFunc(specs, func(spec ToolSpec) bool { return !slices.Contains(granted, spec.Name) })
}

// arguments serves all three tools. Models also send numbers as strings, and
// use the name that the agent's own read tool gives to the path.
type arguments struct {
	Path, Pattern             string
	FilePath                  string `json:"file_path"`
	Offset, Limit, MaxResults json.Number
}

// count reads a number of results, which is most if it is absent or out of range.
func count(n json.Number, most int) int {
	if value, err := n.Float64(); err == nil && value >= 1 && value < float64(most) {
		return int(value)
	}
	return most
}

// Run runs a tool for a model; the caller checks that it is granted. The result
// is masked, and an error says what the model can do differently.
func (w *Workspace) Run(ctx context.Context, tool, argumentsJSON string) (string, error) {
	var args arguments
	if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(argumentsJSON), "{}")), &args); err != nil {
		return "", fmt.Errorf("the arguments do not fit the tool: %s", secret.Head(err.Error(), 200))
	}
	args.Path = cmp.Or(args.Path, args.FilePath)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case len(args.Path) > 4096:
		return "", errors.New("path is longer than 4096 bytes")
	case tool == "read" && args.Path == "":
		return "", errors.New("path is required")
	case tool == "read":
		return w.read(args)
	case tool != "grep" && tool != "glob":
		return "", fmt.Errorf("there is no tool %q", secret.Head(tool, 50))
	case args.Pattern == "":
		return "", errors.New("pattern is required")
	case tool == "grep":
		return w.grep(ctx, args)
	}
	return w.glob(ctx, args)
}

// visible resolves a path that a reviewer names. What git ignores is where
// local settings and data live, so naming it does not reveal it.
func (w *Workspace) visible(path string) (name string, folder bool, err error) {
	if name, err = w.resolve(path); err != nil {
		return "", false, refusal(path, err)
	}
	// resolve leaves a symlink in place only if it leads nowhere.
	info, err := os.Lstat(w.path(name))
	if err != nil {
		return "", false, refusal(path, err)
	}
	switch _, ignored := w.ignoresAround(name, info.IsDir()); {
	case ignored:
		err = errIgnored
	case info.IsDir() && secret.CredentialFile(w.path(name)+"/*"):
		err = errCredential
	case !info.IsDir() && !info.Mode().IsRegular():
		err = errNotRegular
	}
	return name, info.IsDir(), refusal(path, err)
}

func (w *Workspace) read(args arguments) (string, error) {
	name, folder, err := w.visible(args.Path)
	if err != nil {
		return "", err
	} else if folder {
		return "", refusal(args.Path, errors.New("a folder; use glob"))
	}
	content, err := w.text(name, largestFile)
	if err != nil {
		return "", refusal(args.Path, err)
	} else if content == "" {
		return "(empty file)", nil
	}
	offset, _ := args.Offset.Float64() // Without one, it is 0.
	first, limit := max(1, int(min(offset, largestFile))), count(args.Limit, mostLines)
	var lines []string
	total, room := 0, longestResult
	for line := range strings.Lines(secret.Mask(content)) {
		if total++; total < first || len(lines) == limit || room < 0 {
			continue
		}
		line = numbered(total, strings.TrimSuffix(line, "\n"))
		if room -= text.Len(line) + 1; room >= 0 {
			lines = append(lines, line)
		}
	}
	if first > total {
		return "", refusal(args.Path, fmt.Errorf("offset %d is past its %d lines", first, total))
	}
	if more := total - (first - 1) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("(%d more lines)", more))
	}
	return strings.Join(lines, "\n"), nil
}

func numbered(number int, line string) string {
	shown := text.Head(line, longestLine)
	if len(shown) < len(line) {
		shown += fmt.Sprintf("… (%d more characters)", text.Len(line[len(shown):]))
	}
	return fmt.Sprintf("%d\t%s", number, shown)
}

func (w *Workspace) grep(ctx context.Context, args arguments) (string, error) {
	found, err := w.Grep(ctx, args.Pattern, args.Path, count(args.MaxResults, mostMatches))
	if err != nil {
		return "", err
	}
	var lines []string
	for _, match := range found.Matches {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", shownPath(match.Path), match.Line, match.Text))
	}
	if found.More {
		lines = append(lines, "(more matches; narrow the pattern or path)")
	}
	return listing(lines, found.missed), nil
}

func (w *Workspace) glob(ctx context.Context, args arguments) (string, error) {
	pattern := args.Pattern
	if filepath.IsAbs(pattern) {
		var ok bool
		if pattern, ok = store.Inside(w.root, w.absolute(pattern)); !ok {
			return "", refusal(args.Pattern, errOutside)
		}
	}
	pattern = strings.TrimPrefix(filepath.ToSlash(pattern), "./")
	if len(pattern) > longestPattern || strings.Count(pattern, "{") > mostAlternates || !doublestar.ValidatePattern(pattern) {
		return "", fmt.Errorf("the pattern is not a glob of at most %d bytes and %d brace groups", longestPattern, mostAlternates)
	}
	start, folder, err := w.visible(args.Path)
	if err != nil {
		return "", err
	}
	bounded, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	matches := func(name string) bool { return bounded.Err() == nil && globMatches(pattern, start, name) }
	var names []string
	var missed gaps
	if folder {
		names, missed = w.list(bounded, start, matches)
	} else if matches(start) {
		names = []string{start}
	}
	var lines []string
	for _, name := range names[:min(len(names), mostPaths)] {
		lines = append(lines, shownPath(name))
	}
	if more := len(names) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("(%d more files)", more))
	}
	return listing(lines, missed), ctx.Err()
}

// globMatches tries the path from the workspace, the path from start, and the base name.
func globMatches(pattern, start, name string) bool {
	if rest, ok := strings.CutPrefix(name, start+"/"); ok && doublestar.MatchUnvalidated(pattern, rest) {
		return true
	}
	return doublestar.MatchUnvalidated(pattern, name) ||
		!strings.HasPrefix(pattern, "**/") && doublestar.MatchUnvalidated(pattern, path.Base(name))
}

// shownPath keeps a file's name from passing for further lines of the result.
func shownPath(name string) string { return strings.ReplaceAll(secret.Mask(name), "\n", `\n`) }

// listing ends a result with what it does not cover.
func listing(lines []string, missed gaps) string {
	if len(lines) == 0 {
		lines = []string{"(no matches)"}
	}
	note := func(n int, what string) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf("(not searched: %d %s)", n, what))
		}
	}
	note(missed.credential, "credential files")
	note(missed.large, fmt.Sprintf("files over %d MB", largestFile>>20))
	note(missed.unreadable, "unreadable files or folders")
	if missed.stopped {
		lines = append(lines, "(incomplete: too much to search; narrow the path)")
	}
	return strings.Join(lines, "\n")
}
