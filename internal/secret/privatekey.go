package secret

import "strings"

const keyLabel = "PRIVATE KEY"

// privateKeys finds the lines of private keys. Output is cut anywhere, and
// diffs and line numbers go in front, so each end of a key is enough, and so is
// a line from the middle.
func (sc *scanner) privateKeys() {
	s := sc.s
	for i, done := 0, 0; ; {
		n := strings.Index(s[i:], keyLabel)
		if n < 0 {
			break
		}
		opening := s[max(i, i+n-30) : i+n]
		i += n + len(keyLabel)
		if begin, end := strings.LastIndex(opening, "BEGIN "), strings.LastIndex(opening, "END "); begin > end {
			i, _ = after(s, i, " BLOCK")
			i = sc.keyBody(i)
		} else if end >= 0 {
			sc.keyLastLine(done, i-len(keyLabel))
		}
		done = i
	}
	sc.keyMiddle()
}

// keyBody masks the lines after a key's opening, and returns where they end.
func (sc *scanner) keyBody(i int) int {
	s, first, size := sc.s, len(sc.spans), 0
	for i = skip(s, i, joiner); i < len(s); {
		line, next := keyLine(s, i)
		line, _, closed := strings.Cut(line, "--END")
		line, _, reopened := strings.Cut(line, "BEGIN ")
		masked, ok := sc.keyWords(i, i+len(line))
		size += masked
		if closed || reopened || !ok {
			i += len(line)
			break
		}
		i = next
	}
	if first < len(sc.spans) {
		opening := &sc.spans[first]
		// Real keys hold runs of "A", so only the words of placeholders count.
		value := s[opening.start:opening.end]
		opening.rule, opening.certain = keyRule, size >= 60 && len(value) >= 60 && genuine(strings.ReplaceAll(value, "AA", ""))
	}
	return i
}

// keyLine returns the line at i and the start of the next. In a string, `\n`
// ends a line too.
func keyLine(s string, i int) (line string, next int) {
	for end := i; end < len(s); end++ {
		if s[end] == '\n' {
			return s[i:end], end + 1
		} else if s[end] == '\\' && at(s, end+1) == 'n' {
			return s[i:end], end + 2
		} else if strings.HasPrefix(s[end:], keyLabel) {
			return s[i:end], end
		}
	}
	return s[i:], len(s)
}

// keyWords masks the key material in one line. ok is false for a line that is
// no part of a key, such as the code after a constant that holds the opening.
func (sc *scanner) keyWords(start, end int) (masked int, ok bool) {
	s := sc.s[:end]
	if start == end {
		return 0, !strings.HasPrefix(sc.s[start:], keyLabel)
	}
	for _, header := range [...]string{"Proc-Type:", "DEK-Info:", "Version:", "Comment:", Marker} {
		if strings.Contains(s[start:], header) {
			return 0, true
		}
	}
	var words []span
	for i := start; i < end; i++ {
		next := skip(s, i, alnum|base64|joiner)
		w := strings.TrimLeft(s[i:next], "+-")
		if len(w) >= 16 && (random(w) || only(w, alnum|base64) && len(w) >= 40) {
			sc.add(next-len(w), next, keyRemainder, false)
			masked += len(w)
		} else if has(w, letter) && at(s, i-1) != '\\' && !among(at(s, next), ".:") {
			words = append(words, span{start: next - len(w), end: next})
		}
		i = next
	}
	if len(words) == 1 && !strings.ContainsAny(s[start:], "({<$%") {
		sc.add(words[0].start, words[0].end, keyRemainder, false)
		return masked + words[0].end - words[0].start, true
	}
	return masked, len(words) == 0 || masked > 0
}

// keyLastLine masks the short last line of a key whose opening was cut off.
func (sc *scanner) keyLastLine(from, closing int) {
	var last span
	for i := max(from, closing-longestKey); ; {
		line, next := keyLine(sc.s[:closing], i)
		if next == closing {
			break
		} else if has(line, letter) {
			last = span{start: i, end: i + len(line)}
		}
		i = next
	}
	sc.keyWords(last.start, last.end)
}

// keyMiddle masks each full line of PEM or OpenSSH data. Without its opening, a
// certificate cannot be told from a key.
func (sc *scanner) keyMiddle() {
	const shortest, longest = 64, 77
	s := sc.s
	for i := shortest - 1; i < len(s); i += shortest {
		if !is(s[i], alnum|base64) {
			continue
		}
		start, end := skipBack(s, i, alnum|base64), skip(s, i, alnum|base64)
		i = end
		if at(s, start-1) == '\\' {
			start++
		}
		line := s[start:end]
		if len(line) >= shortest && len(line) <= longest && among(at(s, end), "\r\n\\") && has(line, upper) && has(line, lower) &&
			random(line) && !sc.identifier(start) {
			sc.add(start, end, keyRemainder, false)
		}
	}
}
