package engine

import (
	"os"
	"path/filepath"
	"slices"

	"spotter/internal/store"
)

// A message may close the gate at a moment when the state cannot be saved. An
// empty file then stands in for it, which takes no room on a full disk, and
// lies among the temporary files if the home is read-only.

func (s *Session) unsavedGateMarks() []string {
	name := "spotter-held-" + store.Key(s.dir)
	return []string{filepath.Join(s.config.Home.Spotter, name), filepath.Join(os.TempDir(), name)}
}

// hearUnsaved decides on the gate after a message that could not be saved.
func (s *Session) hearUnsaved(m UserMessage) {
	v, err := s.view()
	if err != nil || !v.clarifying() || !v.policy().Mode().Holds() {
		return
	}
	trial := &tx{snapshot: *v, read: map[string][]byte{}}
	trial.hear(m)
	trial.st.Clarify.Settle(nil, trial.policy())
	if !trial.st.Clarify.Closed {
		s.dropUnsavedGate()
		return
	}
	for _, mark := range s.unsavedGateMarks() {
		if os.WriteFile(mark, nil, 0o600) == nil {
			return
		}
	}
}

// applyUnsavedGate closes the gate if a mark says so, and reports whether one did.
func (v *snapshot) applyUnsavedGate() bool {
	if !v.policy().Mode().Holds() || !slices.ContainsFunc(v.unsavedGateMarks(), store.Exists) {
		return false
	}
	v.st.Clarify.Closed, v.st.Clarify.Begun = true, true
	return true
}

func (s *Session) dropUnsavedGate() {
	for _, mark := range s.unsavedGateMarks() {
		_ = os.Remove(mark) // At most one of them is there.
	}
}
