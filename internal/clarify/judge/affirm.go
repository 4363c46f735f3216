package judge

import (
	"strings"

	"spotter/internal/clarify/judge/prose"
)

// longestYes is the size, in bytes, past which a message says more than yes.
const longestYes = 200

var (
	yeses = lazyPhrases(`yes, y, yep, yup, yeah, ok, okay, sure, confirm, confirmed, i confirm, approve, approved, i approve,
		agreed, i agree, correct, that's correct, that's right, exactly, lgtm, looks good, looks right, sounds good,
		all good, that works, perfect, go, go ahead, go for it, do it, let's go, let's do it, proceed, please do, ship it, 👍, 👌, ✅,
		是, 是的, 对, 对的, 好, 好的, 好啊, 行, 可以, 可以的, 确认, 确定, 同意, 批准, 没问题, 没错, 就这样, 就这么办, 就这么做,
		就按这个来, 按这个来, 就按这个做, 按这个做, 按此开工, 开工, 开工吧, 开始, 开始吧, 做吧, 干吧, 动手吧, 执行吧, 就这样吧`)
	yesFillers = lazyPhrases(`please, thanks, thank you, great, to me, and, now, then, continue, start, 嗯, 请, 谢谢, 那, 了, 继续, 继续吧`)
)

// Affirms reports whether the message is an unconditional yes and nothing
// else. A question, a yes with a "but" and a bare "continue" are not.
func Affirms(message string) bool {
	if len(message) > longestYes {
		return false
	}
	var words []string
	for clauses := range prose.Sentences(prose.Normal(message)) {
		for _, c := range clauses {
			words = append(words, prose.Words(c.Text)...)
		}
	}
	return !strings.ContainsAny(message, "?？") && yeses().Fill(words, yesFillers())
}
