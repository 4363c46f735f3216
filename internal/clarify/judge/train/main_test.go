package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"spotter/internal/clarify/judge/corpus"
	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/linear"
	"spotter/internal/text"
)

// Processors round differently, so the models are compared by what they say.
func TestWeightsAreFresh(t *testing.T) {
	for _, task := range tasks() {
		stored, err := os.ReadFile(filepath.Join("..", task.file))
		if err != nil {
			t.Fatal(err)
		}
		embedded, fresh := linear.Model(stored), task.train(task.messages)
		for _, m := range task.messages {
			features := feature.Read(m.Text).Features()
			was, is := linear.Sum(embedded.Predict(features)[:task.split]), linear.Sum(fresh.Predict(features)[:task.split])
			if len(embedded) != len(fresh) || math.Abs(was-is) > 0.02 {
				t.Fatalf("%s is stale: run go generate ./internal/clarify/judge", task.file)
			}
		}
	}
}

func TestNoHeldOutMessageIsTrainedOn(t *testing.T) {
	_, first := corpus.First()
	_, later := corpus.Later()
	for i, held := range [][]corpus.Message{first, later} {
		batches := map[string]string{}
		for _, m := range tasks()[i].messages {
			batches[text.Fold(m.Text)] = m.Batch
		}
		for _, m := range held {
			if batch, ok := batches[text.Fold(m.Text)]; ok {
				t.Errorf("%q is also in %s", m.Text, batch)
			}
		}
	}
}
