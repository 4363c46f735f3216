package engine

// NewState returns an empty state, for the test of its stored format.
func NewState() any { return new(state) }
