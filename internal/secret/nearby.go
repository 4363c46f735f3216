package secret

import "strings"

// nearby is how far from its name a hexadecimal key is looked for.
const nearby = 60

// namesOfHashes say that what follows is a hash or an id.
const namesOfHashes = " id ids uuid guid sha hash md commit commits rev revision digest checksum fingerprint etag request trace session cache "

// hexadecimalKey finds a key that looks like a hash or a UUID, and stands near
// a word for one: later in the sentence, on a line of its own below, or just before.
func (sc *scanner) hexadecimalKey(start, end int, level strength) {
	s := sc.s
	isKey := strings.HasSuffix(strings.ToLower(s[start:end]), "key")
	if level == weak && !isKey {
		return
	}
	for _, link := range [...]string{" is my ", " is the ", " is our "} {
		before := s[max(0, start-nearby):start]
		if n := strings.LastIndex(before, link); n >= 0 && level > weak && only(before[n:], letter|blank) {
			to := start - len(before) + n
			if from := skipBack(s, to, alnum|joiner); looksLikeHash(s[from:to]) {
				sc.add(from, to, assignedRule, false)
			}
		}
	}
	limit, sameLine := min(len(s), end+nearby), true
	for i := end; i < limit; {
		wordEnd := skip(s[:min(len(s), i+longestKey)], i, alnum|joiner)
		switch w := s[i:wordEnd]; {
		case w == "":
			if among(s[i], "/;{}[<#@") || s[i] == '.' || level == weak && !among(s[i], ` "':=\`) {
				return
			}
			sameLine = sameLine && s[i] != '\n'
			wordEnd++
		case looksLikeHash(w):
			if (level > weak || len(w) == 32) && (sameLine || among(at(s, wordEnd), "\r\n")) && at(s, wordEnd) != '/' {
				sc.add(i, wordEnd, assignedRule, false)
			}
			return
		case level == weak, !sameLine, !only(w, letter), mixedCase(w), listed(w, namesOfHashes):
			return
		}
		i = wordEnd
	}
}

func looksLikeHash(s string) bool {
	return len(s) >= 32 && len(s) <= 64 && digest(s) && has(s, letter) && has(s, digit)
}
