package direct

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"spotter/internal/model"
	"spotter/internal/text"
)

// smallestWindow is in tokens. A lower count says more about how a server
// counts than about what it read.
const smallestWindow = 1024

// cureFields changes the field of a payload that a refusal names, and reports
// whether it did. No cure applies twice.
func cureFields(payload object, failure *model.Error) bool {
	if failure.Code != model.InvalidRequest {
		return false
	}
	words := strings.ToLower(failure.Message)
	switch {
	case payload["max_tokens"] != nil && strings.Contains(words, "max_completion_tokens"):
		payload["max_completion_tokens"] = payload["max_tokens"]
		delete(payload, "max_tokens")
	case payload["stream_options"] != nil && strings.Contains(words, "stream_options"):
		delete(payload, "stream_options")
	case payload["stream"] != nil && strings.Contains(strings.ReplaceAll(words, "upstream", ""), "stream"):
		delete(payload, "stream")
		delete(payload, "stream_options")
	default:
		return false
	}
	return true
}

// truncation returns a failure if the usage shows that the server read only a
// part of the request, as Ollama does, without a word, past its window.
func truncation(request model.Request, usage model.Usage) *model.Error {
	read, sent := usage.Input(), request.Text()
	estimate := model.EstimateTokens(sent)
	// Windows are powers of two, and Ollama keeps all of one, or half and two tokens.
	fillsAWindow := slices.ContainsFunc([]int{read, read + 1, read - 2}, func(n int) bool { return bits.OnesCount(uint(n)) == 1 })
	cut := read < fewestTokens(sent) || fillsAWindow && read < estimate*9/10
	if read < smallestWindow || !cut {
		return nil
	}
	return &model.Error{Code: model.ContextFull, Message: fmt.Sprintf(
		"the server read %d of about %d tokens; give the model a larger context window (in Ollama, OLLAMA_CONTEXT_LENGTH)", read, estimate)}
}

// fewestTokens is a count that no tokenizer goes below: a word is at least one
// token, and so are four Chinese characters.
func fewestTokens(s string) int {
	words, han, inWord := 0, 0, false
	for _, r := range s {
		letter := unicode.IsLetter(r) && !text.IsHan(r)
		if text.IsHan(r) {
			han++
		} else if letter && !inWord {
			words++
		}
		inWord = letter
	}
	return min(words+han/4, text.Len(s)/5)
}
