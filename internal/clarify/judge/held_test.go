package judge_test

import (
	"testing"

	"spotter/internal/clarify/judge"
	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/clarify/judge/label"
)

// rate is how often something holds.
type rate struct{ hits, all float64 }

func (r *rate) count(hit bool) {
	r.all++
	if hit {
		r.hits++
	}
}

func (r rate) atMost(t *testing.T, what string, percent float64) {
	t.Helper()
	got := 100 * r.hits / r.all
	t.Logf("%s: %.0f of %.0f, %.1f%%", what, r.hits, r.all, got)
	if !(got <= percent) {
		t.Errorf("%s: over %.0f%%", what, percent)
	}
}

func TestHeldOutFirstMessages(t *testing.T) {
	var missed, needless, unsure, wrongButSure rate
	_, held := corpus.First()
	for _, m := range held {
		v := judge.Judge(m.Text, judge.Options{})
		if m.Ask() {
			missed.count(!v.Ask)
		} else {
			needless.count(v.Ask)
		}
		if unsure.count(!v.Sure); v.Sure {
			wrongButSure.count(v.Ask != m.Ask())
		}
	}
	missed.atMost(t, "missed asks", 15)
	needless.atMost(t, "needless asks", 15)
	unsure.atMost(t, "unsure", 30)
	wrongButSure.atMost(t, "wrong among the sure", 5)
}

func TestHeldOutLaterMessages(t *testing.T) {
	var doubted, overlooked rate
	_, held := corpus.Later()
	for _, m := range held {
		v := judge.Judge(m.Text, judge.Options{})
		secondOpinion := judge.MayBeVagueTask(m.Text, v)
		if m.Label == label.FollowUp {
			doubted.count(secondOpinion)
		} else {
			overlooked.count(!secondOpinion)
		}
	}
	doubted.atMost(t, "follow-ups that get a second opinion", 15)
	overlooked.atMost(t, "new vague tasks that get none", 15)
}
