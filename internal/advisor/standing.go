package advisor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"spotter/internal/text"
)

var (
	sentence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\n]+?(?:[.!?;]\s|[。！？；\n]|$)`) })
	ruleWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(never|always|must|do not|don['’]?t|avoid|only|rule|remember|keep|leave|prefer|stop|without|from now|going forward|make sure|off.limits|no new|not allowed)\b|` +
			`不要|不许|不准|不能|不得|别|禁止|必须|务必|一律|始终|永远|只能|只用|只改|以后|今后|记住|规则|保持|保留|避免|统一`)
	})
)

// standingWords condenses the user's earlier messages to about room characters.
// While they fit they stay whole. After that, sentences that read like a rule
// come first, then the opening request, then the latest messages.
func standingWords(messages []Entry, room int) string {
	if size(messages) <= room {
		return join(messages)
	}
	rules, _ := fill(ruleSentences(messages), room*2/3)
	room -= size(rules)
	first := split(messages[0], room/2)[0]
	latest := slices.Clone(messages[1:])
	slices.Reverse(latest)
	latest, left := fill(latest, room-first.size())
	return join(inOrder(slices.Concat(rules, []Entry{first}, latest))) +
		fmt.Sprintf("[Spotter shows only the start or the rules of %d earlier messages]\n", len(left)+1)
}

// ruleSentences returns each rule once. Short ones come first, since a long
// sentence with such a word in it is more often a pasted log than a rule.
func ruleSentences(messages []Entry) (rules []Entry) {
	seen := map[string]bool{}
	for _, m := range messages {
		_, body, _ := strings.Cut(m.Text, "\n")
		for _, s := range sentence().FindAllString(body, -1) {
			if key := text.Fold(s); ruleWord().MatchString(s) && !seen[key] {
				seen[key] = true
				rules = append(rules, Entry{Seq: m.Seq, Priority: Words, Text: "## The user: " + text.Line(strings.TrimPrefix(s, "> "), 500)})
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b Entry) int { return len(a.Text) - len(b.Text) })
	return rules
}
