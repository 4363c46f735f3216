package text

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// NameWords splits paths, prose and names in any style into lower-case words.
func NameWords(s string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) || IsHan(r) != IsHan(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// AnyAmong reports whether any of the words is in a list of words.
func AnyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Among(word, list) })
}

// AllWithin reports whether there are words in part, and all are in whole.
func AllWithin(part, whole []string) bool {
	missing := func(word string) bool { return !slices.Contains(whole, word) }
	return len(part) > 0 && !slices.ContainsFunc(part, missing)
}

// Ends returns about the first and last n bytes of s, in whole lines.
func Ends(s string, n int) string {
	if len(s) <= 2*n {
		return s
	}
	head, tail := s[:n], s[len(s)-n:]
	return head[:strings.LastIndexByte(head, '\n')+1] + tail[strings.IndexByte(tail, '\n')+1:]
}

// Last returns the last n items of a list.
func Last[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// Digest stands for a text that only has to be recognised again. Digests are
// stored, so the way they are made is part of the format.
type Digest uint32

// DigestOf returns the digest of some texts together.
func DigestOf(parts ...string) Digest {
	h := fnv.New32a()
	for _, part := range parts {
		_, _ = io.WriteString(h, part) // A hash never fails.
		_, _ = h.Write([]byte{0})
	}
	return Digest(h.Sum32())
}

func (d Digest) String() string { return strconv.FormatUint(uint64(d), 36) }
