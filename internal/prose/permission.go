package prose

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/text"
)

// Permission is the user's word that tests may go, or that a feature is to go.
type Permission struct {
	// Names says which tests, or which feature. With none, it covers any test.
	Names       []string `json:"names,omitempty"`
	RemovalOnly bool     `json:"removalOnly,omitempty"` // it removes a feature, whose tests go with it
}

const (
	removalVerbs = "remove removing removed delete deleting deleted drop dropping dropped retire prune"
	dropVerbs    = removalVerbs + " skip skipping skipped xfail disable disabling disabled ignore ignoring ignored exclude excluded deselect " +
		"quarantine mute suppress bypass park relax loosen rewrite obsolete"
	// anyTest describes tests without telling which.
	anyTest      = "flaky broken slow old obsolete outdated stale red unrelated whatever needed necessary offending problematic failing fails former"
	prepositions = "in from of for on that which if until with as to when"
)

// Permissions returns what a message allows to be done to tests. A verb such as
// "ignore" counts only for its own object.
func Permissions(message string) []Permission {
	var found []Permission
	var previous string
	for _, s := range sentences(message) {
		if mayPermit(s.text) {
			found = append(found, permissionsIn(readWords(s.text)[0], previous)...)
		}
		previous = s.text
	}
	return found
}

func mayPermit(sentence string) bool {
	return strings.ContainsFunc(sentence, text.IsHan) || text.HasAny(strings.ToLower(sentence),
		"remov", "delet", "drop", "retire", "prune", "skip", "xfail", "disabl", "ignor", "exclud", "deselect", "quarantin", "mute", "suppress",
		"bypass", "park", "relax", "loosen", "rewrite", "obsolete", "mark ", " out", " off", " rid ", "stop ", "longer", "t need", "t want", "t use", "t support")
}

func permissionsIn(sentence words, previous string) (found []Permission) {
	refused, start := false, 0
	for _, clause := range sentence.split(joints + " " + breaks) {
		earlier := sentence[:start]
		start += len(clause) + 1
		at := clause.index(dropVerbs)
		if at < 0 {
			if feature := unwantedFeature(clause); len(feature) > 0 {
				found = append(found, Permission{Names: feature, RemovalOnly: true})
			}
			refused = false
			continue
		}
		// "Do not skip, delete or disable tests" is one refusal.
		refused = refused && at <= 1 || clause[:at].has(negations+" dont avoid instead rather stop why") || clause[at:].has("not") && clause[at:].has("allowed ok acceptable option")
		if refused {
			continue
		}
		object := clause[at+1:].split(prepositions)[0]
		pointsBack := object.only(pronouns + " " + links + " this that 1 ones now")
		switch {
		case namesTests(object) && at > 0 && strings.HasSuffix(clause[at], "ed"):
			// "Someone disabled the tests" and "the skipped tests" tell what is, and allow nothing.
		case namesTests(object):
			names := testNames(clause[at+1:])
			if len(names) > 0 && start < len(sentence) && isName(sentence[start]) {
				names = append(names, testNames(sentence[start:])...) // "skip test_a and test_b"
			}
			found = append(found, Permission{Names: names})
		case pointsBack:
			about := slices.Concat(earlier, clause)
			if !mentionsTests(about) || clause.has("it them") && !slices.ContainsFunc(about, isName) {
				about = slices.Concat(readWords(previous)[0], about)
			}
			removes := text.Among(clause[at], removalVerbs+" obsolete")
			if mentionsTests(about) || text.Among(clause[at], "skip xfail") || !removes && len(identifiers(about)) > 0 {
				found = append(found, Permission{Names: identifiers(about)})
			} else if removes {
				found = append(found, Permission{Names: featureWords(about), RemovalOnly: true})
			}
		case text.Among(clause[at], removalVerbs+" obsolete"):
			found = append(found, Permission{Names: featureWords(clause), RemovalOnly: true})
		case len(identifiers(object)) > 0: // A test's name need not say that it is one.
			found = append(found, Permission{Names: identifiers(object)})
		}
	}
	return found
}

const testNouns = "test tests spec specs suite case cases assertion assertions"

// namesTests reports whether a phrase ends in a test, as "the flaky test" does and "the test banner" does not.
func namesTests(object words) bool {
	at := slices.IndexFunc(object, func(word string) bool { return text.Among(word, testNouns) || isTestName(word) })
	if at < 0 {
		return object.has("ones 1") && object.has(anyTest)
	}
	next := object.at(at + 1)
	return next == "" || isName(next) || !text.Among(object[at], "test spec") || text.Among(next, links+" or file files you entirely rather instead")
}

func mentionsTests(w words) bool {
	return w.has(testNouns+" failing flaky") || slices.ContainsFunc(w, isTestName)
}

func identifiers(w words) []string {
	names := slices.DeleteFunc(slices.Clone(w), func(word string) bool { return !isName(word) })
	if slices.ContainsFunc(names, isTestName) {
		names = slices.DeleteFunc(names, func(word string) bool { return !isTestName(word) })
	}
	return clipped(names)
}

// testNames returns the names of the tests in a phrase, or else the words that describe them.
func testNames(phrase words) []string {
	if names := identifiers(phrase); len(names) > 0 {
		return names
	}
	described := phrase[:max(0, phrase.index(testNouns))]
	// A Chinese word cannot be matched with a test's name.
	return clipped(slices.DeleteFunc(specific(described), func(word string) bool {
		return text.Among(word, anyTest) || strings.ContainsFunc(word, text.IsHan)
	}))
}

func unwantedFeature(clause words) []string {
	phrase := clause.String()
	unwanted := text.HasAny(phrase, "no longer", "not need", "not want", "not support", "not use") || clause.at(0) == "stop"
	if !unwanted || mentionsTests(clause) {
		return nil
	}
	return featureWords(clause)
}

func featureWords(w words) []string {
	return clipped(slices.DeleteFunc(specific(w), func(word string) bool {
		return len(word) < 3 || text.Among(word, dropVerbs+" please not longer need want support use stop should you from can")
	}))
}

func clipped(names []string) []string {
	names = names[:min(len(names), 6)]
	for i, name := range names {
		names[i] = evidence.Clip(name)
	}
	return names
}

// Declines reports whether a reply begins by saying no.
func Declines(reply string) bool { return refusal.Match(strings.ToLower(reply)) }

var refusal = text.AnyOf(`^\W*(?:no|nope|don't|do not|never|fix)\b`, `^[^一-龥\w]*(?:不|别|否|修)`)
