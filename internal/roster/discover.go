package roster

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxFileBytes = 256 << 10
	maxWarnings  = 30
)

// place is a folder in which roster and guidance files may be.
type place struct {
	dir string
	// fence is the folder that its files may not reach out of. It is empty for
	// the user's own places.
	fence string
}

// origin is where a text was written.
type origin struct {
	path string
	place
}

// loader holds the state of one Load.
type loader struct {
	home     store.Home // with links resolved
	places   []place    // from the user's own to the nearest
	imports  int        // files imported so far
	warnings []text.Phrase
	project  ProjectFiles // nil for the files on disk
	copies   Copies
}

func newLoader(home store.Home, workspace string) *loader {
	home = store.Home{User: store.RealPath(home.User), Dsh: store.RealPath(home.Dsh), Spotter: store.RealPath(home.Spotter)}
	l := &loader{home: home, copies: Copies{}, places: []place{{dir: home.Dsh}}}
	folders, inRepository := chain(store.RealPath(workspace), home.User)
	for _, folder := range folders {
		fence := folder
		if folder == home.User {
			fence = ""
		} else if inRepository {
			fence = folders[0]
		}
		for _, sub := range []string{"", ".omp", ".dsh"} {
			if dir := filepath.Join(folder, sub); dir != home.Dsh {
				l.places = append(l.places, place{dir, fence})
			}
		}
	}
	return l
}

// chain returns the workspace and the folders above it, outermost first, as far
// as the repository's root, the user's home or the root of the disk. A home
// that is kept in git is still no project's repository.
func chain(workspace, userHome string) (folders []string, inRepository bool) {
	for dir := workspace; ; dir = filepath.Dir(dir) {
		folders = slices.Insert(folders, 0, dir)
		if dir == userHome {
			return folders, false
		}
		if store.Exists(filepath.Join(dir, ".git")) {
			return folders, true
		}
		if dir == filepath.Dir(dir) {
			return folders, false
		}
	}
}

// files yields each file that has one of the names, once however it is reached.
func (l *loader) files(names ...string) iter.Seq2[origin, string] {
	return func(yield func(origin, string) bool) {
		seen := map[string]bool{}
		for _, p := range l.places {
			for _, name := range names {
				path, real, found := l.locateInAnyCase(p, name)
				if !found || seen[real] {
					continue
				}
				content, err := l.read(origin{path, p}, real)
				if err != nil {
					l.warn(path, text.FileSkipped.With(err))
					continue
				}
				seen[real] = true
				if !yield(origin{path, p}, content) {
					return
				}
			}
		}
	}
}

// standsIn reports whether a place's files come from l.project.
func (l *loader) standsIn(p place) bool { return l.project != nil && p.fence != "" }

// locateInAnyCase finds the first of a name's usual spellings, so that a file
// counts once, and counts whether or not the disk ignores letter case.
func (l *loader) locateInAnyCase(p place, name string) (path, real string, found bool) {
	lower := strings.ToLower(name)
	for _, spelling := range []string{name, lower, name[:1] + lower[1:], strings.ToUpper(name)} {
		path = filepath.Join(p.dir, spelling)
		if real, found = l.locate(p, path); found {
			break
		}
	}
	return path, real, found
}

// locate reports whether anything is at path, and returns its real path.
func (l *loader) locate(p place, path string) (real string, found bool) {
	if l.standsIn(p) {
		_, found = l.project(path)
		return path, found
	}
	if _, err := os.Lstat(path); err != nil && !errors.Is(err, fs.ErrPermission) {
		return "", false
	}
	return store.RealPath(path), true
}

// read reads a file by its real path.
func (l *loader) read(file origin, real string) (content string, err error) {
	switch p := file.place; {
	case p.fence != "" && !store.Within(p.fence, real):
		return "", text.OutsideRepository
	case secret.CredentialFile(real) || p.fence != "" && l.private(p.fence, real):
		return "", text.MayHoldCredentials
	case l.standsIn(p):
		content, _ = l.project(real)
	default:
		content, err = store.ReadText(real, maxFileBytes)
	}
	if strings.ContainsRune(content, 0) {
		return "", text.NotUnicode
	}
	if strings.ContainsRune(content, utf8.RuneError) {
		l.warn(real, text.NotUnicode)
	}
	if err == nil && file.fence != "" {
		l.copies[file.path] = secret.Mask(content)
	}
	return content, err
}

// private reports whether a file inside the fence is still not the project's:
// it is git's own, or the user keeps their dsh home there.
func (l *loader) private(fence, real string) bool {
	for _, home := range []string{l.home.Dsh, l.home.Spotter} {
		if store.Within(home, real) && !store.Within(home, fence) {
			return true
		}
	}
	parts := strings.Split(strings.TrimPrefix(real, fence), string(filepath.Separator))
	return slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(part, ".git") })
}

func (l *loader) warn(where string, problem error) {
	p := text.InField.With(where, problem).Map(secret.Mask).Map(text.Plain)
	switch {
	case len(l.warnings) > maxWarnings || slices.Contains(l.warnings, p):
	case len(l.warnings) == maxWarnings:
		l.warnings = append(l.warnings, text.MoreWarnings)
	default:
		l.warnings = append(l.warnings, p)
	}
}
