package linear

import (
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Example is one labelled input.
type Example struct {
	Features []Feature
	Class    int
}

// Chosen by leaving out one training batch at a time.
const (
	epochs     = 12
	rate       = 0.1
	dropout    = 0.4 // share of features hidden at each step, so that no word decides alone
	sideWeight = 2   // cost of the wrong side, on top of that of the wrong class
	minCount   = 2   // a rarer feature only memorises its example
)

// Train fits a model by AdaGrad. The same examples give the same model. The
// classes below split form one side and the rest the other: to confuse the
// sides costs more than to confuse two classes of one.
func Train(examples []Example, classes, split int) Model {
	rows := newRows(examples, classes)
	inputs := make([][]term, len(examples))
	for i, e := range examples {
		inputs[i] = rows.terms(e.Features)
	}
	random := rand.New(rand.NewPCG(1, 1))
	hidden := func(term) bool { return random.Float64() < dropout }
	var shown []term
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			shown = slices.DeleteFunc(append(shown[:0], inputs[i]...), hidden)
			descend(shown, gradient(predict(shown, classes), examples[i].Class, split))
		}
	}
	return rows.encode(classes)
}

type weight struct{ value, squaredGradients float64 }

// rows holds each feature's weights, one for each class.
type rows map[uint32][]weight

func newRows(examples []Example, classes int) rows {
	counts, r := map[uint32]int{}, rows{}
	for _, e := range examples {
		for _, f := range e.Features {
			if counts[f.ID]++; counts[f.ID] == minCount {
				r[f.ID] = make([]weight, classes)
			}
		}
	}
	return r
}

// term is a feature with its weights, scaled up for what dropout hides.
type term struct {
	value float64
	row   []weight
}

func (r rows) terms(features []Feature) (terms []term) {
	for _, f := range features {
		if row, ok := r[f.ID]; ok {
			terms = append(terms, term{f.Value / (1 - dropout), row})
		}
	}
	return terms
}

func predict(terms []term, classes int) []float64 {
	scores := make([]float64, classes)
	for _, t := range terms {
		for class, w := range t.row {
			scores[class] += t.value * w.value
		}
	}
	return softmax(scores)
}

// gradient is that of the log loss on the class plus the log loss on its side.
func gradient(p []float64, class, split int) []float64 {
	side := Sum(p[split:])
	if class < split {
		side = Sum(p[:split])
	}
	g := make([]float64, len(p))
	for i := range p {
		g[i] = (1 + sideWeight) * p[i]
		if (i < split) == (class < split) {
			g[i] -= sideWeight * p[i] / side
		}
	}
	g[class]--
	return g
}

func descend(terms []term, gradient []float64) {
	for _, t := range terms {
		for class := range t.row {
			g, w := gradient[class]*t.value, &t.row[class]
			w.squaredGradients += g * g
			w.value -= rate * g / math.Sqrt(1+w.squaredGradients)
		}
	}
}

func (r rows) encode(classes int) Model {
	model := []byte{byte(classes)}
	for _, id := range slices.Sorted(maps.Keys(r)) {
		model = binary.BigEndian.AppendUint32(model, id)
		for _, w := range r[id] {
			model = append(model, byte(int8(max(math.MinInt8, min(math.MaxInt8, math.Round(w.value/step))))))
		}
	}
	return Model(model)
}
