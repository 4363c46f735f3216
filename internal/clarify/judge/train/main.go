// Train rebuilds the judge's models from its corpus. With -validate it writes
// nothing, and scores each training batch by a model that did not see it.
package main

import (
	"flag"
	"log"
	"os"
	"slices"

	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/label"
	"spotter/internal/clarify/judge/linear"
)

// task is one model and what it learns from.
type task struct {
	file     string
	classes  []string
	split    int // the classes below it are the ones that lead to questions
	messages []corpus.Message
	reshape  func([]corpus.Message) []corpus.Message
}

func main() {
	validate := flag.Bool("validate", false, "score each training batch by a model that did not see it")
	flag.Parse()
	for _, t := range tasks() {
		if *validate {
			t.validate(os.Stdout)
		} else if err := os.WriteFile(t.file, []byte(t.train(t.messages)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func tasks() []task {
	first, _ := corpus.First()
	later, _ := corpus.Later()
	for _, m := range first {
		// What would be vague at the start is a new vague task later on, except
		// where the running work is the context that it lacks.
		switch {
		case slices.Contains([]string{label.Vague, label.Open, label.Destructive, label.Undecided}, m.Label):
			m.Label = label.NewTask
		case m.Label == label.Reply, isEveryday(m) && !m.Ask():
			m.Label = label.FollowUp
		default:
			continue
		}
		later = append(later, m)
	}
	return []task{
		{"first.weights", label.First, label.Asking, first, inRealProportions},
		{"later.weights", label.Later, 1, later, slices.Clone[[]corpus.Message]},
	}
}

func (t task) train(messages []corpus.Message) linear.Model {
	messages = t.reshape(messages)
	examples := make([]linear.Example, len(messages))
	for i, m := range messages {
		class := slices.Index(t.classes, m.Label)
		if class < 0 {
			log.Fatalf("batch %s: unknown label %q", m.Batch, m.Label)
		}
		examples[i] = linear.Example{Features: feature.Read(m.Text).Features(), Class: class}
	}
	return linear.Train(examples, len(t.classes), t.split)
}
