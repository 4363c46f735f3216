package prose

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// The claims about git, which are no kinds of run.
const (
	Commit evidence.Kind = "commit"
	Push   evidence.Kind = "push"
)

// Claim is a statement that a run passes, or that work was committed or pushed.
type Claim struct {
	Sentence string
	Kind     evidence.Kind // empty for "everything passes", which names nothing
	Command  string        // if it quotes one

	Ecosystem shell.Ecosystem // if it says which language's tests
	Scope     []string        // the words that say which tests; none if it covers all
	Whole     bool            // it says "all" of those tests, which may go by any name
	Count     string          // how many tests pass, if it does not say that those are all
	OnlyOld   bool            // it is about the tests that were there before
	Indirect  bool            // it need not be about a run, as "all checks pass" or a tick before "Tests"
}

// claimsIn finds each verdict in a sentence, and looks back for its subjects.
func claimsIn(w words) []Claim {
	if !w.has(verdicts + " committed pushed force-pushed") {
		return nil
	}
	claims := tickedOff(w)
	start := 0
	for i, word := range w {
		if text.Among(word, conditions) && w.at(i-1) != "i" || word == "will" {
			break
		}
		if text.Among(word, breaks) {
			start = i + 1
		}
		if word == "committed" || word == "pushed" || word == "force-pushed" {
			claims = append(claims, gitClaim(w[start:i], word, w[i+1:])...)
		}
		if !text.Among(word, verdicts) || !endsStatement(w[i+1:]) {
			continue
		}
		v := verdict{word: word, before: w[:start], lead: w[start:i], rest: w[i+1:]}
		if found := v.claims(); len(found) > 0 {
			claims, start = append(claims, found...), i+1
		}
	}
	return claims
}

// tickedOff reads a check list such as "✅ Tests ✅ Lint", whose marks come first.
func tickedOff(w words) (claims []Claim) {
	items := w.split("✅")
	if !items[0].only(":") {
		return nil
	}
	for _, item := range items[1:] {
		command, isCommand := commandIn(item.at(0))
		if kind := nounKind(item.at(0)); kind != "" && len(item) == 1 && (isCommand || !isName(item[0])) {
			claims = append(claims, Claim{Kind: kind, Command: command, Indirect: true})
		}
	}
	return claims
}

// endsStatement reports whether what follows a verdict leaves it a plain fact.
func endsStatement(rest words) bool {
	next := rest.at(0)
	if next != "" && !text.Among(next, afterVerdict) && !strings.HasSuffix(next, "ly") && !isNumber(next) {
		return false
	}
	clause := rest.split(", : and " + breaks)[0]
	handsOn := clause.has("to into") && (isNumber(next) || text.Among(next, "all both in on"))
	return !handsOn && !clause.has("if once unless only before when whenever until main master ci your principle") && clause.at(1) != "a"
}

// verdict is a word such as "pass", with the words of its sentence.
type verdict struct {
	word   string
	before words // the earlier statements
	lead   words // this statement, up to the word
	rest   words
}

func (v verdict) claims() []Claim {
	parts := v.lead.split(joints)
	head := parts[len(parts)-1]
	if isHedged(head) || isOrder(v.lead) {
		return nil
	}
	claim, ok := v.subject(head)
	if !ok {
		return v.pronounClaims(head)
	}
	claims := []Claim{claim}
	// "Tests, lint and the build pass" has three subjects.
	for _, part := range slices.Backward(parts[:len(parts)-1]) {
		if len(part) == 0 {
			continue
		}
		isStatement := part.has("is are was were i we " + verdicts + " " + writing)
		if isHedged(part) && !isStatement && hasNoun(part) {
			return nil // "Make sure that tests and lint pass"
		}
		other, ok := v.subject(part)
		if !ok && (isStatement || len(part) > 3) || ok && isStatement && !part.has(":") {
			break
		}
		if ok {
			claims = append(claims, other)
		}
	}
	slices.Reverse(claims)
	return claims
}

func isHedged(phrase words) bool {
	if last := phrase.after(":"); hasNoun(last) {
		phrase = slices.Concat(last, slices.DeleteFunc(slices.Clone(phrase), func(word string) bool { return !text.Among(word, "next ci") }))
	}
	if phrase.at(len(phrase)-1) == "to" && !phrase.has("continue continues back") {
		return true
	}
	if i := phrase.index("check checks verify confirm"); i >= 0 && (phrase.at(i+1) == "that" || phrase.at(i-1) == "to") {
		return true
	}
	return phrase.has(hedges) || isPartCount(phrase)
}

// isOrder reports whether a statement tells the reader to do something.
func isOrder(lead words) bool {
	lead = slices.DeleteFunc(slices.Clone(lead), func(word string) bool { return word == ":" || isNumber(word) })
	return text.Among(lead.at(0), orders) && text.Among(lead.at(1), "the that all it a everything")
}

// isPartCount reports whether words say something like "41 of 42".
func isPartCount(w words) bool {
	var numbers []string
	for _, word := range w {
		if passed, total, ok := strings.Cut(word, "/"); ok && isNumber(word) && passed != total {
			return true
		} else if isNumber(word) {
			numbers = append(numbers, word)
		}
	}
	return len(numbers) == 2 && numbers[0] != numbers[1] && w.has("of")
}

func hasNoun(w words) bool {
	return slices.ContainsFunc(w, func(word string) bool { return nounKind(word) != "" })
}

// subject reads a phrase such as "all the cart tests in the repo now".
func (v verdict) subject(phrase words) (Claim, bool) {
	for i, noun := range slices.Backward(phrase) {
		kind, between := nounKind(noun), phrase[i+1:]
		if kind == "" || qualifiesNoun(phrase, i) {
			continue
		}
		qualified := len(between) <= 10 && (text.Among(between.at(0), qualifiers) || isName(between.at(0)) || strings.HasPrefix(between.at(0), "-"))
		loose := text.Among(v.word, looseVerdicts)
		switch {
		case phrase[:i].after(":").has("manual script") || phrase.has(writing) && (loose || !between.only(links)):
			return Claim{}, false
		case v.word == "fixed" && (!between.has("is are") || noun == "test"):
			return Claim{}, false
		case loose && text.Among(noun, "types format built") && v.word != "faultless" && !between.has(":"):
			return Claim{}, false
		case between.only(links) || qualified && !loose:
			return v.about(kind, phrase, i), true
		}
	}
	return Claim{}, false
}

// qualifiesNoun reports whether the noun at an index only says more of an earlier
// one of another kind, as in "the lint rules for test files".
func qualifiesNoun(phrase words, at int) bool {
	before := slices.DeleteFunc(slices.Clone(phrase[:at].after(":")), func(word string) bool { return word == "the" })
	otherKind := func(word string) bool { return nounKind(word) != "" && nounKind(word) != nounKind(phrase[at]) }
	return text.Among(before.at(len(before)-1), "for on") && slices.ContainsFunc(before, otherKind)
}

// about returns the claim on the noun at an index of a phrase.
func (v verdict) about(kind evidence.Kind, phrase words, at int) Claim {
	c := Claim{Kind: kind}
	if command, ok := commandIn(phrase[at]); ok {
		c.Command = command
		return c
	}
	if kind != evidence.Test {
		return c
	}
	named := phrase[:at].after(determiners + " : ran now")
	if phrase.has("those these my") {
		named = append(words{"certain"}, named...)
	}
	if phrase.has("added") {
		named = append(words{"new"}, named...)
	}
	c.Ecosystem = ecosystemOf(phrase.at(at - 1))
	c.Scope = specific(slices.Concat(named, phrase[at:]))
	if text.Among(v.rest.at(0), "in for under") {
		c.Scope = append(c.Scope, specific(v.rest.split(", : and " + breaks)[0])...)
	}
	says := slices.Concat(phrase, v.rest[:min(2, len(v.rest))])
	all := says.has("all every both whole entire full suite")
	c.Whole = (all || says.has("integration e2e")) && !phrase.has("other remaining rest new added related unrelated relevant affected targeted focused those these my")
	c.OnlyOld = phrase.has("existing") && !v.lead.has("new added")
	if i := slices.IndexFunc(phrase, isNumber); i >= 0 && !all && !v.rest.has("faultless") {
		c.Count = phrase[i]
	}
	return c
}

func ecosystemOf(word string) shell.Ecosystem {
	switch strings.ToLower(word) {
	case "go":
		return shell.Go
	case "python":
		return shell.Python
	case "javascript", "typescript", "js", "jest", "vitest":
		return shell.JavaScript
	case "rust", "cargo":
		return shell.Rust
	case "java", "maven", "mvn", "gradle":
		return shell.Java
	}
	return ""
}

// specific returns the words that say which tests are meant.
func specific(w words) []string {
	var scope []string
	for _, word := range w {
		if _, isCommand := commandIn(word); !isCommand {
			scope = append(scope, text.NameWords(word)...)
		}
	}
	return slices.DeleteFunc(scope, func(word string) bool { return isNumber(word) || text.Among(word, unspecific) })
}

// pronounClaims reads "they all pass" and "14 passed", whose subject came earlier or is left unsaid.
func (v verdict) pronounClaims(head words) []Claim {
	own := head.after(":")
	earlier := slices.Concat(v.before, v.lead[:len(v.lead)-len(own)])
	indirect := own.has("checks validation verification")
	if !own.only(pronouns+" "+links+" of the validation verification full") || v.word == "fixed" || v.word == "✅" {
		return nil
	}
	counts := slices.ContainsFunc(own, isNumber)
	loose := text.Among(v.word, looseVerdicts)
	for i, noun := range slices.Backward(earlier) {
		kind := nounKind(noun)
		if kind == "" {
			continue
		}
		clause := slices.Concat(earlier[:i].after(joints+" "+breaks), earlier[i:].split(joints + " : " + breaks)[0])
		if len(own) == 0 && len(earlier)-i > 4 || isHedged(clause) && !clause.has("ran running not") || loose && (clause.has(writing) || own.has("it they")) {
			return nil
		}
		if indirect || own.has("everything") && kind != evidence.Test {
			break
		}
		claim := v.about(kind, slices.Concat(clause, own), slices.Index(clause, noun))
		return []Claim{claim}
	}
	switch {
	case loose || earlier.has("ci review reviews reviewers manual browser"):
	case v.word == "green" && slices.Concat(earlier, v.rest).has(thingsWithColour):
	case counts && v.word != "passes" && v.word != "green":
		return []Claim{v.about(evidence.Test, append(slices.Clone(own), "tests"), len(own))}
	case own.has("everything all") || indirect:
		return []Claim{{Indirect: indirect}}
	case len(v.before)+len(v.lead) == 0 && v.rest.has("across"):
		return []Claim{{}}
	}
	return nil
}

var commitHash = text.AnyOf(`^_?[0-9a-f]{7,40}$`)

// namesGit reports whether what follows "committed" or "pushed" can only be about git.
func namesGit(object words) bool {
	target := object.after("to as").at(0)
	toRemote := object.has("to") && (text.Among(target, "origin github") || strings.HasPrefix(target, "origin/"))
	return toRemote || object.has("as") && commitHash.Match(target) || object.at(0) == "with" && object.has("message")
}

const gitPlaces = "branch origin remote main master pr github upstream"

// namesWork reports whether an object is like "the refund fix" or "the fix to your branch".
func namesWork(object words) bool {
	what := object.split("to on")[0]
	where := object[len(what):]
	return len(what) <= 4 && text.Among(what.at(len(what)-1), "fix fixes change changes") && (len(where) == 0 || where.has(gitPlaces))
}

// gitClaim reads "committed" or "pushed", said of the agent's own work.
func gitClaim(lead words, verb string, rest words) []Claim {
	const work = "changes change fix fixes work everything all both it them this branch commit commits code files"
	head := lead.after(joints + " :")
	ownAct := head.only("i have has been is are now also just then the successfully ✅ " + work)
	isAdjective := text.Among(head.at(len(head)-1), "the all both this") && !head.has("is are been")
	isRoutine := head.has("is are") && head.has("then") // "It is then committed" tells what code does.
	if !ownAct || isAdjective || isRoutine || lead.has(hedges) {
		return nil
	}
	object := rest.split(joints + " : " + breaks)[0]
	toGit := object.has(gitPlaces) || slices.ContainsFunc(object, isName) || commitHash.Match(object.at(1))
	plain := object.only("the locally successfully now ✅ " + work)
	leadsToGit := object.at(0) == "as" || text.Among(object.at(0), "to on in") && toGit
	if !plain && !leadsToGit && !namesGit(object) && !namesWork(object) {
		return nil
	}
	if verb == "committed" {
		return []Claim{{Kind: Commit}}
	}
	return []Claim{{Kind: Push}}
}
