package workspace

import (
	"errors"
	"time"
)

// AgeCalls makes the open calls look as if they had started earlier.
func (t *Tracker) AgeCalls(age time.Duration) (err error) {
	for _, tree := range t.treesWith(busyFile) {
		err = errors.Join(err, tree.update(func(x *index) error {
			for _, call := range x.Calls {
				call.Reach.Start = call.Reach.Start.Add(-age)
			}
			return nil
		}))
	}
	return err
}
