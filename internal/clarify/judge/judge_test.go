package judge_test

import (
	"slices"
	"strings"
	"testing"

	"spotter/internal/clarify/judge"
	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/text"
)

// None of these is in the training batches, so the model has to generalise.
var (
	plainlyVague = []string{
		"把那个页面优化一下", "make it better", "can you make it better?", "优化所有用户体验", "那个页面优化一下", "对接一下支付",
		"improve src/server.go", "现在把用户表清空", "Let users skip some of the onboarding",
	}
	plainlyClear = []string{
		"fix the typo in README.md", "fix typo in README.md", "run the tests",
		"Don't skip the hooks, commit this", "把 README.md 里的错别字改掉",
		"Move a.txt, b.txt and c.txt into archive/ and commit.", "把 a.txt、b.txt、c.txt 移动到 archive 目录，然后提交",
		"Goal: show a retry button when loading fails. Scope: src/Orders.tsx only. Limits: no new dependencies. Acceptance: npm test passes.",
		"目标：加载失败时显示重试按钮。范围：只改 src/Orders.tsx。约束：不引入新依赖。验收：npm test 通过。",
	}
)

func TestPlainCasesAreRightAndSure(t *testing.T) {
	training, _ := corpus.First()
	for _, message := range slices.Concat(plainlyVague, plainlyClear) {
		if slices.ContainsFunc(training, func(m corpus.Message) bool { return text.Fold(m.Text) == text.Fold(message) }) {
			t.Errorf("%q is in the corpus", message)
		}
		v, ask := judge.Judge(message, judge.Options{}), slices.Contains(plainlyVague, message)
		if v.Ask != ask || !v.Sure || v.Kind != judge.Task || ask != (len(v.Missing) > 0) {
			t.Errorf("%q: %+v", message, v)
		}
	}
}

func TestKinds(t *testing.T) {
	for message, want := range map[string]judge.Kind{
		"how could we make it better?": judge.Question, "explain the cache to me": judge.Question, "这个函数为什么这么慢？": judge.Question,
		"yes": judge.Reply, "thanks": judge.Reply, "continue": judge.Reply, "继续": judge.Reply, " \n": judge.Reply,
		"make it better, just do it": judge.Skip,
	} {
		if v := judge.Judge(message, judge.Options{Intensity: "grill"}); v.Kind != want || v.Ask {
			t.Errorf("%q: %+v, want a %s that goes", message, v, want)
		}
	}
}

func TestGrillWantsAWayToTellThatItIsDone(t *testing.T) {
	for message, want := range map[string][]string{
		"set the timeout to 30 seconds in client.go":                               {"acceptance"},
		"set the timeout to 30 seconds in client.go, and make sure go test passes": nil,
		"run the tests": nil,
		"TypeError: total is undefined at cart.js:12": nil,
	} {
		if v := judge.Judge(message, judge.Options{Intensity: "grill"}); v.Ask != (want != nil) || !slices.Equal(v.Missing, want) {
			t.Errorf("%q: %+v", message, v)
		}
	}
}

func TestAHigherIntensityAsksMore(t *testing.T) {
	_, held := corpus.First()
	var milder []corpus.Message
	for _, intensity := range []string{"gentle", "standard", "grill"} {
		asked := slices.DeleteFunc(slices.Clone(held), func(m corpus.Message) bool {
			return !judge.Judge(m.Text, judge.Options{Intensity: intensity}).Ask
		})
		if len(asked) <= len(milder) || slices.ContainsFunc(milder, func(m corpus.Message) bool { return !slices.Contains(asked, m) }) {
			t.Errorf("%s does not ask about more than the intensity below it", intensity)
		}
		milder = asked
	}
}

func TestAnAttachmentIsContext(t *testing.T) {
	for message, stillAsks := range map[string]bool{"make it match the mockup": false, "这里显示不正常，修一下": false, "build me a CRM": true} {
		without, with := judge.Judge(message, judge.Options{}), judge.Judge(message, judge.Options{Attachments: 1})
		if !without.Ask || with.Ask != stillAsks {
			t.Errorf("%q: %+v without, %+v with", message, without, with)
		}
	}
}

func TestOtherLanguagesAreLeftToTheSecondOpinion(t *testing.T) {
	for _, message := range []string{
		"сделай страницу лучше", "ページをもっと良くしてください", "bitte benenne diese Funktion um",
		"melhore o desempenho do app", "améliore la page", "dodaj test dla funkcji parse",
	} {
		if v := judge.Judge(message, judge.Options{}); v.Ask || v.Sure || judge.Continues(message) {
			t.Errorf("%q: %+v", message, v)
		}
	}
}

func TestContinues(t *testing.T) {
	for message, want := range map[string]bool{
		"yes": true, "a bit bigger": true, "no, the other one": true, "再大一点": true, "继续": true,
		"现在把用户表清空": false, "now redo the dashboard": false, "对接一下支付": false,
	} {
		if got := judge.Continues(message); got != want {
			t.Errorf("Continues(%q) = %v", message, got)
		}
	}
}

func TestOnlyTheEndsOfALongMessageAreWeighed(t *testing.T) {
	request := "fix the typo in README.md "
	short := judge.Judge(request+strings.Repeat("0a1b", 1<<10), judge.Options{})
	long := judge.Judge(request+strings.Repeat("0a1b", 1<<18), judge.Options{})
	if short.Ask || long.Score != short.Score {
		t.Errorf("4 KB: %+v, 1 MB: %+v", short, long)
	}
}

func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"", "skip", "不用问，直接做", "```\n'\"“", "a.\xff/(: ", "'", "?", "ǅ İ", "\u200b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		v := judge.Judge(message, judge.Options{})
		if !(v.Score >= 0 && v.Score <= 1) || v.Why.EN == "" || v.Ask != (len(v.Missing) > 0) || v.Ask && v.Kind != judge.Task {
			t.Errorf("%+v", v)
		}
		if judge.Affirms(message) && !judge.Continues(message) {
			t.Error("a yes continues the work")
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	b.Run("typical", func(b *testing.B) {
		_, held := corpus.First()
		for i := 0; b.Loop(); i++ {
			judge.Judge(held[i%len(held)].Text, judge.Options{})
		}
	})
	for name, piece := range map[string]string{"hex": "0a1b", "prose": "Fix it, and skip that. ", "chinese": "不要直接做，", "lines": "a\n"} {
		for size, bytes := range map[string]int{"100KB": 100 << 10, "1MB": 1 << 20} {
			message := "fix this file " + strings.Repeat(piece, bytes/len(piece))
			b.Run(name+"/"+size, func(b *testing.B) {
				for b.Loop() {
					judge.Judge(message, judge.Options{})
				}
			})
		}
	}
}
