// Package linear is a softmax classifier over sparse features, in a form that
// is used straight from the binary with nothing to load.
package linear

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"
)

// Feature is one piece of evidence, named by a hash.
type Feature struct {
	ID    uint32
	Value float64
}

// Model is a trained classifier: a byte with the number of classes, then one
// row for each feature in order of ID. A row is the ID, big-endian, and a
// signed byte for each class.
type Model string

const (
	idSize = 4
	step   = 1.0 / 32 // the weight that one unit of a stored byte stands for
)

// Predict returns the probability of each class.
func (m Model) Predict(features []Feature) []float64 {
	scores := make([]float64, m[0])
	for _, f := range features {
		row := m.row(f.ID)
		for class := range len(row) {
			scores[class] += f.Value * step * float64(int8(row[class]))
		}
	}
	return softmax(scores)
}

// row returns a feature's weights, or nothing for one that training never saw.
func (m Model) row(id uint32) string {
	rows, size := string(m[1:]), idSize+int(m[0])
	idAt := func(i int) uint32 { return binary.BigEndian.Uint32([]byte(rows[i*size:][:idSize])) }
	n := len(rows) / size
	if i := sort.Search(n, func(i int) bool { return idAt(i) >= id }); i < n && idAt(i) == id {
		return rows[i*size+idSize : (i+1)*size]
	}
	return ""
}

func softmax(scores []float64) []float64 {
	top := slices.Max(scores)
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
	}
	total := Sum(scores)
	for i := range scores {
		scores[i] /= total
	}
	return scores
}

// Sum returns the probability of a group of classes.
func Sum(probabilities []float64) (total float64) {
	for _, p := range probabilities {
		total += p
	}
	return total
}
