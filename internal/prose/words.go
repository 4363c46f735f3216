package prose

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// words is a sentence, or a part of one, in the vocabulary. A word is in lower
// case, unless it is a name such as TestTotal or src/cart.go. Punctuation is
// one of the words "," ";" and ":". A quoted command is one word.
type words []string

const (
	commandMark = "`"    // begins a word that is a command
	commandGap  = "\x1f" // stands for a space in it
)

func (w words) has(list string) bool { return text.AnyAmong(w, list) }

func (w words) index(list string) int {
	return slices.IndexFunc(w, func(word string) bool { return text.Among(word, list) })
}

// at returns the word at an index, or "" past either end.
func (w words) at(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i]
}

// only reports whether each word is a number or in the list.
func (w words) only(list string) bool {
	return !slices.ContainsFunc(w, func(word string) bool { return !text.Among(word, list) && !isNumber(word) })
}

// split cuts at the words of a list. Parts may be empty.
func (w words) split(list string) []words {
	var parts []words
	for i := w.index(list); i >= 0; i = w.index(list) {
		parts, w = append(parts, w[:i]), w[i+1:]
	}
	return append(parts, w)
}

// after returns what follows the last word that is in the list.
func (w words) after(list string) words {
	parts := w.split(list)
	return parts[len(parts)-1]
}

func (w words) String() string { return strings.ReplaceAll(strings.Join(w, " "), commandGap, " ") }

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789/.%") == "" }

// readWords returns the words of a sentence, followed by those of each remark in brackets.
func readWords(s string) []words {
	parts := []words{nil}
	var open []int // indexes in parts
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		var next words
		switch {
		case r == '(' || r == '（':
			open, parts = append(open, len(parts)), append(parts, nil)
		case (r == ')' || r == '）') && len(open) > 0:
			remark := parts[open[len(open)-1]]
			open = open[:len(open)-1]
			if len(open) == 0 {
				next = bearingOf(remark, parts[0].at(len(parts[0])-1))
			}
		case text.HasAnyPrefix(s, "[x]", "[X]"):
			next, size = words{"✅"}, len("[x]")
		case r == '`':
			next, size = readCode(s)
		case r == '"' || r == '“':
			next, size = readQuotation(s, size)
		case text.IsHan(r):
			next, size = readChinese(s)
		case isWordRune(r) || text.HasAnyPrefix(s, "./", "--") && len(s) > 2 && s[2] != ' ':
			next, size = readWord(s)
		default:
			next = punctuation(r, s)
		}
		current := 0
		if len(open) > 0 {
			current = open[len(open)-1]
		}
		parts[current], s = append(parts[current], next...), s[size:]
	}
	for i, part := range parts {
		parts[i] = withoutIdioms(part)
	}
	return parts
}

// bearingOf returns what a remark in brackets adds to the word before it.
func bearingOf(remark words, before string) words {
	switch {
	case len(remark) == 1 && remark.has(plainVerdicts) && nounKind(before) != "":
		return words{":", remark[0], ","} // "`make test` (passed)"
	case remark.only("of") && isPartCount(remark) && text.Among(before, plainVerdicts):
		return words{"except", "some"} // "Tests pass (17/18)"
	}
	return nil
}

func isWordRune(r rune) bool {
	return r == '_' || (unicode.IsLetter(r) || unicode.IsDigit(r)) && !text.IsHan(r)
}

func punctuation(r rune, rest string) words {
	switch {
	case strings.ContainsRune(",，、·", r):
		return words{","}
	case strings.ContainsRune(";；", r):
		return words{";"}
	case strings.ContainsRune(":：|—–→", r) || strings.HasPrefix(rest, "- "):
		return words{":"}
	case strings.ContainsRune("✅✓✔", r):
		return words{"✅"}
	case strings.ContainsRune("❌✗✘", r):
		return words{"fails"}
	case r == '&' || r == '+':
		return words{"and"}
	}
	return nil
}

func readWord(s string) (words, int) {
	end := strings.IndexFunc(s, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("./-'’:=%", r) })
	if end < 0 {
		end = len(s)
	}
	word := strings.TrimRight(s[:end], ".-'’:/")
	if label, _, ok := strings.Cut(word, ":"); ok && text.Among(strings.ToLower(label), "tests build") {
		word = label
	}
	if word == "" {
		return nil, end
	}
	if isName(word) {
		return words{word}, len(word)
	}
	lower := strings.ReplaceAll(strings.ToLower(word), "’", "'")
	if stem, ok := strings.CutSuffix(lower, "n't"); ok {
		return words{stem, "not"}, len(word)
	}
	if stem, ending, ok := strings.Cut(lower, "'"); ok {
		full := map[string]string{"ll": "will", "d": "would", "ve": "have", "m": "am"}[ending]
		return strings.Fields(stem + " " + full), len(word)
	}
	if i := slices.Index(strings.Fields("zero one two three four five six seven eight nine"), lower); i >= 0 {
		lower = string(rune('0' + i))
	}
	return words{lower}, len(word)
}

// isName reports whether a word is an identifier or a path.
func isName(word string) bool {
	if isNumber(word) || text.Among(word, "TypeScript JavaScript GitHub PHPUnit") {
		return false
	}
	previous := ' '
	for _, r := range word {
		if r == '_' || r == '/' || r == '.' || unicode.IsUpper(r) && unicode.IsLower(previous) {
			return true
		}
		previous = r
	}
	return false
}

// plainCommand is a program that is no known runner, with a verb that checks something.
var plainCommand = text.AnyOf(`^[a-z][\w-]+ (?:[a-z-]+ )?(?:validate|lint|check|verify|test|audit|plan|vet|doctor|analyze|scan)(?: [\w ./=:-]+)?$`)

// readCode reads a span in backticks. Its words are never the writer's verdict.
func readCode(s string) (words, int) {
	code, _, closed := strings.Cut(s[1:], "`")
	if !closed {
		return nil, 1
	}
	size := len(code) + 2
	if code = strings.TrimSpace(code); !strings.Contains(code, " ") && (isName(code) || nounKind(code) != "") && !strings.HasPrefix(code, "./") {
		return words{code}, size
	}
	if plainCommand.Match(code) || len(shell.Parse(code, shell.Bash).Runs()) > 0 {
		return words{commandMark + strings.Join(strings.Fields(code), commandGap)}, size
	}
	return words{"_" + strings.Join(strings.Fields(code), "_")}, size
}

// readQuotation makes one name of somebody else's words. A single word in quotes is the writer's own.
func readQuotation(s string, opener int) (words, int) {
	end := strings.IndexAny(s[opener:], `"”`)
	if end < 0 {
		return nil, opener
	}
	quoted := s[opener : opener+end]
	_, closer := utf8.DecodeRuneInString(s[opener+end:])
	if quoted == "errors" || quoted == "failures" {
		return words{quoted}, opener + end + closer
	}
	return words{"_" + strings.Join(strings.Fields(quoted), "_")}, opener + end + closer
}

// readChinese reads the longest known word, or else all up to the next known one.
func readChinese(s string) (words, int) {
	for at, r := range s {
		english, size := lookUp(s[at:])
		switch {
		case at > 0 && (size > 0 || !text.IsHan(r)):
			return words{s[:at]}, at
		case size > 0:
			return strings.Fields(english), size
		}
	}
	return words{s}, len(s)
}

func lookUp(s string) (english string, size int) {
	for n := 6; n > 0; n-- {
		word := text.Head(s, n)
		if english, ok := glossary()[word]; ok {
			return english, len(word)
		}
	}
	return "", 0
}

var glossary = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(chineseWords) {
		english, list, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(list) {
			table[word] = english
		}
	}
	return table
})

// idiom is a phrase that means what a few words of the vocabulary do.
type idiom struct {
	phrase   *text.Patterns
	compiled func() *regexp.Regexp
	plain    string
}

var idioms = sync.OnceValue(func() (list []idiom) {
	for line := range strings.Lines(strings.TrimSpace(idiomTable)) {
		phrase, plain, _ := strings.Cut(line, " => ")
		phrase = " " + strings.TrimSpace(phrase) + " "
		compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(phrase) })
		list = append(list, idiom{text.AnyOf(phrase), compiled, " " + strings.TrimSpace(plain) + " "})
	}
	return list
})

func withoutIdioms(w words) words {
	s := " START " + strings.Join(w, " ") + " END "
	searchable := text.NewSearchable(s)
	for _, i := range idioms() {
		if searchable.Matches(i.phrase) {
			s = " " + strings.Join(strings.Fields(i.compiled().ReplaceAllString(s, i.plain)), " ") + " "
			searchable = text.NewSearchable(s)
		}
	}
	return slices.DeleteFunc(strings.Fields(s), func(word string) bool { return word == "START" || word == "END" })
}
