package research

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxKeywords     = 12
	maxKeywordChars = 100
	maxJoinedChars  = 400
	maxQueryChars   = 256 // GitHub refuses a longer query
)

// queryOf turns keywords into plain search words. Its errors are for the
// model, and never repeat a keyword.
func queryOf(keywords []string, token string) (string, error) {
	if len(keywords) == 0 || len(keywords) > maxKeywords {
		return "", fmt.Errorf("give 1 to %d keywords", maxKeywords)
	}
	for i, keyword := range keywords {
		if n := text.Len(strings.TrimSpace(keyword)); n == 0 || n > maxKeywordChars {
			return "", fmt.Errorf("keyword %d must have 1 to %d characters", i+1, maxKeywordChars)
		}
	}
	joined := strings.Join(keywords, " ")
	if text.Len(joined) > maxJoinedChars {
		return "", fmt.Errorf("the keywords may have %d characters in all", maxJoinedChars)
	}
	if secret.Mask(joined) != joined || token != "" && strings.Contains(joined, token) {
		return "", errors.New("a keyword looks like a secret, so nothing was sent; use public technical terms only")
	}
	query := ""
	for _, word := range plainWords(joined) {
		if text.Len(query+word) > maxQueryChars {
			break
		}
		query += word + " "
	}
	if query == "" {
		return "", errors.New("the keywords hold no word to search for")
	}
	return strings.TrimSpace(query), nil
}

// plainWords leaves out all of GitHub's search syntax: qualifiers such as
// user:x and @x, quotes, brackets, exclusions and operators.
func plainWords(s string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) && !strings.ContainsRune("+#._/-", r)
	}) {
		word = strings.TrimLeft(word, "-/")
		if text.Fold(word) != "" && word != "AND" && word != "OR" && word != "NOT" {
			words = append(words, word)
		}
	}
	return words
}

// broaderQueries returns a query and then its first words alone, to be tried in
// turn: GitHub finds only repositories that have every word.
func broaderQueries(query string) []string {
	queries, words := []string{query}, strings.Fields(query)
	for _, n := range []int{4, 2} {
		if len(words) > n {
			queries = append(queries, strings.Join(words[:n], " "))
		}
	}
	return queries
}
