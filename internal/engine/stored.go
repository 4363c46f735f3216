package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/workspace"
)

// retention is how long a session's files outlive its last use.
const retention = 30 * 24 * time.Hour

// storedSession is a folder that is known to be a session of Spotter's.
type storedSession struct {
	dir    string
	used   time.Time    // when its folder last changed, which a backup or a look at it may cause
	active time.Time    // when the user or the agent last did something
	info   session.Info // empty if nothing was ever saved
}

// Sessions lists the stored sessions of a workspace, or all for "", newest first.
func (e *Engine) Sessions(workspace string) ([]session.Info, error) {
	stored, err := e.storedSessions()
	trees := map[string]string{} // Most sessions share a few workspaces.
	treeOf := func(folder string) string {
		if trees[folder] == "" {
			trees[folder] = e.config.Home.WorkTree(folder)
		}
		return trees[folder]
	}
	var infos []session.Info
	for _, s := range stored {
		if s.info.ID != "" && (workspace == "" || treeOf(workspace) == treeOf(s.info.Workspace)) {
			infos = append(infos, s.info)
		}
	}
	return infos, err
}

// Sweep deletes the sessions that have not been used for 30 days. Of one that
// the user switched off it keeps the switch, since the host may still resume it.
func (e *Engine) Sweep() {
	workspace.DropStaleCopies(e.config.Home)
	defer e.sweepLedgers(func(f finding.Finding) bool { return time.Since(f.Raised) > retention })
	for _, project := range e.projectFolders() {
		pruneSent(project)
	}
	stored, _ := e.storedSessions() // What cannot be swept now is swept next time.
	for _, s := range stored {
		if time.Since(s.used) <= retention {
			continue
		}
		var st state
		_ = store.Load(filepath.Join(s.dir, stateFile), formatVersion, &st) // Without a state there is no switch.
		if st.Switch == nil || st.Switch.On {
			_ = os.RemoveAll(s.dir)
		} else if store.Save(filepath.Join(s.dir, stateFile), formatVersion, state{Info: st.Info, Switch: st.Switch}) == nil {
			removeAllBut(s.dir, stateFile)
			_ = os.Chtimes(s.dir, s.used, s.used) // So that it is not listed as the newest.
		}
	}
}

func removeAllBut(dir, kept string) {
	entries, _ := os.ReadDir(dir) // The next sweep tries again.
	for _, entry := range entries {
		if entry.Name() != kept {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// Purge deletes every stored session, and returns how many there were.
func (e *Engine) Purge() (int, error) {
	stored, err := e.storedSessions()
	for _, s := range stored {
		err = errors.Join(err, os.RemoveAll(s.dir))
	}
	e.sweepLedgers(func(finding.Finding) bool { return true })
	return len(stored), err
}

// storedSessions lists the most recently active first, and last those that never were.
func (e *Engine) storedSessions() (stored []storedSession, err error) {
	entries, err := os.ReadDir(e.config.Home.Sessions())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		dir := filepath.Join(e.config.Home.Sessions(), entry.Name())
		if folder, err := entry.Info(); err == nil && folder.IsDir() && store.IsKey(entry.Name()) {
			if info, active, ours := identify(dir); ours {
				stored = append(stored, storedSession{dir, folder.ModTime(), active, info})
			}
		}
	}
	slices.SortFunc(stored, func(a, b storedSession) int { return cmp.Or(b.active.Compare(a.active), b.used.Compare(a.used)) })
	return stored, err
}

// identify reports whether a folder is Spotter's, since a host may keep its own
// sessions in the same place. Ours is named after the ID in its state or, if
// it has no readable state, holds our empty lock or only the hooks' notes.
func identify(dir string) (_ session.Info, active time.Time, ours bool) {
	var st struct {
		Info          session.Info
		Heard, Worked time.Time
	}
	if store.Load(filepath.Join(dir, stateFile), formatVersion, &st) == nil && st.Info.ID != "" {
		return st.Info, latest(st.Heard, st.Worked), store.Key(st.Info.ID) == filepath.Base(dir)
	}
	entries, _ := os.ReadDir(dir) // What cannot be read is not known to be ours.
	onlyHooks := len(entries) == 1 && entries[0].Name() == "hooks"
	return session.Info{}, active, onlyHooks || isEmpty(filepath.Join(dir, lockFile))
}
