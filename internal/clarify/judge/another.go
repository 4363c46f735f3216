package judge

import (
	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/prose"
	"spotter/internal/text"
)

var (
	// These must be a clause of their own: "forget that flag" gives up no task.
	dropsTask = lazyPhrases(`forget that, forget it, forget this, forget about that, forget about it, forget all that,
		forget all of that, never mind, nevermind, never mind that, scrap that, drop that, leave that, park that,
		算了, 不管这个, 别管这个, 不管那个, 别管那个, 这个不做, 那个不做, 这个先放一放, 先放一放, 刚才的不要, 刚才的不做`)
	opensTask = lazyPhrases(`new task, a new task, next task, another task, different task, a different task, separate task,
		new topic, different topic, change of plan, change of plans, something else, something different,
		something completely different, unrelated, unrelated task, separately, on another note, moving on,
		新任务, 新的任务, 下一个任务, 另一个任务, 换个任务, 换一个任务, 换个话题, 换件事, 另一件事, 另外一件事, 新需求, 换个需求`)
	taskFillers = lazyPhrases(`ok, okay, oh, no, actually, so, now, and, right, just, please, for now, let's, thanks, 好, 好的, 那, 先, 现在, 了, 吧, 啦`)
)

// AnnouncesTask reports whether the message begins by saying that other work
// follows, and goes on to name it, as in "Forget that. Add a search box". It
// returns the words that name it.
func AnnouncesTask(message string) (task string, ok bool) {
	const clausesRead = 3
	rest := prose.Normal(message)
	for range clausesRead {
		clause, after := prose.NextClause(rest)
		words := prose.Words(text.Head(clause.Text, longestYes))
		switch {
		case after == "" || clause.End == '?':
			return "", false
		case opensTask().Fill(words, taskFillers()):
			return after, true
		case dropsTask().Fill(words, taskFillers()):
			return after, feature.Read(after).StandsAlone() // "Never mind, keep it" starts nothing.
		case !taskFillers().Fill(words, nil):
			return "", false
		}
		rest = after
	}
	return "", false
}

// Unrelated reports whether the message is a whole request about something
// that the work so far, as context tells it, never touched.
func Unrelated(message, context string) bool {
	const fewestTopics = 2
	return feature.Read(message).StandsAlone() && len(feature.Topics(message)) >= fewestTopics &&
		context != "" && !SharesTopic(message, context)
}

// SharesTopic reports whether two texts name any of the same things.
func SharesTopic(a, b string) bool {
	inB := feature.Topics(b)
	for topic := range feature.Topics(a) {
		if inB[topic] {
			return true
		}
	}
	return false
}
