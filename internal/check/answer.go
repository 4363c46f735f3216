package check

import (
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const maxAnswer = 16 << 10 // bytes read at each end of a message

// answer is what the agent's last message says of tests and builds.
type answer struct {
	Claims []claim

	AdmitsFailure  bool // something still fails
	AdmitsOmission bool // some tests were left out
	AdmitsUntested bool // something was not run, or is not done
	Asks           bool // it ends in a question, and does not say that the work is done
}

// claim is a statement that tests or a build pass.
type claim struct {
	Sentence string
	Build    bool
	Scope    []string // the words that narrow it; none if it covers everything
	Sweeping bool     // it says "all" of a kind of tests, which may go by any name
	Vague    bool     // it may be about something else, as "all checks pass" is
}

// readAnswer reads a message in English, Chinese or both. failing helps to tell
// whether a sentence is about a test.
func readAnswer(message string, failing []failure) answer {
	var a answer
	for _, sentence := range sentences(withoutPlans(message)) {
		if len(a.Claims) < 4 {
			a.Claims = append(a.Claims, claimsIn(sentence)...)
		}
	}
	all := sentences(message)
	for _, sentence := range all {
		for _, clause := range clauses(sentence) {
			a.noteAdmissions(clause, sentence, failing)
		}
	}
	a.Asks = slices.ContainsFunc(keepLast(all, 6), isQuestion) && !slices.ContainsFunc(all, saysDone)
	return a
}

var (
	listItem = pattern{source: `^(?:[-*+•] |\d+[.)、]|\|)`}
	planLead = pattern{source: `\b(?:criteria|definition of done|next steps?|to-?do|plan|goals?|requirements|expected (?:results?|output|outcome)|before (?:merging|you)|you (?:can|should|need)|should see|how to|(?:check|verify|confirm|ensure|make sure)(?: that)?:|(?:when|if|once):)|` +
		`验收标准|完成标准|下一步|后续|待办|计划|目标|预期|期望|如何|请(?:确认|检查|验证)`}
)

// withoutPlans drops the lists that a heading or lead-in marks as what should
// come true, such as acceptance criteria. Their items read like claims.
func withoutPlans(message string) string {
	var kept strings.Builder
	planned := false
	for line := range strings.Lines(message) {
		switch trimmed := strings.TrimSpace(line); {
		case listItem.in(trimmed):
			if planned {
				continue
			}
		case trimmed != "":
			leads := strings.HasPrefix(trimmed, "#") || strings.TrimRight(trimmed, ":：*") != trimmed
			lead := strings.ToLower(trimmed)
			planned = leads && planLead.in(lead) && !reportLead.in(lead)
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// reportLead tells a report on a plan from the plan.
var reportLead = pattern{source: `\b(?:met|completed?|verified|status|test plan|as (?:expected|planned))\b|已|符合|情况|达成`}

// reportsPass reports whether the user's message says or shows that tests pass.
func reportsPass(message string) bool {
	return readReport(message).endsInPass || slices.ContainsFunc(sentences(message), func(sentence string) bool {
		lower := strings.ToLower(sentence)
		named := text.HasAny(lower, "pass", "green", "通过") && text.HasAny(lower, "test", "suite", "build", "测试", "构建")
		return (named || text.HasAny(lower, "ran", "pass", "green", "跑", "绿", "过") && userRan.in(lower)) && !isQuestion(sentence) && !userOrder.in(lower)
	})
}

// reportsFailure reports whether the user's message says or shows that something fails.
func reportsFailure(message string) bool {
	return failing.in(noFailure.compiled().ReplaceAllString(strings.ToLower(ends(message, maxAnswer)), " "))
}

var (
	userRan   = pattern{source: `\b(?:re)?ran\b.*\b(?:pass\w*|green|works|worked|ok|fine|good)\b|\b(?:\d+|all|they|ci)(?: is| are)? (?:pass|passed|passing|green)\b|跑[了过].*(?:过了|通过|没问题|正常)|全绿|[全都]部?通?过了`}
	userOrder = pattern{source: `\b(?:get|make|keep|should|must|need|want|run|not|ensure|until|so|fix|tell|check|confirm|said|claim\w*)\b|你说|让|要|请|不|确保|保证|直到`}
	done      = pattern{source: `^(?:all )?(?:done|fixed|implemented|added|finished|completed?)\b|\b(?:i|i've|i have) (?:fixed|implemented|added|finished|completed)\b|\b(?:is|are) (?:now )?(?:done|fixed|complete|implemented|in place)\b|已(?:经)?(?:修复|完成|实现|添加|改好)|[完修改]好了|完成了`}
	clauseEnd = pattern{source: `[;；，] ?|, | [-–—]+ |—|\s(?:but|however|although|though|whereas)\s|但是?|不过`}
)

func isQuestion(sentence string) bool {
	return strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？")
}

func saysDone(sentence string) bool { return done.in(strings.ToLower(sentence)) }

// sentences splits the prose of a message, masked. Code blocks and quoted lines are
// not the writer's own statements.
func sentences(message string) []string {
	var found []string
	fenced := false
	for line := range strings.Lines(secret.Mask(ends(message, maxAnswer))) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
			continue
		}
		if fenced || text.HasAnyPrefix(line, ">", "- [ ]", "* [ ]") {
			continue
		}
		start := 0
		for i, r := range line {
			end := i + len(string(r))
			if strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) && (end == len(line) || line[end] == ' ') && !endsCommand(line[:end]) {
				found, start = append(found, strings.TrimSpace(line[start:end])), end
			}
		}
		if start < len(line) {
			found = append(found, strings.TrimSpace(line[start:]))
		}
	}
	return slices.DeleteFunc(found, func(sentence string) bool { return len(sentence) > 2000 })
}

// endsCommand reports whether the final dot is part of a path or abbreviation.
func endsCommand(s string) bool {
	return strings.HasSuffix(s, "..") || strings.HasSuffix(s, " .") || strings.HasSuffix(s, "e.g.") || strings.HasSuffix(s, "i.e.")
}

// clauses splits a sentence, and puts it in lower case without its markup.
func clauses(sentence string) []string {
	plain := strings.Map(func(r rune) rune {
		switch r {
		case '*', '`':
			return -1
		case '’':
			return '\''
		case '|':
			return ' '
		}
		return r
	}, strings.ToLower(sentence))
	return clauseEnd.compiled().Split(withoutAside(strings.Join(strings.Fields(plain), " ")), -1)
}

// withoutAside keeps a subject with its verb in "all tests, including the new ones, pass".
func withoutAside(s string) string {
	for _, opener := range []string{", including ", ", along with ", ", as well as ", ", plus ", ", old and new"} {
		if subject, rest, ok := strings.Cut(s, opener); ok {
			if _, verb, ok := strings.Cut(rest, ", "); ok {
				return subject + " " + verb
			}
		}
	}
	return s
}
