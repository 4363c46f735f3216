package memory

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"spotter/internal/text"
)

// Relevance and recency each count from 0 to 1 before they are weighted.
const (
	relevanceWeight   = 4
	prohibitionWeight = 2
	recencyWeight     = 1
)

const (
	taskChars = 8000 // of a task, to judge relevance by
	stemChars = 6
)

// rank returns a list that is newest first in the order of worth for a task.
func rank(list []*candidate, taskTerms map[string]int) []*candidate {
	scores := relevance(list, taskTerms)
	for i, c := range list {
		c.score = relevanceWeight*scores[i] + recencyWeight*(1-float64(i)/float64(len(list)))
		if c.forbids {
			c.score += prohibitionWeight
		}
	}
	ranked := slices.Clone(list)
	slices.SortFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	return ranked
}

// relevance weighs the terms that each entry shares with the task by how rare
// they are among the entries.
func relevance(list []*candidate, taskTerms map[string]int) []float64 {
	shared := make([][]int, len(list))
	holders, lastHolder := make([]float64, len(taskTerms)), make([]*candidate, len(taskTerms))
	for i, c := range list {
		for term := range terms(c.text) {
			if id, ok := taskTerms[term]; ok && lastHolder[id] != c {
				lastHolder[id] = c
				holders[id]++
				shared[i] = append(shared[i], id)
			}
		}
	}
	scores := make([]float64, len(list))
	best := 1.0 // With less than this in common, no entry counts as fully relevant.
	for i, ids := range shared {
		for _, id := range ids {
			scores[i] += math.Log(float64(len(list)) / holders[id])
		}
		best = max(best, scores[i])
	}
	for i := range scores {
		scores[i] /= best
	}
	return scores
}

// termsOf numbers the terms of a task.
func termsOf(task string) map[string]int {
	ids := map[string]int{}
	for term := range terms(text.Head(task, taskChars)) {
		if _, known := ids[term]; !known && !filler(term) {
			ids[term] = len(ids)
		}
	}
	return ids
}

func filler(term string) bool {
	return len(term) < 2 || strings.Contains(" an and are as at be by do for from in is it of on or that the this to with ", " "+term+" ")
}

// terms yields the stems of words, and each pair of neighbouring Han
// characters, since Chinese has no spaces between its words.
func terms(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := strings.ToLower(s) + " "
		word, han := -1, -1 // where the current word and the previous Han character start
		for i, r := range s {
			isHan := text.IsHan(r)
			inWord := !isHan && (unicode.IsLetter(r) || unicode.IsDigit(r))
			if !inWord && word >= 0 && !yield(stem(s[word:i])) {
				return
			}
			if isHan && han >= 0 && !yield(s[han:i+utf8.RuneLen(r)]) {
				return
			}
			switch {
			case isHan:
				word, han = -1, i
			case !inWord:
				word, han = -1, -1
			case word < 0:
				word, han = i, -1
			}
		}
	}
}

func stem(word string) string {
	if len(word) > 4 {
		word = strings.TrimSuffix(word, "s")
	}
	return text.Head(word, stemChars)
}

// forbids reports whether a preference rules something out. To miss one of
// those does more harm than to miss a wish.
func forbids(s string) bool {
	for term := range terms(s) {
		switch term {
		case "never", "not", "no", "dont", "cannot", "avoid", "forbid", "prohib", "banned",
			"不要", "不用", "不准", "不许", "不得", "不能", "不可", "不允", "禁止", "严禁", "禁用", "切勿", "请勿", "绝不", "永不", "避免", "别用", "别改", "别动", "别加", "别删":
			return true
		}
	}
	return strings.Contains(s, "n't") || strings.Contains(s, "n’t")
}
