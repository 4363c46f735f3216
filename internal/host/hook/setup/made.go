package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// No record is kept of what an installation made. It is told by its mode, which
// is private as store.Write leaves it, and by having nothing else in it. Windows
// has no such mode, so there only a file with Spotter's name is known.

// isMadeFile reports whether a file with this content would be only the shell that Spotter's entries were put into.
func isMadeFile(path string, content []byte) bool {
	shells := []string{"", "{}\n", "{\n  \"mcpServers\": {}\n}\n"}
	return slices.Contains(shells, string(content)) && (hasMode(path, 0o600) || filepath.Base(path) == Server+".json")
}

// removeMadeFolders removes the folder of a deleted file, and the host's own above that, if they are empty.
func removeMadeFolders(file string) {
	for _, folder := range []string{filepath.Dir(file), filepath.Dir(filepath.Dir(file))} {
		if home, _ := os.UserHomeDir(); folder == home || !hasMode(folder, fs.ModeDir|0o700) || os.Remove(folder) != nil {
			return
		}
	}
}

func hasMode(path string, mode fs.FileMode) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode() == mode
}
