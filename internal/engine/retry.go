package engine

// Retry says that the user set the agent going again without a message, as
// after an error. Findings may interrupt again, and the gate stays as it is.
func (s *Session) Retry() error {
	return s.observe(func(t *tx) { t.pace().UserWrote() })
}
