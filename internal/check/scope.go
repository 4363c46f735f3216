package check

import (
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// plainWords do not narrow a claim.
const plainWords = "all the a an and of both every each full whole entire complete existing current unit automated test tests testing spec specs suite suites case cases " +
	"now still again also too is are was were has have pass passes passed passing green succeed succeeds succeeded successful successfully clean cleanly ok fine " +
	"got gave gives had produced run runs ran rerun re reran running i ve we it its that this my our your verified confirmed confirm confirms ensured checked made sure result results status " +
	"with without no zero any errors failures failure failing failed previously originally in on for under to after fix change changes project repo repository codebase workspace " +
	"django rust java javascript typescript js ts junit packages modules crates their go npm pnpm yarn npx cargo mvn maven gradle gradlew make python python3 m pytest unittest jest vitest mocha node tox build builds lint q v race count " +
	"two three four five six seven eight nine ten done fixed locally so total currently finally then me about under seconds"

var (
	plainZH = pattern{source: `^.*(?:[后了完且并：]|现在|目前|确认|验证|运行|执行|通过|跑通)|(?:之前|此前|原先|原本)?失败|所有|全部|全都|全量|整个|整套|完整|现有|原有|已有|单元|自动化|项目|本地|编译|构建|一[遍次下]|没有|任何|[的个项条均都已也全共无跑]`}
	joint   = pattern{source: ` and | plus | as well as |和|以?及|与|、`}
	// qualifier follows "tests" and says which.
	qualifier = pattern{source: `^(?:\S*[/_.]\S*| ?\(?(?:in|for|under|of|from|covering|that|which|i|we|related|around) .*|(?: (?:-\S+|\S*[/_.]\S+))+)`}
	// everywhere follows a claim without narrowing it.
	everywhere = pattern{source: `\b(?:every|each|the (?:whole|entire)) (?:package|module|crate|file)\b`}
	// partial narrows a claim that has no word for tests, such as "the other 12 pass".
	partial = pattern{source: `\b(?:other|others|remaining|rest|else|new)\b|其[他余它]|剩[下余]|新增|\S+[/_]\S+[a-z]`}
)

// scopeOf returns the words that say which tests a claim is about: none if it
// is about all. head is the clause up to its verb, tail the rest, and before
// the sentence's earlier clauses.
func scopeOf(head, tail, before string) []string {
	if !namesTest.in(head) {
		if word := partial.compiled().FindString(head); word != "" {
			return narrowing(word)
		}
		head = before // "I ran the cart tests, all green"
	}
	var scope []string
	for _, phrase := range joint.compiled().Split(head, -1) {
		if at := namesTest.compiled().FindStringIndex(phrase); at != nil {
			own := narrowing(modifiers(phrase[:at[0]]) + " " + latin(phrase[at[0]:at[1]]) + qualifier.compiled().FindString(phrase[at[1]:]))
			if scope = append(scope, own...); len(own) == 0 {
				scope = nil // "the new test and the whole suite"
				break
			}
		}
	}
	if text.HasAnyPrefix(tail, " in ", " for ", " under ") {
		scope = append(scope, narrowing(everywhere.compiled().ReplaceAllString(tail, ""))...)
	}
	return keepLast(scope, 6)
}

var (
	totality = pattern{source: `\b(?:all|every|both|whole|entire|full|suite)\b|全|所有|都|均`}
	subset   = pattern{source: `\b(?:(?:un)?related|relevant|affected|targeted|specific|added|those|these|my|repro\w*|custom|that i)\b|相关|对应|这|新|复现`}
)

// sweeps reports whether a claim takes in a whole kind of tests, as "all the
// checkout tests" does.
func sweeps(head string) bool {
	return (totality.in(head) || text.HasAny(head, "integration", "regression tests", "e2e", "集成")) && !partial.in(head) && !subset.in(head)
}

// modifiers returns the words that stand between a noun and its article.
func modifiers(lead string) string {
	start := 0
	for _, opener := range []string{"all ", "the ", "that ", "every ", "my ", "ran ", "now "} {
		start = max(start, strings.LastIndex(" "+lead, " "+opener))
	}
	return lead[start:]
}

func latin(s string) string {
	if strings.ContainsFunc(s, text.IsHan) {
		return ""
	}
	return s
}

func narrowing(s string) []string {
	found := words(s)
	for i, word := range found {
		if strings.ContainsFunc(word, text.IsHan) {
			word = plainZH.compiled().ReplaceAllString(word, "")
		}
		found[i] = clip(word)
	}
	return slices.DeleteFunc(found, func(word string) bool { return strings.Trim(word, "0123456789s") == "" || text.Among(word, plainWords) })
}

// ecosystemsIn returns the languages whose tests a sentence in lower case names.
func ecosystemsIn(sentence string) (named []shell.Ecosystem) {
	all := words(sentence)
	for i, word := range all {
		if i+1 == len(all) || !text.HasAnyPrefix(all[i+1], "test", "suite", "测试", "单测") {
			continue
		}
		switch word {
		case "go":
			named = append(named, shell.Go)
		case "python":
			named = append(named, shell.Python)
		case "javascript", "typescript", "js", "jest", "vitest":
			named = append(named, shell.JavaScript)
		case "rust", "cargo":
			named = append(named, shell.Rust)
		case "java", "maven", "mvn", "gradle":
			named = append(named, shell.Java)
		}
	}
	return named
}
