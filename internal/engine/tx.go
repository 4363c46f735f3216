package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/gate"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

// tx is a session's state under its lock. What is changed in it is saved.
type tx struct {
	snapshot

	// These three are read on first use.
	shared    *lockedLedger
	findings  *finding.Ledger // what this session sees of it
	dismissed []finding.Finding

	read       map[string][]byte
	entries    []advisor.Entry      // for the journal
	extraFiles []store.File         // to be saved along with the state
	handovers  []workspace.Handover // to be confirmed once it is saved
	schedule   bool                 // work is due
	err        error                // the first failure to read, which cancels the save
}

// update runs change under the session's lock, and saves what it changed.
func (s *Session) update(change func(*tx)) error {
	t, err := s.transact(change)
	if err == nil && t.schedule {
		s.config.Host.Schedule(t.st.Info)
	}
	return err
}

func (s *Session) transact(change func(*tx)) (*tx, error) {
	unlock, err := store.Lock(s.path(lockFile))
	if err != nil {
		return nil, store.NotSaved(s.dir, err)
	}
	defer unlock()
	t := &tx{snapshot: snapshot{s, &state{}}, read: map[string][]byte{}}
	defer t.unlockLedger()
	if damage := load(t, stateFile, t.st); damage != nil {
		// Whether the gate was closed is lost, and only the user may open it.
		t.noteGateMode()
		t.st.Clarify.Closed = gate.Mode(t.st.GateMode).Holds() || s.marked()
		t.setAside(journalFile)
		t.setAside(advisorsFolder)
		t.tell(*damage)
	}
	if t.err != nil {
		return nil, t.err
	}
	if t.st.Info.ID == "" {
		t.st.Info = s.storedInfo()
	}
	marked := t.applyUnsavedGate()
	if change(t); t.err != nil {
		return nil, t.err
	}
	if err := t.save(); err != nil {
		// It names the folder, not the file, so that a host tells of one full disk once.
		return nil, store.NotSaved(s.dir, err)
	}
	if marked {
		s.dropUnsavedGate()
	}
	for _, handover := range t.handovers {
		handover.Confirm()
	}
	return t, nil
}

// load reads one of the session's documents. A corrupt one is set aside, not
// overwritten, and the session goes on without it.
func load[T any](t *tx, name string, v *T) (damage *text.Phrase) {
	err := store.Load(t.path(name), formatVersion, v)
	if errors.As(err, new(store.CorruptError)) {
		*v = *new(T)
		return new(text.SetAside.With(t.path(name), t.setAside(name)))
	}
	t.err = errors.Join(t.err, err)
	t.read[name], _ = json.Marshal(v) // It has just been decoded, so it encodes.
	return nil
}

func (t *tx) setAside(name string) string {
	kept := fmt.Sprintf("%s.corrupt-%d", name, time.Now().UnixMilli())
	if err := os.Rename(t.path(name), t.path(kept)); !errors.Is(err, os.ErrNotExist) {
		t.err = errors.Join(t.err, err)
	}
	return kept
}

// save writes the journal, the findings and the state, in that order: the state
// then never refers to something that a crash has lost.
func (t *tx) save() (err error) {
	if len(t.entries) > 0 {
		if t.st.Journal, err = t.journal().Append(t.st.Journal, t.entries...); err != nil {
			return err
		}
	}
	files, err := t.changedLedger()
	if err == nil {
		t.st.NothingToTell = t.st.nothingToTell()
		files, err = t.appendChanged(append(files, t.extraFiles...), stateFile, t.st)
	}
	if err != nil {
		return err
	}
	// The mark comes before a closed gate and goes after it, so a crash can only leave it in excess.
	if t.st.holdsChanges() {
		if !t.marked() {
			files = slices.Insert(files, 0, store.File{Path: t.path(heldFile)})
		}
		return store.WriteAll(files...)
	}
	if err = store.WriteAll(files...); err == nil {
		_ = os.Remove(t.path(heldFile)) // Mostly there is none, and the next call tries again.
	}
	return err
}

func (t *tx) appendChanged(files []store.File, name string, v any) ([]store.File, error) {
	now, err := json.Marshal(v)
	if err != nil || bytes.Equal(now, t.read[name]) {
		return files, err
	}
	file, err := store.Document(t.path(name), formatVersion, json.RawMessage(now))
	return append(files, file), err
}

func (t *tx) noteGateMode() { t.st.GateMode = t.gateMode() }

func (v *snapshot) gateMode() string {
	if !v.clarifying() {
		return string(gate.ModeOff)
	}
	return v.policy().GateMode
}

// observe is update for an event from the host, with which it keeps up. With
// both halves of Spotter off, it leaves no trace.
func (s *Session) observe(change func(*tx)) error {
	if !s.settings.Clarify.Enabled && len(s.settings.Problems) == 0 {
		if t, err := s.view(); err != nil || !t.watching() && t.st.Info.ID == "" {
			return err
		}
	}
	return s.update(func(t *tx) {
		if !s.info.Child {
			t.st.Info = s.storedInfo()
		}
		t.noteGateMode()
		t.noticeProvider()
		change(t)
		t.dropUnsendable()
	})
}

func (s *Session) storedInfo() session.Info {
	info := s.info
	info.Jobs = nil
	return info
}
