// Package secret owns finding and masking credentials. Everything that leaves
// for a model, GitHub or a log passes through [Mask]. It works offline.
//
// The rules are scanners over static tables rather than a library's rule set.
// Masking runs in a fresh process for every hook, which has about 5 ms in all;
// linking gitleaks or betterleaks costs 2 to 3 ms of that at start-up whether
// they are used or not, and 30 to 50 ms on first use. Both are tuned to stay
// quiet, so they also pass some of the bare keys that people type.
package secret

import (
	"bytes"
	"slices"
	"strings"

	"spotter/internal/text"
)

// Marker stands where a secret was.
const Marker = "[masked]"

// margin is how many characters beyond a cut are read to recognise a secret
// that lies across it.
const margin = 2048

// Match is one secret in a text.
type Match struct {
	Rule    string // what it is, such as "github" or "private-key"
	Value   string
	Line    int  // from 1
	Certain bool // a real credential: no placeholder, example or dummy
}

// span is a secret's place in a text. It never holds a line break.
type span struct {
	start, end int
	rule       string
	certain    bool
}

// Mask replaces each secret in s with [Marker], and removes colour codes, which
// would hide one. It keeps every line break, and changes nothing in a text that
// it has already masked.
func Mask(s string) string {
	s = text.WithoutEscapes(s)
	// A marker can expose a secret that was glued to the one that it replaced.
	for range 4 {
		spans := scanWithKnown(s)
		if len(spans) == 0 {
			break
		}
		s = render(s, spans, 0, len(s))
	}
	return s
}

// Find lists the secrets in s that can be told without knowing their values, in
// order. A private key is one match, whose value is its first line.
func Find(s string) []Match {
	var matches []Match
	line, counted := 1, 0
	for _, found := range scan(s) {
		line += strings.Count(s[counted:found.start], "\n")
		counted = found.start
		if found.rule != keyRemainder {
			matches = append(matches, Match{found.rule, s[found.start:found.end], line, found.certain})
		}
	}
	return matches
}

// Head masks s and returns at most its first n characters. The cost depends on
// n alone.
func Head(s string, n int) string {
	window := text.Head(s, n+3*margin)
	if len(window) < len(s) {
		window = text.WithoutEscapes(window)
		window = render(window, scanWithKnown(window), 0, len(window)-len(text.Tail(window, margin)))
	}
	return text.Head(Mask(window), n)
}

// Tail masks s and returns at most its last n characters. The cost depends on
// n alone.
func Tail(s string, n int) string {
	window := text.Tail(s, n+3*margin)
	if len(window) < len(s) {
		window = text.WithoutEscapes(window)
		spans := scanWithKnown(window)
		// What would identify a very long token lies before the window.
		if end := skip(window, 0, word|base64); end > margin && random(window[:end]) {
			spans = merge(append(spans, span{end: end}))
		}
		window = render(window, spans, len(text.Head(window, margin)), len(window))
	}
	return text.Tail(Mask(window), n)
}

// Reach returns how many bytes before and after a line of data decide how it is
// masked, for callers that need a few lines of a large text.
func Reach(data []byte) (before, after int) {
	for _, mark := range slices.Concat([]string{keyLabel}, secretKinds[:], tableRules[:]) {
		if bytes.Contains(data, []byte(mark)) {
			return len(data), len(data)
		}
	}
	return 2 * longestKey, 0
}

// render returns s[from:to] with a marker for each span that reaches into it.
func render(s string, spans []span, from, to int) string {
	var out strings.Builder
	out.Grow(to - from)
	for _, found := range spans {
		if found.end <= from || found.start >= to {
			continue
		}
		out.WriteString(s[from:max(from, found.start)])
		out.WriteString(Marker)
		from = min(found.end, to)
	}
	out.WriteString(s[from:to])
	return out.String()
}
