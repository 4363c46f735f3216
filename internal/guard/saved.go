package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/settings"
	"spotter/internal/store"
)

// unknownHome stands for the home of a saved session that ran outside any.
const unknownHome = "/~"

// savedDrive holds a saved session's paths on Windows, where an absolute path needs a drive.
const savedDrive = "A:"

// ForSaved returns the guard for a saved session that began in folder. Its files
// have moved on, and may be another system's, so this guard goes by names alone
// and looks at no disk. It cannot tell whose work a command discarded.
func ForSaved(switches settings.Guard, folder string, memory *Memory) Guard {
	g := Guard{Settings: switches, Memory: memory, saved: true}
	g.Workspace = filepath.Clean(g.local(folder))
	user := g.local(homeOf(withoutDrive(folder)))
	g.Home = store.Home{User: user, Dsh: filepath.Join(user, ".dsh"), Spotter: filepath.Join(user, ".dsh", "spotter")}
	return g
}

// homeOf returns the home folder that holds a folder, going by each system's custom.
func homeOf(folder string) string {
	parts := strings.Split(path.Clean(folder), "/")
	if len(parts) > 1 && parts[1] == "root" {
		return "/root"
	}
	// The latest is in /mnt/c/Users/NAME.
	for i := 1; i <= 3 && i+1 < len(parts); i++ {
		if parts[i] == "home" || strings.EqualFold(parts[i], "Users") {
			return strings.Join(parts[:i+2], "/")
		}
	}
	return unknownHome
}

// withoutDrive writes C:\src as /c/src, as Git Bash does.
func withoutDrive(name string) string {
	if len(name) < 3 || name[1] != ':' || name[2] != '\\' && name[2] != '/' {
		return name
	}
	return "/" + strings.ToLower(name[:1]) + strings.ReplaceAll(name[2:], `\`, "/")
}

// local makes a path that is absolute on a saved session's system absolute on this one.
func (g Guard) local(name string) string {
	if !g.saved || filepath.VolumeName(name) == savedDrive {
		return name
	}
	if name = withoutDrive(name); strings.HasPrefix(name, "/") && !filepath.IsAbs(name) {
		return savedDrive + filepath.FromSlash(name)
	}
	return name
}

// shown undoes local, and spells the unknown home as the command did.
func (g Guard) shown(name string) string {
	if !g.saved {
		return name
	}
	if below, ok := store.Inside(g.local(unknownHome), name); ok {
		return path.Join("~", filepath.ToSlash(below))
	}
	return filepath.ToSlash(strings.TrimPrefix(name, savedDrive))
}

// realPath is store.RealPath, where there are links to follow.
func (g Guard) realPath(name string) string {
	if g.saved {
		return name
	}
	return store.RealPath(name)
}

// savedFoldersOutside is foldersOutside by names. The session may have begun
// below the top of its project, so a folder near it may be part of that.
func (g Guard) savedFoldersOutside(paths []string) []string {
	near := g.outermostProject()
	return slices.DeleteFunc(paths, func(name string) bool {
		holdsProject := store.Within(name, g.Workspace) || name == filepath.Join(g.Workspace, ".git")
		return !holdsProject && (store.Within(near, name) || g.temporary(name))
	})
}

// outermostProject returns the highest folder that could be the top of a saved session's project.
func (g Guard) outermostProject() string {
	folder := g.Workspace
	for {
		parent := filepath.Dir(folder)
		if store.Within(parent, g.Home.User) || parent == folder {
			return folder
		}
		folder = parent
	}
}
