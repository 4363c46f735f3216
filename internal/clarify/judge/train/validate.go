package main

import (
	"fmt"
	"io"
	"slices"

	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/linear"
)

// scored is a message with the score of a model that did not see its batch.
type scored struct {
	corpus.Message
	score float64
	asks  bool
}

// validate lists the mistakes, then the errors that each threshold would make.
func (t task) validate(w io.Writer) {
	results := t.crossScore()
	for _, r := range results {
		if r.asks != (r.score >= 0.5) {
			fmt.Fprintf(w, "%.2f %-11s %q\n", r.score, r.Label, r.Text)
		}
	}
	fmt.Fprintf(w, "%s, %d messages\nthreshold  missed  needless\n", t.file, len(results))
	for _, threshold := range []float64{0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95} {
		wrong, all := map[bool]float64{}, map[bool]float64{}
		for _, r := range results {
			all[r.asks]++
			if r.asks != (r.score >= threshold) {
				wrong[r.asks]++
			}
		}
		fmt.Fprintf(w, "%9.2f  %5.1f%%  %7.1f%%\n", threshold, 100*wrong[true]/all[true], 100*wrong[false]/all[false])
	}
}

func (t task) crossScore() (results []scored) {
	models := map[string]linear.Model{}
	for _, m := range t.messages {
		if models[m.Batch] == "" {
			sameBatch := func(other corpus.Message) bool { return other.Batch == m.Batch }
			models[m.Batch] = t.train(slices.DeleteFunc(slices.Clone(t.messages), sameBatch))
		}
		p := models[m.Batch].Predict(feature.Read(m.Text).Features())
		results = append(results, scored{m, linear.Sum(p[:t.split]), slices.Contains(t.classes[:t.split], m.Label)})
	}
	return results
}
