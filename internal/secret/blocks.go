package secret

import (
	"iter"
	"strings"
)

// How a Kubernetes secret says what it is, in YAML and JSON.
var secretKinds = [...]string{"kind: Secret", `kind: "Secret"`, `"kind": "Secret"`, `"kind":"Secret"`}

// tableRules are in the line under a table's header.
var tableRules = [...]string{"|--", "| --", "|:-", "| :-", "-+-", "─┼─"}

// lines yields each line of s[from:to], without its line break, and where it starts.
func lines(s string, from, to int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for line := range strings.Lines(s[from:to]) {
			if !yield(from, strings.TrimRight(line, "\r\n")) {
				return
			}
			from += len(line)
		}
	}
}

// kubernetesSecrets finds every value in the data of a Secret, whatever its name.
func (sc *scanner) kubernetesSecrets() {
	if !strings.Contains(sc.s, "Secret") {
		return
	}
	start := 0
	for document := range strings.SplitSeq(sc.s, "\n---") {
		for _, kind := range secretKinds {
			if n := strings.Index(document, kind); n >= 0 && !is(at(document, n+len(kind)), alnum) {
				sc.yamlData(start, start+len(document))
				sc.jsonData(start, start+len(document))
				break
			}
		}
		start += len(document) + len("\n---")
	}
}

func (sc *scanner) yamlData(from, to int) {
	depth, keyDepth := -1, -1 // of "data:", and of the keys under it
	for start, line := range lines(sc.s, from, to) {
		indent := len(line) - len(strings.TrimLeft(line, " \t+-→0123456789")) // Diffs and line numbers count as indent.
		content := strings.TrimSpace(line[indent:])
		switch {
		case content == "data:" || content == "stringData:":
			depth, keyDepth = indent, -1
		case depth < 0 || content == "" || content[0] == '#':
		case indent <= depth:
			depth = -1
		case keyDepth >= 0 && indent > keyDepth: // a line of a block
			sc.dataValue(start+skip(line, 0, blank), start+len(line))
		default:
			if n := strings.Index(line, ": "); n > 0 {
				keyDepth = indent
				sc.dataValue(start+skip(line, n+1, blank), start+len(line))
			}
		}
	}
}

func (sc *scanner) dataValue(start, end int) {
	if from, to, ok := quoted(sc.s[:end], start); ok {
		start, end = from, to
	}
	if value := sc.s[start:end]; has(value, alnum) && !reference(value) && !strings.Contains(value, Marker) {
		sc.add(start, end, assignedRule, false)
	}
}

func (sc *scanner) jsonData(from, to int) {
	s := sc.s[:to]
	for i := from; ; {
		n := strings.Index(s[i:], `ata":`) // "data" or "stringData"
		if n < 0 {
			return
		}
		i += n + len(`ata":`)
		if strings.HasSuffix(s[:i], `metadata":`) || at(s, skip(s, i, blank)) != '{' {
			continue
		}
		for isValue := false; i < len(s) && s[i] != '}'; i++ {
			if s[i] != '"' {
				continue
			}
			start, end, _ := quoted(s, i)
			if isValue {
				sc.dataValue(start, end)
			}
			i, isValue = min(end, len(s)-1), !isValue
		}
	}
}

// tableCell reads the cell after one that holds a secret's name, which ends at nameEnd.
func (a assignment) tableCell(nameEnd int) bool {
	s := a.s
	bar := nameEnd
	for bar < nameEnd+40 && among(at(s, bar), " *`") {
		bar++
	}
	next, ok := after(s, bar, "|", "│")
	before, border := s[max(0, a.start-40):a.start], s[bar:next]
	if !ok || at(s, next) == '|' || !strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], border) {
		return false
	}
	if cell, _, closed := strings.Cut(s[next:lineEnd(s, next, longestKey)], border); closed {
		a.cell(next, cell, a.level)
	}
	return true
}

// tableColumns finds the cells under a header that names a secret.
func (sc *scanner) tableColumns() {
	if !strings.Contains(sc.s, "|") && !strings.Contains(sc.s, "│") {
		return
	}
	var header, border string
	var levels []strength
	for start, line := range lines(sc.s, 0, len(sc.s)) {
		switch {
		case isTableRule(line) && levels == nil:
			if border = "|"; strings.Contains(header, "│") {
				border = "│"
			}
			for cell := range strings.SplitSeq(header, border) {
				levels = append(levels, headerStrength(cell))
			}
			if len(levels) < 2 { // It is the table's upper edge.
				levels = nil
			}
		case isTableRule(line):
		case levels == nil || !strings.Contains(line, border):
			levels = nil
		default:
			column := 0
			for cell := range strings.SplitSeq(line, border) {
				if column < len(levels) && levels[column] > unrelated {
					sc.cell(start, cell, levels[column])
				}
				start, column = start+len(cell)+len(border), column+1
			}
		}
		header = line
	}
}

func isTableRule(line string) bool {
	for _, rule := range tableRules {
		if strings.Contains(line, rule) {
			return true
		}
	}
	return false
}

func headerStrength(cell string) strength {
	if strings.Contains(cell, "密码") {
		return password
	} else if strings.Contains(cell, "密钥") || strings.Contains(cell, "令牌") {
		return strong
	} else if len(cell) > 40 || strings.EqualFold(strings.TrimSpace(cell), "pass") {
		return unrelated
	}
	return strengthOf(cell)
}

// cell tells a value from the type, default or description that a table of settings holds.
func (sc *scanner) cell(start int, cell string, level strength) {
	value := strings.Trim(cell, " \t*`")
	if len(value) < 6 || bareEnd(value, 0) < len(value) || reference(value) || expression(value) {
		return
	}
	lettersAndDigits := has(value, letter) && has(value, digit) && !strings.ContainsAny(value, "/.:")
	plainWord := only(value, lower) && !listed(value, ordinaryWords) && strengthOf(value) == unrelated
	var isSecret bool
	switch level {
	case password:
		isSecret = lettersAndDigits || plainWord || only(value, digit)
	case strong:
		isSecret = lettersAndDigits && (random(value) || only(value, alnum) && mixedCase(value) && !wordy(value))
	case weak:
		isSecret = generated(value) && only(value, alnum) || len(value) == 32 && digest(value)
	}
	if isSecret {
		start += strings.Index(cell, value)
		sc.add(start, start+len(value), assignedRule, false)
	}
}
