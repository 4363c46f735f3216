package secret

import "strings"

// class is a set of kinds of ASCII character.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	joiner // _ and -
	dot
	base64 // + / and =
	blank

	letter = lower | upper
	alnum  = letter | digit
	word   = alnum | joiner | dot
)

// classes is a literal so that it costs nothing at start-up.
var classes = [256]class{
	' ': blank, '\t': blank, '_': joiner, '-': joiner, '.': dot, '+': base64, '/': base64, '=': base64,
	'0': digit, digit, digit, digit, digit, digit, digit, digit, digit, digit,
	'A': upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper,
	upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper,
	'a': lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower,
	lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower,
}

func is(c byte, kinds class) bool { return classes[c]&kinds != 0 }

// skip returns the first offset from i on whose character is not of these kinds.
func skip(s string, i int, kinds class) int {
	for i < len(s) && is(s[i], kinds) {
		i++
	}
	return i
}

// skipBack is skip towards the start: it returns where the run before i begins.
func skipBack(s string, i int, kinds class) int {
	for i > 0 && is(s[i-1], kinds) {
		i--
	}
	return i
}

func only(s string, kinds class) bool { return skip(s, 0, kinds) == len(s) }

func has(s string, kinds class) bool {
	for i := range len(s) {
		if is(s[i], kinds) {
			return true
		}
	}
	return false
}

// at returns s[i], or a line break beyond either end.
func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return '\n'
	}
	return s[i]
}

func among(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// listed reports whether w is in a list of words that starts and ends with a space.
func listed(w, list string) bool {
	var padded [24]byte
	if w == "" || len(w)+2 > len(padded) {
		return false
	}
	padded[0], padded[len(w)+1] = ' ', ' '
	for i := range len(w) {
		if padded[i+1] = w[i]; is(w[i], upper) {
			padded[i+1] += 'a' - 'A'
		}
	}
	return strings.Contains(list, string(padded[:len(w)+2]))
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && s[0]|0x20 == prefix[0]|0x20 && strings.EqualFold(s[:len(prefix)], prefix)
}

// after returns the offset after the first of the prefixes that s[i:] starts
// with, in any letter case.
func after(s string, i int, prefixes ...string) (int, bool) {
	for _, prefix := range prefixes {
		if hasPrefixFold(s[i:], prefix) {
			return i + len(prefix), true
		}
	}
	return i, false
}

// lineEnd returns where the line that holds i ends, at most limit bytes on.
func lineEnd(s string, i, limit int) int {
	for end := min(len(s), i+limit); i < end && s[i] != '\n' && s[i] != '\r'; {
		i++
	}
	return i
}

// random reports whether s looks generated rather than written.
func random(s string) bool { return disorder(s) >= 0.2 }

// disorder is how often s switches between digits, small letters and capitals,
// other than to start a word. Names score under 0.3, hexadecimal about 0.45 and
// base64 about 0.55. What is short or repeats itself scores 0.
func disorder(s string) float64 {
	var seen [256]bool
	switches, distinct, length := 0, 0, 0
	for i := range len(s) {
		if !is(s[i], alnum) {
			continue
		}
		length++
		if !seen[s[i]] {
			seen[s[i]] = true
			distinct++
		}
		now, before := classes[s[i]], classes[at(s, i-1)]&alnum
		startsName := before == upper && now == lower && is(at(s, i+1), lower) && is(at(s, i+2), lower)
		if startsName {
			switches--
		} else if before != 0 && before != now {
			switches++
		}
	}
	if length < 12 || distinct < min(10, length/2) {
		return 0
	}
	return float64(switches) / float64(length)
}

// digest reports whether s has the form of a hash or a UUID.
func digest(s string) bool {
	return strings.Trim(s, "0123456789abcdef-") == "" || strings.Trim(s, "0123456789ABCDEF-") == ""
}

// genuine reports whether s could be a live credential: it is random, and has
// none of the words and sequences with which people make up examples.
func genuine(s string) bool {
	if !random(s) {
		return false
	}
	s = strings.ToLower(s)
	const madeUp = "example sample dummy fake mock test demo your placeholder change replace insecure redacted invalid secret canary " +
		"xxxx 00000 aaaaa 12345 56789 abcde a1b2c3 1a2b3c abc123 deadbeef qwerty foobar ..."
	for mark := range strings.FieldsSeq(madeUp) {
		if strings.Contains(s, mark) {
			return false
		}
	}
	return true
}
