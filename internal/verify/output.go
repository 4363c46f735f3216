package verify

import (
	"bytes"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxOutputBytes = 4 << 20 // kept of the end of what a check prints
	lastLines      = 30      // are always shown
	tellingLines   = 70      // of those before them
	maxLineChars   = 400
)

// tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p...); len(t.data) > 2*maxOutputBytes {
		kept := t.data[len(t.data)-maxOutputBytes:]
		// A line that has lost its start could hold a secret that no longer looks like one.
		t.data = append(t.data[:0], kept[bytes.IndexByte(kept, '\n')+1:]...)
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.data) }

// readable masks an output, and drops its colours and what a terminal would have overwritten.
func readable(output string) string {
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(output, "\uFFFD")) {
		line = strings.TrimRight(line, " \r\n")
		lines = append(lines, text.Plain(line[strings.LastIndexByte(line, '\r')+1:]))
	}
	return strings.Trim(secret.Mask(strings.Join(lines, "\n")), "\n")
}

// excerpt keeps the end of an output, and the first lines around those that tell of a fault.
// It drops the lines of tests that start or pass.
func excerpt(output string, lang text.Lang) string {
	const around = 4
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool { return evidence.IsProgress(strings.TrimSpace(line)) })
	keep, budget := make([]bool, len(lines)), tellingLines
	for i, line := range lines {
		keep[i] = keep[i] || i >= len(lines)-lastLines || len(lines) <= lastLines+tellingLines
		if !tellsOfFault(line) {
			continue
		}
		for near := max(0, i-around); near <= min(i+around, len(lines)-1) && budget > 0; near++ {
			if !keep[near] {
				keep[near], budget = true, budget-1
			}
		}
	}
	var shown []string
	skipped := 0
	for i, line := range lines {
		if !keep[i] {
			skipped++
			continue
		}
		if skipped > 0 {
			shown, skipped = append(shown, text.VerifyLinesLeft.With(skipped).In(lang)), 0
		}
		shown = append(shown, text.Head(line, maxLineChars))
	}
	return strings.Join(shown, "\n")
}

func tellsOfFault(line string) bool {
	line = strings.TrimSpace(line)
	return text.HasAnyPrefix(line, "not ok", "E  ", "error", "✗", "✖", "×", "●", "(fail)") ||
		text.HasAny(line, "FAIL", "Error:", "error:", "error TS", "panic:", "panicked at")
}

// missingTool returns the line near an output's end which says that a program is not installed, or "".
func missingTool(output string) string {
	for _, line := range text.Last(strings.Split(output, "\n"), 15) {
		fromShell := text.HasAny(line, "sh: ", ": line ", ".sh: ") && strings.HasSuffix(line, ": not found")
		fromMake := strings.HasPrefix(line, "make") && text.HasAny(line, "] Error 127")
		noFile := text.HasAnyPrefix(line, "sh: ", "env: ", "/usr/bin/env: ", "xargs: ", "make: ") && strings.HasSuffix(line, "No such file or directory")
		noModule := strings.Contains(line, "python") && strings.Contains(line, ": No module named ") && !strings.Contains(line, "Error")
		fromLauncher := text.HasAny(line, "command not found", "error: no such command", "is not installed for the toolchain", "Failed to spawn",
			"go: no such tool", "npx canceled due to missing packages", "could not determine executable to run", "Bundler::GemNotFound",
			"ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command \"", "Couldn't find the node_modules state file", "No version is set for")
		if fromShell || fromMake || noFile || noModule || fromLauncher {
			return text.Line(line, 200)
		}
	}
	return ""
}
