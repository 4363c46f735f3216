package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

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
	stems     [1 << 15 / 64]uint64 // by the trigram of each of stems
	idiomEnds [1 << 15 / 64]uint64 // by the last trigram of each idiom's words
	prefixes  [256]uint64          // by the first two characters of each vendor's prefix

	idiomsByEnd map[uint][]idiomWord // for the words that pass idiomEnds
}

var loadFilters = sync.OnceValue(func() *filters {
	f := new(filters)
	for stem := range strings.FieldsSeq(stems) {
		t := trigram(trigram(trigram(0, stem[0]), stem[1]), stem[2])
		f.stems[t/64] |= 1 << (t % 64)
	}
	f.idiomsByEnd = map[uint][]idiomWord{}
	for i := range idioms {
		for w := range strings.FieldsSeq(idioms[i].words) {
			t := lastTrigram(w)
			f.idiomEnds[t/64] |= 1 << (t % 64)
			f.idiomsByEnd[t] = append(f.idiomsByEnd[t], idiomWord{w, i})
		}
	}
	for i := range vendors {
		f.prefixes[vendors[i].prefix[0]] |= 1 << (vendors[i].prefix[1] % 64)
	}
	return f
})

// trigram adds c to a hash of the last three letters, in either case.
func trigram(last uint, c byte) uint { return (last<<5 | uint(c&31)) & (1<<15 - 1) }

func lastTrigram(w string) uint {
	return trigram(trigram(trigram(0, at(w, len(w)-3)), at(w, len(w)-2)), at(w, len(w)-1))
}

func scanWithKnown(s string) []span { return merge(append(scan(s), currentIndex().find(s)...)) }

func scan(s string) []span {
	sc := scanner{filters: loadFilters(), s: s}
	sc.privateKeys()
	sc.urls()
	sc.kubernetesSecrets()
	sc.tableColumns()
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
		case c == '@':
			sc.connectionString(i)
			i++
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
	if among(at(s, start-1), "?&\\") || strings.HasSuffix(s[:start], "&amp;") {
		sc.queryKey(start, end)
	}
	if sc.idiomEnds[last/64]>>(last%64)&1 != 0 {
		sc.idioms(start, end)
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
	return slices.Contains([]string{assignedRule, passwordRule, randomRule, headerRule, urlRule, webhookRule}, rule)
}

const (
	assignedRule = "assigned-secret"
	passwordRule = "password"
	randomRule   = "random-token"
	headerRule   = "authorization"
	urlRule      = "url-credentials"
	webhookRule  = "webhook"
	keyRule      = "private-key"
	keyRemainder = "private-key-remainder"
)
