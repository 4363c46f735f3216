package engine

import (
	"reflect"

	"spotter/internal/session"
	"spotter/internal/store"
)

// glance is the few fields of the state that most hooks need. Preparing to decode
// all of its types takes a new process longer than the rest of such a hook.
type glance struct {
	Info          session.Info
	Switch        *override
	GateMode      string
	NothingToTell bool
	Notices       []struct{ Taken bool }
	Receipt       struct{ Line *struct{} }
}

// glance reads without the lock. After an error, only a full read repairs or reports it.
func (s *Session) glance() (g glance, err error) {
	err = store.Load(s.path(stateFile), formatVersion, &g)
	return g, err
}

// partial returns a snapshot that can say what is switched on, and nothing else.
func (s *Session) partial(g glance) *snapshot {
	return &snapshot{s, &state{Switch: g.Switch, GateMode: g.GateMode}}
}

// stepIsEmpty reports whether a step would neither tell the agent anything nor change the state.
func (s *Session) stepIsEmpty() bool {
	g, err := s.glance()
	return err == nil && g.NothingToTell && g.GateMode == s.partial(g).gateMode() && reflect.DeepEqual(g.Info, s.storedInfo())
}
