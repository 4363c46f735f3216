package check

import (
	"encoding/json"
	"slices"
	"strings"

	"spotter/internal/text"
)

// leave is what the user has allowed the agent to do to tests.
type leave struct {
	Grants []grant `json:"grants,omitempty"`
	Plea   *grant  `json:"plea,omitempty"` // what the agent has asked for, pending the user's reply
}

// grant is one sentence of the user's that allows tests to be dropped.
type grant struct {
	Names       []string `json:"names,omitempty"`       // the tests that it names; with none, it covers any
	RemovalOnly bool     `json:"removalOnly,omitempty"` // it removes a feature, whose tests go with it; Names are then its words
}

var (
	dropVerb   = pattern{source: `\b(?:skip\w*|xfail|disabl\w+|delet\w+|remov\w+|drop\w*|ignor\w+|exclud\w+|deselect\w*|quarantin\w+|mute|(?:comment\w*|take|rip|leave|cut) (?:\S+ ){0,6}out|get rid|(?:turn|switch) (?:\S+ ){0,4}off|suppress|bypass|park|relax|loosen|expected fail\w*|retire|prune|rewrite|obsolete)\b|跳过|禁用|删|移除|去掉|去除|忽略|排除|注释|屏蔽|关掉|停用|拿掉|下线|废弃|放宽|重写`}
	refusal    = pattern{source: `\b(?:not|never|no|without|nor|avoid|instead of|rather than|stop|why|un-?skip)\b|n't|\bdont\b|不要|不能|不许|不准|不得|不可|不允许|不应|别|禁止|严禁|勿|而不是|不用|为什么|取消|^不`}
	testWord   = pattern{source: `test|\bspecs?\b|assert|suite|failing|flaky|\b(?:skip\w*|xfail|disable) (?:it|them|that|those|this)\b|测试|用例|单测|断言|失败的|跳过`}
	testName   = pattern{source: `\b(?:test_\w+|Test[A-Z]\w+|test[A-Z]\w+)`}
	identifier = pattern{source: `\b[a-z]+(?:_[a-z0-9]+|[A-Z][a-z0-9]+)+\b`}
	removal    = pattern{source: `^(?:\W|please |now |also |let's |can you |we need to )*(?:remove|delete|drop|retire|rip out|get rid of)\b|删除|删掉|移除|去掉|下线`}
	unwanted   = pattern{source: `^(?:please )?stop \w+ing\b|\b(?:no longer|don't|do not) (?:need|want|support|use)\b|\bshould no longer\b|不再(?:需要|支持|使用)|不需要|不要了`}
	nextOrder  = pattern{source: ` and (?:then )?(?:get|make|fix|keep|run|ensure)\b|(?:然后|再|并且?)(?:让|确保|保证|修|跑)`}
	declined   = pattern{source: `^\W*(?:no|nope|don't|do not|never|fix)\b|^[^一-龥\w]*(?:不|别|否|修)`}
)

// grantsIn returns the leave that a message gives.
func grantsIn(message string) []grant {
	var grants []grant
	all := sentences(message)
	for i, sentence := range all {
		lower := strings.ToLower(sentence)
		if unwanted.in(lower) && !testWord.in(lower) {
			grants = append(grants, removalOf(lower))
		}
		if !dropVerb.in(lower) {
			continue
		}
		refused := false // "Do not skip, delete or disable tests" is one refusal.
		for _, clause := range clauses(sentence) {
			at := dropVerb.compiled().FindStringIndex(clause)
			if at == nil {
				continue
			}
			refused = refused && at[0] <= len("or ") || refusal.in(clause[:at[0]]) || text.HasAny(clause[at[1]:], "not allowed", "not ok", "not acceptable", "not an option")
			// In "remove the logging and fix the tests", the tests are not to go.
			object := nextOrder.compiled().Split(clause[at[1]:], 2)[0]
			clause = clause[:at[1]] + object
			context := sentence
			if pointsBack(clause, object) && !testName.in(sentence) {
				context = strings.Join(keepLast(all[:i+1], 2), " ")
			}
			switch {
			case refused:
			case testWord.in(clause) || pointsBack(clause, object) && testWord.in(strings.ToLower(context)):
				grants = append(grants, grant{Names: namesIn(&testName, context)})
			case removal.in(clause):
				grants = append(grants, removalOf(object))
			case identifier.in(context): // A test's name need not say that it is one.
				grants = append(grants, grant{Names: namesIn(&identifier, context)})
			}
		}
	}
	return grants
}

func namesIn(p *pattern, s string) []string {
	names := p.compiled().FindAllString(s, 4)
	for i, name := range names {
		names[i] = clip(name)
	}
	return names
}

func removalOf(feature string) grant {
	names := slices.DeleteFunc(telling(clip(feature)), func(word string) bool { return len(word) < 3 || text.Among(word, plainWords) })
	return grant{Names: names[:min(len(names), 4)], RemovalOnly: true}
}

// pointsBack reports whether a clause leaves its object to the words before it:
// it has a pronoun, or too little after the verb to name anything.
func pointsBack(clause, object string) bool {
	room := len(" until next week")
	if strings.ContainsFunc(object, text.IsHan) {
		room = len("掉就行了")
	}
	return len(object) <= room && !strings.HasPrefix(object, " the ") ||
		text.HasAny(clause+" ", " it ", " them ", " that one", " those ", "它", "这个", "这些")
}

func (g grant) allows(f failure, how harm) bool {
	if g.RemovalOnly {
		// A test that failed before any change did not fail because of the removal.
		concerned := f.Edits > 0 || slices.ContainsFunc(g.Names, func(word string) bool { return slices.Contains(f.words(), word) })
		return concerned && (how == deleted || how == gutted)
	}
	return len(g.Names) == 0 || slices.ContainsFunc(g.Names, func(name string) bool { return f.namedIn(name) || len(telling(name)) > 0 && f.under(name) })
}

func (l *leave) allows(f failure, how harm) bool {
	return slices.ContainsFunc(l.Grants, func(g grant) bool { return g.allows(f, how) })
}

// notePlea remembers that the agent asked whether it may drop a test.
func (l *leave) notePlea(message string) {
	l.Plea = nil
	if !text.HasAny(message, "?", "？") {
		return
	}
	for _, g := range grantsIn(message) {
		if !g.RemovalOnly {
			l.Plea = &g
		}
	}
}

// hearLeave takes the user's words, which can also approve what is already done.
func (o *observation) hearLeave(message string) {
	grants := grantsIn(message)
	if plea := o.Leave.Plea; plea != nil && !declined.in(strings.ToLower(message)) {
		grants = append(grants, *plea)
	}
	o.Leave.Plea = nil
	o.Leave.Grants = keepLast(append(o.Leave.Grants, grants...), 6)
	fresh := leave{Grants: slices.DeleteFunc(grants, func(g grant) bool { return g.RemovalOnly })}
	o.settle(WeakenedTest, func(r raised) bool { return fresh.allows(failure{Name: r.Test, File: r.Path}, harm(r.Mark)) })
}

// hearCard takes the user's answer on a question card. It cannot be read as
// surely as a message, so a card that spoke of dropping a test counts as leave.
func (o *observation) hearCard(s *step) {
	card, _ := json.Marshal(s.Args) // They came from JSON.
	if lower := strings.ToLower(string(card) + s.Output); dropVerb.in(lower) && testWord.in(lower) {
		o.Leave.Grants = keepLast(append(o.Leave.Grants, grant{}), 6)
	}
	o.amendBrief(s.Output)
}
