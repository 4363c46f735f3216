package advisor

// Steps between checkpoints.
const (
	shortestGap = 5
	longestGap  = 20
)

// Checkpoints spaces the reviews within one turn. The zero value starts a turn.
type Checkpoints struct {
	Since   int  `json:"since,omitempty"`   // steps since the last checkpoint
	Gap     int  `json:"gap,omitempty"`     // steps that must pass before the next
	Changed bool `json:"changed,omitempty"` // the agent has changed something since
}

// Step counts a tool call, and reports whether a checkpoint is due.
func (c *Checkpoints) Step(changed bool) bool {
	c.Since++
	c.Changed = c.Changed || changed
	if !c.Changed || c.Since < max(c.Gap, shortestGap) {
		return false
	}
	*c = Checkpoints{Gap: min(max(c.Gap*3/2, shortestGap), longestGap)}
	return true
}

// Alarm brings checkpoints close together again, after a finding.
func (c *Checkpoints) Alarm() { c.Gap = 0 }
