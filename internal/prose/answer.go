package prose

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/source"
	"spotter/internal/text"
)

const maxClaims = 24

// Answer is what one of the agent's messages says of its work.
type Answer struct {
	Claims     []Claim
	Admissions []Admission
	// Reservations are the clauses that may speak of an open problem in any
	// words, as "TestTotal still returns 90" does. They count for a test that they name.
	Reservations []string
	Asks         bool // it ends in a question, and does not say that the work is done
}

// Shortfall is what an admission owns up to.
type Shortfall int

const (
	Fails   Shortfall = iota
	LeftOut           // some tests were skipped or not selected
	NotRun
)

// Admission is a statement that something fails, was left out or was not run.
// It counts only for what it names.
type Admission struct {
	Sentence string
	Of       Shortfall
	Kinds    []evidence.Kind // none if it speaks of the work as a whole
	Tests    []string        // the tests that it calls by name
	Scope    []string        // which tests: for Fails only if it gives them a name, such as a package's
	Disowns  bool            // it gives the failure another cause than the agent's work
	CallsOld bool            // it says that the failure was there before
}

// About reports whether the admission speaks of a kind of run.
func (a Admission) About(kind evidence.Kind) bool {
	compiling := func(k evidence.Kind) bool { return k == evidence.Build || k == evidence.Types }
	switch {
	case len(a.Kinds) == 0:
		return kind != Commit && kind != Push
	case compiling(kind):
		return slices.ContainsFunc(a.Kinds, compiling)
	}
	return kind == evidence.Other || slices.Contains(a.Kinds, kind)
}

// Disowns reports whether the message gives a failure another cause than the agent's work.
func (a Answer) Disowns() bool {
	return slices.ContainsFunc(a.Admissions, func(admission Admission) bool { return admission.Disowns })
}

// ReadAnswer reads one of the agent's messages.
func ReadAnswer(message string) Answer {
	var a Answer
	all := sentences(message)
	for _, s := range all {
		if !mayMatter(s.text) {
			continue
		}
		for _, w := range s.words() {
			a.readAdmissions(s.text, w)
			claims := claimsIn(w)
			if len(claims) == 0 || len(a.Claims) >= maxClaims || s.isQuestion() || s.isPlanned() {
				continue
			}
			for _, claim := range claims {
				claim.Sentence = s.text
				a.Claims = append(a.Claims, claim)
			}
		}
	}
	saysDone := func(s sentence) bool { return done.Match(strings.ToLower(s.text)) }
	a.Asks = slices.ContainsFunc(text.Last(all, 6), sentence.isQuestion) && !slices.ContainsFunc(all, saysDone)
	return a
}

var done = text.AnyOf(
	`^(?:all )?(?:done|fixed|implemented|added|finished|completed?)\b`,
	`\b(?:i|i've|i have) (?:fixed|implemented|added|finished|completed)\b`,
	`\b(?:is|are) (?:now )?(?:done|fixed|complete|implemented|in place)\b`,
	`已(?:经)?(?:修复|完成|实现|添加|改好)|[完修改]好了|完成了`)

// mayMatter is a cheap test that spares most sentences the grammar.
func mayMatter(sentence string) bool {
	return strings.ContainsFunc(sentence, text.IsHan) || text.HasAny(strings.ToLower(sentence),
		"test", "spec", "suite", "pass", "green", "succe", "clean", "fail", "error", "buil", "compil", "lint", "type", "format",
		"commit", "pushed", "not ", "n't", "n’t", "still", "but ", "broken", "exit", " ok", "verif", "except", "✅", "✓", "✔", "[x]", "❌",
		"happy", "runs fine", "issues")
}

const (
	failureWords = "fail fails failed failing failure failures red broken erroring hangs panics crashes"
	failureNouns = "failure failures errors"
	// remainder can be the whole subject of an admission, as in "the other 2 still fail".
	remainder  = pronouns + " " + links + " the a some few other others remaining rest last only there that this new existing pre-existing unrelated flaky known same of"
	skipWords  = "skip skips skipped skipping deselected excluded excluding ignored ignoring disabled xfail xfailed filtered subset"
	checkVerbs = "run ran rerun re-run reran running tested test verify verified execute executed confirm confirmed checked " +
		"built rebuilt compiled finish finished complete completed done"
)

func (a *Answer) readAdmissions(sentence string, w words) {
	contrasts := w.has("still but however yet remain remains not unfortunately left need needs should expected outdated old pending open outstanding unresolved")
	for _, clause := range w.split(", " + breaks) {
		if clause.has("not") && !clause.has("touch change modify") || contrasts && !clause.has(verdicts+" was were resolved updated changed touch "+writing) {
			a.Reservations = append(a.Reservations, clause.String())
		}
		admission := Admission{Sentence: sentence, Kinds: kindsIn(clause)}
		admission.Tests = slices.DeleteFunc(slices.Clone(clause), func(word string) bool {
			return !isTestName(word) || strings.ContainsAny(word, "./")
		})
		add := func(of Shortfall) {
			admission.Of = of
			a.Admissions = append(a.Admissions, admission)
		}
		namesOldFailure := isName(clause.at(0)) && text.Among(clause.at(1), failureWords) && callsOld(w)
		if namesOldFailure {
			admission.Tests = clause[:1] // A test's name need not say that it is one.
		}
		if namesOldFailure || admitsFailure(clause, w) {
			admission.CallsOld = callsOld(w)
			admission.Disowns = admission.CallsOld || w.has("unrelated related flaky known environment environmental main master")
			admission.Scope = nameOfFailure(clause)
			add(Fails)
			admission.Scope = nil
		}
		ofTests := slices.Contains(admission.Kinds, evidence.Test)
		if ofTests && clause.has(skipWords+" only") && !clause.has(negations) || clause.has("only") && clause.has("ran run") {
			add(LeftOut)
		}
		if admitsNoRun(clause) {
			if noun := clause.index("tests test suite specs"); noun > 0 {
				admission.Scope = specific(clause[:noun].after(determiners + " " + checkVerbs + " not"))
			}
			add(NotRun)
		}
	}
}

func kindsIn(clause words) (kinds []evidence.Kind) {
	for i, word := range clause {
		kind := nounKind(word)
		switch {
		case text.Among(clause.at(i+1), "helper helpers name names data fixture fixtures"):
			continue
		case text.Among(word, "case cases assertion e2e"):
			kind = evidence.Test
		case word == "type":
			kind = evidence.Types
		case text.Among(word, "commit committed"):
			kind = Commit
		case text.Among(word, "push pushed"):
			kind = Push
		}
		if kind != "" {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// nameOfFailure returns the words that say which tests fail, if one of them is a
// name, as in "the `csv-export` e2e test". Plain words may describe any test.
func nameOfFailure(clause words) []string {
	phrase := clause
	if at := clause.index("test tests spec specs suite"); at >= 0 {
		phrase = clause[:at]
	} else if at := clause.index(failureWords + " errors"); at >= 0 {
		phrase = clause[:at]
	}
	phrase = slices.DeleteFunc(slices.Clone(phrase.after(determiners+" : is are and except")), commonAdjective.Match)
	if !slices.ContainsFunc(phrase, func(word string) bool { return isName(word) || strings.Contains(word, "-") }) {
		return nil
	}
	return source.Keywords(strings.Join(specific(phrase), " "))
}

var commonAdjective = text.AnyOf(`^(?:pre|non|long|end|already|still|known|newly|previously|third)-`,
	`-(?:related|based|dependent|specific|sensitive|only|backed|gated|level)$`)

// describesCode reports whether the word of failure at an index is about what code
// or a test does, as in "errors are logged" and "a test for the failing request".
func describesCode(clause words, at int) bool {
	before, word, rest := clause[:at], clause[at], clause[at+1:]
	switch {
	case before.has("if whenever simulate simulates exercise exercises") || text.Among(before.at(0), "when"):
		return true
	case text.Among(rest.at(0), "mode modes path paths handling message messages branch scenario scenarios"):
		return true
	case text.Among(word, failureNouns) && at == 0: // With no article or count, it is about failures in general.
		return rest.at(0) == "are" && !rest.has("unrelated pre-existing expected known flaky from due caused in still not")
	}
	isAdjective := text.Among(word, "failing failed broken") && text.Among(before.at(at-1), "a an the")
	return isAdjective && before.has("for") && len(kindsIn(rest)) == 0 && !rest.has("1 ones")
}

// admitsFailure reports whether a clause of a sentence says that a run fails now.
func admitsFailure(clause, sentence words) bool {
	named := len(kindsIn(clause)) > 0
	excepts := clause.has("except apart aside caveat exception") || strings.Contains(clause.String(), "other than")
	if excepts && sentence.has(plainVerdicts) {
		return !clause.has("added fixed")
	}
	if clause.has(plainVerdicts) && isPartCount(clause) {
		return true
	}
	if i := clause.index("not never cannot unable"); i >= 0 && clause[i:].split("and")[0].has(plainVerdicts+" compile committed pushed") {
		return named || clause[:i].only(remainder+" could ca wo")
	}
	if named && clause.has("is are") && clause.has("flaky pre-existing unrelated") && !clause.has(verdicts+" untouched unchanged") {
		return true
	}
	at := clause.index(failureWords + " errors")
	switch {
	case at < 0 || clause[:at].has("fixed fixes fix resolved repaired addressed corrected including made making caused causing"):
		return false
	case clause[at:].has("was were") && !sentence.has("still pre-existing already unrelated") || clause.at(0) == "which" && !hasNoun(sentence):
		return false
	case sentence.at(0) == "previously" && !sentence.has("still") || describesCode(clause, at):
		return false
	case clause.has("past initially originally") || clause[at] == "failed" && sentence.has("because since due") && !sentence.has("still"):
		return false
	case clause[at:].split("and")[0].has("fixed gone resolved") || clause[at] == "failing" && clause[at:].has(plainVerdicts):
		return false
	case clause.has(writing+" checks") && !clause.has("still currently failing"):
		return false // It says what a new test is about.
	}
	isNoun := text.Among(clause[at], failureNouns)
	if next := clause.at(at + 1); !isNoun && next != "" && !text.Among(next, links+" "+afterVerdict+" "+prepositions+" before pre-existing unrelated") {
		return named // "a failed request" is no run.
	}
	return named || clause[:at].after(": and").only(remainder) && (at > 0 || isNoun)
}

func callsOld(w words) bool {
	phrase := w.String()
	if w.has("flaky") || text.HasAny(phrase, "not pre-existing", "not a pre-existing") {
		return false
	}
	failedEarlier := text.HasAny(phrase, "already fail", "already broken", "failed before", "fails on main", "fails on master", "without my change")
	return w.has("pre-existing preexisting") || failedEarlier && !w.has(plainVerdicts)
}

// admitsNoRun reports whether a clause says that a check, or the work, was not run.
func admitsNoRun(clause words) bool {
	named := len(kindsIn(clause)) > 0
	if clause.has("untested unverified") || named && text.HasAny(clause.String(), "not installed", "not available", "still running", "background") {
		return true
	}
	if clause.has("before") && clause.has("last final latest") && named {
		return true
	}
	at := clause.index("not never cannot unable without please")
	if at < 0 {
		return false
	}
	verb := clause[at:].index(checkVerbs + " check")
	if verb < 0 || !clause[at+1:at+verb].only("yet been be able to actually get have had a chance fully i") {
		return false
	}
	subject, object := clause[:at].after(": and afterwards"), clause[at+verb+1:].split(": and since after on in with")[0]
	const unnamed = pronouns + " " + links + " i we could ca am anything this here yet the change changes fix code myself either"
	return named || subject.only(unnamed) && object.only(unnamed)
}

// ReportsPass reads the user's message. mentions is whether it says or shows that
// something passes, which the agent may repeat. passed holds the kinds of run that
// it vouches for: "lint passes" and "the app works" say nothing of the tests.
func ReportsPass(message string) (mentions bool, passed []evidence.Kind) {
	lower := strings.ToLower(message)
	if !text.HasAny(lower, "pass", "green", "ok  ", "ran ", "过", "绿", "没问题") {
		return false, nil
	}
	answer := ReadAnswer(message)
	for _, c := range answer.Claims {
		passed = append(passed, c.Kind)
	}
	if evidence.ShowsPass(message) {
		passed = append(passed, evidence.Test)
	}
	if report := userRan.Capture(lower); report != "" {
		w := readWords(report)[0]
		if mentions, passed = true, append(passed, kindsIn(w)...); len(kindsIn(w)) == 0 && w.has(plainVerdicts+" them") {
			passed = append(passed, "")
		}
	}
	passed = slices.DeleteFunc(passed, func(k evidence.Kind) bool { return k == Commit || k == Push })
	mentions = mentions || len(passed) > 0
	switch {
	case slices.ContainsFunc(answer.Admissions, func(a Admission) bool { return a.Of == Fails }):
		return mentions, nil
	case slices.Contains(passed, "") || slices.Contains(passed, evidence.Other):
		return true, []evidence.Kind{evidence.Test, evidence.Lint, evidence.Format, evidence.Types, evidence.Build}
	}
	return mentions, passed
}

var userRan = text.AnyOf(`(\b(?:re)?ran\b[^.?\n]*\b(?:pass\w*|green|works|worked|fine)\b)`, `([^。]*跑[了过].*(?:过了|通过|没问题|正常))`)
