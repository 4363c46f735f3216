package check

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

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
