package workspace

import (
	"math"
	"math/bits"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"spotter/internal/secret"
)

// byteSet is the bytes that can stand at one place in a match.
type byteSet [4]uint64

func (s *byteSet) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *byteSet) has(b byte) bool { return s[b>>6]&(1<<(b&63)) != 0 }

// shape is a literal in which each place allows several bytes. One shape covers
// case folding, classes such as \d, and alternatives laid over each other.
type shape []byteSet

const longestShape = 63

// rarity estimates how seldom the shape occurs in source code.
func (s shape) rarity() (score float64) {
	for _, set := range s {
		size := 0
		for _, part := range set {
			size += bits.OnesCount64(part)
		}
		score += math.Log2(96 / float64(min(size, 90)))
	}
	return score
}

// overlay returns a shape that matches wherever either does.
func (s shape) overlay(other shape) shape {
	both := slices.Clone(s[:min(len(s), len(other))])
	for i := range both {
		for j := range both[i] {
			both[i][j] |= other[i][j]
		}
	}
	return both
}

// required returns a shape that every match of re holds. If whole, the shape
// spans the match, and so can be joined to its neighbours.
func required(re *syntax.Regexp) (s shape, whole bool) {
	switch re.Op {
	case syntax.OpLiteral:
		var run sequence
		for _, r := range re.Rune {
			run.add(runeShape(r, re.Flags&syntax.FoldCase != 0))
		}
		return run.end()
	case syntax.OpCharClass:
		return classShape(re.Rune)
	case syntax.OpCapture:
		return required(re.Sub[0])
	case syntax.OpPlus:
		s, _ = required(re.Sub[0])
		return s, false
	case syntax.OpConcat:
		var run sequence
		for _, sub := range re.Sub {
			if sub.Op != syntax.OpPlus {
				run.add(required(sub))
				continue
			}
			// The first repeat joins what is before it, and the last what follows.
			once, whole := required(sub.Sub[0])
			run.add(once, whole)
			run.add(nil, false)
			run.add(once, whole)
		}
		return run.end()
	case syntax.OpAlternate:
		s, whole = required(re.Sub[0])
		for _, sub := range re.Sub[1:] {
			other, otherWhole := required(sub)
			s, whole = s.overlay(other), whole && otherWhole && len(s) == len(other)
		}
		return s, whole
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return nil, true
	}
	return nil, false
}

// sequence joins neighbouring shapes, and keeps the rarest run of them.
type sequence struct {
	best, current shape
	broken        bool
}

func (q *sequence) add(s shape, whole bool) {
	if whole && len(q.current)+len(s) <= longestShape {
		q.current = append(q.current, s...)
		return
	}
	for _, candidate := range []shape{q.current, s} {
		if candidate.rarity() > q.best.rarity() {
			q.best = candidate
		}
	}
	q.current, q.broken = nil, true
}

func (q *sequence) end() (shape, bool) {
	if !q.broken {
		return q.current, true
	}
	q.add(nil, false)
	return q.best, false
}

// madeByUs reports whether masking or decoding can put r where a file has none.
// No shape holds such a character, so a shape that is in a file's masked text
// is in its bytes too.
func madeByUs(r rune) bool { return r == '[' || r == ']' || r == utf8.RuneError }

// exotic reports whether r is the Kelvin sign or the long s, which fold to "k"
// and "s". Allowing for them would end a shape at each of those letters.
func exotic(r rune) bool { return r == '\u212A' || r == '\u017F' }

func runeShape(r rune, fold bool) (shape, bool) {
	s := make(shape, max(0, utf8.RuneLen(r)))
	for variant := r; ; {
		if !exotic(variant) {
			encoded := string(variant)
			if len(encoded) != len(s) || madeByUs(variant) {
				return nil, false
			}
			for i := range s {
				s[i].add(encoded[i])
			}
		}
		if variant = unicode.SimpleFold(variant); !fold || variant == r {
			return s, true
		}
	}
}

func classShape(ranges []rune) (shape, bool) {
	var set byteSet
	for bounds := range slices.Chunk(ranges, 2) {
		for r := bounds[0]; r <= bounds[1]; r++ {
			if madeByUs(r) || r >= utf8.RuneSelf && !exotic(r) {
				return nil, false
			} else if r < utf8.RuneSelf {
				set.add(byte(r))
			}
		}
	}
	return shape{set}, true
}

// sieve finds a shape many times faster than a regexp would, by the backward
// bit-parallel search (SBNDM) that skips most of the text.
type sieve struct {
	length int
	places [256]uint64 // for each byte, the places that allow it; the last place is bit 0
}

// newSieve returns the sieve for a pattern. One of length 0 passes everything.
func newSieve(re *syntax.Regexp) *sieve {
	s, _ := required(re.Simplify())
	v := &sieve{length: len(s)}
	for i, set := range s {
		for b := range v.places {
			if set.has(byte(b)) {
				v.places[b] |= 1 << (len(s) - 1 - i)
			}
		}
	}
	if find(v, secret.Marker, 0) >= 0 {
		return &sieve{}
	}
	return v
}

// find returns where the shape next occurs in s, or -1.
func find[S string | []byte](v *sieve, s S, from int) int {
	m, places := v.length, &v.places
	if m < 2 {
		for i := from; i < len(s); i++ {
			if m == 0 || places[s[i]] != 0 {
				return i
			}
		}
		return -1
	}
	for last := from + m - 1; last < len(s); {
		alive := places[s[last]] << 1 & places[s[last-1]]
		if alive == 0 {
			last += m - 1
			continue
		}
		first, i := last-m+1, last-1
		for alive != 0 && i > first {
			i--
			alive = alive << 1 & places[s[i]]
		}
		if alive != 0 {
			return first
		}
		last = i + m
	}
	return -1
}
