package engine

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/gate"
	"spotter/internal/store"
)

// snapshot is a session's state as of one moment, for reading. Whatever saves,
// tells or logs is a method of tx.
type snapshot struct {
	*Session
	st *state
}

// view reads the state without the lock, which atomic saves make safe.
func (s *Session) view() (*snapshot, error) {
	v := &snapshot{Session: s, st: &state{}}
	err := store.Load(s.path(stateFile), formatVersion, v.st)
	if errors.As(err, new(store.CorruptError)) {
		err = s.update(func(recovered *tx) { v.st = recovered.st })
	}
	v.applyUnsavedGate()
	return v, err
}

func (s *Session) path(name ...string) string {
	return filepath.Join(append([]string{s.dir}, name...)...)
}

func (s *Session) journal() advisor.Journal { return advisor.Journal{Path: s.path(journalFile)} }

// override returns the session's switch, if the user has set it.
func (v *snapshot) override() *bool {
	if o := v.st.Switch; o != nil && (!o.On || o.Run == v.info.Run) {
		return &o.On
	}
	return nil
}

// watching reports whether the session is checked and reviewed. Settings that
// cannot be read may say "off", so nothing is sent until they can.
func (v *snapshot) watching() bool {
	switch on := v.override(); {
	case v.saved:
		return true
	case v.settings.AdvisorsErr != nil, v.settings.AdvisorsRowOff:
		return false
	case on != nil:
		return *on
	}
	return v.settings.Advisors.Enabled
}

func (v *snapshot) clarifying() bool { return v.settings.Clarify.Enabled }

func (v *snapshot) policy() clarify.Policy {
	p := clarify.Policy{Clarify: v.settings.Clarify, Lang: v.st.Lang, Attended: v.info.Attended, Planning: v.info.Planning}
	if v.info.Workspace != "" {
		p.Workspace = os.DirFS(v.info.Workspace)
	}
	p.SecondOpinion = p.SecondOpinion && v.watching() // With reviews off, nothing is sent.
	if v.settings.ClarifyErr != nil {                 // The file may say "strict".
		p.GateMode = cmp.Or(v.st.GateMode, string(gate.ModeStrict))
	}
	return p
}
