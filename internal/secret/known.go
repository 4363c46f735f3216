package secret

import (
	encoding "encoding/base64"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"spotter/internal/text"
)

// A secret that stands alone, as in a traceback, can only be told by its value.
// The values that a process has learned are masked in all that it handles,
// whichever workspace they are from, so no caller can forget to pass them on.
// They are never written anywhere.

const (
	shortestKnown = 6      // bytes; a shorter value is in too many other texts
	shortestPart  = 12     // of a random value, from which its start is masked too
	maxKnown      = 20_000 // values, past which the sources that were used longest ago are dropped
	maxPerSource  = 1000
)

// known is a value to mask. With a name in front, only the value is.
type known struct {
	text  string
	named int // the length of that "NAME="
}

// source is the environment, or one file.
type source struct {
	stamp  string // changes when the source does
	values []known
	used   int64
}

// index finds known values in a text. It does not change once made.
type index struct {
	starts  [1 << 15 / 64]uint64 // by the trigram that each value starts with
	byStart map[string][]known   // by the first shortestKnown bytes
}

var learned struct {
	environment sync.Once
	index       atomic.Pointer[index] // nil after a change

	mu      sync.Mutex // guards the fields below
	sources map[string]*source
	clock   int64
}

// LearnVariable has the value of an environment variable masked, whatever its
// name. Those whose names say that they hold a secret always are.
func LearnVariable(name string) {
	value := os.Getenv(name)
	learn("$"+name, value, func() []known { return secretValue(value) })
}

func learnEnvironment() {
	learn("$", "", func() (values []known) {
		for _, variable := range os.Environ() {
			name, value, _ := strings.Cut(variable, "=")
			if secretVariable(name) {
				values = append(values, secretValue(value)...)
			} else if strings.Contains(value, "://") {
				values = append(values, valuesFoundIn(value)...)
			}
		}
		return values
	})
}

// learn reads a source unless it is known with this stamp. What it held before
// stays known, since a value that was just replaced may still be in use.
func learn(name, stamp string, read func() []known) {
	learned.mu.Lock()
	defer learned.mu.Unlock()
	learned.clock++
	s := learned.sources[name]
	if s != nil && s.stamp == stamp {
		s.used = learned.clock
		return
	}
	values := read()
	if s != nil {
		values = append(values, s.values...)
	}
	seen := map[known]bool{}
	values = slices.DeleteFunc(values, func(k known) (repeated bool) {
		repeated, seen[k] = seen[k], true
		return repeated
	})
	if learned.sources == nil {
		learned.sources = map[string]*source{}
	}
	learned.sources[name] = &source{stamp, slices.Clone(values[:min(len(values), maxPerSource)]), learned.clock}
	learned.index.Store(nil)
}

func currentIndex() *index {
	learned.environment.Do(learnEnvironment)
	if x := learned.index.Load(); x != nil {
		return x
	}
	learned.mu.Lock()
	defer learned.mu.Unlock()
	x, count := &index{byStart: map[string][]known{}}, 0
	latestFirst := func(a, b string) int { return int(learned.sources[b].used - learned.sources[a].used) }
	for _, name := range slices.SortedFunc(maps.Keys(learned.sources), latestFirst) {
		values := learned.sources[name].values
		if count += len(values) + 1; count > maxKnown && name != "$" {
			delete(learned.sources, name)
			continue
		}
		for _, k := range values {
			x.add(k)
		}
	}
	learned.index.Store(x)
	return x
}

// add also adds the forms that a value takes in an address, in JSON and in base64.
func (x *index) add(k known) {
	forms := []string{k.text}
	if k.named == 0 {
		forms = append(forms, encoding.RawStdEncoding.EncodeToString([]byte(k.text)))
	}
	if k.named == 0 && !only(k.text, word) {
		inJSON := text.JSON(k.text, "", "")
		forms = append(forms, url.QueryEscape(k.text), inJSON[1:len(inJSON)-1])
	}
	for _, form := range forms {
		t, start := trigram(trigram(trigram(0, form[0]), form[1]), form[2]), form[:shortestKnown]
		x.starts[t/64] |= 1 << (t % 64)
		x.byStart[start] = append(x.byStart[start], known{form, k.named})
	}
}

// find returns the places of known values in s.
func (x *index) find(s string) (spans []span) {
	if len(x.byStart) == 0 {
		return nil
	}
	var last uint
	covered := 0
	for i := range len(s) - shortestKnown + 3 {
		last = trigram(last, s[i])
		start := i - 2
		if x.starts[last/64]>>(last%64)&1 == 0 || start < covered {
			continue
		}
		for _, k := range x.byStart[s[start:start+shortestKnown]] {
			if end, ok := k.at(s, start); ok {
				spans = append(spans, span{start: start + k.named, end: end, rule: assignedRule})
				covered = max(covered, end-shortestKnown) // Another value may overlap this one's end.
			}
		}
	}
	return spans
}

// at reports whether the value stands at s[start:], whole or cut, and where it ends.
func (k known) at(s string, start int) (end int, ok bool) {
	n := 0
	for n < len(k.text) && at(s, start+n) == k.text[n] {
		n++
	}
	end = start + n
	switch {
	case n < len(k.text):
		return end, n >= shortestPart && k.named == 0 && random(k.text[:n])
	case k.named > 0 || only(k.text, letter) || only(k.text, digit): // It may be a part of another word.
		glued := is(at(s, start-1), alnum) && at(s, start-2) != '\\' || is(at(s, end), alnum)
		return end, !glued || n >= 16 && k.named == 0
	}
	return end, true
}

// MaskKnown masks the learned values alone, for a text that was masked before
// all of them were known.
func MaskKnown(s string) string {
	if spans := currentIndex().find(s); len(spans) > 0 {
		return render(s, merge(spans), 0, len(s))
	}
	return s
}
