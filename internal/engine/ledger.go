package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/store"
	"spotter/internal/text"
)

// ledgerFile is in the work tree's folder. Its lock is taken after a session's, never before.
const ledgerFile = "ledger.json"

// lockedLedger is the work tree's ledger under its lock.
type lockedLedger struct {
	finding.Stored
	path   string
	read   []byte // nil if the file is yet to be written
	damage *text.Phrase
	unlock func()
}

func (s *Session) ledgerPath() string {
	if s.ownLedger {
		return s.path(ledgerFile)
	}
	return filepath.Join(s.config.Home.WorkTree(s.info.Workspace), ledgerFile)
}

// HasLedger reports whether anything has been reviewed in the work tree.
func (s *Session) HasLedger() bool { return store.Exists(s.ledgerPath()) }

// key names the session in the ledger, as it does its folder.
func (s *Session) key() string { return store.Key(s.info.ID) }

// lockLedger reads the ledger for a change. A corrupt one is set aside, not overwritten.
func (s *Session) lockLedger() (*lockedLedger, error) {
	l := &lockedLedger{path: s.ledgerPath()}
	var err error
	if l.unlock, err = store.Lock(l.path + ".lock"); err != nil {
		return nil, store.NotSaved(filepath.Dir(l.path), err)
	}
	existed := store.Exists(l.path)
	err = store.Load(l.path, finding.Version, &l.Stored)
	if errors.As(err, new(store.CorruptError)) {
		kept := fmt.Sprintf("%s.corrupt-%d", l.path, time.Now().UnixMilli())
		l.Stored, l.damage = finding.Stored{}, new(text.SetAside.With(l.path, filepath.Base(kept)))
		existed, err = false, os.Rename(l.path, kept)
	}
	if err != nil {
		l.unlock()
		return nil, err
	}
	if existed {
		l.read, _ = json.Marshal(l.Stored) // It has just been decoded, so it encodes.
	}
	if former := s.importFormer(&l.Stored, existed); len(former) > 0 {
		_ = s.dismissals(former...).Migrate() // What fails here is told when the dismissals are read.
	}
	return l, nil
}

// changed returns the ledger's file if it needs saving.
func (l *lockedLedger) changed() ([]store.File, error) {
	now, err := json.Marshal(l.Stored)
	if err != nil || bytes.Equal(now, l.read) {
		return nil, err
	}
	file, err := store.Document(l.path, finding.Version, json.RawMessage(now))
	return []store.File{file}, err
}

// ledger returns the findings that this session sees, and holds their lock until the save.
func (t *tx) ledger() *finding.Ledger {
	if t.findings != nil {
		return t.findings
	}
	shared, err := t.lockLedger()
	if err != nil {
		t.findings, t.err = &finding.Ledger{}, errors.Join(t.err, err)
		return t.findings
	}
	if shared.damage != nil {
		t.tell(*shared.damage)
	}
	t.shared, t.findings = shared, shared.For(t.key())
	if dismissed, err := t.dismissals().Load(); err != nil {
		t.tell(text.Of(err))
	} else {
		t.dismissed = dismissed
		t.findings.ApplyDismissals(dismissed)
	}
	return t.findings
}

// inheritFindings gives a fork the findings of the session that it comes from.
func (t *tx) inheritFindings(parent string) {
	if t.ledger(); t.shared != nil {
		t.shared.Fork(parent, t.key())
		t.findings = t.shared.For(t.key())
	}
}

// changedLedger returns the ledger's file if the transaction has changed it.
func (t *tx) changedLedger() ([]store.File, error) {
	if t.shared == nil {
		return nil, nil
	}
	t.st.NothingWaiting = !t.findings.HasWaiting()
	t.shared.Keep(t.key(), t.findings)
	return t.shared.changed()
}

func (t *tx) unlockLedger() {
	if t.shared != nil {
		t.shared.unlock()
	}
}

// recheck holds the findings against the files as they are now.
func (t *tx) recheck() {
	files := t.files()
	if files == nil {
		return
	}
	for _, f := range t.ledger().Recheck(files, t.recentFiles()) {
		t.logState(f)
	}
}

func (t *tx) logState(f finding.Finding) {
	t.log(string(f.State), fields{"finding": f.ID, "note": text.Head(f.Text, 200)})
}

// readLedger reads the findings without the lock, with the dismissals applied.
func (s *Session) readLedger() (*finding.Ledger, error) {
	var stored finding.Stored
	path := s.ledgerPath()
	if err := store.Load(path, finding.Version, &stored); err != nil {
		return &finding.Ledger{}, err
	}
	former := s.importFormer(&stored, store.Exists(path))
	ledger := stored.For(s.key())
	s.applyDismissals(ledger, former)
	return ledger, nil
}

func (s *Session) applyDismissals(ledger *finding.Ledger, former []finding.FormerFolder) {
	// If they cannot be read, the ledger has those that applied so far, and the next change tells the user.
	if dismissed, err := s.dismissals(former...).Load(); err == nil {
		ledger.ApplyDismissals(dismissed)
	}
}

func (v *snapshot) recheckUnsaved(ledger *finding.Ledger) {
	if files := v.files(); files != nil {
		ledger.Recheck(files, v.recentFiles())
	}
}

// currentFindings returns the findings as they stand against the files now. It saves nothing.
func (v *snapshot) currentFindings() ([]finding.Finding, error) {
	ledger, err := v.readLedger()
	if len(ledger.Findings) == 0 {
		return []finding.Finding{}, err
	}
	v.recheckUnsaved(ledger)
	return ledger.Findings, err
}

// openBlockers returns the blockers that stand in this work tree. It takes no lock,
// and reads only the files that such findings quote.
func (v *snapshot) openBlockers() ([]finding.Finding, error) {
	ledger, err := v.readLedger()
	ledger.Findings = finding.Where(ledger.Findings, func(f finding.Finding) bool { return f.Severity == finding.Blocker && f.Unsettled() })
	v.recheckUnsaved(ledger)
	return ledger.Open(), err
}

// OpenBlockers returns the blockers that stand in the session's work tree, and its own.
func (s *Session) OpenBlockers() ([]finding.Finding, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	return v.openBlockers()
}

// maxReason bounds the reason for a dismissal, in characters.
const maxReason = 500

// Dismiss closes a finding of the work tree, for the whole repository, and returns it.
func (s *Session) Dismiss(id, reason string) (finding.Finding, error) {
	return s.editFinding(id, func(f *finding.Finding) error {
		if reason = text.Line(safe(text.Phrase{EN: reason}).EN, maxReason); reason == "" {
			reason = f.DismissalReason()
		}
		f.Dismiss(reason)
		return s.dismissals().Add(*f)
	})
}

// Reopen undoes a dismissal, and returns the finding.
func (s *Session) Reopen(id string) (finding.Finding, error) {
	return s.editFinding(id, func(f *finding.Finding) error {
		if f.State != finding.Dismissed {
			return text.NotDismissed.With(f.ID, f.State)
		}
		f.Reopen()
		return s.dismissals().Remove(*f)
	})
}

// editFinding needs no session's state, so it also serves a work tree that has only had `review --diff`.
func (s *Session) editFinding(id string, edit func(*finding.Finding) error) (finding.Finding, error) {
	l, err := s.lockLedger()
	if err != nil {
		return finding.Finding{}, err
	}
	defer l.unlock()
	f := l.Find(id)
	if f == nil {
		return finding.Finding{}, text.NoSuchFinding.With(text.Line(id, 40))
	}
	dismissed, err := s.dismissals().Load()
	if err != nil {
		return finding.Finding{}, err
	}
	f.ApplyDismissals(dismissed)
	if err := edit(f); err != nil {
		return finding.Finding{}, err
	}
	files, err := l.changed()
	return *f, errors.Join(err, store.WriteAll(files...))
}

func (s *Session) dismissals(former ...finding.FormerFolder) finding.Dismissals {
	home := s.config.Home
	repository := home.Repository(s.info.Workspace)
	for _, folder := range []finding.FormerFolder{s.formerFolder(s.info.Workspace), {Path: home.WorkTree(s.info.Workspace)}, {Path: repository}} {
		if !slices.Contains(former, folder) {
			former = append(former, folder)
		}
	}
	return finding.Dismissals{Folder: repository, Former: former}
}

// sweepLedgers drops from every ledger what only deleted sessions needed.
func (e *Engine) sweepLedgers(old func(finding.Finding) bool) {
	home := e.config.Home
	gone := func(session string) bool { return !store.Exists(filepath.Join(home.Sessions(), session)) }
	projects := filepath.Dir(home.Project(""))
	folders, _ := os.ReadDir(projects) // What cannot be swept now is swept next time.
	for _, folder := range folders {
		l := &lockedLedger{path: filepath.Join(projects, folder.Name(), ledgerFile)}
		if !store.Exists(l.path) {
			continue
		}
		release, _ := store.Lease(l.path + ".lock")
		if release == nil {
			continue
		}
		if store.Load(l.path, finding.Version, &l.Stored) == nil {
			l.read, _ = json.Marshal(l.Stored)
			l.Forget(gone, old)
			files, _ := l.changed()
			_ = store.WriteAll(files...)
		}
		release()
	}
}
