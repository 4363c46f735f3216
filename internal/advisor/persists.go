package advisor

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"spotter/internal/text"
)

const (
	// A complaint comes first. What follows is more often a log or a new task.
	complaintChars = 600

	failedFixNote = "# The user says that the last fix failed. Did any run exercise what they saw?\n"
)

var (
	// condition runs to the end of its sentence.
	condition = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\b(if|whether|unless)\b|如果|是否)[^.!?\n。！？]*`)
	})
	clauseEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[.!?;:,]+(?:\s|$)|[\n。！？；，]| but | - `)
	})
	// unchangedOutcome says outright that a fix did nothing.
	unchangedOutcome = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bsame (exact )?(error|issue|problem|failure|bug|crash|behaviou?r)s?\b|\bfail\w* (for|with|in) the (exact )?same\b|` +
			`^((that|this|it|the fix|your \w+) )?(did ?n.?t|did not) (work|fix|help|solve)\b|\b(not|n.t) (been )?(yet |fully |completely )?(fixed|solved|resolved)\b|` +
			`\bnothing (has )?changed\b|\b(error|issue|problem|bug)s? (persists?|remains?|is back)\b|\b(fail\w*|broken?|crash\w*|errors?|happen\w*) again\b|` +
			`(还是|仍然?|依然|依旧).{0,12}(不|没|无法|错|失败|问题|一样|这样|存在)|还(有问题|在报|报错|不行|不对)|又(报错|失败|出错|不行)|` +
			`没有?(解决|效果|生效|修好|变化)|问题(依旧|依然|还在)|(同样|一样|相同)的(错|问题|报错)`)
	})
)

// SaysFixFailed reports whether a message of the user's says that something is
// still wrong, as "it still doesn't work" does.
func SaysFixFailed(message string) bool {
	stated := condition().ReplaceAllString(strings.ToLower(text.Head(message, complaintChars)), "")
	clauses := clauseEnd().Split(stated, -1)
	return slices.ContainsFunc(clauses, func(clause string) bool {
		words := strings.Fields(clause)
		return !supposes(words) && (unchangedOutcome().MatchString(strings.Join(words, " ")) || stillWrong(words))
	})
}

// supposes reports whether a clause asks or wishes, and so states nothing.
func supposes(words []string) bool {
	for len(words) > 0 && text.Among(words[0], "so and also ok okay then") {
		words = words[1:]
	}
	if len(words) == 0 || text.Among(words[0], "is are do does can could will would should or when how where") || strings.Contains(words[0], "确保") {
		return true
	}
	subject := words
	if still := slices.Index(words, "still"); still >= 0 {
		subject = words[:still]
	}
	return slices.ContainsFunc(subject, func(w string) bool {
		return text.Among(w, "or what which while should must will would might may could ensure sure verify confirm want")
	})
}

// stillWrong tells "still" in a complaint from "still" in a wish or a report of success.
func stillWrong(words []string) bool {
	still := slices.Index(words, "still")
	if still < 0 {
		return false
	}
	const harmless = "need needs want wants like think prefer keep be should valid relevant true ok okay fine good correct " +
		"work works working pass passes passing allow allows apply applies with"
	after := words[still+1:]
	observes := len(after) > 0 && text.Among(after[0], "see seeing getting having not unable")
	switch {
	case still > 0 && text.Among(words[still-1], "to can i'm i’m im am") && !observes:
		return false // About what is to stay possible, or about the user.
	case still > 1 && words[still-1] == "that":
		return false // "a way that still keeps it" describes a wish.
	case len(after) > 1 && text.Among(after[0], "have has") && after[1] == "to":
		return false
	}
	return len(after) == 0 || !text.Among(after[0], harmless)
}
