// Package prose owns what a message says about runs and tests, in English or
// Chinese: what the agent claims and admits, and what the user permits.
//
// A message is cut into sentences, and each sentence into words. Chinese words
// and English idioms are put into one small vocabulary, so that one grammar
// reads both languages. The texts that it returns are not masked.
package prose

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

const (
	// MaxMessage is how many bytes are read at each end of a message.
	MaxMessage  = 16 << 10
	maxSentence = 2000
)

// sentence is one of the writer's own statements.
type sentence struct {
	text    string
	heading string // the line above the list or fence that it is in
}

func (s sentence) isQuestion() bool {
	return strings.HasSuffix(s.text, "?") || strings.HasSuffix(s.text, "？")
}

var (
	tableRule = text.AnyOf(`^\| *:?---`)
	listItem  = text.AnyOf(`^(?:[-*+•] |\d+[.)、]|\|)`)
	// statusLine is how an agent sums up inside a code fence.
	statusLine = text.AnyOf(`^[^\w"'#/]*[\pL ]{2,24}[:：] +[^"'{]*[^,;{]$`, `^[✅✓✔] `, `^[\pL ]{2,24}\.{3,} *\w+$`, `^Tests +\d+ passed`,
		`^\pL[\pL ]{2,24}  \[?(?:PASS|PASSED|OK|pass|passed|ok)\b`, `^(?:All )?(?:\d+ )?[Tt]ests pass(?:ed|ing)?\W*$`)
	planHeading = text.AnyOf(
		`\b(?:criteria|definition of done|next steps?|to-?do|plan|goals?|requirements|how to|should see)\b`,
		`\b(?:expected (?:results?|output|outcome)|before (?:merging|you)|you (?:can|should|need))\b`,
		`\b(?:(?:check|verify|confirm|ensure|make sure)(?: that)?|when|if|once|example|like|will)\W*[:：]`,
		`验收标准|完成标准|下一步|后续|待办|计划|目标|预期|期望|如何|请(?:确认|检查|验证)`)
	reportHeading = text.AnyOf(`\b(?:met|completed?|verified|status|as (?:expected|planned))\b|已|符合|情况|达成`)
)

// sentences cuts a message up. Quoted lines, open check boxes and code are not
// the writer's statements, but a status block in a code fence is.
func sentences(message string) []sentence {
	var found []sentence
	fenced, code, heading := false, false, ""
	for line := range strings.Lines(text.Ends(message, MaxMessage)) {
		line = strings.TrimSpace(line)
		if language, ok := strings.CutPrefix(line, "```"); ok {
			fenced, code = !fenced, language != "" && !text.Among(language, "text txt plain")
			continue
		}
		switch {
		case line == "" || text.HasAnyPrefix(line, ">", "- [ ]", "* [ ]"):
		case tableRule.Match(line): // The row above it only names the columns.
			found = found[:max(0, len(found)-1)]
		case fenced:
			if !code && statusLine.Match(line) {
				found = append(found, sentence{line, heading})
			}
		case listItem.Match(line):
			found = splitLine(found, line, heading)
		default:
			found, heading = splitLine(found, line, ""), line
		}
	}
	return found
}

// words returns the sentence's words, and those of each remark in brackets. A bare
// item under a heading such as "These pass:" takes that heading's verdict.
func (s sentence) words() []words {
	parts := readWords(s.text)
	item := slices.DeleteFunc(slices.Clone(parts[0]), func(word string) bool { return word == ":" })
	if len(item) == 0 || len(item) > 2 || nounKind(item[len(item)-1]) == "" || !text.HasAny(s.heading, "ass", "green", "通过") {
		return parts
	}
	heading := readWords(s.heading)[0]
	if heading.has(plainVerdicts) && heading.only(plainVerdicts+" "+pronouns+" "+links+" the following of commands verification validation") {
		parts[0] = append(item, "pass")
	}
	return parts
}

// isPlanned reports whether the sentence is listed under a heading such as "Next steps", and not ticked off.
func (s sentence) isPlanned() bool {
	line := s.heading
	if text.HasAny(s.text, "[x]", "[X]") {
		return false
	}
	isHeading := strings.HasPrefix(line, "#") || strings.TrimRight(line, ":：*") != line
	lower := strings.ToLower(line)
	return isHeading && planHeading.Match(lower) && !reportHeading.Match(lower)
}

func splitLine(found []sentence, line, heading string) []sentence {
	start, inCode := 0, false
	add := func(end int) {
		if s := strings.TrimSpace(line[start:end]); s != "" && len(s) <= maxSentence {
			found = append(found, sentence{s, heading})
		}
		start = end
	}
	for i, r := range line {
		switch r {
		case '`':
			inCode = !inCode
		case '。', '！', '？':
			add(i + len("。"))
		case '.', '!', '?':
			if !inCode && strings.HasPrefix(line[i+1:], " ") && !endsAbbreviation(line[:i+1]) {
				add(i + 1)
			}
		}
	}
	add(len(line))
	return found
}

// endsAbbreviation reports whether the final dot is part of a path or abbreviation.
func endsAbbreviation(s string) bool {
	return strings.HasSuffix(s, "..") || strings.HasSuffix(s, " .") || strings.HasSuffix(s, "e.g.") || strings.HasSuffix(s, "i.e.")
}
