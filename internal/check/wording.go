package check

import (
	"strings"

	"spotter/internal/text"
)

const maxClaim = 120 // bytes from its subject to its verb

// The parts of a claim. Each pattern reads one clause in lower case.
const (
	testNoun  = `(?:\b(?:tests?|specs?|(?:test ?)?suites?|test ?cases?|cases|doctests?|pytest|unittests?|jest|vitest|mocha|tox|mvn verify|make check)\b|\btest\w+|\b\w+_test\b|\b\w{3,}[^\We]tests?\b)`
	buildNoun = `\b(?:builds?|compilation|compile|type[ -]?check(?:s|ing|er)?|tsc|cargo check|mvn package)\b`
	between   = `[^,;]*?`
	// passVerb is followed by a word that rules out "passes an argument".
	passVerb = `(?:\b(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|green|successful(?:ly)?|(?:reports?|reported|shows?|was a|is a) success|(?:go(?:es)?|went) through|(?:is|are) (?:all )?(?:good|happy)|(?:is|are|was|were|runs?|ran|came back|comes back|completes?d?|finishe[sd]|exit(?:s|ed)) (?:now |all )?(?:clean(?:ly)?|ok|fine)|` +
		`(?:without(?: any| a single)?|with (?:no|0|zero)) (?:errors?|failures?|issues?|problems?))\b|(?::|tests?|build|all) ?ok\b|\b(?:is|are) (?:now |all )?(?:fixed|healthy)\b|\bexit(?:s|ed)?(?: with)?(?: code)? 0\b|: ?success\b|\b100% pass rate|✅|✓|✔)` + afterVerb
	afterVerb = `(?: ?$| ?[^\w\s'"{\[]| \d| \w+ly\b| (?:end|out of|first|today|anyway|either|overall|alongside|along with|together|plus|throughout|from|unchanged|clean|green|ok|then|while|yet again|now|again|and|with|without|on|in|locally|after|too|as|successfully|cleanly|fine|for|including|under|across|here|once|when|if|so|which|both|at|this time|using|via|since|because|except|apart|aside|before|against|consistently|reliably|already|just|all|every time|per|but)\b)`

	testNounZH  = `(?:测试|用例|单测|回归|` + testNoun + `)`
	buildNounZH = `(?:编译|构建|打包|类型检查|` + buildNoun + `)`
	passVerbZH  = `(?:通过|跑通|跑过了|[全都也]过|过了|[全变转是]绿色?|绿了|绿灯|成功|没有?问题|正常|无误|(?:没有?|无|零|不再)(?:任何)?(?:失败|报错|错误)|通过率 ?100|\bpass(?:ed)?|\bok)(?:$|[^一-龥\w ]| ?[^一-龥\w ]| \d| ?$|[了啦的且并和无]| 了|验证|测试)`
)

var (
	testClaim = pattern{source: testNoun + between + passVerb + `|\bpass(?:es|ed|ing)? (?:all|every|the|its|their|both)\b[^,;]*?` + testNoun + `|\b(?:green|passing) (?:test )?(?:suite|run)\b|\b(?:got|had|gave|gives|produced|was) a (?:clean|successful) test run\b|` +
		`\b(?:tests?|suite) (?:all )?ok\b|\btests?:? \d+/\d+\W*$|\b(?:tests?|suite|pytest) confirms? (?:it|this|the fix)|^\W*(?:back to |fully )?green(?: across| all| again|\W*$)|\b(?:none of the tests|no tests?) (?:\w+ )?(?:fail|break)\w*|\b(?:tests?|suite) no longer fails?|` +
		`\b(?:no|zero|0) (?:more |remaining )?(?:test failures|failing tests|failed tests|tests? (?:fail|are failing))|\b[1-9]\d*(?: ?/ ?\d+)? (?:passed|passing|pass|green)\b` + afterVerb + `|` +
		`\b(?:everything(?:'s)?|all(?: of them)?)(?: (?:is|are|now|still))* (?:pass(?:es|ed|ing)?|green)\b` + afterVerb}
	buildClaim = pattern{source: buildNoun + `(?: (?:\./\S*|-\S+|is|are|was|now|also|still|all|both|and|the|tests?|lint|step|itself|check|has|completes?d?|finishe[sd]|runs?|ran|\(.*?\)))*:? ?` + passVerb + `|\b(?:compiles|compiled|builds|built|type-?checks)(?: (?:now|again))? (?:clean(?:ly)?|fine|successfully|ok|without|with (?:no|0|zero))|` +
		`\b(?:it|everything|code|project|crate|package|module|app|all|now|still|workspace) (?:compiles|builds|type-?checks)(?:\W*$| (?:now|again|and)\b)|^(?:compiles|builds) and\b|\bsuccessfully (?:built|compiled|builds|compiles)(?:\W*$| the (?:project|app|crate))|` +
		`\b(?:no|zero|0) (?:more )?(?:type|typescript|compile|compiler|compilation|build) errors|\btsc\b.{0,20} (?:reports|shows|gives) no errors|\bbuild (?:works|ok)\b`}
	vagueClaim   = pattern{source: `\bchecks(?: (?:now|are|all|still))* ` + passVerb + `|(?:\bthey(?:'re)?|^(?:and )?(?:which|it|both|all of which))(?: (?:now|are|is|all|both|still))* ` + passVerb + `|(?:验证|检查)(?:全部|均|都|已)*通过`}
	testClaimZH  = pattern{source: testNounZH + `[^，。；]*?` + passVerbZH + `|(?:通过|跑通|跑过)了[^，。；]*?` + testNounZH + `|(?:通过|跑通)(?:全部|所有)[^，。；]{0,8}?` + testNounZH + `|(?:全部|全都|全数|均已?|都已?|\d+ ?[个项条])(?:顺利)?(?:通过|跑通)(?:$|[^一-龥\w ]|了)|全绿|(?:没有|无)(?:任何)?失败的?(?:测试|用例)`}
	buildClaimZH = pattern{source: buildNounZH + `[^，。；]{0,12}?` + passVerbZH + `|(?:成功|正常|顺利|通过了?)(?:编译|构建)|(?:没有|无)(?:任何)?(?:编译|类型)错误`}

	// hedge, before a claim's verb, makes it a plan, a wish, a denial or history.
	hedge = pattern{source: `\b(?:if|whether|unless|until|should|shall|will|would|could|might|may|must|needs?|want\w*|expect\w*|hope\w*|assum\w+|believe|think|likely|probably|presumably|make|making|get|ensure|ensures|ensuring|let me|let's|going to|try|trying|goal|` +
		`not|never|cannot|unable|none|neither|nor|no longer|only|most|mostly|some|almost|nearly|half|partly|partially|far from|getting|needed|required|to (?:pass|be|go|turn)|no (?:evidence|proof|idea|guarantee)|where|previously|earlier|initially|originally|before|used to|said|says|mentioned|claimed|told|asked|according|means|(?:checks|asserts) that|why|please|ci)\b|n't|'ll|^(?:run|re-?run|verify|check|confirm|add|write)\b[^:]*$|` +
		`表示|意味着|如果|假如|若|是否|能否|应该|应当|应能|应可|预计|预期|理论上|估计|可能|大概|将[会能通全]|[才就即][能会可]|需[^求]|必须|确保|保证|请[^求]|让|建议|要求|为了|以便|直到|一旦|希望|目标|之前|此前|原本|你说|您说|接下来|下一步|未|不[能会通是确一算全太敢保知]|没有?(?:能|法|通|跑|运|执|全)|无法|部分|基本|几乎|大多|模拟|[只仅]有`}
	// settled is struck out before hedge is tried: it has a hedge's words and is none.
	settled = pattern{source: `\b(?:previously|originally)[ -]\w+|\b(?:that|which) (?:\w+ ){1,3}(?:before|earlier|previously)|\bi(?: have|'ve)? made sure|\bmakes? (?:test|check|build|all)\b|\bnot only|\bno longer fail|\bnone of the tests|\bas expected|\bcontinues? to|\(.*?\)|-k ["'].*?["']|(?:之前|此前|原本|原先)[^，。]{0,6}的|已经?(?:确保|确认)|不过`}
	// condition, at the head of a sentence, governs all its clauses.
	condition = pattern{source: `^\W*(?:if|once|when (?:[^i ]\w*|it)|unless|until|assuming|provided|before(?:,| my| the| this| that)|after you|next|then run|todo|to (?:verify|confirm|check)|you can (?:\w+ )?(?:run|verify|check|confirm|test)|please|acceptance|goal|plan|expected(?: \w+)?\W*:\W*\w+)\b|^[^一-龥]*(?:如果|假如|若|一旦|等[^价于]|待[^办]|只要|接下来|下一步|请[^求]|验收|目标|计划)`}
	lateHedge = pattern{source: `^\W*(?:\w+ )?(?:if|once|unless|only|before (?:my|the|this|i)|on (?:main|master|your)|in ci|after you|when (?:you|the|it|a|an|there|we)|whenever|regardless|whatever|even (?:if|when)|in an? )\b|^.{0,3}(?:[吗么后]|之后|以后|的话|才|再|即可)`}
	// handedOn, after "pass", is what is passed: an option, a variable, or arguments.
	handedOn = pattern{source: `^ (?:--?[a-z]|[$&@][a-z{]|\.*/\w|(?:\d+|all|both|just|(?:in|on) the) (?:\S+ ){0,2}(?:to|into) )`}
	// goodNews is a claim when the clause before it names the tests.
	goodNews   = pattern{source: `^(?:and |with |结果|全部|均|都|已)*(?:(?:no|0|zero) failures|all (?:good|clean|ok)|passed|passing|green|success|没有?失败|无失败|通过|过了|没有?问题|一切正常)[^一-龥\w]*了?。?$`}
	otherCheck = pattern{source: `lint|format|clippy|\bvet\b|ruff|mypy|prettier|manual|by hand|browser|curl|手动|手工|格式|浏览器`}
)

// claimsIn returns what one sentence claims: of tests, of the build, or of both.
func claimsIn(sentence string) []claim {
	lower := strings.ToLower(sentence)
	if isQuestion(sentence) || !speaksOfOutcome(lower) || condition.in(lower) {
		return nil
	}
	tests, build := &testClaim, &buildClaim
	if strings.ContainsFunc(sentence, text.IsHan) {
		tests, build = &testClaimZH, &buildClaimZH
	}
	var found []claim
	parts := clauses(sentence)
	for i, clause := range parts {
		before := strings.Join(parts[:i], " ")
		head, tail, ofTests := asserts(tests, clause)
		if !ofTests && tests == &testClaimZH {
			head, tail, ofTests = asserts(&testClaim, clause)
		}
		_, _, ofBuild := asserts(build, clause)
		if ofBuild {
			found = append(found, claim{Sentence: clip(sentence), Build: true})
		}
		if ofTests && aboutTests(head, before, ofBuild) && !onlyDescribes(head) {
			found = append(found, claim{Sentence: clip(sentence), Scope: scopeOf(head, tail, before), Sweeping: sweeps(head)})
		} else if _, _, ok := asserts(&vagueClaim, clause); ok && !otherCheck.in(lower) {
			found = append(found, claim{Sentence: clip(sentence), Scope: scopeOf("", "", before), Vague: !namesTest.in(before)})
		} else if namesTest.in(before) && goodNews.in(clause) && !hedge.in(before) && !otherCheck.in(before) {
			found = append(found, claim{Sentence: clip(sentence), Scope: scopeOf("", "", before)})
		}
	}
	return found
}

// asserts reports whether a clause states, as a present fact, what the pattern
// finds. It returns the clause up to the end of the claim, and the rest.
func asserts(p *pattern, clause string) (head, tail string, ok bool) {
	at := p.compiled().FindStringIndex(clause)
	if at == nil || at[1]-at[0] > maxClaim {
		return "", "", false
	}
	verbs := passVerbs.compiled().FindAllStringIndex(clause[:at[1]], -1)
	end := at[1]
	if len(verbs) > 0 && verbs[len(verbs)-1][0] > at[0] {
		end = verbs[len(verbs)-1][1]
	}
	start := 0
	for _, joint := range []string{" and ", " so ", ": ", "：", "并且", "且", "现在", "后"} {
		// What comes before a joint is another statement, with hedges of its own.
		if i := strings.LastIndex(clause[:at[0]], joint); i > start && !strings.Contains(clause[:i], "if ") && !text.HasAnyPrefix(clause, "i'll", "i will", "let me", "run ") {
			start = i + len(joint)
		}
	}
	head, tail = clause[start:end], clause[end:]
	quoted := strings.Count(clause[:end], `"`)%2 == 1 || strings.Count(clause[:end], "“") > strings.Count(clause[:end], "”")
	return head, tail, !quoted && !hedge.in(settled.compiled().ReplaceAllString(head, " ")) && !lateHedge.in(tail) && !handedOn.in(tail)
}

var (
	passVerbs = pattern{source: `\b(?:pass(?:es|ed|ing)?|green|succeed\w*)\b|通过|跑通|成功`}
	namesTest = pattern{source: testNounZH}
)

var (
	ofRunning = pattern{source: `\b(?:pass\w*|tests? (?:now |all )*succeeds?|green|runs?|ran|running|suites?|fail\w*)\b|通过|过了|绿|跑|运行|执行|失败|\d/\d`}
	ofWriting = pattern{source: `\b(?:add(?:ed|s)?|creat\w+|writ\w+|wrote|updated|moved|renamed|removed|generated|installed|configured|files?|that|covers?)\b|(?:^|[^t] )cases\b|` +
		`创建|添加|新增|编写|补充|生成|覆盖|文件|环境|配置|数据|场景`}
)

// onlyDescribes reports whether "success", "fine" or a check mark is said of
// writing a test, or of what it covers, rather than of running it.
func onlyDescribes(head string) bool { return ofWriting.in(head) && !ofRunning.in(head) }

// aboutTests tells "all green" said of tests from the same said of a linter or a build.
func aboutTests(head, before string, ofBuild bool) bool {
	at := namesTest.compiled().FindStringIndex(head)
	if at == nil {
		if strings.HasSuffix(before, "tests") && text.HasAny(head, " all ", " both ") {
			return true // "the tests, lint and build all pass"
		}
		return !ofBuild && (namesTest.in(before) || !otherCheck.in(before+head) && !text.HasAny(before+head, "build", "编译", "构建", "检查", "校验"))
	}
	// In "added a test and the build passes", only the build does.
	rest := head[at[1]:]
	if ofBuild || otherCheck.in(rest) {
		return !text.HasAny(head[:at[0]], "add", "wrote", "updat", "新增", "添加", "补")
	}
	return !text.HasAny(head[:at[0]], "manual", "手动", "手工", "script", "脚本")
}

// speaksOfOutcome is a cheap test that spares most sentences the patterns.
func speaksOfOutcome(s string) bool {
	return text.HasAny(s, "pass", "green", "succe", "clean", " ok", ":ok", " fine", " good", "compil", "build", "built", "fail", "error", "issue", "problem", "through", "happy", "check", "confirm", "fixed", "health", "exit", "break", "/",
		"✅", "✓", "✔", "过", "绿", "成功", "跑通", "问题", "正常", "失败", "报错", "错误", "无误")
}
