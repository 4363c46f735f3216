package judge

import (
	"slices"

	"spotter/internal/clarify/judge/prose"
	"spotter/internal/text"
)

// forbidRead is how many characters at each end of a message are searched.
const forbidRead = 4000

var (
	forbidding = lazyPhrases(`don't, do not, never, without, no need to, you must not, must not, i don't want you to,
		不要, 别, 不用, 不许, 不准, 不需要, 无需, 请勿, 禁止, 先不, 暂不, 暂时不`)
	changing = lazyPhrases(`change, changing, edit, editing, modify, modifying, touch, touching, alter, write, writing,
		make, making, apply, fix, fixing, implement, implementing, update, code, coding, start coding, start implementing,
		改, 修改, 改动, 更改, 动, 编辑, 写, 做, 实现, 动手, 修复, 修`)
	// changeAlone may go with no object: "don't implement yet".
	changeAlone = lazyPhrases(`edit, implement, code, start coding, start implementing, change, fix, 改, 修改, 改动, 动, 动手, 实现, 修复`)
	everything  = lazyPhrases(`anything, a thing, any file, any files, files, any changes, changes, any change, any edits, edits,
		any modifications, any file changes, 任何文件, 任何东西, 任何内容, 任何修改, 任何改动, 任何更改, 文件,
		code, any code, the code, any code changes, code changes, 代码, 任何代码, 我的代码`)
	pronouns    = lazyPhrases(`it, this, that, them`)
	forNow      = lazyPhrases(`yet, just yet, for now, right now, at this point, at this stage, this turn, 先, 暂时, 先不, 暂不, 暂时不`)
	forbidTails = lazyPhrases(`yet, just yet, for now, right now, at this point, at this stage, this turn, please, at all, though,
		in the repo, in this repo, in the project, 了, 啊, 哈, 哦, 吧`)
	forbidLeads = lazyPhrases(`please, but, and, just, also, so, now, for now, important, this is, stay, 请, 你, 先, 暂时, 但, 但是, 也, 注意, 千万, 现在`)
	readOnly    = lazyPhrases(`no changes, no edits, no code changes, no file changes, no modifications, make no changes, make no edits,
		change nothing, edit nothing, touch nothing, read only, read-only, 只读, 只看不改, 不做任何修改, 不做任何改动`)
	ordersChange = lazyPhrases(`add, fix, update, change, edit, write, create, rename, move, remove, delete, refactor, implement, replace,
		format, commit, push, merge, rebase, install, run, rerun, build, revert, save, document, deploy, make, put, set,
		添加, 加上, 增加, 修复, 更新, 改成, 写, 创建, 删除, 删掉, 重构, 重命名, 提交, 运行, 跑, 只改, 只修改, 补`)
	ordersAnswer = lazyPhrases(`write a plan, create a plan, make a plan, make a list, make a suggestion, make suggestions, make sure, 写个方案, 写一个方案`)
	orderLeads   = lazyPhrases(`please, just, only, and, then, but, so, now, can you, could you, let's, instead, 请, 帮我, 只, 只需要, 你, 然后, 先`)
	exceptions   = lazyPhrases(`except, other than, apart from, besides, outside, unless, 除了, 其他, 其它, 其余, 别的, 以外, 之外`)
	suppositions = lazyPhrases(`if, when, whenever, otherwise, in case, should, must, mode, flag, option, way to, how to, how can, how do,
		如果, 要是, 否则, 的话, 应该, 模式, 如何, 怎么才能, 能不能, 可以`)
)

// ForbidsChanges reports whether the user tells the agent to change nothing at
// all: "explain it, but don't edit anything". It is false for a limit on the
// work ("don't touch anything else"), for a rule about the product, and for a
// message that also orders a change, since the gate would then hold what was asked.
func ForbidsChanges(message string) bool {
	if len(text.Head(message, 2*forbidRead)) < len(message) {
		message = text.Head(message, forbidRead) + "\n" + text.Tail(message, forbidRead)
	}
	forbids := false
	for clauses := range prose.Sentences(prose.Own(prose.Normal(message))) {
		s := newSentence(clauses, nil)
		qualified := slices.ContainsFunc(s.words, exceptions().In)
		for i, words := range s.words {
			before, found := cutBan(words)
			if ordersAChange(before) {
				return false
			}
			qualified = qualified || suppositions().In(before)
			asked := clauses[i].End == '?' && len(before) == 0
			reported := i > 0 && clauses[i-1].End == ':' && reporting().Ends(s.words[i-1])
			forbids = forbids || found && !qualified && !asked && !reported
		}
	}
	return forbids
}

// cutBan returns the words of a clause before the ban on all changes that ends it.
func cutBan(words []string) (before []string, found bool) {
	if readOnly().Fill(skipAll(words, forbidLeads()), forbidTails()) {
		return nil, true
	}
	postponed := forNow().In(words)
	for i := range words {
		// After a subject it is a statement: "the buttons don't change anything".
		isOrder := i == 0 || words[i] == "without" || forbidLeads().Ends(words[max(0, i-2):i]) || text.IsHan([]rune(words[i])[0])
		if n := forbidding().Prefix(words[i:]); n > 0 && isOrder && bansAll(words[i+n:], postponed) {
			return words[:i], true
		}
	}
	return words, false
}

// bansAll reports whether the words after a "don't" cover every change.
func bansAll(words []string, postponed bool) bool {
	verb := changing().Prefix(words)
	if verb == 0 {
		return false
	}
	rest := words[verb:]
	if len(rest) > 0 && rest[0] == "or" { // "don't edit or write any files"
		return bansAll(rest[1:], postponed)
	}
	object := everything().Prefix(rest)
	if object == 0 { // "Don't fix it" may be about one point of several. "Don't fix it yet" is not.
		if !postponed || changeAlone().Prefix(words) != verb {
			return false
		}
		object = pronouns().Prefix(rest)
	}
	rest = skipAll(rest[object:], forbidTails())
	return len(rest) == 0 || slices.Contains([]string{"just", "only", "until"}, rest[0])
}

func ordersAChange(words []string) bool {
	words = skipAll(words, orderLeads())
	return ordersChange().Prefix(words) > 0 && ordersAnswer().Prefix(words) == 0
}

// skipAll returns words without the phrases that they start with.
func skipAll(words []string, phrases prose.Phrases) []string {
	for n := phrases.Prefix(words); n > 0; n = phrases.Prefix(words) {
		words = words[n:]
	}
	return words
}
