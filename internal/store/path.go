package store

import (
	"os"
	"path/filepath"
)

// maxLinks ends a chain of links that leads in a circle.
const maxLinks = 40

// Absolute is filepath.Abs, but leaves a path as it is if there is no current folder.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Exists reports whether anything is at path, be it a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Inside reports whether path is folder or lies below it, going by the names
// alone, and returns its name from there, with slashes.
func Inside(folder, path string) (name string, ok bool) {
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// Within is Inside for callers that need no name.
func Within(folder, path string) bool {
	_, ok := Inside(folder, path)
	return ok
}

// RealPath resolves the symlinks in as much of a path as exists.
func RealPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// LinkTarget is RealPath, but also follows a link to a file that is not there
// yet. Writing to it keeps the link, such as dotfile managers make.
func LinkTarget(path string) string {
	for range maxLinks {
		path = RealPath(path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}
