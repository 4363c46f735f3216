package scan

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

// File is one that may hold a session.
type File struct {
	Path string
	Size int64
	// Doubtful is set for a .json file in a named folder, which most often is no session.
	Doubtful bool

	// For a session in a host's database, whose Path is the database's, "#" and its ID.
	content io.Reader
	err     error // why the database was not read
}

// Saved lists the sessions that all hosts have saved for this user, but not those last written before since.
func Saved(home store.Home, since time.Time) []File {
	paths := transcript.Glob(home.Dsh, "sessions/*/*/session*.jsonl*")
	for _, host := range registry.All() {
		paths = append(paths, host.SavedSessions(home)...)
	}
	return filesOf(paths, since)
}

// Named is Saved for the files that a user names, and those at any depth in the folders.
func Named(names []string, since time.Time) ([]File, error) {
	var paths []string
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return nil, err
		} else if !info.IsDir() {
			paths = append(paths, name)
			continue
		}
		// The separator makes it follow a link to the folder. Its visitor returns no error.
		_ = filepath.WalkDir(name+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() && mayHoldSession(path) { // Reading it gives the error again.
				paths = append(paths, filepath.Clean(path))
			} else if entry.IsDir() && text.Among(entry.Name(), "node_modules .git") {
				return fs.SkipDir
			}
			return nil
		})
	}
	files := filesOf(paths, since)
	for i, file := range files {
		files[i].Doubtful = strings.EqualFold(filepath.Ext(file.Path), ".json") && !slices.Contains(names, file.Path)
	}
	return files, nil
}

func mayHoldSession(path string) bool {
	name := strings.TrimSuffix(strings.ToLower(path), ".zstd")
	return text.Among(filepath.Ext(name), ".jsonl .ndjson .json")
}

func filesOf(paths []string, since time.Time) (files []File) {
	seen := map[string]bool{}
	for _, path := range paths {
		if database := registry.DatabaseAt(path); database != nil {
			files = append(files, sessionsIn(database, path, since)...)
			continue
		}
		file := File{Path: registry.CurrentFile(path)}
		if info, err := os.Stat(file.Path); err == nil { // Reading it reports the error.
			if file.Size = info.Size(); info.ModTime().Before(since) {
				continue
			}
		}
		if real := store.RealPath(store.Absolute(file.Path)); !seen[real] {
			seen[real], files = true, append(files, file)
		}
	}
	return files
}

func sessionsIn(database transcript.Database, path string, since time.Time) (files []File) {
	sessions, err := database.SessionsIn(path, since)
	if err != nil {
		return []File{{Path: path, err: err}}
	}
	for _, s := range sessions {
		files = append(files, File{Path: path + "#" + s.ID, Size: s.Content.Size(), content: s.Content})
	}
	return files
}
