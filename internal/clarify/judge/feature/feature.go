// Package feature turns a message into the evidence that the judge's models
// weigh: its words, their classes, and how much it spells out.
package feature

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"spotter/internal/clarify/judge/linear"
	"spotter/internal/clarify/judge/prose"
	"spotter/internal/text"
)

// A request stands before or after what is pasted, so of a longer message only
// this many characters at each end are read.
const readAtEachEnd = 600

// Message is a message as the models see it.
type Message struct {
	words   []string // with each path, name and number replaced by its class
	classes []string // in order, without fillers; a run of unknown words is one
	content int      // size of what the lexicon does not know, in half words
	known   int      // entries of the lexicon that it holds
	foreign int      // words that are plainly of another language
	lines   int
	output  bool // it holds code or a program's output
}

// Read takes a message apart. Its cost does not grow with the message.
func Read(message string) Message {
	if len(text.Head(message, 2*readAtEachEnd)) < len(message) {
		message = text.Head(message, readAtEachEnd) + "\n" + text.Tail(message, readAtEachEnd)
	}
	message = strings.TrimRight(strings.TrimSpace(prose.Normal(message)), ".。!")
	m := Message{words: prose.Tokens(markReferences(message))}
	for i, token := range m.words {
		m.words[i] = cmp.Or(shape(token), strings.ReplaceAll(strings.ToLower(token), "'", ""))
	}
	for rest := m.words; len(rest) > 0; {
		rest = rest[m.classify(rest):]
	}
	m.lines = strings.Count(message, "\n") + 1
	m.output = strings.Contains(message, "```") || slices.ContainsFunc(strings.Split(message, "\n")[1:], prose.IsOutput)
	return m
}

// classify notes the class of what words start with, and returns its length.
func (m *Message) classify(words []string) int {
	class, length := lookUp(words)
	switch r, _ := utf8.DecodeRuneInString(words[0]); {
	case class == foreign || length == 0 && isAccented(words[0]):
		class = unknown
		m.foreign++
		m.content += 2
	case length > 0:
		m.known++
	case text.IsHan(r):
		class = unknown
		m.content++
	case unicode.IsLower(r):
		class = unknown
		m.content += 2
	default:
		class = words[0]
	}
	if n := len(m.classes); class != filler && (n == 0 || m.classes[n-1] != class) {
		m.classes = append(m.classes, class)
	}
	return max(length, 1)
}

// Has reports whether the message holds a word of any of these classes.
func (m Message) Has(classes ...string) bool {
	return slices.ContainsFunc(m.classes, func(class string) bool { return slices.Contains(classes, class) })
}

// Opening returns the first class after any courtesies, or "" if there is none.
func (m Message) Opening() string {
	for _, class := range m.classes {
		if class != "polite" && class != "social" && class != pause {
			return class
		}
	}
	return ""
}

// Foreign reports whether the message is plainly neither English nor Chinese.
func (m Message) Foreign() bool {
	manyForeign := m.foreign*3 > m.known*2
	mostlyUnknown := m.foreign > 0 && m.content >= 3*m.known && !m.chinese()
	noneKnown := m.known == 0 && m.content >= 8
	return manyForeign || mostlyUnknown || noneKnown
}

// isAccented reports whether a word has a letter that English and Chinese lack.
func isAccented(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) && !text.IsHan(r) })
}

// Features returns the message's evidence. Each group has a fixed total
// weight, so that length alone makes no verdict surer.
func (m Message) Features() []linear.Feature {
	present := slices.Compact(slices.Sorted(slices.Values(m.classes)))
	return slices.Concat(
		group("word", 4, grams(m.words, 1, 2)),
		group("letters", 2, m.letterGrams()),
		group("class", 2.5, present),
		group("order", 1.5, grams(m.classes, 2, 3)),
		group("pair", 1.2, pairs(present)),
		group("form", 1.5, m.form(present)),
		group("frame", 1, m.frame(present)),
	)
}

func group(name string, weight float64, items []string) []linear.Feature {
	ids := make([]uint32, len(items))
	for i, item := range items {
		hash := fnv.New32a()
		hash.Write([]byte(name + " " + item))
		ids[i] = hash.Sum32()
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	features := make([]linear.Feature, len(ids))
	for i, id := range ids {
		features[i] = linear.Feature{ID: id, Value: weight / math.Sqrt(float64(len(ids)))}
	}
	return features
}

// grams returns the runs of shortest to longest items, the two ends included.
func grams(items []string, shortest, longest int) (runs []string) {
	items = slices.Concat([]string{"^"}, items, []string{"$"})
	for n := shortest; n <= longest; n++ {
		for i := 0; i+n <= len(items); i++ {
			runs = append(runs, strings.Join(items[i:i+n], " "))
		}
	}
	return runs
}

// letterGrams lets a misspelt or inflected word count as its like.
func (m Message) letterGrams() (runs []string) {
	const n = 4
	for _, word := range m.words {
		if word[0] >= 'a' && word[0] <= 'z' {
			for word = "^" + word + "$"; len(word) >= n; word = word[1:] {
				runs = append(runs, word[:n])
			}
		}
	}
	return runs
}

func pairs(classes []string) (both []string) {
	for i, a := range classes {
		for _, b := range classes[i+1:] {
			both = append(both, a+" "+b)
		}
	}
	return both
}

// form tells how much the message spells out, alone and beside each class:
// "add search" and "add a search box that filters by name" differ only in that.
func (m Message) form(present []string) []string {
	specifics := 0
	for _, class := range m.classes {
		if slices.Contains([]string{Path, Name, Number, link, ticket, quote, sign}, class) {
			specifics++
		}
	}
	size, exact := "size "+magnitude(m.content/2), "exact "+magnitude(specifics)
	form := []string{size, exact, size + exact, "steps " + magnitude(len(m.classes)), "output " + strconv.FormatBool(m.output)}
	form = append(form, "lines "+magnitude(m.lines-1), "sentence "+strconv.FormatBool(m.Has(pause, "?")))
	form = append(form, "soft "+m.softShare(), size+"soft "+m.softShare())
	for _, class := range present {
		form = append(form, size+class, exact+class)
	}
	return form
}

// softShare tells, in fifths, how much of what the message says is a wish with
// no content of its own, such as "better" or "some".
func (m Message) softShare() string {
	soft := 0
	for _, class := range m.classes {
		if slices.Contains([]string{"improve", "quality", "dislike", "aspect", "whole", "hedge", "stale"}, class) {
			soft++
		}
	}
	return strconv.Itoa(5 * soft / max(1, soft+m.content/2))
}

func magnitude(n int) string { return strconv.Itoa(min(bits.Len(uint(n)), 5)) }

// frame tells how the message opens and closes, which is where a question
// differs from an order, alone and beside each class.
func (m Message) frame(present []string) []string {
	if m.Opening() == "" {
		return nil
	}
	opens, closes := "opens "+m.Opening(), "closes "+m.classes[len(m.classes)-1]
	frame := []string{opens, closes, opens + closes, opens + magnitude(m.content/2)}
	for _, class := range present {
		frame = append(frame, opens+" "+class)
	}
	return frame
}
