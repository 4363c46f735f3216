package judge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"spotter/internal/clarify/judge/prose"
)

const defaultSkipWords = "直接做,跳过提问,不用问,skip"

// lazyPhrases defers reading a list to its first use, which keeps the
// process's start free.
func lazyPhrases(list string) func() prose.Phrases {
	return sync.OnceValue(func() prose.Phrases { return prose.ParsePhrases(list) })
}

var (
	naturalSkips = lazyPhrases(defaultSkipWords + `,
		just do it, just build it, just implement it, just go ahead, just get on with it, just get it done,
		no questions, no questions asked, no questions needed, no more questions, no clarifying questions,
		no follow-up questions, no clarification needed, no need for questions, no need to ask, no need to ask me,
		no need to ask questions, no need to ask me anything, no need to clarify, no need to confirm,
		don't ask, don't ask me, don't ask questions, don't ask any questions, don't ask me questions,
		don't ask me any questions, don't ask me anything, don't ask anything, don't bother asking,
		don't ask clarifying questions, do not ask, do not ask me, do not ask questions, do not ask any questions,
		do not ask me anything, do not ask me any questions, stop asking, stop asking questions,
		go ahead without asking, do it without asking, proceed without asking,
		skip questions, skip the questions, skip all questions, skip the interview, skip clarification,
		skip the clarification, skip clarifying questions, skip the clarifying questions,
		别问, 别问我, 别再问, 别再问我, 别提问, 别多问, 不要问, 不要问我, 不要再问, 不要提问, 不用问我, 不用再问,
		不用再问我, 不用提问, 不用确认, 不用跟我确认, 不用和我确认, 不用澄清, 不必问, 不必问我, 不需要问, 不需要问我,
		不需要提问, 无需提问, 无需询问, 无需确认, 跳过澄清, 跳过提问环节, 直接干, 直接开干, 直接开工, 直接动手, 直接开始做`)
	skipFillers = lazyPhrases(`just, please, pls, ok, okay, yes, yeah, so, and, now, thanks, this time,
		请, 麻烦, 你, 就, 那, 这次, 这个, 都, 分别, 全部, 好, 好的, 吧, 了, 啦, 啊, 哈, 就行, 就好, 就可以, 就是, 即可, 谢谢`)
	conditions = lazyPhrases(`if, when, whenever, unless, until, once, after, otherwise, else, or, in case, only,
		如果, 要是, 假如, 若, 除非, 否则, 一旦, 只有, 的话, 或者, 还是, 之后, 以后, 遇到`)
	negations = lazyPhrases(`not, never, don't, doesn't, didn't, shouldn't, can't, cannot, won't, wouldn't, mustn't,
		avoid, 不, 不要, 不能, 不许, 不准, 不可以, 别, 勿, 禁止, 严禁, 无需, 避免`)
	negationFillers = lazyPhrases(`do, you, i, we, please, ever, should, must, 千万, 绝对, 请, 你, 可, 先, 行, 得, 是, 的, 好, 啊, 哦`)
	reporting       = lazyPhrases(`say, says, said, saying, reads, is, was, are, like, called, named, prints, shows,
		说, 说过, 写着, 显示, 提示, 叫, 是, 为, 改成, 比如, 例如`)
	questionsWanted = lazyPhrases(`ask me first, ask first, but ask, ask me before, ask before, check with me, confirm with me,
		just kidding, 先问, 先确认, 先跟我, 先和我, 问清楚, 开玩笑, 才怪`)
)

// Skips reports whether the user tells the agent to go ahead without
// questions: one of words is a clause of its own, in the user's own voice, and
// is neither negated, asked, conditional nor an item of a list. With the
// default words, or none, their natural equivalents count too.
//
// A skip opens the gate, so every doubt ends in false.
func Skips(message string, words []string) bool {
	message = prose.Normal(message)
	if contains(words, message) {
		return true // even a word such as "#fast", which elsewhere looks pasted
	}
	message, words = joinPhrases(message, words)
	phrases := skipPhrases(words)
	var before []string // the last clause of the previous sentence
	found, foundLast := false, false
	for clauses := range prose.Sentences(prose.Own(message)) {
		s := newSentence(clauses, phrases)
		if slices.ContainsFunc(s.words, questionsWanted().In) {
			return false
		}
		i := s.findSkip()
		foundLast = i >= 0 && !negations().Ends(before)
		// A lone word in the middle of a message is more likely pasted than meant.
		found = found || foundLast && (before == nil || !s.isOneWord(i))
		before = s.words[len(s.words)-1]
	}
	return found || foundLast
}

func contains(words []string, word string) bool {
	word = strings.TrimSpace(word)
	return word != "" && slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(strings.TrimSpace(w), word) })
}

// joinPhrases takes the commas out of a phrase such as "ok, go on", which would otherwise be two clauses.
func joinPhrases(message string, words []string) (string, []string) {
	joined := slices.Clone(words)
	for i, word := range words {
		word = strings.TrimSpace(prose.Normal(word))
		if strings.Contains(strings.Trim(word, ","), ",") {
			joined[i] = strings.ReplaceAll(word, ",", "")
			message = regexp.MustCompile("(?i)"+regexp.QuoteMeta(word)).ReplaceAllLiteralString(message, joined[i])
		}
	}
	return message, joined
}

func skipPhrases(words []string) prose.Phrases {
	defaults := strings.Split(defaultSkipWords, ",")
	lacks := func(word string) bool { return !contains(words, word) }
	if len(words) == 0 || len(words) == len(defaults) && !slices.ContainsFunc(defaults, lacks) {
		return naturalSkips()
	}
	return prose.NewPhrases(words...)
}

// sentence is one sentence, searched for skip phrases.
type sentence struct {
	clauses []prose.Clause
	words   [][]string // of each clause
	phrases prose.Phrases
}

func newSentence(clauses []prose.Clause, phrases prose.Phrases) sentence {
	s := sentence{clauses, make([][]string, len(clauses)), phrases}
	for i, c := range clauses {
		s.words[i] = prose.Words(c.Text)
	}
	return s
}

// findSkip returns the index of a clause that orders a skip, or -1.
func (s sentence) findSkip() int {
	found, afterColon := -1, false
	for i, c := range s.clauses {
		switch {
		case c.End == '?':
			return -1
		case !s.isSkip(i):
			if conditions().In(s.words[i]) || negations().Fill(s.words[i], negationFillers()) {
				return -1
			}
		case !afterColon && s.isMeant(i):
			found = i
		}
		afterColon = afterColon || c.End == ':'
	}
	return found
}

// isOneWord reports whether, fillers aside, a skip clause is a single word.
func (s sentence) isOneWord(i int) bool {
	isFiller := func(word string) bool { return skipFillers().Prefix([]string{word}) > 0 }
	return len(slices.DeleteFunc(slices.Clone(s.words[i]), isFiller)) == 1
}

func (s sentence) isSkip(i int) bool { return s.phrases.Fill(s.words[i], skipFillers()) }

// isMeant reports whether the neighbours of a skip phrase leave it an order.
func (s sentence) isMeant(i int) bool {
	if s.isLabel(i) || s.isListed(i) {
		return false
	}
	if i == 0 || s.isSkip(i-1) {
		return true
	}
	before := s.words[i-1]
	runsOn := s.clauses[i-1].End == ' '
	return !reporting().Ends(before) && !negations().Ends(before) && !(runsOn && negations().In(before))
}

// isLabel tells "skip: true" and "SKIP: needs a network" from "skip: make it better".
func (s sentence) isLabel(i int) bool {
	c := s.clauses[i]
	shouted := c.Text == strings.ToUpper(c.Text) && c.Text != strings.ToLower(c.Text)
	return c.End == ':' && (shouted || i+1 == len(s.clauses) || len(s.words[i+1]) < 2)
}

// isListed reports whether a one-word phrase is likely data: an item, as in
// "back, next, skip", or the rule for a case, as in "for duplicates, skip".
func (s sentence) isListed(i int) bool {
	if !s.isOneWord(i) {
		return false
	}
	if i > 0 && slices.Contains([]string{"for", "on", "in", "对"}, s.words[i-1][0]) {
		return true
	}
	isItem := func(j int) bool {
		return j >= 0 && j < len(s.words) && len(s.words[j]) <= 2 && s.clauses[min(i, j)].End != ':' &&
			!s.isSkip(j) && !skipFillers().Fill(s.words[j], nil)
	}
	return isItem(i-1) || isItem(i+1) || i > 0 && i+1 < len(s.words)
}
