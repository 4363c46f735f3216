package check

import "spotter/internal/evidence"

// Summary says what the session's runs have shown.
func (t *Tracker) Summary() evidence.Summary {
	var s evidence.Summary
	for i, v := range []verdict{t.Proof.Tests, t.Proof.Build} {
		status := evidence.Status{Kind: []evidence.Kind{evidence.Test, evidence.Build}[i], State: evidence.Unknown, Command: v.Command, Quote: v.Quote}
		switch {
		case v.Outcome == neverRan || v.Outcome == idle:
			continue
		case v.Outcome == failed:
			status.State = evidence.Failed
		case v.Outcome == passed && len(v.Since) > 0:
			status.State = evidence.Stale
		case v.Outcome == passed:
			status.State = evidence.Passed
		}
		s.Runs = append(s.Runs, status)
	}
	return s
}
