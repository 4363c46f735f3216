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
	"cmp"
	"slices"
	"strings"
	"sync"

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

// Mask replaces each secret in s with [Marker]. It keeps every line break, and
// changes nothing in a text that it has already masked.
func Mask(s string) string {
	// A marker can expose a secret that was glued to the one that it replaced.
	for range 4 {
		spans := scan(s)
		if len(spans) == 0 {
			break
		}
		s = render(s, spans, 0, len(s))
	}
	return s
}

// Find lists the secrets in s, in order. A private key is one match, whose
// value is its first line.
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
		window = render(window, scan(window), 0, len(window)-len(text.Tail(window, margin)))
	}
	return text.Head(Mask(window), n)
}

// Tail masks s and returns at most its last n characters. The cost depends on
// n alone.
func Tail(s string, n int) string {
	window := text.Tail(s, n+3*margin)
	if len(window) < len(s) {
		spans := scan(window)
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
	if bytes.Contains(data, []byte(keyLabel)) {
		return len(data), len(data)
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

// scanner collects the secrets of one text. Its rules look a bounded distance
// from a word, or remember how far they have read, so a scan takes linear time.
type scanner struct {
	*filters
	s       string
	spans   []span
	covered int // where the furthest secret so far ends
	shaped  int // where the last secret that was told by its shape ends
	hint    int // where the last word such as "key" ends, or 0
}

// filters are the quick tests that nearly every word fails.
type filters struct {
	stems    [1 << 15 / 64]uint64 // by the trigram of each of stems
	prefixes [256]uint64          // by the first two characters of each vendor's prefix
}

var loadFilters = sync.OnceValue(func() *filters {
	f := new(filters)
	for stem := range strings.FieldsSeq(stems) {
		t := trigram(trigram(trigram(0, stem[0]), stem[1]), stem[2])
		f.stems[t/64] |= 1 << (t % 64)
	}
	for i := range vendors {
		f.prefixes[vendors[i].prefix[0]] |= 1 << (vendors[i].prefix[1] % 64)
	}
	return f
})

// trigram adds c to a hash of the last three letters, in either case.
func trigram(last uint, c byte) uint { return (last<<5 | uint(c&31)) & (1<<15 - 1) }

func scan(s string) []span {
	sc := scanner{filters: loadFilters(), s: s}
	sc.privateKeys()
	sc.urls()
	sc.covered = 0
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case is(c, word):
			i = sc.word(i)
		case c == '\\' && among(at(s, i+1), "nrt"):
			// In JSON this is a line break; in a Windows path it starts a word.
			if i >= sc.shaped {
				sc.vendorKey(i + 1)
			}
			i += 2
		case c >= 0xE4 && c <= 0xE7:
			sc.chineseName(i)
			i++
		default:
			i++
		}
	}
	return merge(sc.spans)
}

// word applies the rules to the word at start, and returns its end.
func (sc *scanner) word(start int) int {
	s, end := sc.s, start
	var last uint
	var stemmed uint64
	for ; end < len(s) && is(s[end], word); end++ {
		last = trigram(last, s[end])
		stemmed |= sc.stems[last/64] >> (last % 64)
	}
	if end-start >= shortestToken || is(at(s, end), base64) {
		sc.token(start, end)
	}
	if start >= sc.covered && (stemmed&1 != 0 || last%(1<<10) == trigram(trigram(0, 'p'), 'w')) {
		sc.name(start, end)
	}
	if start >= sc.covered && s[start] == '-' {
		sc.commandFlag(start, end)
	}
	return end
}

func (sc *scanner) add(start, end int, rule string, certain bool) {
	if start < end && !strings.HasPrefix(sc.s[start:], Marker) {
		sc.spans = append(sc.spans, span{start, end, rule, certain})
		sc.covered = max(sc.covered, end)
	}
}

// merge sorts spans and joins those that overlap. A vendor's rule knows more
// about a value than the name that it is assigned to, so it has the last word.
func merge(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	merged := spans[:0]
	for _, next := range spans {
		if len(merged) == 0 || next.start >= merged[len(merged)-1].end {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		last.end = max(last.end, next.end)
		if general(last.rule) && !general(next.rule) {
			last.rule, last.certain = next.rule, next.certain
		}
	}
	return merged
}

func general(rule string) bool {
	return rule == assignedRule || rule == passwordRule || rule == randomRule || rule == headerRule || rule == urlRule
}

const (
	assignedRule = "assigned-secret"
	passwordRule = "password"
	randomRule   = "random-token"
	headerRule   = "authorization"
	urlRule      = "url-credentials"
	keyRule      = "private-key"
	keyRemainder = "private-key-remainder"
)
