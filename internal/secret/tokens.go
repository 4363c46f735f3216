package secret

import (
	"iter"
	"strings"
)

// idPrefixes start random words that name a thing and grant nothing.
const idPrefixes = " sha1 sha256 sha384 sha512 md5 call toolu srvtoolu msg req resp chatcmpl cmpl run thread file evt id pk "

// shortestToken is the length below which a word is not looked at.
const shortestToken = 11

// shortestRandom is the length from which a string is masked for being random alone.
const shortestRandom = 24

// token looks in one word for secrets that can be told by their shape.
func (sc *scanner) token(start, end int) {
	s := sc.s
	for i := start; i < end; i = skip(s, skip(s, i, alnum), joiner|dot) {
		if i < sc.shaped {
			continue
		}
		escaped := at(s, i-1) == '%' && i+2 < end // as in "Bearer%20sk-…"
		if !sc.vendorKey(i) && !(escaped && sc.vendorKey(i+2)) && !sc.webToken(i) && !sc.suffixedKey(i) {
			sc.randomToken(i)
		}
	}
}

func (sc *scanner) addShaped(start, end int, rule string, certain bool) bool {
	sc.add(start, end, rule, certain)
	sc.shaped = end
	return true
}

// longestKey bounds how far a rule reads before it decides.
const longestKey = 256

func (sc *scanner) vendorKey(start int) bool {
	if sc.prefixes[sc.s[start]]>>(at(sc.s, start+1)%64)&1 == 0 {
		return false
	}
	s := sc.s[start:min(len(sc.s), start+longestKey)]
	for i := range vendors {
		v := &vendors[i]
		if v.prefix[0] != s[0] || !strings.HasPrefix(s, v.prefix) {
			continue
		}
		body := strings.TrimRight(s[len(v.prefix):skip(s, len(v.prefix), v.chars)], ".")
		// A key that was cut short or made up is masked too, but "sk-learn" is not.
		whole := len(body) >= v.length && has(body, digit|upper)
		partial := len(body) >= 8 && is(v.prefix[len(v.prefix)-1], joiner) && (random(body) ||
			(v.prefix[0] == 's' || v.rule == "slack") && has(body, digit|upper) || len(body) >= 20 && only(body, alnum))
		if !whole && !partial {
			continue
		}
		end := skipBack(sc.s, skip(sc.s, start+len(v.prefix), v.chars), dot)
		public := v.prefix == "AIza" && sc.firebaseWebKey(start)
		return sc.addShaped(start, end, v.rule, v.live && whole && genuine(body) && !public)
	}
	return false
}

// webToken finds a JWT, whole or cut. Only a service role's is certain, since
// tests and manuals are full of expired ones.
func (sc *scanner) webToken(start int) bool {
	if !strings.HasPrefix(sc.s[start:], "eyJ") {
		return false
	}
	s := sc.s[start:min(len(sc.s), start+8*longestKey)]
	if header := skip(s, 0, urlSafe); header < 12 || at(s, header) != '.' || !is(at(s, header+1), word) {
		return false
	}
	end := skipBack(sc.s, skip(sc.s, start, word), dot)
	if serviceRole(sc.s[start:end]) {
		return sc.addShaped(start, end, "supabase-service-role", true)
	}
	return sc.addShaped(start, end, "jwt", false)
}

// suffixedKey finds the keys that are 32 hexadecimal digits, as a hash is, with
// a mark after them: Mailchimp's -us14, and Zhipu's dot and second half.
func (sc *scanner) suffixedKey(start int) bool {
	s, end := sc.s, start+32
	if !among(at(s, end), "-.") || skip(s, start, alnum) != end || !digest(s[start:end]) {
		return false
	}
	last := skip(s, end+1, alnum)
	switch suffix := s[end:last]; {
	case strings.HasPrefix(suffix, "-us") && len(suffix) > 3 && only(suffix[3:], digit):
		return sc.addShaped(start, last, "mailchimp", genuine(s[start:end]))
	case suffix[0] == '.' && len(suffix) == 17 && has(suffix, upper) && has(suffix, lower):
		return sc.addShaped(start, last, "zhipu", genuine(s[start:last]))
	}
	return false
}

// randomToken finds the keys of vendors that are not in the table. Hashes and
// UUIDs are hexadecimal or say what they are; other random strings mean nothing
// to a reader, so little is lost if one was no secret.
func (sc *scanner) randomToken(start int) {
	s := sc.s[:min(len(sc.s), start+longestKey)]
	if !is(at(s, start+shortestRandom-1), word|base64) || !has(s[start:skip(s, start, alnum)], upper|digit) {
		return
	}
	value, _, _ := strings.Cut(s[start:skip(s, start, word|base64)], "=")
	if value = strings.TrimRight(value, "."); len(value) < shortestRandom {
		return
	}
	hinted := sc.hint > 0 && start >= sc.hint && start-sc.hint < 60 && !strings.Contains(s[sc.hint:start], "\n")
	var least float64
	switch part := value[:skip(value, 0, alnum)]; {
	case has(value, upper) && has(value, lower) && longestPart(value) >= 12 && !hexadecimalParts(value):
		if least = 0.38; has(value, digit) && (hinted || len(part) >= 30) {
			least = 0.25
		}
	case len(part) >= 32 && at(s, start-1) == '_' && !digest(part):
		least = 0.25
	default:
		return
	}
	if disorder(value) >= least && !(mixedCase(value) && wordy(value)) && !sc.identifier(start) {
		end := skipBack(sc.s, skip(sc.s, start+len(value), word|base64), dot)
		sc.addShaped(start, end, randomRule, false)
	}
}

// wordy reports whether most small letters of s are in runs that can be
// pronounced, as in testInt8x16ConvertToInt16.
func wordy(s string) bool {
	small, spoken := 0, 0
	for i := 0; i < len(s); i++ {
		end := skip(s, i, lower)
		run := s[i:end]
		if is(at(s, i-1), upper) {
			run = s[i-1 : end]
		}
		if small += end - i; len(run) >= 3 && strings.ContainsAny(run, "aeiouAEIOU") && !strings.ContainsAny(run, "jqJQ") {
			spoken += end - i
		}
		i = end
	}
	return spoken*10 >= small*7
}

func parts(s string) iter.Seq[string] {
	return strings.FieldsFuncSeq(s, func(r rune) bool { return !is(byte(r), alnum) })
}

func longestPart(s string) (longest int) {
	for part := range parts(s) {
		longest = max(longest, len(part))
	}
	return longest
}

// hexadecimalParts reports whether s owes its length to a hash, as a path may.
func hexadecimalParts(s string) bool {
	for part := range parts(s) {
		if len(part) >= 12 && digest(strings.TrimPrefix(part, "0x")) {
			return true
		}
	}
	return false
}

// identifier reports whether the word around offset i is a checksum or an id.
func (sc *scanner) identifier(i int) bool {
	from := max(0, i-longestKey)
	s := sc.s[from:min(len(sc.s), i+longestKey)]
	start := skipBack(s, i-from, urlSafe|base64)
	first := skip(s, start, base64)
	return listed(s[first:skip(s, first, alnum)], idPrefixes) || strings.HasSuffix(s[:start], "h1:")
}
