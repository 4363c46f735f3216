package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
)

// isProject reports whether the tree holds code, and not just anything of the user's.
func (t *tree) isProject() bool {
	if t.holdsHome() {
		return false
	}
	if slices.ContainsFunc([]string{".git", ".hg", ".svn", ".jj"}, func(name string) bool { return store.Exists(filepath.Join(t.root, name)) }) {
		return true
	}
	if t.holdsAnything() {
		return false
	}
	entries, _ := os.ReadDir(t.root) // What cannot be listed is no project.
	files, sources := 0, 0
	for _, entry := range entries {
		if marksProject(entry) {
			return true
		}
		if !entry.IsDir() {
			files++
		}
		if isSource(entry.Name()) {
			sources++
		}
	}
	return sources > 0 && 2*sources >= files
}

// holdsAnything knows the folders in which files of all kinds gather.
func (t *tree) holdsAnything() bool {
	name, _ := store.Inside(store.RealPath(t.home.User), t.root)
	return slices.Contains([]string{"Desktop", "Documents", "Downloads", "Dropbox", "OneDrive"}, name) || t.root == store.RealPath(os.TempDir())
}

func marksProject(entry fs.DirEntry) bool {
	switch name := strings.ToLower(entry.Name()); name {
	case "readme.md", "src", "go.mod", "package.json", "deno.json", "pyproject.toml", "setup.py", "requirements.txt",
		"cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "gemfile", "composer.json", "mix.exs",
		"pubspec.yaml", "package.swift", "build.zig", "cmakelists.txt", "meson.build", "makefile":
		return true
	default:
		return slices.Contains([]string{".sln", ".csproj", ".xcodeproj"}, filepath.Ext(name))
	}
}

func isSource(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".go", ".rs", ".java", ".kt", ".c", ".h", ".cpp", ".cs",
		".rb", ".php", ".swift", ".lua", ".sh", ".ps1", ".sql", ".html", ".css", ".vue":
		return true
	}
	return false
}
