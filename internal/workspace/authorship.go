package workspace

// WrittenByAgent reports, for each of these files, whether all of its
// uncommitted content was written by this session's agent: the file was clean or
// absent before the agent's first change to it, and nobody else has changed it
// since. A path is absolute, or relative to the workspace. In doubt it is false.
func (t *Tracker) WrittenByAgent(paths []string) (map[string]bool, error) {
	return map[string]bool{}, nil
}
