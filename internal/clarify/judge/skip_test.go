package judge_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/clarify/judge"
)

var defaultWords = []string{"直接做", "跳过提问", "不用问", "skip"}

func TestSkips(t *testing.T) {
	for _, message := range []string{
		"skip", "Skip.", "SKIP", "ｓｋｉｐ！", "skip please", "ok, skip", "skip: make it better", "make the page nicer, skip", "can you make it better? skip",
		"make the page nicer (skip)", "make the page nicer\r\nskip\r\n", "Redo the dashboard. Skip the questions.",
		"just do it", "Make it faster - just do it", "no questions, add search", "Don’t ask, make it better", "dont ask me",
		"It's the users' page, so just do it", "I don't care how, just do it", "Don't ask any questions. Improve the UI.",
		"Do these:\n- tidy up\n- add search\njust do it", "```\nlog\n```\njust do it", `rename it to "x", no questions`,
		"直接做", "直接做吧", "分别直接做", "不用问，直接做", "不用问直接做", "别问了", "跳过提问：优化首页", "优化一下首页 直接做",
		"把页面优化一下，你直接做就行", "加个搜索。不用问我了", "不要改接口，直接做", "直接做，优化下首页，别问了",
	} {
		if !judge.Skips(message, defaultWords) {
			t.Errorf("%q is a skip", message)
		}
	}
}

func TestWhatOnlyLooksLikeASkip(t *testing.T) {
	for reason, messages := range map[string][]string{
		"part of another clause": {
			"skip the flaky test", "let users skip", "skipList is slow", "pass --skip-tests", "call skip()", "open skip.go",
			"不用问卷了", "直接做成弹窗", "跳过提问页面的动画", "把这个测试 skip", "don't ask for a password", "no questions are shown",
		},
		"negated": {
			"don't skip", "don’t skip", "ｄｏｎ＇ｔ　ｓｋｉｐ", "you shouldn't skip", "never, ever skip", "do not, I repeat, skip",
			"don't just do it", "please don't\nskip", "I'd rather you did not\njust do it", "不要直接做", "不要急着直接做", "不要 直接做",
			"不要急着 直接做", "千万别，直接做", "别跳过提问", "直接做，不行", "直接做是不行的", "不要\n直接做",
		},
		"asked": {"skip?", "can we skip", "just do it?!", "直接做？", "直接做吗", "直接做，可以吗？", "skip, is that wise?"},
		"conditional": {
			"if the file exists, skip", "skip, unless it is risky", "for duplicate rows, skip", "如果已经存在，直接做",
			"等我确认之后，直接做",
		},
		"taken back": {"just do it, but ask me first", "Skip. Just kidding.", "直接做。算了，先问我吧"},
		"quoted": {
			`add a button labelled "Skip"`, `the label is "hello, skip, bye"`, "he wrote 'fine. just do it. now'", "按钮写“好的，直接做”",
			"「直接做」", "`skip`", "``a, skip``", `it says "done. skip`, "the slogan is, just do it", "老板说，直接做", "文案改成：直接做",
		},
		"pasted": {
			"```\nskip\n```", "```\nskip", "````\n```\nskip\n````", "~~~\n直接做\n~~~", "> just do it", "look\n    skip",
			"the log:\nskip", "the log:\n\nskip", "PASS\nSKIP", "--- SKIP: TestFoo", "SKIP: needs a network", "skip: true",
			"status: skip", "12:00:01 start\nskip", "why is this\ntest_a ok\nskip\ntest_c ok",
		},
		"listed": {"add three buttons: back, next, skip", "back, skip, next", "states are done, failed, skip", "buttons\n- next\n- skip", "下一步、skip"},
	} {
		for _, message := range messages {
			if judge.Skips(message, defaultWords) {
				t.Errorf("%q is no skip: it is %s", message, reason)
			}
		}
	}
}

func TestOwnSkipWordsReplaceTheDefaults(t *testing.T) {
	words := []string{"YOLO", " 开干 ", "", "go for it!", "#fast"}
	for message, want := range map[string]bool{
		"make it better, yolo": true, "优化一下，开干吧": true, "Go for it": true, "#fast": true,
		"skip": false, "just do it": false, "don't yolo": false, "train the yolo model": false, "": false,
	} {
		if got := judge.Skips(message, words); got != want {
			t.Errorf("Skips(%q) = %v", message, got)
		}
	}
	if !judge.Skips("just do it", nil) || !judge.Skips("just do it", []string{"SKIP", "不用问", "直接做", "跳过提问"}) {
		t.Error("no words, or the defaults in another order, are the defaults")
	}
}

func TestNothingInsideAQuotationIsASkip(t *testing.T) {
	pieces := []string{"skip", "直接做", "just do it", "fix it", " ", ", ", ". ", "，", "!", ":", "\n", "\n\n", "(", ")"}
	marks := [][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {"`", "`"}, {"\n```\n", "\n```"}, {`"`, ""}}
	rapid.Check(t, func(t *rapid.T) {
		inside := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "inside"), "")
		mark := rapid.SampledFrom(marks).Draw(t, "mark")
		if message := "use this, " + mark[0] + inside + mark[1]; judge.Skips(message, nil) {
			t.Fatalf("%q is no skip", message)
		}
	})
}

func TestAffirms(t *testing.T) {
	for _, message := range []string{
		"yes", "Yes!", "ＯＫ", "ok go ahead", "Yes, please.", "looks good to me, thanks", "LGTM", "👍", "ok, continue",
		"确认", "好的", "可以，开始吧", "确认，按此开工", "没问题。", "嗯，就这样",
	} {
		if !judge.Affirms(message) {
			t.Errorf("%q is a yes", message)
		}
	}
	for _, message := range []string{
		"", "...", "thanks", "continue", "continue?", "ok?", "yes but keep the API", "yes, if the tests pass", "not ok", "no",
		"don't go ahead", "ok wait", "yes and add search", `"yes"`, "ok 👎", "yesterday", "go on", "sure, later", "yes\nno",
		"继续", "嗯", "不可以", "可以吗", "好？", "对接一下支付", "好的，但是别动接口", "确认一下", "好慢", "是不是", "行不行",
	} {
		if judge.Affirms(message) {
			t.Errorf("%q is no plain yes", message)
		}
	}
}

func TestASkipPhraseMayHoldAComma(t *testing.T) {
	words := []string{"ok, just do it", "好，开工"}
	for message, want := range map[string]bool{
		"Make it better. OK, just do it.": true,
		"优化一下。好，开工":                       true,
		"Make it better. Ok.":             false,
		"ok, just do it?":                 false,
	} {
		if got := judge.Skips(message, words); got != want {
			t.Errorf("Skips(%q) = %v", message, got)
		}
	}
}
