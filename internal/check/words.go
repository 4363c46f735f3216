package check

import (
	"hash/fnv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// pattern is a regular expression that is compiled at its first use, since most
// processes see one event and need few patterns or none.
type pattern struct {
	source string
	once   sync.Once
	re     *regexp.Regexp
}

func (p *pattern) compiled() *regexp.Regexp {
	p.once.Do(func() { p.re = regexp.MustCompile(p.source) })
	return p.re
}

func (p *pattern) in(s string) bool { return s != "" && p.compiled().MatchString(s) }

// capture returns the first group that matched some text, or "".
func (p *pattern) capture(s string) string {
	for i, group := range p.compiled().FindStringSubmatch(s) {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}

// digest stands for a text that only has to be recognised again.
type digest uint32

func digestOf(parts ...string) digest {
	h := fnv.New32a()
	for _, part := range parts {
		_, _ = io.WriteString(h, part) // A hash never fails.
		_, _ = h.Write([]byte{0})
	}
	return digest(h.Sum32())
}

func (d digest) String() string { return strconv.FormatUint(uint64(d), 36) }

// clip makes a text fit to keep or quote: masked, short and on one line.
func clip(s string) string {
	line, _, _ := strings.Cut(secret.Head(strings.TrimSpace(s), maxQuote), "\n")
	return strings.TrimSpace(text.Plain(line))
}

// ends returns about the first and last n bytes of s, in whole lines.
func ends(s string, n int) string {
	if len(s) <= 2*n {
		return s
	}
	head, tail := s[:n], s[len(s)-n:]
	return head[:strings.LastIndexByte(head, '\n')+1] + tail[strings.IndexByte(tail, '\n')+1:]
}

func keepLast[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// remember puts item last in a list of at most n distinct items.
func remember[T comparable](list []T, item T, n int) []T {
	return keepLast(append(forget(list, item), item), n)
}

func forget[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func startsWithAny(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// among reports whether word is one of a list of words separated by spaces.
func among(word, list string) bool {
	if !strings.Contains(list, word) {
		return false
	}
	for other := range strings.FieldsSeq(list) {
		if other == word {
			return true
		}
	}
	return false
}

// words splits paths, prose and names in any style into lower-case words.
func words(s string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) || isHan(r) != isHan(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

func isHan(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }

// telling returns the words of a path or name that set it apart from other tests.
func telling(s string) []string {
	return slices.DeleteFunc(words(s), func(word string) bool {
		return among(word, "test tests spec specs src py go js ts jsx tsx mjs cjs rs java kt")
	})
}

// within reports whether there are words in part, and all are in whole.
func within(part, whole []string) bool {
	return len(part) > 0 && !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}
