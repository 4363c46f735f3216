package judge

import (
	_ "embed"
	"slices"

	"spotter/internal/clarify/judge/feature"
	"spotter/internal/clarify/judge/label"
	"spotter/internal/clarify/judge/linear"
)

//go:generate go run ./train

var (
	//go:embed first.weights
	firstModel linear.Model
	//go:embed later.weights
	laterModel linear.Model
)

// chances holds the probability of each class of [label.First].
type chances []float64

func classify(m feature.Message, attached bool) chances {
	c := chances(firstModel.Predict(m.Features()))
	if attached { // It shows the trouble, or is what the message refers to.
		c.move(label.Symptom, label.Fault)
		c.move(label.Unseen, label.Clear)
	}
	return c
}

func (c chances) move(from, to string) {
	i, j := slices.Index(label.First, from), slices.Index(label.First, to)
	c[i], c[j] = 0, c[i]+c[j]
}

func (c chances) askScore() float64 { return min(linear.Sum(c[:label.Asking]), 1) }

// likeliest returns the best class among those that ask, or those that do not.
func (c chances) likeliest(ask bool) string {
	side, classes := c[label.Asking:], label.First[label.Asking:]
	if ask {
		side, classes = c[:label.Asking], label.First[:label.Asking]
	}
	return classes[slices.Index(side, slices.Max(side))]
}

// Continues reports whether a message, sent while work is running, plainly
// starts no vague task: it continues that work ("a bit bigger", "no, the other
// one"), or says enough by itself.
func Continues(message string) bool {
	if Affirms(message) {
		return true
	}
	m := feature.Read(message)
	followUp := laterModel.Predict(m.Features())[slices.Index(label.Later, label.FollowUp)]
	return followUp > 0.5 && !m.Foreign()
}

// MayBeVagueTask reports whether a message with this verdict, sent while work is
// running, is worth a second opinion. One in another language is not, or every
// follow-up of that user would cost one.
func MayBeVagueTask(message string, v Verdict) bool {
	const leastScore = 0.3 // The running work explains most of what would be unclear in a first message.
	return (v.Ask || v.Kind == Task && v.Score >= leastScore) && !v.Foreign && !Continues(message)
}
