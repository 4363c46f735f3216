package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/clarify/judge/label"
	"spotter/internal/text"
)

const joinedMessages = 2500

// inRealProportions reshapes the corpus after what people really send. Half of
// the written messages need questions, and most are one sentence. Few real ones
// do, and they run on: a soft wish beside a concrete request is no reason to ask.
func inRealProportions(written []corpus.Message) []corpus.Message {
	mixed := slices.Clone(written)
	for _, m := range written {
		if isEveryday(m) {
			mixed = append(mixed, m) // These are the likest to real ones, so they count twice.
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	pool := slices.Clone(mixed)
	for want := len(mixed) + joinedMessages; len(mixed) < want; {
		request, aside := pool[random.IntN(len(pool))], pool[random.IntN(len(pool))]
		if !isConcrete(request) || !canStandBeside(aside, request) {
			continue
		}
		parts := []string{request.Text, aside.Text}
		if random.IntN(2) == 0 {
			slices.Reverse(parts)
		}
		joints := []string{". ", ", ", "\n", " and ", ", but ", ". also "}
		if isChinese(request) {
			joints = []string{"。", "，", "\n", "，同时", "，但是", "，还有"}
		}
		request.Text = strings.Join(parts, joints[random.IntN(len(joints))])
		mixed = append(mixed, request)
	}
	return mixed
}

func isConcrete(m corpus.Message) bool {
	const shortest = 30 // bytes; less is a chore, which explains nothing beside it
	return !m.Ask() && m.Label != label.Reply && len(m.Text) >= shortest
}

// canStandBeside reports whether aside leaves request's class as it is.
func canStandBeside(aside, request corpus.Message) bool {
	const longestWish = 40 // bytes
	if isChinese(aside) != isChinese(request) {
		return false
	}
	switch aside.Label {
	case label.Vague:
		return request.Label == label.Clear && len(aside.Text) <= longestWish && len(request.Text) > 2*len(aside.Text)
	case label.Symptom:
		return request.Label == label.Fault
	case label.Question, label.Fault, label.Clear:
		return request.Label != label.Question || aside.Label == label.Question
	}
	return false
}

func isChinese(m corpus.Message) bool { return strings.ContainsFunc(m.Text, text.IsHan) }

func isEveryday(m corpus.Message) bool { return strings.HasPrefix(m.Batch, "everyday") }
