package dsh

import (
	"slices"
	"strings"

	"spotter/internal/clarify"
)

// By these empty links the page's styles tell our cards from other plugins'.
const (
	approvalMark = "[](https://spotter.invalid/approval)\n\n"
	questionMark = "[](https://spotter.invalid/question)\n\n"
)

// forHost words a card for dsh, which reads a detail as Markdown, and drops
// typed words on a click unless several choices are allowed.
func forHost(card []clarify.Question, inPage bool) []clarify.Question {
	card = slices.Clone(card)
	for i := range card {
		q := &card[i]
		q.MultiSelect = q.MultiSelect || q.KeepsWords
		if q.Detail == "" {
			continue
		}
		switch q.Detail = codeBlock(q.Detail); {
		case inPage && q.KeepsWords:
			q.Detail = approvalMark + q.Detail
		case inPage:
			q.Detail = questionMark + q.Detail
		}
	}
	return card
}

// codeBlock is the one form in which Markdown changes and hides nothing.
func codeBlock(s string) string {
	fence := "```"
	for strings.Contains(s, fence) {
		fence += fence
	}
	return fence + "\n" + s + "\n" + fence
}
