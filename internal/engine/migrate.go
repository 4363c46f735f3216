package engine

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/store"
)

// formerLedgerFile is a session's own ledger in format 1. It is read, and never written.
const formerLedgerFile = "findings.json"

// formerSession is a session that was stored in format 1.
type formerSession struct {
	key, workspace string
	saved          time.Time
}

// importFormer takes findings of format 1 into a ledger: every session's if the
// ledger is new, else this one's. It returns where those sessions kept dismissals.
func (s *Session) importFormer(stored *finding.Stored, existed bool) (folders []finding.FormerFolder) {
	if s.ownLedger || existed && slices.Contains(stored.Imported, s.key()) {
		return nil
	}
	home, keys := s.config.Home, []string{s.key()}
	if !existed {
		entries, _ := os.ReadDir(home.Sessions()) // With none, there is nothing to import.
		keys = nil
		for _, entry := range entries {
			keys = append(keys, entry.Name())
		}
	}
	for _, old := range formerSessions(home, keys) {
		if old.key == s.key() {
			old.workspace = s.info.Workspace
		}
		if home.Repository(old.workspace) != home.Repository(s.info.Workspace) {
			continue
		}
		folder := s.formerFolder(old.workspace)
		folders = append(folders, folder)
		if home.WorkTree(old.workspace) == home.WorkTree(s.info.Workspace) {
			stored.Import(old.key, folder.Prefix, readFormer(filepath.Join(home.Sessions(), old.key)))
		}
	}
	return folders
}

// formerSessions lists newest first, so that the numbers which the user saw last stay.
func formerSessions(home store.Home, keys []string) (sessions []formerSession) {
	for _, key := range keys {
		dir := filepath.Join(home.Sessions(), key)
		ledger, err := os.Stat(filepath.Join(dir, formerLedgerFile))
		if err != nil {
			continue
		}
		var st struct{ Info session.Info }
		_ = store.Load(filepath.Join(dir, stateFile), formatVersion, &st) // Its own session reports a damaged state.
		sessions = append(sessions, formerSession{key, st.Info.Workspace, ledger.ModTime()})
	}
	slices.SortStableFunc(sessions, func(a, b formerSession) int { return b.saved.Compare(a.saved) })
	return sessions
}

// readFormer returns nothing for a file that is missing or damaged, which stays as it is.
func readFormer(dir string) finding.Former {
	var former finding.Former
	if store.Load(filepath.Join(dir, formerLedgerFile), 1, &former) != nil {
		return finding.Former{}
	}
	return former
}

func (s *Session) formerFolder(workspace string) finding.FormerFolder {
	return finding.FormerFolder{Path: s.config.Home.Project(workspace), Prefix: treeOf(s.config.Home, workspace).prefix}
}

// pace returns the state of the limits on interruptions, which format 1 kept with the findings.
func (v *snapshot) pace() *finding.Pace {
	if v.st.Pace == nil {
		v.st.Pace = new(readFormer(v.dir).Pace)
	}
	return v.st.Pace
}
