package workspace

import "spotter/internal/session"

// Uncommitted returns the changes to these files as they are now.
func (t *Tracker) Uncommitted(paths []string) ([]session.Change, error) { return nil, nil }
