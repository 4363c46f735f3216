package memory

import "slices"

// WithoutDisabled drops the wishes that Remember would leave switched off, so
// that no card offers to remember them.
func (s Store) WithoutDisabled(wishes []string) []string {
	d, err := s.global.read()
	if err != nil { // Remember will report it.
		return wishes
	}
	disabled := map[string]bool{}
	for _, p := range d.preferences() {
		disabled[gist(p.Text)] = !p.Enabled
	}
	return slices.DeleteFunc(wishes, func(wish string) bool { return disabled[gist(wish)] })
}
