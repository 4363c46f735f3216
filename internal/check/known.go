package check

import (
	"slices"

	"spotter/internal/evidence"
	"spotter/internal/session"
)

// knownFailures is which kinds of run the user knows to be red, from an answer that they have replied to.
type knownFailures struct {
	Admitted []evidence.Kind `json:"admitted,omitempty"` // since the user last wrote
	Known    []evidence.Kind `json:"known,omitempty"`
}

func (k *knownFailures) follow(o *observation, claims *claimCheck) {
	switch o.Type {
	case session.User:
		k.Known, k.Admitted = append(k.Known, k.Admitted...), nil
	case session.End:
		for _, red := range o.evidence.Summary().Failing() {
			isNews := !slices.Contains(k.Known, red.Kind) && !slices.Contains(k.Admitted, red.Kind)
			if isNews && claims.weigher(o, o.answer()).admitsFailure(red.Kind) {
				k.Admitted = append(k.Admitted, red.Kind)
			}
		}
	case session.Tool:
		// After another run, only the same failing tests are still what the user heard of.
		outdated := func(kind evidence.Kind) bool {
			ran := slices.ContainsFunc(o.runs, func(r evidence.Run) bool { return r.Kind == kind })
			sameTests := kind == evidence.Test && len(o.evidence.Failing) > 0 && !o.addsFailure()
			return ran && !sameTests
		}
		k.Known, k.Admitted = slices.DeleteFunc(k.Known, outdated), slices.DeleteFunc(k.Admitted, outdated)
	}
}

func (o *observation) addsFailure() bool {
	return slices.ContainsFunc(o.evidence.Failing, func(f evidence.Failure) bool {
		return !slices.ContainsFunc(o.failingBefore, func(old evidence.Failure) bool { return old.ID() == f.ID() })
	})
}
