// Package workspace owns Spotter's view of the user's files: the read-only
// tools that reviewers get, confined to one folder, and the [Tracker], which
// finds what the agent's calls changed.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	largestFile = 16 << 20
	sniffSize   = 32 << 10 // how much of a file is read to tell whether it is binary
)

// Why a file is not read. Models read these, and so they are English only.
var (
	errOutside    = errors.New("outside the workspace")
	errCredential = errors.New("credential file")
	errGit        = errors.New("internal to git")
	errIgnored    = errors.New("ignored by git")
	errEncrypted  = errors.New("encrypted by git")
	errNotRegular = errors.New("not a regular file")
	errBinary     = errors.New("binary")
	errTooLarge   = errors.New("too large")
)

// Workspace is a folder that can be read and not left. It holds no resource,
// and is safe for concurrent use.
type Workspace struct {
	given string // as the host spells it
	root  string // with symlinks resolved

	filtersMu sync.Mutex          // guards filters
	filters   map[string]*filters // by folder, as they were when first needed
}

// Open returns the workspace in the folder root.
func Open(root string) (*Workspace, error) {
	if root == "" {
		return nil, errors.New("the session has no workspace")
	}
	given, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	real, err := filepath.EvalSymlinks(given)
	if err != nil {
		return nil, err
	}
	return &Workspace{given: given, root: real}, nil
}

// Text returns a whole file, decoded and not masked. It refuses what is outside
// the workspace and its repository's other work trees, a credential file,
// encrypted by git, binary or huge.
func (w *Workspace) Text(path string) (string, error) {
	name, err := w.resolve(path)
	if errors.Is(err, errOutside) {
		w = w.workTreeOf(path)
		name, err = w.resolve(path)
	}
	if err != nil {
		return "", refusal(path, err)
	}
	content, err := w.text(name, largestFile)
	return content, refusal(path, err)
}

// workTreeOf returns the work tree of w's repository that holds a path, or else w.
func (w *Workspace) workTreeOf(path string) *Workspace {
	for _, folder := range append(otherWorkTrees(w.root), filepath.Dir(commonDir(w.root))) {
		if !store.Within(folder, path) || !sameRepository(folder, w.root) {
			continue
		}
		if other, err := Open(folder); err == nil {
			return other
		}
	}
	return w
}

func (w *Workspace) text(name string, limit int64) (string, error) {
	root, err := os.OpenRoot(w.root)
	if err != nil {
		return "", err
	}
	defer root.Close()
	data, err := readText(root, name, limit, nil)
	return text.Decode(data), err
}

// refusal names the path as the caller gave it, and none of the machine's.
func refusal(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist
	}
	return fmt.Errorf("%s: %w", secret.Head(path, 200), err)
}

// resolve returns the name under which a readable path is known: relative, with
// slashes and without symlinks. The file need not exist.
func (w *Workspace) resolve(path string) (string, error) {
	// Checked first, so that no path outside is even looked at: on Windows that could reach the network.
	full := w.absolute(path)
	if !store.Within(w.root, full) {
		return "", errOutside
	}
	name := w.locate(path)
	switch {
	case filepath.IsAbs(name):
		return "", errOutside
	case secret.CredentialFile(full):
		return "", errCredential
	}
	return name, w.withheld(name)
}

// withheld says why the text of a located file is shown to nobody, if it is not.
func (w *Workspace) withheld(name string) error {
	switch {
	case filepath.IsAbs(name):
		return errOutside
	case slices.ContainsFunc(strings.Split(name, "/"), isGitFolder):
		return errGit
	case secret.CredentialFile(w.path(name)):
		return errCredential
	case w.Encrypted(name):
		return errEncrypted
	}
	return nil
}

func isGitFolder(name string) bool { return strings.EqualFold(name, ".git") }

// locate follows a path's symlinks. The result is absolute if it is outside.
func (w *Workspace) locate(path string) string {
	real := store.RealPath(w.absolute(path))
	if name, ok := store.Inside(w.root, real); ok {
		return name
	}
	return real
}

func (w *Workspace) absolute(path string) string {
	if !filepath.IsAbs(path) {
		return filepath.Join(w.root, path)
	}
	if name, ok := store.Inside(w.given, path); ok {
		return w.path(name)
	}
	return filepath.Clean(path)
}

// path is the reverse of locate.
func (w *Workspace) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.root, name)
}
